"""Hold a page to the rules of axe."""

from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

CHECK = (Path(__file__).parent / "site/accessibility.js").read_text("utf-8").split("\n", 1)[1]
# The whole book repeats the chapters, which take a minute to check again. Two parts will do.
REPEATS = ".whole-book > section + section:not(:last-child)"


def violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(CHECK, REPEATS)
