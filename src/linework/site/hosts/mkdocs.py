"""MkDocs and ProperDocs. The page is known through `relpath`, their processor of links."""

from __future__ import annotations

import atexit
import json
import logging
import os
import sys
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar
from urllib.parse import quote

from mkdocs.exceptions import PluginError

from linework.project.links import split_link
from linework.project.project import Project, mkdocs_project
from linework.project.settings import Settings
from linework.site.compiler import Compiler
from linework.site.figure import Figure
from linework.site.hosts.base import Use
from linework.site.hosts.site import ASSETS, Build, SiteHost
from linework.site.page import Page, PageDiagram
from linework.site.progress import log
from linework.site.publishing import clean, withhold
from linework.site.search import index_words
from linework.site.styles import Styles, reader_css
from linework.site.workers import Workers

if TYPE_CHECKING:
    from mkdocs.config.defaults import MkDocsConfig
    from mkdocs.structure.files import Files

_EDIT_SERVER = "http://127.0.0.1:8765"


class MkDocsBuild(Build):
    """With `workers`, it is the plugin's: the site shares one style sheet, written at the end."""

    _latest: ClassVar[tuple[Files, MkDocsBuild] | None] = None

    def __init__(
        self, project: Project, config: MkDocsConfig, workers: Workers | None, serving: bool
    ) -> None:
        super().__init__(Compiler(project, workers), Path(config.site_dir))
        self.serving = serving
        self.has_plugin = workers is not None
        self.styles: Styles | None = None
        self.search_texts: dict[str, str] = {}
        self._postponed: list[tuple[str, Callable[[], Future[bytes]]]] = []
        self._background: list[Future[bytes]] = []
        self._host: tuple[object, MkDocsHost] | None = None

    @classmethod
    def without_plugin(cls, relpath: Any, settings: Settings | None) -> MkDocsBuild:
        """Nothing tells an extension that a build has begun, but each has its own `files`."""
        if not cls._latest or cls._latest[0] is not relpath.files:
            if cls._latest:
                atexit.unregister(cls._latest[1].compiler.finish)
                cls._latest[1].compiler.finish()
            project = mkdocs_project(relpath.config, settings or Settings())
            build = cls(project, relpath.config, None, False)
            cls._latest = relpath.files, build
            atexit.register(build.compiler.finish)
            clean(build.compiler, relpath.files)
        return cls._latest[1]

    def host(self, relpath: Any, anchors: set[str]) -> MkDocsHost:
        """Extensions such as mkdocstrings convert parts of a page on their own: those share one."""
        rendering = (relpath, relpath.file.url)
        if not self._host or self._host[0] != rendering:
            self._host = (rendering, MkDocsHost(self, relpath, anchors))
        return self._host[1]

    def write_png(self, name: str, start: Callable[[], Future[bytes]]) -> None:
        if self.serving:
            self._postponed.append((name, start))
        else:
            super().write_png(name, start)

    def prepare(self, pages: dict[Path, str]) -> None:
        project = self.compiler.project
        self.compiler.prepare(
            [x for path, text in pages.items() for x in Page(project, path, text).sources()]
        )

    def after_pages(self, config: MkDocsConfig, files: Files) -> None:
        """Every page is rendered, and no file has been copied or indexed yet."""
        self.require_reviews()
        withhold(self.compiler, [*self.sources, Path(self.compiler.project.options.theme)], files)
        clean(self.compiler, files)
        index_words(config.plugins, self.search_texts)
        if self.styles:
            sheet = self.styles.sheet(
                lambda *font: self.write_font(*font)[len(ASSETS) :], shared=True
            )
            # A plugin that builds the site once for each language passes the same `config` again.
            others = [x for x in config.extra_css if not str(x).startswith(ASSETS)]
            config.extra_css[:] = [self.write_by_content("css", reader_css() + sheet), *others]

    def require_reviews(self) -> None:
        """Even without `--strict`. A preview goes on, since reviewing takes one."""
        if not self.serving and any(found.code.startswith("review.") for found in self.reported):
            raise PluginError("linework: require_review is set, and not every diagram has passed")

    def finish(self) -> None:
        """While serving, the browser reloads now, and the PNGs follow."""
        super().finish()
        for name, start in self._postponed:
            self._background.append(made := start())
            made.add_done_callback(partial(self._write_late, name))
        if shown := self.compiler.shown:
            drawn = len(shown & self.compiler.drawn)
            log.info("linework: %d drawn, %d from the cache", drawn, len(shown) - drawn)

    def close(self) -> None:
        super().close()
        for made in self._background:
            made.cancel()

    def _write_late(self, name: str, made: Future[bytes]) -> None:
        if not made.cancelled() and not made.exception():
            self.write(name, made.result())


class MkDocsHost(SiteHost):
    build: MkDocsBuild

    def __init__(self, build: MkDocsBuild, relpath: Any, anchors: set[str]) -> None:
        file = relpath.file
        path = build.compiler.project.docs / file.src_uri
        own = relpath.files.get_file_from_path(file.src_uri) or file
        super().__init__(build, path, file.url.removeprefix("./"), own.url.removeprefix("./"))
        self.relpath = relpath
        self.anchors = anchors
        self._linked_fences: set[str] = set()
        # Not `src_uris`: a plugin for translations answers here for the pages that fall back.
        self.page.has_file = lambda name: relpath.files.get_file_from_path(name) is not None

    def note(self, diagram: PageDiagram) -> PageDiagram:
        super().note(diagram)
        if not self.build.has_plugin:
            withhold(self.compiler, self.build.sources, self.relpath.files)
            if "serve" not in sys.argv:
                self.build.require_reviews()
        return diagram

    def head(self, diagrams: list[PageDiagram]) -> str:
        if not self.build.has_plugin:
            return super().head(diagrams)
        styles = self.build.styles = self.build.styles or Styles()
        own = styles.take(Styles(diagram.artifact for diagram in diagrams))
        sheet = self.sheet(own)
        return (sheet and f"<style>{sheet}</style>") + self.script()

    def resolve(self, diagram: PageDiagram) -> dict[str, str]:
        """MkDocs resolves each as if the page had it, and checks its anchor."""
        dead = self.page.dead_links(diagram)
        level = self.relpath.config.validation.links.not_found
        if level >= logging.INFO:
            lenient = level < logging.WARNING
            self.report(replace(x, severity="info") if lenient else x for x in dead.values())
        resolved = {}
        for link in diagram.artifact.links:
            path, rest = split_link(link)
            if path[:1] not in ("", "/") and (target := self.page.link_target(diagram, link)):
                path = quote(Path(os.path.relpath(target, self.page.path.parent)).as_posix())
            if link not in dead:
                resolved[link] = self.relpath.path_to_url(path + rest)
        return resolved

    def publish(self, use: Use, name: str, links: dict[str, str]) -> dict[str, str]:
        urls = super().publish(use, name, links)
        if self.build.serving and (drawing := self._drawing_id(use)):
            urls["edit"] = f"{self._edit_server()}/?drawing={quote(drawing)}"
        return urls

    def placed(self, figure: Figure) -> str:
        artifact = figure.artifact
        words = (figure.caption, artifact.subtitle, artifact.description, artifact.words)
        self.build.search_texts[figure.name] = escape(" · ".join(filter(None, words)))
        if "id" in figure.attributes:
            self.anchors.add(figure.attributes["id"])
        return figure.html()

    def _drawing_id(self, use: Use) -> str | None:
        """What the edit server calls it. A fence from a snippet or a macro has no such name."""
        docs, path = self.compiler.project.docs, use.diagram.file or self.page.path
        if not path.is_relative_to(docs):
            return None
        name = path.relative_to(docs).as_posix()
        if not use.fence:
            return name
        for key in self.page.fence_keys(use.fence):
            if key not in self._linked_fences:
                self._linked_fences.add(key)
                return f"{name}#{key}"
        return None

    def _edit_server(self) -> str:
        try:
            record = self.compiler.project.root / ".linework" / "server.json"
            return str(json.loads(record.read_bytes())["url"]).rstrip("/")
        except (OSError, ValueError, LookupError, TypeError):
            return _EDIT_SERVER
