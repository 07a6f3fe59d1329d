"""Zensical, which runs no plugins. `zensical serve` keeps pages in memory, and does not know of
the files that diagrams are made from: there, the built page is mended in place.
"""

from __future__ import annotations

import re
import sys
import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from linework.diagnostics import Diagnostic
from linework.files import Stamp, stamp
from linework.languages import format_of
from linework.project.fences import split_target
from linework.project.links import relative_url, split_link
from linework.project.project import is_page
from linework.project.settings import Settings
from linework.site.compiler import Compiler
from linework.site.hosts.base import Use
from linework.site.hosts.site import Build, SiteHost
from linework.site.hosts.zensical_run import MARK, ZensicalProcess, replace_file
from linework.site.page import PageDiagram

_MARKED = re.compile(f"{MARK}.*?<!--/linework-->", re.DOTALL)

_run: ZensicalProcess | None = None
_starting = threading.Lock()


def attend(context: Any, settings: Settings | None) -> ZensicalProcess:
    global _run
    with _starting:  # Zensical renders pages in several threads
        _run = _run or ZensicalProcess(context.config, settings)
    _run.attend(context, settings)
    return _run


def zensical_host(context: Any, settings: Settings | None) -> ZensicalHost:
    run = attend(context, settings)
    with run.lock:
        host = run.hosts.get(path := run.project.docs / context.page.path)
        if not host or host.context_page is not context.page:
            host = run.hosts[path] = ZensicalHost(context, run)
        return host


class ZensicalHost(SiteHost):
    def __init__(self, context: Any, run: ZensicalProcess) -> None:
        self.config, self.context_page, self.run = context.config, context.page, run
        build = Build(Compiler(run.project), run.site_folder)
        super().__init__(build, run.project.docs / context.page.path, context.page.url)
        self._batches: list[list[Use]] = []
        self._stamps: dict[Path, Stamp | None] = {}
        self._mended: list[str] = []
        self._rewritten = True

    def href(self, url: str) -> str:
        """Zensical takes a URL in a page to start at the page's source, and rewrites it."""
        return relative_url(url, self.context_page.path if self._rewritten else self.url)

    def log(self, found: Diagnostic) -> None:
        print(found, file=sys.stderr)
        self.run.failed |= found.severity != "info"
        self.run.unreviewed |= found.code.startswith("review.")

    def draw_file(self, target: str, frame: str | None) -> PageDiagram:
        # Before it is read, so that a save in between is seen as a change.
        self._watch([self.compiler.project.embedded(self.page.path, target)])
        return super().draw_file(target, frame)

    def note(self, diagram: PageDiagram) -> PageDiagram:
        with self.run.lock:
            self._watch(self.compiler.dependencies(diagram.artifact))
            return super().note(diagram)

    def resolve(self, diagram: PageDiagram) -> dict[str, str]:
        """Zensical leaves `xlink:href` alone."""
        self.report(self.page.dead_links(diagram).values())
        return {
            link: relative_url(self._url(target) + split_link(link)[1], self.url)
            for link in diagram.artifact.links
            if link[0] != "/" and (target := self.page.link_target(diagram, link))
        }

    def show(self, uses: list[Use]) -> list[str]:
        with self.run.lock:
            self._batches.append(uses)
            return [f"{MARK}{html}<!--/linework-->" for html in super().show(uses)]

    def mend(self) -> None:
        """Brings the built page up to date with the files that its diagrams were made from."""
        if (stamps := {path: stamp(path) for path in self._stamps}) != self._stamps:
            self._stamps = stamps
            self._redraw()
        if not self._mended:
            return
        old = (page := self._built_page()).read_text("utf-8")
        if len(_MARKED.findall(old)) == len(self._mended):
            figures = iter(self._mended)
            if (new := _MARKED.sub(lambda _: next(figures), old)) != old:
                replace_file(page, new.encode(), after=page.stat().st_mtime)

    def withhold(self) -> None:
        docs = self.compiler.project.docs
        copies = [self._built_page()] if format_of(self.page.path.name) else []
        for path in self.build.sources:
            if path.is_relative_to(docs):
                copies.append(self.build.site_folder / path.relative_to(docs))
        for copy in copies:
            with suppress(OSError):
                copy.unlink()

    def _watch(self, paths: list[Path]) -> None:
        with self.run.lock:
            self._stamps = {path: stamp(path) for path in paths} | self._stamps

    def _redraw(self) -> None:
        self.compiler = Compiler(self.compiler.project)
        self.build = Build(self.compiler, self.build.site_folder)
        self._rewritten = False
        self._names.clear()
        self._reported.clear()
        batches, self._batches, self._mended = self._batches, [], []
        for uses in batches:
            self._mended += self.show([replace(use, diagram=self._draw(use)) for use in uses])

    def _draw(self, use: Use) -> PageDiagram:
        if use.fence:
            return self.draw_fence(use.fence)
        return self.draw_file(*split_target(use.attributes["src"]) or ("", None))

    def _built_page(self) -> Path:
        name = unquote(self.url) + ("" if self.url.endswith(".html") else "index.html")
        return self.build.site_folder / name

    def _url(self, file: Path) -> str:
        name = file.relative_to(self.compiler.project.docs)
        if not is_page(name.name):
            return quote(name.as_posix())
        page = name.with_name("index.html") if name.stem == "README" else name.with_suffix(".html")
        if not self.config["use_directory_urls"]:
            return quote(page.as_posix())
        folder = page.parent if page.stem == "index" else page.with_suffix("")
        return quote(f"{folder.as_posix()}/").removeprefix("./")
