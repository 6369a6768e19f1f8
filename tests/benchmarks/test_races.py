"""Every race, at a small size on the CPU: the runners must agree, and the page be written."""

import subprocess
import sys
from functools import partial

import jax
import pytest

from experiments.benchmarks import accelerator, page, race
from gdlab.publishing.places import BOOK

pytestmark = pytest.mark.races

WITHOUT_POLARS_OR_MKDOCS = """
import sys
sys.modules.update(dict.fromkeys(["polars", "mkdocs", "msgspec", "playwright"]))
from experiments.benchmarks import accelerator
from gdlab.cli import app
assert accelerator.races()
app(["reproduce", "--list"], standalone_mode=False)
"""


@pytest.fixture(autouse=True)
def peers(monkeypatch):
    """One round of each race. A CUDA graph's stand-in keeps to the order of a real capture."""
    pytest.importorskip("torch")
    from experiments.benchmarks import torch_peers

    def captured(work):
        work()
        return work

    monkeypatch.setattr(torch_peers, "has_graphs", lambda: True)
    monkeypatch.setattr(torch_peers, "captured", captured)
    monkeypatch.setattr(race, "MOST_ROUNDS", 1)
    monkeypatch.setattr(race, "SECONDS_PER_TURN", 1e-9)
    with jax.numpy_rank_promotion("allow"):
        yield


@pytest.fixture
def speed(tmp_path):
    (tmp_path / "speed.md").write_text(page.SPEED.read_text("utf-8"), "utf-8")
    return tmp_path / "speed.md"


def test_the_accelerators_races_need_neither_polars_nor_mkdocs():
    subprocess.run([sys.executable, "-c", WITHOUT_POLARS_OR_MKDOCS], cwd=BOOK, check=True)


def test_the_accelerators_races_agree_in_float32_and_write_one_table(speed):
    small = {
        "three_houses": ([30], {}),
        "compressed": ([9000, 37], {"steps": 30}),
        "many_rates": ([50, 100], {"steps": 30}),
        "minibatches": ([[7, 12, 12, 1]], {"rows": 2560, "epochs": 30}),
        "many_networks": ([5, [7, 12, 1]], {"steps": 30}),
        "landscape": ([5, 100], {}),
    }
    with jax.enable_x64(False):
        kinds = {each.func.__name__: each for each in accelerator.races()}
        entries = [
            partial(each.func, *small[name][0], **each.keywords | small[name][1])
            for name, each in kinds.items()
        ]
        before = speed.read_text("utf-8")
        assert accelerator.report({"A check": True}, entries, speed)
    added = speed.read_text("utf-8").removeprefix(before)
    assert "### On the CPU\n\nA check passed." in added
    assert added.count("| PyTorch |") == added.count("| PyTorch, CUDA graph |") == len(small)


def test_a_wrong_answer_fails_its_race_alone_and_a_rerun_replaces_the_table(speed):
    def entry(theirs):
        return partial(
            race.Race, f"Peer says {theirs}", {"gdlab": lambda: 1, "peer": lambda: theirs}
        )

    assert accelerator.report({}, [entry(1.0)], speed)
    assert not accelerator.report({}, [entry(1.01), entry(float("nan")), entry(1)], speed)
    text = speed.read_text("utf-8")
    assert text.count("### On the CPU") == text.count("Peer says") == text.count("says 1:") == 1
    assert "Race 1 **failed**. Race 2 **failed**.\n" in text


def test_the_command_stops_at_once_without_the_device(monkeypatch):
    monkeypatch.setenv("JAX_PLATFORMS", "cpu")
    command = [sys.executable, "-m", "experiments.benchmarks.accelerator"]
    done = subprocess.run(command, cwd=BOOK, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "JAX finds no gpu" in done.stderr


@pytest.mark.parametrize(
    ("module", "name", "sizes"),
    [
        ("networks", "over_settings", (2, 20, 10)),
        ("tools", "solve", (50, 3)),
        ("tools", "curvature_of_a_line", (50, 3)),
        ("tools", "curvature", ([8, 2, 1], 30)),
        ("tools", "landscape", ([8, 2, 1], 30, 3)),
        ("tools", "check_gradient", ([8, 2, 1], 30)),
        ("tools", "through_a_run", ([8, 2, 1], 30, 10)),
        ("tables", "in_memory", (50, 3)),
        ("tables", "predictions", (50, 3)),
    ],
)
def test_the_other_races_agree(module, name, sizes):
    prepare = getattr(pytest.importorskip(f"experiments.benchmarks.{module}"), name)
    times = race.run(partial(prepare, *sizes)).times
    assert "gdlab" in times and len(times) > 1


def test_speed_is_the_fastest_peers_time_over_gdlabs():
    times = {"gdlab": (2, 0.004), "slow": (1, 0.4), "quick": (3, 0.002), "unlisted": (9, 9)}
    outcome = race.Outcome("Work", {k: race.Time(*v) for k, v in times.items()}, also=("slow",))
    assert page.ratios([outcome]).splitlines()[2:] == [
        "| Work: 4&nbsp;ms, or 2&nbsp;s at first | quick | 0.50× | 1.50× |",
        "|  | slow | 100× | 0.50× |",
    ]
