import http.server
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

SUB_PATH = "/a/sub-path/"


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """A strict build from the committed results, or the earlier build that GDLAB_SITE names."""
    if "GDLAB_SITE" in os.environ:
        return Path(os.environ["GDLAB_SITE"])
    folder = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", folder]
    built = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    return folder


@pytest.fixture(scope="session")
def site_url(site_folder):
    class Handler(http.server.SimpleHTTPRequestHandler):
        def translate_path(self, path):
            self.directory = str(site_folder)
            inside = path.startswith(SUB_PATH)
            return super().translate_path(path.removeprefix(SUB_PATH) if inside else "missing")

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        server.shutdown()


@pytest.fixture
def visit(browser, site_url):
    """Open a page. Any console error, or request outside the site, fails the test."""
    contexts, faults = [], []

    def refuse(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    def open_page(path, width=1280, scheme="light", **options):
        viewport = {"width": width, "height": 900}
        contexts.append(browser.new_context(viewport=viewport, color_scheme=scheme, **options))
        page = contexts[-1].new_page()
        page.route(lambda url: not url.startswith(site_url), refuse)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.goto(site_url + path, wait_until="networkidle")
        page.wait_for_load_state("load")  # when busy, the network can rest before scripts run
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def call(visit, site_url):
    """Call a function of one of the site's modules. An error gives its message."""
    script = """async ([url, name, values]) => {
        const module = await import(url);
        try { return module[name](...values) } catch (error) { return error.message }
    }"""
    page = visit("glossary/")
    return lambda module, name, *values: page.evaluate(script, [site_url + module, name, values])
