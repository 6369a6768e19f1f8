"""Build a site of one page, with the real configuration and results."""

import subprocess
import sys

import nbformat

from gdlab.publishing.places import BOOK


def write(folder, page, cell=None):
    """Gives the path of the configuration."""
    docs = folder / "docs"
    (docs / "guide").mkdir(parents=True)
    for name in ("theme", "results", "js"):
        (docs / name).symlink_to(BOOK / "docs" / name)
    (docs / "index.md").write_text(page)
    (docs / "guide" / "experiments.md").write_text("# Experiments")
    (docs / "python.md").write_text("# Python")
    (docs / "glossary.md").write_text("# Loss")
    if cell:
        nbformat.write(nbformat.v4.new_notebook(cells=[cell]), docs / "broken.ipynb")
    (folder / "mkdocs.yml").write_text(
        f"INHERIT: {BOOK / 'mkdocs.yml'}\nnav: null\nwatch: []\nextra_javascript: []\n"
    )
    return folder / "mkdocs.yml"


def build(folder, page, cell=None):
    write(folder, page, cell)
    command = [sys.executable, "-m", "mkdocs", "build"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)
