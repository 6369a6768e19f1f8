"""gdlab as its users get it: installed in a new environment, and run in an empty folder."""

import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import samples

from gdlab.publishing import runner, store
from gdlab.publishing.places import BOOK, BOOK_RESULTS

pytestmark = [pytest.mark.install, pytest.mark.usefixtures("bytecode_on_demand")]

UV = [sys.executable, "-m", "uv"]


def run(*command, cwd=None, status=0):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def install(environment, *requirements):
    run(*UV, "venv", "--python", sys.executable, environment)
    run(*UV, "pip", "install", "--python", environment, *requirements)
    return environment / "bin" / "gdlab"


def package_files(environment):
    package = next(environment.glob("lib/*/site-packages/gdlab"))
    files = (path for path in package.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path: path.stat().st_mtime_ns for path in files}


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree, committed to a repository of its own."""
    copy = tmp_path_factory.mktemp("repository")
    for name in ("gdlab", "docs", "experiments"):
        shutil.copytree(BOOK / name, copy / name)
    for name in ("pyproject.toml", "mkdocs.yml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(BOOK / name, copy)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    for command in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "Copy"]):
        run("git", *command, cwd=copy)
    return copy


@pytest.fixture
def empty(tmp_path):
    (tmp_path / "empty").mkdir()
    return tmp_path / "empty"


def test_the_wheel_without_extras_or_constraints(repository, tmp_path, empty):
    run(*UV, "build", "--out-dir", tmp_path, repository)
    environment = tmp_path / "environment"
    gdlab = install(environment, next(tmp_path.glob("*.whl")))
    before = package_files(environment)

    run(gdlab, "reproduce", "two_steps", "--format", "pdf", cwd=empty)
    assert (empty / "gdlab-results/two_steps/predictions.pdf").read_bytes().startswith(b"%PDF")
    assert "matches the book" in run(gdlab, "reproduce", "two_steps", "--check", cwd=empty)
    assert '"site" extra' in run(gdlab, "site", cwd=empty, status=2)
    assert package_files(environment) == before
    assert not list(environment.glob("lib/*/site-packages/experiments"))


def test_an_install_from_git_reproduces_the_book_and_builds_the_site(repository, tmp_path, empty):
    environment = tmp_path / "environment"
    line = samples.code("install.md", "bash")[1].replace("$ADDRESS", repository.as_uri())
    *command, requirement = shlex.split(line)
    assert command == ["pip", "install"]
    gdlab = install(environment, requirement, "--constraint", BOOK / "constraints.txt")
    before = package_files(environment)

    run(gdlab, "site", cwd=empty)
    assert "131,818" in Path(empty, "site/chapters/two-steps/index.html").read_text()
    assert package_files(environment) == before
    for experiment in runner.choose():
        folders = (BOOK_RESULTS, empty / "gdlab-results")
        committed, fresh = (store.read_index(folder / experiment.name) for folder in folders)
        assert list(store.differences(committed, fresh)) == []
