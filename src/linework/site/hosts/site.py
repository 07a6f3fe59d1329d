"""What every site generator shares: a folder for each diagram's files, and URLs between pages."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import cached_property
from html import escape
from pathlib import Path
from urllib.parse import urljoin

from linework.diagnostics import Diagnostic
from linework.languages import format_of, stem_of
from linework.project.links import relative_url, relink
from linework.site.cache import digest
from linework.site.compiler import Compiler
from linework.site.figure import icon
from linework.site.hosts.base import Host, Use
from linework.site.page import Page, PageDiagram
from linework.site.progress import log
from linework.site.styles import Styles, reader_script
from linework.site.workers import WorkerDied

ASSETS = "assets/linework/"
_VIEWER_SLOTS = ("<!--back-->", "<!--downloads-->")


class Build:
    """One build of a site."""

    def __init__(self, compiler: Compiler, site_folder: Path) -> None:
        self.compiler = compiler
        self.site_folder = site_folder
        self.reported: set[Diagnostic] = set()
        self.read: set[Path] = set()
        """Every file that a diagram was made from, or looked for."""
        self.sources: set[Path] = set()
        """Those among them that must not be copied to the site: all but ordinary images."""
        self._assets = site_folder / ASSETS
        self._written: set[str] = set()
        self._awaited: list[tuple[str, Future[bytes]]] = []
        self._writing = threading.Lock()
        self._closed = False

    def write(self, name: str, data: bytes) -> str:
        """Gives the file's URL from the site's root."""
        with self._writing:
            if not self._closed and name not in self._written:
                if not self._written:
                    self._assets.mkdir(parents=True, exist_ok=True)
                self._written.add(name)
                (self._assets / name).write_bytes(data)
        return ASSETS + name

    def write_when_made(self, name: str, made: Future[bytes]) -> None:
        if made.done():
            self._write_made(name, made)
        else:
            self._awaited.append((name, made))

    def finish(self) -> None:
        while self._awaited:
            self._write_made(*self._awaited.pop())
        self.compiler.finish()

    def _write_made(self, name: str, made: Future[bytes]) -> None:
        try:
            self.write(name, self.compiler.progress.result(made))
        except WorkerDied:
            raise
        except Exception as error:
            log.warning("%s%s could not be made: %s", ASSETS, name, error)

    def write_png(self, name: str, start: Callable[[], Future[bytes]]) -> None:
        self.write_when_made(name, start())

    def write_font(self, file: str, characters: str) -> str:
        key, made = self.compiler.font(file, characters)
        self.write_when_made(name := f"{Path(file).stem.lower()}-{key[:8]}.woff", made)
        return ASSETS + name

    def write_by_content(self, suffix: str, text: str) -> str:
        """Never twice: a live server reloads when a script is written, before the page is ready."""
        name = f"linework-{digest(text)[:8]}.{suffix}"
        return ASSETS + name if (self._assets / name).exists() else self.write(name, text.encode())

    def close(self) -> None:
        """What is made after this is not written: the next build owns the folder."""
        with self._writing:
            self._closed = True

    @cached_property
    def script_url(self) -> str:
        return self.write_by_content("js", reader_script())


class SiteHost(Host):
    """URLs here are from the site's root, until `href` makes them relative."""

    def __init__(self, build: Build, path: Path, url: str, own_url: str | None = None) -> None:
        super().__init__(build.compiler, Page(build.compiler.project, path), build.reported)
        self.build = build
        self.url = url
        self.own_url = url if own_url is None else own_url
        """It differs from `url` when an excerpt of the page is shown on another."""

    def href(self, url: str) -> str:
        return relative_url(url, self.url)

    def note(self, diagram: PageDiagram) -> PageDiagram:
        read = [*filter(None, [diagram.file]), *self.compiler.dependencies(diagram.artifact)]
        self.build.read.update(read)
        if not diagram.artifact.skipped:
            self.build.sources.update(filter(_is_source, read))
        return super().note(diagram)

    def sheet(self, styles: Styles) -> str:
        def font_url(file: str, characters: str) -> str:
            return relative_url(self.build.write_font(file, characters), self.url)

        return styles.sheet(font_url, shared=True)

    def script(self) -> str:
        # In the content, since instant navigation runs the scripts there; other pages load none.
        return f'<script src="{self.href(self.build.script_url)}" defer></script>'

    def publish(self, use: Use, name: str, links: dict[str, str]) -> dict[str, str]:
        artifact = use.diagram.artifact
        files = dict(artifact.files)
        urls = {suffix: f"{self.href(ASSETS)}{name}.{suffix}" for suffix in files}
        if links:
            moved = {typed: self._from_assets(url) for typed, url in links.items()}
            for suffix in {"svg", "html"} & set(files):
                files[suffix] = relink(files[suffix].decode(), moved).encode()
        if "html" in files:
            files["html"] = self._viewer(files["html"], name, use)
        for suffix, data in files.items():
            self.build.write(f"{name}.{suffix}", data)
        if self.compiler.project.settings.png:
            self.build.write_png(f"{name}.png", self.compiler.png(artifact))
            urls["png"] = f"{self.href(ASSETS)}{name}.png"
        return urls

    def _viewer(self, page: bytes, name: str, use: Use) -> bytes:
        """Adds what only a site knows: the way back, and the files beside it."""
        back = escape(relative_url(self.own_url, ASSETS))
        links = (
            f'<a{icon("back", "Back to the page")} href="{back}"></a>',
            f'<a href="{name}.excalidraw" download>Excalidraw</a>',
        )
        for slot, link in zip(_VIEWER_SLOTS, links, strict=True):
            page = page.replace(slot.encode(), link.encode(), 1)
        file = use.diagram.file and stem_of(use.diagram.file.name)
        if label := use.attributes.get("title") or use.attributes.get("alt") or file:
            page = page.replace(b">Diagram</title>", f">{escape(label)}</title>".encode(), 1)
            page = page.replace(b">Diagram</h1>", f">{escape(label)}</h1>".encode(), 1)
        return page

    def _from_assets(self, url: str) -> str:
        if url.startswith("/"):
            return url
        base = self.own_url if url.startswith("#") else self.url
        return relative_url(urljoin(f"/{base}", url).lstrip("/"), ASSETS)


def _is_source(path: Path) -> bool:
    """A diagram, a scene, a theme or a template."""
    return bool(format_of(path.name)) or path.suffix.lower() in (".yml", ".yaml", ".json")
