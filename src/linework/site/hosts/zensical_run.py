"""What lasts for as long as Zensical runs: the work that a plugin would do after the pages.

Zensical calls an extension only for pages that it has not cached. It would show a stale diagram
after an edit to its file, and drop the files written beside it. So each page with a diagram is
taken out of Zensical's cache; Linework's own makes it quick to render again. A few other pages are
too, or a build could copy raw drawings to the site without Linework ever being loaded.
"""

from __future__ import annotations

import atexit
import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from linework.files import stamp
from linework.languages import EXCALIDRAW, format_of
from linework.project.project import Project, find_project, icon_folders
from linework.project.settings import Settings
from linework.site.compiler import Compiler

if TYPE_CHECKING:
    from linework.site.hosts.zensical import ZensicalHost

MARK = "<!--linework-->"
"""A page that has it anywhere is taken out of the cache."""

_PAGES_NEVER_CACHED = 3  # one would do, until someone deletes it
_SECONDS_BETWEEN_LOOKS = 0.25


class ZensicalProcess:
    def __init__(self, config: Any, settings: Settings | None) -> None:
        self.hosts: dict[Path, ZensicalHost] = {}
        self.failed = self.unreviewed = False
        self.lock = threading.RLock()
        self._serving = "serve" in sys.argv
        self._uncached: set[str] = set()
        self._examined: set[tuple[Path, object]] = set()
        self._cleaned: dict[Path, object] = {}
        self._configure(config, settings)
        atexit.register(self._at_exit)
        if self._serving:
            threading.Thread(target=self._follow, daemon=True).start()

    def attend(self, context: Any, settings: Settings | None) -> None:
        """For each page that is rendered, with or without diagrams."""
        with self.lock:
            if context.config is not self._config:
                self._configure(context.config, settings)
            if len(self._uncached) < _PAGES_NEVER_CACHED:
                self._uncached.add(context.page.path)
            if context.page.path in self._uncached:
                context.page.meta["linework"] = MARK

    def _configure(self, config: Any, settings: Settings | None) -> None:
        root = Path(config["root_dir"]).resolve()
        self.project = Project(
            root,
            (root / config["docs_dir"]).resolve(),
            # Options given to the plugin count too, though Zensical drops them from its `config`.
            settings or find_project(root).settings,
            icon_folders(config["theme_dirs"]),
            root / "zensical.toml",
            config["mdx_configs"].get("pymdownx.snippets"),
        )
        self.site_folder: Path = root / config["site_dir"]
        self._config, self._compiler = config, Compiler(self.project)

    def _follow(self) -> None:
        while True:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
            with self.lock:
                # Zensical may be rewriting the site.
                for host in self.hosts.values():
                    with suppress(OSError):
                        host.mend()
                with suppress(OSError):
                    self._tidy()

    def _at_exit(self) -> None:
        with self.lock:
            self._tidy()
            studios = [self._compiler, *(host.compiler for host in self.hosts.values())]
        self._compiler.cache.prune({key for compiler in studios for key in compiler.used})
        strict = {"-s", "--strict"} & set(sys.argv) or self._config["strict"]
        if (self.unreviewed or (self.failed and strict)) and not self._serving:
            # Zensical has no way for an extension to add to its warnings.
            cause = "by require_review" if self.unreviewed else "in strict mode"
            print(f"Aborted {cause}: diagrams have warnings or errors", file=sys.stderr)
            sys.stdout.flush()
            os._exit(1)

    def _tidy(self) -> None:
        for host in self.hosts.values():
            host.withhold()
        self._clean_drawings()
        for entry in (self.project.root / ".cache").glob("[0-9]*"):
            with suppress(OSError):
                version = (entry, stamp(entry))
                if version not in self._examined and MARK.encode() in entry.read_bytes():
                    entry.unlink()
                self._examined.add(version)

    def _clean_drawings(self) -> None:
        """Those that are still in the site, since no page embeds them."""
        for path in self.project.files():
            if format_of(path.name) != EXCALIDRAW.name:
                continue
            copy = self.site_folder / path.relative_to(self.project.docs)
            if stamp(copy) not in (None, self._cleaned.get(copy)):
                copy.unlink()
                if (public := self._compiler.public(path)) is not None:
                    replace_file(copy, public)
                self._cleaned[copy] = stamp(copy)


def replace_file(path: Path, content: bytes, *, after: float = 0) -> None:
    """In one step, since browsers reload at the first byte written.

    Its time is a whole second `after` the old one's, or the server would answer "not modified".
    """
    (draft := path.with_suffix(".draft")).write_bytes(content)
    later = max(time.time(), after + 1)
    os.utime(draft, (later, later))
    draft.replace(path)
