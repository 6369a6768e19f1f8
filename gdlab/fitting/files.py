"""Write a model or a report so that nothing is lost."""

import os
import tempfile
from pathlib import Path

from gdlab.tables import DataError


def require_writable(path: Path, source: Path | None) -> None:
    if source and source.exists() and path.exists() and path.samefile(source):
        raise DataError(f"{path} is the input, which is never overwritten. Choose another name.")
    if path.is_dir() or not path.parent.is_dir():
        raise DataError(f"cannot write {path}: expected a file name in a folder that exists.")


def write_whole(name: str | os.PathLike[str], text: str, source: Path | None) -> None:
    """The file appears complete or not at all."""
    path = Path(name).expanduser()
    require_writable(path, source)
    with tempfile.TemporaryDirectory(prefix=".", dir=path.parent) as staging:
        draft = Path(staging, path.name)
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
