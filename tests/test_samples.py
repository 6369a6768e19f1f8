"""Run the samples in the README and the guides.

A `sh` or `python` block must succeed, and a `console` block must print what it shows. A `text`
block shows what the block before it prints.
"""

import os
import shutil
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest
from samples import PAGES, ROOT, blocks

RUN_ELSEWHERE = {
    ("README.md", "bash"),  # test_set_up.py
    ("install.md", "bash"),  # and test_installed.py
    ("experiments.md", "bash"),
    ("devices.md", "bash"),
    ("maintaining.md", "markdown"),  # site/test_author_samples.py
    ("code-exercises.md", "markdown"),
    ("code-exercises.md", "python"),
    ("live-figures.md", "markdown"),
    ("live-figures.md", "python"),
    ("live-figures.md", "javascript"),
}
SAMPLES = [
    pytest.param(language, code, output if after == "text" else None, id=f"{page}-{number}")
    for page in PAGES
    for number, ((language, code), (after, output)) in enumerate(
        pairwise([*blocks(page), ("", "")])
    )
    if language != "text" and (page, language) not in RUN_ELSEWHERE
]


@pytest.mark.parametrize(("language", "code", "shown"), SAMPLES)
def test_a_sample_works(language, code, shown, tmp_path):
    assert language in ("sh", "python", "console"), "no test runs this kind of block"
    shutil.copy(ROOT / "tests/cases/twelve_houses.csv", tmp_path / "houses.csv")
    shutil.copy(ROOT / "tests/cases/new_house.csv", tmp_path / "new.csv")
    shutil.copytree(ROOT / "tests/cases", tmp_path / "tests/cases")
    if language == "console":
        code, shown = code.removeprefix("$ ").split("\n", 1)
    (tmp_path / "sample.py").write_text(code, "utf-8")
    command = [sys.executable, "sample.py"] if language == "python" else ["bash", "-ec", code]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "JAX_PLATFORMS": "cpu"}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    if shown is not None:
        assert done.stdout == shown
