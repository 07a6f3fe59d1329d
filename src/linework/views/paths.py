"""Makes a model's links and file names, which start at the model's file, start at the view's."""

from __future__ import annotations

import os
import posixpath
from pathlib import Path
from urllib.parse import quote

from linework.diagnostics import DiagramError
from linework.files import Files
from linework.source import Source
from linework.views.model import Data, SharedModel

_FILE_SUFFIXES = (".svg", ".png", ".yaml", ".yml", ".json")


class _InheritedPath(str):
    """A path that remembers the folder that it starts at, through any merging."""

    folder: Path


def mark_paths(model: SharedModel, folder: Path) -> None:
    items = (*model.classes.values(), *model.nodes.values(), *model.groups.values(), *model.edges)
    for keys in (model.settings, *(item.keys for item in items)):
        _mark(keys, folder)


def _mark(keys: Data, folder: Path) -> None:
    for key in keys.keys() & {"link", "icon", "theme"}:
        if _is_relative(keys[key]) if key == "link" else keys[key].lower().endswith(_FILE_SUFFIXES):
            keys[key] = marked = _InheritedPath(keys[key])
            marked.folder = folder
    for step in keys.get("edges", ()):
        _mark(step, folder)


def _is_relative(link: str) -> bool:
    return bool(link) and link[0] not in "/#?" and ":" not in link.partition("/")[0].split("#")[0]


def rebased(keys: Data, files: Files) -> Data:
    """Only the paths of what a view shows are looked up, so only those are its dependencies."""
    result: Data = {
        key: _rebased(key, value, files) if isinstance(value, _InheritedPath) else value
        for key, value in keys.items()
    }
    if isinstance(result.get("edges"), list):
        result["edges"] = [rebased(step, files) for step in result["edges"]]
    return result


def _rebased(key: str, path: _InheritedPath, files: Files) -> str:
    here, name = files.folders[0].resolve(), str(path)
    if path.folder == here:
        return name
    if key == "link":
        cut = min(at for mark in "#?" if (at := f"{name}{mark}".find(mark)) >= 0)
        way = quote(_relative(path.folder, here))
        end = "/" if name[:cut].endswith("/") else ""
        return posixpath.normpath(f"{way}/{name[:cut]}") + end + name[cut:]
    there = files.beside(Source(b"", "", folder=path.folder))
    try:
        return _relative(there.find(name), here)
    except DiagramError:  # Drawing it reports that, and no file beside the view stands in for it.
        return _relative(path.folder / name.lstrip("/"), here)
    finally:
        files.looked_at |= there.looked_at


def _relative(path: Path, start: Path) -> str:
    return Path(os.path.relpath(path, start)).as_posix()
