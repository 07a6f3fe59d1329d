"""Telling a file that was edited or moved from a new file at the same path."""

from __future__ import annotations

import ctypes
import os
import struct
import sys
from pathlib import Path

# From statx(2).
_AT_FDCWD, _STATX_BTIME, _STATX_SIZE, _BTIME_OFFSET = -100, 0x800, 256, 80


def file_id(path: Path) -> str | None:
    """The inode and the creation time, since a new file often gets the inode of one just removed.

    None if there is no such file, or the file system does not record when files are created.
    """
    try:
        stat = path.stat()
    except OSError:
        return None
    created = getattr(stat, "st_birthtime", None) or _created_on_linux(path)
    if sys.platform == "win32":  # Before Python 3.12 it goes by this name alone.
        created = created or stat.st_ctime
    return f"{stat.st_ino}:{created}" if created else None


def _created_on_linux(path: Path) -> int | None:
    """In nanoseconds. Python's `os.stat` does not give it there."""
    statx = getattr(ctypes.CDLL(None), "statx", None) if sys.platform == "linux" else None
    found = ctypes.create_string_buffer(_STATX_SIZE)
    if statx is None or statx(_AT_FDCWD, os.fsencode(path), 0, _STATX_BTIME, found):
        return None
    (mask,) = struct.unpack_from("I", found)
    seconds, nanoseconds = struct.unpack_from("qI", found, _BTIME_OFFSET)
    return seconds * 10**9 + nanoseconds if mask & _STATX_BTIME else None
