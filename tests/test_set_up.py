"""Run the docs' `bash` blocks, word for word: those that need a clone or a cluster."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest
import samples
from samples import ROOT

ONE_PAGE = "# A bedroom is worth @{two_steps.exact[0]:,.0f}"

# Two tasks on this computer, told what Slurm would tell them.
SRUN = """
srun() {
  while [[ $1 == --* ]]; do shift; done
  export SLURM_JOB_ID=1 SLURM_STEP_NODELIST=127.0.0.1 SLURM_NTASKS=2 SLURM_LOCALID=0
  SLURM_PROCID=0 "$@" > first.txt &
  SLURM_PROCID=1 "$@" > second.txt
  wait $!
}
"""


def small_clone(folder):
    """The project with one page, one experiment and one file of tests.

    test_installed.py builds the whole book, and the whole suite cannot run inside itself.
    """
    for name in ("gdlab", "docs/theme", "docs/js"):
        shutil.copytree(ROOT / name, folder / name)
    files = "Makefile README.md LICENSE pyproject.toml constraints.txt experiments/two_steps.py"
    for name in [*files.split(), "tests/conftest.py", "tests/test_progress.py"]:
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    (folder / "docs/guide").mkdir()
    (folder / "docs/guide/experiments.md").write_text("# Experiments")
    (folder / "docs/index.md").write_text(ONE_PAGE)
    (folder / "mkdocs.yml").write_text(f"INHERIT: {ROOT / 'mkdocs.yml'}\nnav: null\nwatch: []\n")


def follow(blocks, folder, environment):
    """Type commands into one shell. Fetch any site that they serve, then press Ctrl-C."""
    command = ["bash", "-ec", "".join(blocks)]
    pipe = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    output = ""
    with subprocess.Popen(
        command, cwd=folder, env=environment, start_new_session=True, **pipe
    ) as shell:
        for line in shell.stdout:
            output += line
            if address := re.match(r"Read it at (\S+)", line):
                try:
                    with urllib.request.urlopen(address[1]) as reply:
                        output += reply.read().decode()
                finally:
                    os.killpg(shell.pid, signal.SIGINT)
    assert shell.returncode == 0, output
    return output


@pytest.mark.install
@pytest.mark.usefixtures("bytecode_on_demand")
def test_the_set_up_commands_work_with_nothing_but_python_and_make(tmp_path):
    clone, tools = tmp_path / "clone", tmp_path / "tools"
    small_clone(clone)
    tools.mkdir()
    (tools / "python3").symlink_to(Path(sys.executable).resolve())
    (tools / "make").symlink_to(shutil.which("make"))
    environment = {name: value for name, value in os.environ.items() if "PYTEST" not in name}
    environment |= {"PATH": f"{tools}{os.pathsep}{os.defpath}", "PYTEST_ADDOPTS": "tests"}

    # The guide installs the least, so it goes first.
    guide = [samples.code("install.md", "bash")[0], *samples.code("experiments.md", "bash")]
    assert "A bedroom is worth 131,818" in follow(guide, clone, environment)
    output = follow(samples.code("README.md", "bash"), clone, environment)
    assert len(re.findall(r"= \d+ passed", output)) == 2
    assert "A bedroom is worth 131,818" in (clone / "site/index.html").read_text()


def test_the_cluster_command_gives_every_process_the_whole_result(tmp_path):
    (script,), (command,) = samples.code("devices.md", "python"), samples.code("devices.md", "bash")
    start = "import jax\njax.distributed.initialize()\nassert jax.device_count() == 2\n"
    (tmp_path / "train.py").write_text(start + script)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "JAX_PLATFORMS": "cpu",
        "JAX_DISABLE_MOST_OPTIMIZATIONS": "1",  # test_samples.py runs the script optimised
        "TPU_SKIP_MDS_QUERY": "1",  # or on a TPU host, JAX would ask the cloud about its cluster
        "JAX_COORDINATOR_PORT": str(port),
        "JAX_COORDINATOR_BIND_ADDRESS": f"127.0.0.1:{port}",
    }
    subprocess.run(
        ["bash", "-ec", SRUN + command], cwd=tmp_path, env=environment, check=True, timeout=180
    )
    first, second = ((tmp_path / name).read_text() for name in ("first.txt", "second.txt"))
    assert first.splitlines()[-1].startswith("<50 runs")
    assert first.splitlines()[-1] == second.splitlines()[-1]
