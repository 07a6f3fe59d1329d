"""Zensical, which runs no plugins, and calls an extension only for pages that it has not cached.

It would show a stale diagram after an edit to its file, and drop the files written beside it. So
each page with a diagram is taken out of Zensical's cache; Linework's own makes it quick to render
again. `zensical serve` keeps pages in memory too: there, the built page is mended in place.
"""

from __future__ import annotations

import atexit
import os
import re
import sys
import threading
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from linework.diagnostics import Diagnostic
from linework.site.fences import split_target
from linework.site.hosts.base import Use
from linework.site.hosts.site import Build, SiteHost
from linework.site.links import relative_url, split_link
from linework.site.page import Diagram
from linework.site.project import Project, find_project, icon_folders, is_page
from linework.site.settings import Settings
from linework.site.studio import Studio
from linework.source import format_of

_MARK = "<!--linework-->"
_MARKED = re.compile(f"{_MARK}.*?<!--/linework-->", re.DOTALL)
_SECONDS_BETWEEN_LOOKS = 0.25


class _Site:
    """What lasts for as long as Zensical runs."""

    def __init__(self) -> None:
        self.hosts: dict[Path, ZensicalHost] = {}
        self.failed = self.unreviewed = False
        self.lock = threading.RLock()
        self._examined: set[tuple[Path, int]] = set()
        self._settings: tuple[object, Settings] | None = None
        atexit.register(self._at_exit)
        if "serve" in sys.argv:
            threading.Thread(target=self._follow, daemon=True).start()

    def plugin_settings(self, root: Path, config: object) -> Settings:
        """Options given to the plugin count too, though Zensical drops them from its `config`."""
        if not self._settings or self._settings[0] is not config:
            self._settings = config, find_project(root).settings
        return self._settings[1]

    def _follow(self) -> None:
        while True:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
            with self.lock:
                for host in list(self.hosts.values()):
                    with suppress(OSError):  # Zensical may be rewriting the site
                        host.mend()
                self._tidy()

    def _at_exit(self) -> None:
        with self.lock:
            self._tidy()
        hosts = list(self.hosts.values())
        if hosts and "serve" not in sys.argv:
            hosts[0].clean_drawings()
        if studios := [host.studio for host in hosts if host.studio.drawn]:
            studios[0].cache.prune({key for host in hosts for key in host.studio.used})
        strict = {"-s", "--strict"} & set(sys.argv) or any(host.config["strict"] for host in hosts)
        if (self.unreviewed or (self.failed and strict)) and "serve" not in sys.argv:
            # Zensical has no way for an extension to add to its warnings.
            cause = "by require_review" if self.unreviewed else "in strict mode"
            print(f"Aborted {cause}: diagrams have warnings or errors", file=sys.stderr)
            sys.stdout.flush()
            os._exit(1)

    def _tidy(self) -> None:
        for host in self.hosts.values():
            host.withhold()
        for root in {host.studio.project.root for host in self.hosts.values()}:
            for entry in (root / ".cache").glob("[0-9]*"):
                with suppress(OSError):
                    version = (entry, entry.stat().st_mtime_ns)
                    if version not in self._examined and _MARK.encode() in entry.read_bytes():
                        entry.unlink()
                    self._examined.add(version)


class ZensicalHost(SiteHost):
    def __init__(self, context: Any, project: Project) -> None:
        self.config, self.context_page = context.config, context.page
        build = Build(Studio(project), project.root / self.config["site_dir"])
        super().__init__(build, project.docs / context.page.path, context.page.url)
        self._batches: list[list[Use]] = []
        self._stamps: dict[Path, object] = {}
        self._mended: list[str] = []
        self._rewritten = True

    def href(self, url: str) -> str:
        """Zensical takes a URL in a page to start at the page's source, and rewrites it."""
        return relative_url(url, self.context_page.path if self._rewritten else self.url)

    def log(self, found: Diagnostic) -> None:
        print(found, file=sys.stderr)
        _site.failed |= found.severity != "info"
        _site.unreviewed |= found.code.startswith("review.")

    def draw_file(self, target: str, frame: str | None) -> Diagram:
        # Before it is read, so that a save in between is seen as a change.
        self._watch([self.studio.project.embedded(self.page.path, target)])
        return super().draw_file(target, frame)

    def note(self, diagram: Diagram) -> Diagram:
        with _site.lock:
            self._watch(self.studio.dependencies(diagram.artifact))
            return super().note(diagram)

    def resolve(self, diagram: Diagram) -> dict[str, str]:
        """Zensical leaves `xlink:href` alone."""
        self.report(self.page.dead_links(diagram).values())
        return {
            link: relative_url(self._url(target) + split_link(link)[1], self.url)
            for link in diagram.artifact.links
            if link[0] != "/" and (target := self.page.link_target(diagram, link))
        }

    def show(self, uses: list[Use]) -> list[str]:
        with _site.lock:
            self._batches.append(uses)
            return [f"{_MARK}{html}<!--/linework-->" for html in super().show(uses)]

    def mend(self) -> None:
        """Brings the built page up to date with the files that its diagrams were made from."""
        if (stamps := {path: _stamp(path) for path in self._stamps}) != self._stamps:
            self._stamps = stamps
            self._redraw()
        page = self._built_page()
        if self._mended and len(_MARKED.findall(old := page.read_text("utf-8"))) == len(
            self._mended
        ):
            figures = iter(self._mended)
            if (new := _MARKED.sub(lambda _: next(figures), old)) != old:
                _serve_anew(page, new)

    def withhold(self) -> None:
        docs = self.studio.project.docs
        copies = [self._built_page()] if format_of(self.page.path.name) else []
        for path in self.build.sources:
            if path.is_relative_to(docs):
                copies.append(self.build.site_folder / path.relative_to(docs))
        for copy in copies:
            with suppress(OSError):
                copy.unlink()

    def clean_drawings(self) -> None:
        """Those that are still in the site, since no page embeds them."""
        project = self.studio.project
        for path in project.files():
            copy = self.build.site_folder / path.relative_to(project.docs)
            if format_of(path.name) == "excalidraw" and copy.is_file():
                copy.unlink()
                if (public := self.studio.public(path)) is not None:
                    copy.write_bytes(public)

    def _watch(self, paths: list[Path]) -> None:
        with _site.lock:
            self._stamps = {path: _stamp(path) for path in paths} | self._stamps

    def _redraw(self) -> None:
        self.studio = Studio(self.studio.project)
        self.build = Build(self.studio, self.build.site_folder)
        self._rewritten = False
        self._names.clear()
        self._reported.clear()
        batches, self._batches, self._mended = self._batches, [], []
        for uses in batches:
            self._mended += self.show([replace(use, diagram=self._draw(use)) for use in uses])

    def _draw(self, use: Use) -> Diagram:
        if use.fence:
            return self.draw_fence(use.fence)
        return self.draw_file(*split_target(use.attributes["src"]) or ("", None))

    def _built_page(self) -> Path:
        name = unquote(self.url) + ("" if self.url.endswith(".html") else "index.html")
        return self.build.site_folder / name

    def _url(self, file: Path) -> str:
        name = file.relative_to(self.studio.project.docs)
        if not is_page(name.name):
            return quote(name.as_posix())
        page = name.with_name("index.html") if name.stem == "README" else name.with_suffix(".html")
        if not self.config["use_directory_urls"]:
            return quote(page.as_posix())
        folder = page.parent if page.stem == "index" else page.with_suffix("")
        return quote(f"{folder.as_posix()}/").removeprefix("./")


_site = _Site()


def zensical_host(context: Any, settings: Settings | None) -> ZensicalHost:
    config = context.config
    root = Path(config["root_dir"]).resolve()
    docs = (root / config["docs_dir"]).resolve()
    with _site.lock:
        host = _site.hosts.get(path := docs / context.page.path)
        if not host or host.context_page is not context.page:
            project = Project(
                root,
                docs,
                settings or _site.plugin_settings(root, config),
                icon_folders(config["theme_dirs"]),
                root / "zensical.toml",
                config["mdx_configs"].get("pymdownx.snippets"),
            )
            host = _site.hosts[path] = ZensicalHost(context, project)
        return host


def _serve_anew(page: Path, text: str) -> None:
    """In one step, since browsers reload at the first byte written.

    Its time moves on by a whole second at least, or the server would answer "not modified".
    """
    (draft := page.with_suffix(".draft")).write_text(text, "utf-8")
    later = max(time.time(), page.stat().st_mtime + 1)
    os.utime(draft, (later, later))
    draft.replace(page)


def _stamp(path: Path) -> object:
    with suppress(OSError, ValueError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None
