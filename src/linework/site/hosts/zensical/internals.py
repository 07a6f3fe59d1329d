"""What Linework needs of Zensical, and Zensical offers no public way to do.

Each function relies on a detail of the versions below `UNTESTED_VERSION`, and has a test that
fails if that detail changes. The extra `linework[zensical]` has the same bound.
"""

from __future__ import annotations

import os
import re
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn

from linework.files import Stamp, stamp

UNTESTED_VERSION = (0, 2)
MARK = "<!--linework-->"
"""A page that holds this in its metadata is taken out of Zensical's cache."""


def warn_if_untested() -> None:
    installed = version("zensical")
    if tuple(map(int, re.findall(r"\d+", installed)[:2])) >= UNTESTED_VERSION:
        advice = "install linework[zensical], or check that the site holds no raw drawing"
        print(f"linework: not tested with Zensical {installed}; {advice}", file=sys.stderr)


def root_folder(config: Mapping[str, Any]) -> Path:
    """On Windows, Zensical names it in the verbatim form, in which ".." leads nowhere."""
    folder = str(config["root_dir"]).replace("\\\\?\\UNC\\", "\\\\", 1)
    return Path(folder.removeprefix("\\\\?\\"))


def is_serving() -> bool:
    """Zensical passes its command and options straight to Rust, and not to an extension."""
    return "serve" in sys.argv[1:2]


def has_strict_flag() -> bool:
    return any(re.fullmatch(r"--strict|-c*s[cs]*(?:f.*)?", word) for word in sys.argv[2:])


def fail_at_exit(message: str) -> NoReturn:
    """An extension cannot add to Zensical's warnings, and at exit Python ignores `sys.exit`."""
    print(message, file=sys.stderr, flush=True)
    sys.stdout.flush()
    os._exit(1)


class PageCache:
    """Zensical calls an extension only for pages that it has not cached.

    It would show a stale diagram after an edit to its file, and drop the files written beside it.
    """

    def __init__(self, root: Path) -> None:
        self._folder = root / ".cache"
        self._examined: set[tuple[Path, Stamp | None]] = set()

    def drop_marked_pages(self) -> None:
        for entry in self._folder.glob("[0-9]*"):
            with suppress(OSError):
                state = (entry, stamp(entry))
                if state not in self._examined and MARK.encode() in entry.read_bytes():
                    entry.unlink()
                self._examined.add(state)

    def drop_if_killed(self) -> subprocess.Popen[bytes]:
        """Starts a process that drops them once this one has ended, however it ends."""
        code = f"import sys, {__name__} as this; sys.stdin.read(); "
        code += "this.PageCache(this.Path(sys.argv[1])).drop_marked_pages()"
        command = [sys.executable, "-P", "-c", code, str(self._folder.parent)]
        return subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True)


def block_copying(path: Path) -> None:
    """Zensical copies by renaming, which cannot replace a folder. It answers 404 for that one."""
    if not path.exists():
        path.mkdir()
