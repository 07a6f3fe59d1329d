"""The icon sets of a project and of its site's theme: folders, and Iconify JSON files."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from hashlib import sha256
from pathlib import Path

from linework import limits
from linework.diagnostics import Diagnostic, DiagramError
from linework.files import Files, Stamp, read_limited, stamp
from linework.icons.iconify import IconifySet
from linework.icons.sets import IconSet

SUFFIXES = (".svg", ".png")


class FolderSet(IconSet):
    """The pictures that lie directly in one folder."""

    def __init__(self, folder: Path, files: Files) -> None:
        self._folder, self._files = folder, files

    @cached_property
    def names(self) -> Mapping[str, str]:
        """Each with the name of its file. An SVG wins over a PNG."""
        try:
            entries = sorted(os.listdir(self._folder))  # noqa: PTH208
        except (OSError, ValueError):
            return {}
        return {x[:-4].lower(): x for x in entries if x.lower().endswith(SUFFIXES) and x[0] != "."}

    def resolve(self, typed: str) -> str | None:
        # Tried first, so that a theme's thousands of icons are seldom listed, and so that a
        # diagram is drawn again once the file is there.
        return typed.lower() if self._file(typed.lower()) else super().resolve(typed)

    def read(self, name: str) -> bytes:
        path, root = self._file(name) or self._folder / self.names[name], self._files.root
        is_the_projects = root and path.is_relative_to(root) and "site-packages" not in path.parts
        if root and is_the_projects and not Path(os.path.realpath(path)).is_relative_to(root):
            message = f'"{path.name}" is a link that leads out of the project'
            raise DiagramError(Diagnostic("file.outside", message))
        return self._files.read(path)

    def _file(self, name: str) -> Path | None:
        return next(filter(self._files.exists, (self._folder / (name + x) for x in SUFFIXES)), None)


class IconifyFile(IconSet):
    """Only the icons that a diagram takes from it count for that diagram's sign-off."""

    def __init__(self, path: Path, files: Files) -> None:
        self._path, self._files = path, files
        files.exists(path)
        files.parts_used.setdefault(path, set())
        parsed = _parsed(path, stamp(path))
        if isinstance(parsed, Diagnostic):
            place = f"{files.name(path)}:{parsed.line}" if parsed.line > 1 else files.name(path)
            message = f'{place}: {parsed.message} (from the option "icons")'
            raise DiagramError(replace(parsed, message=message))
        self._set, self.prefix = parsed, parsed.prefix

    @property
    def names(self) -> Collection[str]:
        return self._set.names

    @property
    def aliases(self) -> Mapping[str, str]:
        return self._set.aliases

    def resolve(self, typed: str) -> str | None:
        return self._set.resolve(typed)

    def read(self, name: str) -> bytes:
        content = self._set.read(name)
        self._files.parts_used[self._path].add(sha256(content).hexdigest())
        return content


@lru_cache(32)
def _parsed(path: Path, _: Stamp | None) -> IconifySet | Diagnostic:
    try:
        if len(content := read_limited(path)) > limits.DRAWING_BYTES:
            return Diagnostic("limit.exceeded", f"more than {limits.DRAWING_BYTES:,} bytes")
        return IconifySet(content)
    except DiagramError as error:
        return error.diagnostics[0]


def own_sets(files: Files, prefix: str) -> Iterator[IconSet]:
    """Those that may hold names with this prefix, which is empty for a name without a slash."""
    for path in files.options.icons:
        if _is_iconify(path):
            if (found := IconifyFile(path, files)).prefix == prefix:
                yield found
            continue
        yield FolderSet(_subfolder(path, prefix), files)
        first, _, rest = prefix.partition("/")
        if first == path.name.lower():
            yield FolderSet(_subfolder(path, rest), files)


def all_own_sets(files: Files) -> Iterator[tuple[str, IconSet]]:
    """Each with its prefix. The pictures at the top of a folder take the folder's name."""
    for path in files.options.icons:
        if _is_iconify(path):
            yield (found := IconifyFile(path, files)).prefix, found
            continue
        for parent, folders, _ in os.walk(path):
            folders[:] = sorted(name for name in folders if name[0] != ".")
            top = "" if path.name.startswith(".") else path.name
            inside = Path(parent).relative_to(path).parts
            yield ("/".join(inside) or top).lower(), FolderSet(Path(parent), files)


def _is_iconify(path: Path) -> bool:
    return path.suffix.lower() == ".json"


def _subfolder(folder: Path, prefix: str) -> Path:
    """Whatever the letter case of its folders' names."""
    for word in filter(None, prefix.split("/")):
        entries = [] if os.path.isdir(folder / word) else next(os.walk(folder), ("", []))[1]  # noqa: PTH112
        folder /= min((name for name in entries if name.lower() == word), default=word)
    return folder
