"""The real configuration, on a site of one page, must refuse each kind of mistake."""

import nbformat
import pytest
from mkdocs.commands.build import build as mkdocs_build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort
from small_site import build, write

from gdlab.publishing.places import PublishingError

FIGURE = "/// figure | two_steps.predictions\n    alt: Words\n\n**Caption.**\n///"


def test_a_sound_page_builds(tmp_path):
    page = f"[[loss]] $x = @{{two_steps.exact[0]:,.2f}}$\n\n@source gdlab.mse\n\n{FIGURE}"
    built = build(tmp_path, page)
    assert built.returncode == 0, built.stderr
    html = (tmp_path / "site" / "index.html").read_text()
    assert "<mn>131,818.18</mn>" in html
    assert "gdlab/core/losses.py" in html


@pytest.mark.parametrize(
    ("page", "message"),
    [
        ("@{two_steps.absent}", "two_steps.absent"),
        (r"$\frak{$ and $\nonsense$", "bad TeX"),
        ("[gone](gone.md)", "gone.md"),
        ("[[unheard of]]", "unheard-of"),
        ("@source gdlab.absent", "gdlab.absent"),
        (FIGURE.replace("predictions", "absent"), "no figure"),
        (FIGURE.replace("    alt: Words\n", ""), "no alt text"),
        ("/// unknown\nwords\n///", "not understood"),
    ],
)
def test_a_mistake_stops_the_build(tmp_path, monkeypatch, caplog, page, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises((Abort, PublishingError)):  # here, so the plugins are imported only once
        mkdocs_build(load_config(str(write(tmp_path, page))))
    assert message in caplog.text


def test_a_failing_notebook_cell_stops_the_build(tmp_path):
    built = build(tmp_path, "# Home", nbformat.v4.new_code_cell("1 / 0"))
    assert built.returncode != 0
    assert "ZeroDivisionError" in built.stderr
