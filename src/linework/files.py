"""The further files that a diagram refers to: its theme, icons, pictures and hand-edited scene."""

from __future__ import annotations

import os
import stat
import sys
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from linework import limits
from linework.diagnostics import Diagnostic, DiagramError
from linework.source import Options, Source

_IN_USE_ON_WINDOWS = (5, 32)  # ERROR_ACCESS_DENIED and ERROR_SHARING_VIOLATION
_RETRY_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)


class Stamp(NamedTuple):
    """It changes whenever its file does. The times are in nanoseconds."""

    inode: int
    size: int
    modified: int
    changed: int


def stamp(path: Path, *, or_folder: bool = False) -> Stamp | None:
    """Nothing if there is no such file. A folder's changes when a name in it does."""
    try:
        found = path.stat()
    except (OSError, ValueError):
        return None
    if not (stat.S_ISREG(found.st_mode) or (or_folder and stat.S_ISDIR(found.st_mode))):
        return None
    changed = found.st_ctime_ns
    if sys.platform == "win32":  # There, that is when the file was created.
        changed = max(changed, found.st_mtime_ns)
    return Stamp(found.st_ino, found.st_size, found.st_mtime_ns, changed)


def folded(name: str | Path) -> str:
    """Equal for all spellings that can name one file on Windows or macOS."""
    return unicodedata.normalize("NFC", str(name)).lower()


def retry_while_in_use(change: Callable[[], object]) -> None:
    """Windows cannot replace or remove a file while an indexer or a virus scanner reads it."""
    for pause in _RETRY_PAUSES:
        try:
            change()
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _IN_USE_ON_WINDOWS:
                raise
        time.sleep(pause)
    change()


def read_limited(path: Path) -> bytes:
    """One byte more than any reader accepts, so that a huge file is refused without being read."""
    try:
        with path.open("rb") as file:
            return file.read(min(path.stat().st_size, limits.DRAWING_BYTES) + 1)
    except OSError as error:
        message = f"cannot read {path.name or path}: {error.strerror}"
        raise DiagramError(Diagnostic("file.unreadable", message)) from None


def file_digest(path: Path) -> str:
    """Of a file's content or a folder's names. Empty for what is not there."""
    try:
        if path.is_dir():
            return sha256(repr(sorted(x.name for x in path.iterdir())).encode()).hexdigest()[:32]
        return sha256(read_limited(path)).hexdigest()[:32] if path.is_file() else ""
    except (OSError, ValueError, DiagramError):
        return ""


def decode(content: bytes) -> str:
    limits.require(len(content), limits.DIAGRAM_BYTES, "bytes of diagram text")
    return as_text(content)


def as_text(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        found = Diagnostic("file.encoding", "not UTF-8 text", line=line, hint="save it as UTF-8")
        raise DiagramError(found) from None


class Files:
    """Reads nothing outside the project, and remembers every place where it looked."""

    def __init__(self, source: Source, options: Options) -> None:
        self.options = options
        self.root = options.root or source.folder
        self.folders = [folder for folder in (source.folder, options.docs, self.root) if folder]
        self.looked_at: dict[Path, None] = {}
        self.parts_used: dict[Path, set[str]] = {}
        """For a file of which a diagram takes only parts, such as an icon set: their hashes."""
        self.model_files: set[Path] = set()
        """The files and folders that a view's `from` led to."""
        self.open_models: tuple[Path, ...] = ()
        """The models that are being read, each for the one before it."""

    def beside(self, source: Source) -> Files:
        """For another source of the same project, with a record of its own."""
        return Files(source, replace(self.options, root=self.root))

    def find(self, name: str, *, or_folder: bool = False) -> Path:
        """Beside the source, or else under the docs, or else under the project."""
        is_outside = False
        for folder in self.folders if self.root and "\0" not in name else ():
            typed = folder / name.replace("\\", "/").lstrip("/")
            path = Path(os.path.realpath(typed))  # `resolve` raises on a loop of links
            assert self.root
            if not path.is_relative_to(self.root.resolve()):
                is_outside = is_outside or folder is self.folders[0]
            # After a loop the rest of a path is left unresolved, and could lead anywhere.
            elif self.exists(path) and os.path.isfile(typed):  # noqa: PTH113
                return path
            if or_folder and path in self.looked_at and os.path.isdir(typed):  # noqa: PTH112
                return path
        if is_outside:
            raise DiagramError(Diagnostic("file.outside", f'"{name}" is outside the project'))
        raise DiagramError(Diagnostic("file.missing", f'no file "{name}"'))

    def exists(self, path: Path) -> bool:
        self.looked_at[path] = None
        return os.path.isfile(path)  # noqa: PTH113 (`is_file` raises on a name that is too long)

    def read(self, path: Path) -> bytes:
        self.looked_at[path] = None
        return read_limited(path)

    def files_under(self, folder: Path) -> list[Path]:
        """In the order of their paths, without hidden files and those outside the project."""
        assert self.root
        found: list[Path] = []
        for parent, folders, names in os.walk(folder):
            self.looked_at[Path(parent)] = None
            folders[:] = sorted(name for name in folders if name[0] != ".")
            found += (Path(parent, name) for name in names if name[0] != ".")
            limits.require(len(found), limits.NODES, "files in a folder")
        root = self.root.resolve()
        inside = (x for x in found if Path(os.path.realpath(x)).is_relative_to(root))
        return sorted(inside, key=lambda path: path.parts)  # Windows sorts paths without case

    def picture(self, name: str) -> bytes | None:
        """What an Obsidian note links to, which may name a file anywhere in the docs."""
        wanted = Path(name).name
        anywhere = (p for f in self.folders[1:2] for p in f.rglob("*") if p.name == wanted)
        try:
            return self.read(self.find(name))
        except DiagramError:
            found = min(anywhere, key=lambda path: path.parts, default=None)
        try:
            return self.read(self.find(str(found.relative_to(self.folders[1])))) if found else None
        except DiagramError:
            return None

    def name(self, path: Path) -> str:
        inside = self.root and path.is_relative_to(self.root.resolve())
        return (path.relative_to(self.root.resolve()) if self.root and inside else path).as_posix()

    @contextmanager
    def reading(self, path: Path) -> Iterator[bytes]:
        """The file's content. An error raised meanwhile is one in that file."""
        content = self.read(path)
        try:
            yield content
        except DiagramError as error:
            located = (replace(found, file=self.name(path)) for found in error.diagnostics)
            raise DiagramError(*located) from None
