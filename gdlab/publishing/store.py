"""Results on disk: one folder per experiment."""

import json
import math
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gdlab.publishing.places import PublishingError
from gdlab.publishing.results import DEFAULT_TOLERANCE, INDEX, index_file

ABSOLUTE_TOLERANCE = 1e-12
PARTS = ("settings", "claims", "values", "tables", "tolerances", "files")


def read_index(folder: Path) -> dict[str, Any]:
    try:
        index = json.loads((folder / INDEX).read_bytes())
        return {key: index[key] for key in PARTS} | {
            "other_formats": index.get("other_formats", [])
        }
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise PublishingError(f"{folder} holds no gdlab results ({error!r})") from error


def save(files: dict[str, bytes], folder: Path) -> None:
    """Write beside the old results, then rename over them, so that a failure loses nothing."""
    stale: set[str] = set()
    if folder.is_dir() and any(folder.iterdir()):
        old, new = read_index(folder), json.loads(files[INDEX])
        stale = {*old["files"], *old["other_formats"]} - set(files)
        if kept := _other_formats(stale, old, new):
            stale -= set(kept)
            files = files | {INDEX: index_file(new | {"other_formats": kept})}
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=folder.parent) as staging:
        for name, content in files.items():
            Path(staging, name).write_bytes(content)
        try:
            _move_all(Path(staging), folder)
        except KeyboardInterrupt:  # half new and half old would be worst of all
            _move_all(Path(staging), folder)
            raise
    for path in folder.iterdir():
        if path.name in stale:
            path.unlink()


def _other_formats(names: set[str], old: dict[str, Any], new: dict[str, Any]) -> list[str]:
    """A figure that was drawn in another format stays for as long as it shows the same run."""
    if any(old[part] != new[part] for part in ("settings", "values", "tables")):
        return []
    drawn = {Path(name).stem for name in new["files"]}
    return sorted(name for name in names if Path(name).stem in drawn)


def _move_all(source: Path, folder: Path) -> None:
    for path in list(source.iterdir()):
        path.replace(folder / path.name)


def differences(old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    """What moved between two indexes, beyond the tolerances that the old one states."""
    for kind in ("settings", "claims", "values", "tables"):
        for name in old[kind] | new[kind]:
            if name not in old[kind] or name not in new[kind]:
                yield f"{name} is {'gone' if name in old[kind] else 'new'}"
            else:
                tolerance = float(old["tolerances"].get(f"{kind}.{name}", DEFAULT_TOLERANCE))
                yield from _moved(name, old[kind][name], new[kind][name], tolerance)
    for name in sorted(set(old["files"]) ^ set(new["files"])):
        yield f"{name} is {'gone' if name in old['files'] else 'new'}"


def _moved(path: str, old: Any, new: Any, tolerance: float) -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        for key in old:
            yield from _moved(f"{path}.{key}", old[key], new[key], tolerance)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for i, pair in enumerate(zip(old, new, strict=True)):
            yield from _moved(f"{path}[{i}]", pair[0], pair[1], tolerance)
    elif isinstance(old, int | float) and isinstance(new, int | float):
        if not math.isclose(old, new, rel_tol=tolerance, abs_tol=ABSOLUTE_TOLERANCE):
            yield f"{path} moved from {old} to {new} (tolerance {tolerance:g})"
    elif old != new:
        yield f"{path} changed from {old!r} to {new!r}"
