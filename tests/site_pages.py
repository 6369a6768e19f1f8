"""The site's pages, and their HTML as it was built."""

import functools
import gzip

from bs4 import BeautifulSoup

from gdlab.publishing.places import BOOK

DOCS = BOOK / "docs"
PAGES = sorted(
    f"{path.relative_to(DOCS).with_suffix('').as_posix()}/".replace("index/", "")
    for path in [*DOCS.rglob("*.md"), *DOCS.glob("notebooks/*.ipynb")]
)
CHAPTERS = [page for page in PAGES if page.startswith("chapters/")]


@functools.cache
def read(site_folder, page):
    return BeautifulSoup((site_folder / page / "index.html").read_bytes(), "html.parser")


def weight(page, site_url, site_folder):
    """The compressed bytes of a page and of all that it has loaded, fonts apart."""
    names = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    names.append(page.url.split("#")[0] + "index.html")
    files = {site_folder / name.removeprefix(site_url) for name in names}
    return sum(_compressed_size(file) for file in files if file.suffix != ".woff2")


@functools.cache
def _compressed_size(file):
    return len(gzip.compress(file.read_bytes()))
