"""Reading and writing files so that nothing leaves the docs and nothing is ever half written."""

from __future__ import annotations

import errno
import hashlib
import os
import stat
import sys
from pathlib import Path

from linework import limits
from linework.files import Stamp as Stamp
from linework.files import retry_while_in_use
from linework.files import stamp as stamp
from linework.workspace.refusals import Refusal
from linework.workspace.storage.names import require_valid_on_windows, spelled_as_on_disk

_AHEAD = "ahead"


def confine(docs: Path, name: str) -> Path:
    """Where a path under the docs leads. Refuses a hidden one, and one that leads outside."""
    parts = name.split("/")
    plain = name.isprintable() and "\\" not in name and len(name) <= 1000
    if plain and all(part and part[0] != "." and len(part.encode()) <= 240 for part in parts):
        if sys.platform == "win32":  # or it could lead to a device, a drive or a file's stream
            for part in parts:
                require_valid_on_windows(part)
        path = docs / name
        if is_inside(docs, path):
            return path
    message = f'"{name[:200]}" is no path under the docs folder; give one like "guide/a.excalidraw"'
    raise Refusal("invalid_arguments", message)


def is_inside(docs: Path, path: Path) -> bool:
    """Whether a path, its links followed, ends at something in the docs that is not hidden."""
    real = Path(os.path.realpath(path))
    return real.is_relative_to(docs) and all(x[0] != "." for x in real.parts[len(docs.parts) :])


def stamp_in(docs: Path, name: str) -> Stamp | None:
    """Nothing unless the file is spelled just so, or one file would be several drawings."""
    found = stamp(docs / name)
    return found if found and spelled_as_on_disk(docs, name) == name else None


def read(path: Path) -> bytes:
    limits.require(path.stat().st_size, limits.DRAWING_BYTES, f"bytes in {path.name}")
    return path.read_bytes()


def digest(*contents: bytes | None) -> str:
    whole = hashlib.sha256()
    for content in contents:
        whole.update(hashlib.sha256(content or b"").digest())
    return whole.hexdigest()[:24]


def require_writable(path: Path) -> None:
    """Renaming over a file would get past its permissions, so they are checked first."""
    if path.exists() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, f"{path.name} is read-only")


def write(path: Path, content: bytes, mode: int = 0o666, *, over: Stamp | None = None) -> None:
    """Replace a file in one step, keeping its permissions and any link that leads to it."""
    _staging_path(path, _AHEAD).unlink(missing_ok=True)
    put_in_place(_write_staged(path, content, "saving", mode), path, over)


def stage(path: Path, content: bytes) -> Path:
    """The slow half of `write`, for any thread. Returns the path to `put_in_place`."""
    return _write_staged(path, content, _AHEAD, 0o666)


def _staging_path(path: Path, ending: str) -> Path:
    """It is hidden so that no build publishes it, and fixed so that the next write clears it."""
    path = path.resolve()
    return path.with_name(f".{path.name}.{ending}")


def _write_staged(path: Path, content: bytes, ending: str, mode: int) -> Path:
    require_writable(path)
    staged = _staging_path(path, ending)
    staged.parent.mkdir(parents=True, exist_ok=True)
    staged.unlink(missing_ok=True)
    try:
        with open(staged, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        staged.unlink(missing_ok=True)
        raise
    return staged


def put_in_place(staged: Path, path: Path, over: Stamp | None) -> None:
    """Refuses unless the file still has the stamp `over`: staging leaves others time to save it."""

    def replace() -> None:
        if over and stamp(path) != over:
            raise changed_on_disk(path)
        staged.replace(path.resolve())

    try:
        if path.exists():
            staged.chmod(stat.S_IMODE(path.stat().st_mode))
        retry_while_in_use(replace)
    finally:
        staged.unlink(missing_ok=True)


def changed_on_disk(path: Path) -> Refusal:
    return Refusal("revision_conflict", f"{path.name} changed on disk just now; try again")
