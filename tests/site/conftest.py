import functools
import http.server
import os
import threading
from pathlib import Path
from urllib.parse import urljoin

import pytest
from live_figures import LIVE_PAGES, open_figure, press
from tabs import Tabs

from gdlab.publishing.places import BOOK_RESULTS

SUB_PATH = "/a/sub-path/"


@pytest.fixture(scope="session")
def site_results(request, fresh_book):
    """A fresh run if other tests need the whole of one, or else the quicker committed results."""
    reproduces = any(test.path.name == "test_reproduction.py" for test in request.session.items)
    return fresh_book.results() if reproduces and "GDLAB_SITE" not in os.environ else BOOK_RESULTS


@pytest.fixture(scope="session")
def site_folder(fresh_book, site_results):
    """A strict build, or the earlier build that GDLAB_SITE names."""
    if "GDLAB_SITE" in os.environ:
        return Path(os.environ["GDLAB_SITE"])
    return fresh_book.site(site_results)


@pytest.fixture(scope="session")
def site_url(site_folder):
    class Handler(http.server.SimpleHTTPRequestHandler):
        protocol_version = "HTTP/1.1"  # so that one connection serves many files
        disable_nagle_algorithm = True

        def translate_path(self, path):
            self.directory = str(site_folder)
            inside = path.startswith(SUB_PATH)
            return super().translate_path(path.removeprefix(SUB_PATH) if inside else "missing")

        def end_headers(self):
            self.send_header("Cache-Control", "max-age=3600")
            super().end_headers()

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        server.shutdown()


@pytest.fixture(scope="session")
def tabs(browser, site_url):
    return Tabs(browser, site_url)


@pytest.fixture(scope="session")
def tabs_on_disk(browser, site_folder):
    return Tabs(browser, f"{site_folder.resolve().as_uri()}/")


@pytest.fixture
def visit(tabs):
    """Open a page. Any console error, or request outside the site, fails the test."""
    with tabs.visiting() as open_page:
        yield open_page


@pytest.fixture
def visit_on_disk(tabs_on_disk):
    """As `visit`, but as if the page's file had been double-clicked."""
    with tabs_on_disk.visiting() as open_page:
        yield lambda path, *options, **more: open_page(f"{path}index.html", *options, **more)


@pytest.fixture(scope="module")
def call(tabs, site_url):
    """Call a function of one of the site's modules. An error gives its message."""
    script = """async ([url, name, values]) => {
        const module = await import(url);
        try { return module[name](...values) } catch (error) { return error.message }
    }"""
    with tabs.visiting() as open_page:
        page = open_page("glossary/")
        yield lambda module, name, *values: page.evaluate(
            script, [urljoin(site_url, module), name, values]
        )


@pytest.fixture(scope="module", params=LIVE_PAGES, ids=lambda path: path or "home")
def live_page(request, tabs):
    """Each page that has live figures, on a small phone. Tests share it, so they reset it."""
    with tabs.visiting() as open_page:
        page = open_page(request.param, 360, has_touch=True, reduced_motion="reduce")
        page.set_viewport_size({"width": 360, "height": 640})
        yield page


@pytest.fixture(scope="module")
def fresh_figure(tabs):
    """A live figure as its caption describes it. Reset costs less than opening the page."""
    with tabs.visiting() as open_page:
        page_at = functools.cache(lambda path: open_page(path, has_touch=True))

        def find(path, name, width=1280):
            page = page_at(path)
            page.set_viewport_size({"width": width, "height": 900})
            figure = open_figure(page, name)
            press(figure, "Reset")
            return figure

        yield find
