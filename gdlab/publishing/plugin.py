"""The MkDocs plugin. It only connects MkDocs to the modules beside it."""

import contextlib
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import write_file

from gdlab.publishing import (
    downloads,
    excerpts,
    from_disk,
    notebooks,
    pages,
    placeholders,
    python_in_page,
    runner,
    scripts,
    search,
    whole_book,
)
from gdlab.publishing.blocks import BookBlocks
from gdlab.publishing.places import PublishingError
from gdlab.publishing.results import MODULE
from gdlab.publishing.website import MARKER

TERM = re.compile(r"(?<![`\[(])\[\[([A-Za-z][\w\s'-]*)(?:\|([\w\s'-]+))?\]\]")


class BookConfig(base.Config):
    results = config_options.Dir(default="docs/results")


class BookPlugin(BasePlugin[BookConfig]):
    root = ""  # the way from the current page up to docs/
    home = ""  # and from its address up to the site's

    def __init__(self) -> None:
        self.scratch = contextlib.ExitStack()  # closed when a build ends, well or badly

    def on_config(self, config: MkDocsConfig) -> None:
        blocks = BookBlocks(
            results=self.config.results,
            docs=config.docs_dir,
            root=lambda: self.root,
            home=lambda: self.home,
        )
        config.markdown_extensions.append(blocks)

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self.executed = self.scratch.enter_context(tempfile.TemporaryDirectory())
        found = [file for file in files if file.src_uri.endswith(".ipynb")]
        for file in found:
            file.src_dir = self.executed
        with _blamed_on("the notebooks"):
            names = [file.src_uri for file in found]
            notebooks.run_all(names, Path(config.docs_dir), Path(self.executed))
        for experiment in runner.choose():
            page = scripts.page(experiment)
            files.append(File.generated(config, f"scripts/{experiment.name}.md", content=page))
        results = Path(self.config.results)
        modules = [
            (f"results/{path.parent.name}/{MODULE}", path.read_text("utf-8"))
            for path in results.glob(f"*/{MODULE}")
        ]
        with _blamed_on("the code exercises"):
            python = list(python_in_page.files(results, Path(config.docs_dir)))
        for address, text in [*modules, *python, *downloads.files(results)]:
            if excluded := files.get_file_from_path(address):
                files.remove(excluded)
            included = InclusionLevel.INCLUDED
            files.append(File.generated(config, address, content=text, inclusion=included))

    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: object) -> str:
        self.root = "../" * page.file.src_uri.count("/")
        self.home = "../" * page.url.count("/")
        if page.file.generated_by or page.file.src_uri.endswith(".ipynb"):
            return markdown
        with _blamed_on(page.file.src_uri):
            markdown = placeholders.fill(markdown, Path(self.config.results))
            return excerpts.include(TERM.sub(self._glossary_link, markdown))

    def on_page_content(self, html: str, /, *, page: Page, **_: object) -> str:
        if page.file.src_uri.endswith(".ipynb"):
            download = Path(page.file.abs_dest_path).with_name(Path(page.file.src_uri).name)
            notebook = notebooks.for_download(Path(self.executed, page.file.src_uri))
            write_file(notebook.encode(), str(download))
            return pages.tidy_notebook(html, download.name)
        with _blamed_on(page.file.src_uri):
            html = pages.typeset(html)
            pages.require_all_understood(html)
            return html

    @event_priority(50)  # just before the search plugin reads the page
    def _show_to_search(self, _: object, /, *, page: Page, **__: object) -> None:
        self.content = page.content or ""
        page.content = search.searchable(self.content)

    @event_priority(-50)
    def _show_to_readers(self, _: object, /, *, page: Page, nav: Navigation, **__: object) -> None:
        page.content = self.content
        if page.url == whole_book.ADDRESS:
            parts = (each for each in nav.pages if each.url.startswith(("chapters/", "glossary/")))
            page.content += whole_book.joined({each.url: each.content or "" for each in parts})

    on_page_context = CombinedEvent(_show_to_search, _show_to_readers)

    def on_post_page(self, output: str, /, **_: object) -> str:
        return from_disk.adapt(output)

    @event_priority(-100)  # once the search index is written
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        from_disk.pack(Path(config.site_dir))
        Path(config.site_dir, MARKER).touch()
        self.scratch.close()

    def on_build_error(self, **_: object) -> None:
        self.scratch.close()

    def _glossary_link(self, match: re.Match[str]) -> str:
        """`[[weights|weight]]` shows "weights", and links to the glossary's "weight", and back."""
        anchor = "-".join((match[2] or match[1]).lower().split())
        return f"[{match[1]}]({self.root}glossary.md#{anchor}){{.term #term-{anchor}}}"


@contextlib.contextmanager
def _blamed_on(source: str) -> Iterator[None]:
    try:
        yield
    except PublishingError as error:
        raise PluginError(f"{source}: {error}") from error
