import gc
import os
import shutil

import jax
import jaxlib
import pytest
from hypothesis import settings

# Most tests spend longer compiling than computing. Set XLA_FLAGS, even to nothing, to overrule.
QUICK_COMPILER = "--xla_backend_optimization_level=1 --xla_cpu_parallel_codegen_split_count=1"
if jaxlib.__version__ == "0.10.1":  # the newest releases abort on this flag
    QUICK_COMPILER += " --xla_cpu_use_fusion_emitters=false"
COMPILES_QUICKLY = os.environ.setdefault("XLA_FLAGS", QUICK_COMPILER) == QUICK_COMPILER
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # in workers and commands; idle threads spin
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each command compiles gdlab again
gc.set_threshold(200_000, 10, 100)  # JAX keeps most of what it makes

BROWSER_FLAGS = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",  # no request leaves this computer
    "--no-proxy-server",
]

jax.config.update("jax_enable_x64", True)
jax.config.update("jax_num_cpu_devices", 3)
jax.config.update("jax_numpy_rank_promotion", "raise")
jax.config.update("jax_traceback_in_locations_limit", 0)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The site goes last, so that one worker builds it while the other runs the library's tests."""
    items.sort(key=lambda test: "site_folder" in getattr(test, "fixturenames", ()))


def pytest_runtest_setup(item):
    """Machine code is optimised only for the book's experiments and the tests marked so."""
    is_optimised = "fresh_book" in item.fixturenames or item.get_closest_marker("optimised")
    jax.config.update("jax_disable_most_optimizations", COMPILES_QUICKLY and not is_optimised)


@pytest.fixture(scope="session", autouse=True)
def the_usual_compiler_in_subprocesses():
    """Commands and samples run as they do for a reader."""
    if COMPILES_QUICKLY:
        jax.jit(abs)(0)  # XLA has now read its flags, and will not again
        del os.environ["XLA_FLAGS"]


@pytest.fixture
def bytecode_on_demand(monkeypatch):
    """In a new environment, compile each module once, and only if it is imported."""
    monkeypatch.setenv("PIP_COMPILE", "false")


@pytest.fixture(scope="session")
def fresh_book(tmp_path_factory):
    from fresh_book import FreshBook

    own = tmp_path_factory.getbasetemp()
    quick = {"XLA_FLAGS": QUICK_COMPILER} if COMPILES_QUICKLY else {}
    return FreshBook(own.parent if "PYTEST_XDIST_WORKER" in os.environ else own, os.environ | quick)


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    # The headless shell opens a page in a third of the time, having no window to build round it.
    preferred = os.environ.get("GDLAB_BROWSER", "chromium-headless-shell")
    names = [preferred, "chromium", "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("no browser: install chromium, or set GDLAB_BROWSER to one like it")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=BROWSER_FLAGS)
