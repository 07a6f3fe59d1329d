"""One build of a site: the folder that holds each diagram's files, the fonts and the script."""

from __future__ import annotations

import threading
from collections.abc import Callable, Collection
from concurrent.futures import Future
from functools import cached_property
from pathlib import Path

from linework.site.cache import digest
from linework.site.compiler import Compiler
from linework.site.progress import log
from linework.site.publishing.publisher import Publisher
from linework.site.reporting import Reporter
from linework.site.styles import reader_script
from linework.site.workers import WorkerDied

ASSETS = "assets/linework/"


class Build:
    """Files are written while the pages are rendered, and removed if no built page shows them."""

    site_url = ""

    def __init__(self, compiler: Compiler, site_folder: Path, reporter: Reporter) -> None:
        self.compiler = compiler
        self.site_folder = site_folder
        self.reporter = reporter
        self.publisher = Publisher(compiler, reporter)
        self.owners: dict[str, str] = {}
        """For a file's name without its suffix, the name that a page must mention to keep it."""
        self._assets = site_folder / ASSETS
        self._written: set[str] = set()
        self._awaited: list[tuple[str, Future[bytes]]] = []
        self._writing = threading.Lock()
        self._closed = False

    def write(self, name: str, data: bytes) -> str:
        """Returns the file's URL from the site's root."""
        with self._writing:
            if not self._closed and name not in self._written:
                if not self._written:
                    self._assets.mkdir(parents=True, exist_ok=True)
                self._written.add(name)
                (self._assets / name).write_bytes(data)
        return ASSETS + name

    def write_png(self, name: str, start: Callable[[], Future[bytes]]) -> None:
        self._write_when_done(name, start())

    def write_font(self, file: str, characters: str, *, shared: bool = False) -> str:
        """A `shared` font is named by the site's style sheet, and any other by a page."""
        key, future = self.compiler.font(file, characters)
        stem = f"{Path(file).stem.lower()}-{key[:8]}"
        if shared:
            self.owners.pop(stem, None)
        else:
            self.owners[stem] = stem
        self._write_when_done(f"{stem}.woff", future)
        return f"{ASSETS}{stem}.woff"

    def write_by_content(self, suffix: str, text: str) -> str:
        """Never twice: a live server reloads when a script is written, before the page is ready."""
        name = f"linework-{digest(text)[:8]}.{suffix}"
        return ASSETS + name if (self._assets / name).exists() else self.write(name, text.encode())

    @cached_property
    def script_url(self) -> str:
        return self.write_by_content("js", reader_script())

    def wait_for_files(self) -> None:
        while self._awaited:
            self._write_result(*self._awaited.pop())

    def owned_by(self, mentioned: Collection[str]) -> set[str]:
        return {stem for stem, owner in self.owners.items() if owner in mentioned}

    def keep_only(self, stems: Collection[str]) -> None:
        """Removes this build's other files, except those that all pages share."""
        for name in self._written:
            if (stem := Path(name).stem) in self.owners and stem not in stems:
                (self._assets / name).unlink(missing_ok=True)

    def close(self) -> None:
        """What is made after this is not written: the next build owns the folder."""
        with self._writing:
            self._closed = True

    def _write_when_done(self, name: str, future: Future[bytes]) -> None:
        if future.done():
            self._write_result(name, future)
        else:
            self._awaited.append((name, future))

    def _write_result(self, name: str, future: Future[bytes]) -> None:
        try:
            self.write(name, self.compiler.progress.result(future))
        except WorkerDied:
            raise
        except Exception as error:
            log.warning("%s%s could not be made: %s", ASSETS, name, error)
