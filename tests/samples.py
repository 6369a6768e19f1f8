"""The code blocks of the README and the guides."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = {page.name: page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/guide/*.md"))]}


def blocks(page):
    """Each block's language and code."""
    return re.findall(r"^```(\w*)\n(.*?)^```", PAGES[page].read_text("utf-8"), re.M | re.S)


def code(page, language):
    found = [text for each, text in blocks(page) if each == language]
    assert found, f"{page} has no {language} block"
    return found
