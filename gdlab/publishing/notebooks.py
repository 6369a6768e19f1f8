"""Run each notebook once, for its page and for its download."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from traitlets.config import Config

from gdlab.publishing.places import PublishingError

# Keeps a running notebook's traffic from other users of this computer.
PRIVATE = Config({"KernelManager": {"transport_encryption": "auto"}})


def run_all(names: list[str], sources: Path, destinations: Path) -> None:
    """Side by side, since each spends most of its time compiling on one core."""
    longest_first = sorted(names, key=lambda name: -(sources / name).stat().st_size)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda name: _run(sources / name, destinations / name), longest_first))


def _run(source: Path, destination: Path) -> None:
    notebook = nbformat.read(source, as_version=4)
    client = NotebookClient(notebook, config=PRIVATE, record_timing=False, coalesce_streams=True)
    try:
        client.execute(cwd=str(source.parent))
    except CellExecutionError as error:
        raise PublishingError(f"a cell of {source.name} failed: {error}") from error
    destination.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, destination)


def for_download(executed: Path) -> str:
    """Jupyter strips the drawing from a downloaded notebook's HTML, so figures keep their PNG."""
    notebook = nbformat.read(executed, as_version=4)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                output.data.pop("text/html", None)
    return str(nbformat.writes(notebook))
