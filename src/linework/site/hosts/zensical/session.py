"""One run of Zensical, and the work that a plugin would do after the pages are built.

That work is done when the process ends, and under `zensical serve` whenever a file has changed.
"""

from __future__ import annotations

import atexit
import os
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from linework.files import Stamp, read_limited, stamp
from linework.project.project import Project, find_project, icon_folders
from linework.project.settings import Settings
from linework.site.build import Build
from linework.site.compiler import Compiler
from linework.site.hosts.zensical import internals
from linework.site.hosts.zensical.host import ZensicalHost, print_diagnostic
from linework.site.publishing.publisher import Publisher, StaticFile, write_if_different
from linework.site.reporting import Reporter

# With every page cached, a build would copy raw drawings without ever loading Linework.
# There are several such pages, since one may be deleted.
_PAGES_NEVER_CACHED = 3
_POLL_SECONDS = 0.25


class Session:
    def __init__(self, config: Any, settings: Settings | None) -> None:
        internals.warn_if_untested()
        self._lock = threading.RLock()
        self._hosts: dict[Path, ZensicalHost] = {}
        self._old_builds: list[Build] = []
        """Of pages that have been rendered again since. Their files may no longer be shown."""
        self._reporter = Reporter(print_diagnostic)
        self._serving = internals.is_serving()
        self._uncached: set[str] = set()
        self._blocked: set[Path] = set()
        self._configure(config, settings)
        atexit.register(self._at_exit)
        if self._serving:
            # Kept, since that process waits for its pipe to close.
            self._watchdog = self._page_cache.drop_if_killed()
            threading.Thread(target=self._follow_changes, daemon=True).start()

    def start_page(self, context: Any, settings: Settings | None) -> None:
        with self._lock:
            if context.config is not self._config:
                self._configure(context.config, settings)
            if len(self._uncached) < _PAGES_NEVER_CACHED:
                self._uncached.add(context.page.path)
            if context.page.path in self._uncached:
                context.page.meta["linework"] = internals.MARK
            old = self._hosts.get(path := self.project.docs / context.page.path)
            if old and old.context_page is not context.page:
                self._old_builds.append(self._hosts.pop(path).build)

    def host(self, context: Any) -> ZensicalHost:
        # Also a page whose diagram is left to the theme must be checked by every build.
        context.page.meta["linework"] = internals.MARK
        with self._lock:
            if (path := self.project.docs / context.page.path) not in self._hosts:
                self._hosts[path] = ZensicalHost(context, self.project, self._site, self._lock)
            return self._hosts[path]

    def _configure(self, config: Any, settings: Settings | None) -> None:
        root = internals.root_folder(config).resolve()
        self.project = Project(
            root,
            (root / config["docs_dir"]).resolve(),
            # Options given to the plugin count too, though Zensical drops them from its `config`.
            settings or find_project(root).settings,
            icon_folders(config["theme_dirs"]),
            root / "zensical.toml",
            config["mdx_configs"].get("pymdownx.snippets"),
        )
        self._config, self._site = config, (root / config["site_dir"]).resolve()
        self._page_cache = internals.PageCache(root)

    def _follow_changes(self) -> None:
        last: dict[Path, Stamp | None] = {}
        while True:
            time.sleep(_POLL_SECONDS)
            # Zensical may be rewriting the site meanwhile. Then the next round sees a change too.
            with self._lock:
                for host in self._hosts.values():
                    with suppress(OSError):
                        self._old_builds += host.refresh()
                with suppress(OSError):
                    self._page_cache.drop_marked_pages()
                    paths = (*self._files_in(self._site), *self._files_in(self.project.docs))
                    if (state := {path: stamp(path) for path in paths}) != last:
                        self._publish(in_progress=True)
                        last = state

    def _at_exit(self) -> None:
        with self._lock:
            self._page_cache.drop_marked_pages()
            compiler = self._publish(in_progress=False)
            for folder in self._blocked:
                with suppress(OSError):
                    folder.rmdir()
            hosts = self._hosts.values()
            compiler.cache.prune(compiler.used.union(*(host.compiler.used for host in hosts)))
            reporters = [self._reporter, *(host.reporter for host in hosts)]
        if self._serving:
            return
        if any(each.has_unreviewed for each in reporters):
            internals.fail_at_exit("Aborted by require_review: not every diagram has passed")
        is_strict = self._config["strict"] or internals.has_strict_flag()
        if is_strict and any(each.has_problems for each in reporters):
            internals.fail_at_exit("Aborted in strict mode: diagrams have warnings or errors")

    def _publish(self, *, in_progress: bool) -> Compiler:
        """While `in_progress`, a page may have been rendered and not yet written."""
        publisher = Publisher(Compiler(self.project), self._reporter)
        builds = [host.build for host in self._hosts.values()]
        for host in self._hosts.values():
            publisher.supporting |= host.build.publisher.supporting
            publisher.private |= host.build.publisher.private
            host.remove_if_drawing()
        files = list(self._copied_files())
        references = publisher.publish(self._site, self._config["site_url"] or "", files)
        in_use = {stem for build in builds for stem in build.owners}
        while self._old_builds:
            self._old_builds.pop().keep_only(in_use)
        if in_progress:
            self._block(publisher.withheld, files)
        else:
            for build in builds:
                build.keep_only(build.owned_by(references.assets))
        return publisher.compiler

    def _block(self, withheld: set[Path], files: list[StaticFile]) -> None:
        """So that a save does not bring back the raw file, even for a moment."""
        for file in files:
            if (copy := self._site / file.address) in withheld:
                internals.block_copying(copy)
                self._blocked.add(copy)
            elif copy.is_dir():
                file.copy()

    def _copied_files(self) -> Iterator[StaticFile]:
        """Those that Zensical has put in the site, so not what its own options exclude."""
        for path in self._files_in(self.project.docs):
            address = path.relative_to(self.project.docs).as_posix()
            if not path.is_relative_to(self._site) and (self._site / address).exists():
                copy = partial(_copy, path, self._site / address)
                yield StaticFile(path, address, partial(read_limited, path), copy)

    def _files_in(self, folder: Path) -> Iterator[Path]:
        """A hidden folder counts if it is in the site, as `exclude_docs: "!.name"` can put it."""
        for parent, folders, names in os.walk(folder, followlinks=True):
            in_site = self._site / Path(parent).relative_to(folder)
            folders[:] = (x for x in folders if not x.startswith(".") or (in_site / x).is_dir())
            yield from (Path(parent, name) for name in names)


def _copy(path: Path, target: Path) -> None:
    write_if_different(target, path.read_bytes())
