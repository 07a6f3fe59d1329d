"""Has `mkdocs serve` rebuild when a file outside the docs changes, appears or goes away.

MkDocs can watch only what exists, and stops watching a file once it is removed. So a thread looks
at the files itself, and reports a change by writing to one file that MkDocs does watch.
"""

from __future__ import annotations

import threading
import time
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from linework.files import Stamp, stamp

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

_INTERVAL = 0.2  # seconds


class Watcher:
    def __init__(self, server: LiveReloadServer) -> None:
        self._server = server
        self._stamps: dict[Path, Stamp | None] = {}
        self._stopped = threading.Event()
        self._folder = TemporaryDirectory(prefix="linework-")
        self._signal = Path(self._folder.name, "changes")
        self._signal.touch()
        server.watch(str(self._signal))
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def watch(self, paths: Iterable[Path]) -> None:
        for path in paths:
            if path.is_dir():
                self._server.watch(str(path))
            else:
                self._stamps.setdefault(path, stamp(path, or_folder=True))

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join()
        self._folder.cleanup()

    def _run(self) -> None:
        while not self._stopped.wait(_INTERVAL):
            known = self._stamps.copy()
            if (now := {path: stamp(path, or_folder=True) for path in known}) != known:
                self._stamps.update(now)
                self._signal.write_text(str(time.time_ns()))
