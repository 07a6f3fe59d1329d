"""Writing a command's output files, so that a full disk leaves none of them half written."""

from __future__ import annotations

from pathlib import Path


def write_file(path: Path, content: bytes) -> None:
    """Create or replace a file in one step. A device or a pipe is simply written to."""
    from linework.workspace.storage import files

    if path.exists() and not path.is_file():
        path.write_bytes(content)
    else:
        files.write(path, content)


def create_file(path: Path, content: bytes) -> None:
    """Like `write_file`, but raises `FileExistsError` rather than replace anything."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(exist_ok=False)
    try:
        write_file(path, content)
    except OSError:
        path.unlink()
        raise
