"""A page of a site, on any generator: its diagrams' files, and the URLs between them and it."""

from __future__ import annotations

from html import escape
from pathlib import Path
from urllib.parse import urljoin

from linework.languages import stem_of
from linework.project.links import relative_url, relink
from linework.site.build import ASSETS, Build
from linework.site.figure import icon
from linework.site.hosts.base import Host, Occurrence
from linework.site.page import Page, PageDiagram
from linework.site.styles import Styles

_VIEWER_SLOTS = ("<!--back-->", "<!--downloads-->")


class SiteHost(Host):
    """URLs here are from the site's root, until `href` makes them relative."""

    def __init__(self, build: Build, path: Path, url: str, own_url: str | None = None) -> None:
        super().__init__(build.compiler, Page(build.compiler.project, path), build.reporter)
        self.build = build
        self.url = url
        self.own_url = url if own_url is None else own_url
        """It differs from `url` when an excerpt of the page is shown on another."""

    def href(self, url: str) -> str:
        return relative_url(url, self.url)

    def record(self, diagram: PageDiagram) -> PageDiagram:
        self.build.publisher.record(diagram.source, diagram.artifact, diagram.file)
        self.build.publisher.supporting.update(self.page.fence_snippets)
        return super().record(diagram)

    def style_sheet(self, styles: Styles) -> str:
        def font_url(file: str, characters: str) -> str:
            return relative_url(self.build.write_font(file, characters), self.url)

        return styles.to_css(font_url, shared=True)

    def script(self) -> str:
        # In the content, since instant navigation runs the scripts there; other pages load none.
        return f'<script src="{self.href(self.build.script_url)}" defer></script>'

    def write_files(
        self, occurrence: Occurrence, names: list[str], links: dict[str, str]
    ) -> dict[str, str]:
        artifact, name = occurrence.diagram.artifact, names[0]
        files = dict(artifact.files)
        if links:
            moved = {typed: self._from_assets(url) for typed, url in links.items()}
            for suffix in {"svg", "html"} & set(files):
                files[suffix] = relink(files[suffix].decode(), moved).encode()
        if "html" in files:
            files["html"] = self._viewer(files["html"], name, occurrence)
        png = self.compiler.png(artifact) if self.compiler.project.settings.png else None
        for each in names:
            self.build.owners[each] = name
            for suffix, data in files.items():
                self.build.write(f"{each}.{suffix}", data)
            if png:
                self.build.write_png(f"{each}.png", png)
        suffixes = [*files, "png"] if png else files
        return {suffix: f"{self.href(ASSETS)}{name}.{suffix}" for suffix in suffixes}

    def _viewer(self, page: bytes, name: str, occurrence: Occurrence) -> bytes:
        """Adds what only a site knows: the way back, and the files beside it."""
        back = escape(relative_url(self.own_url, ASSETS))
        links = (
            f'<a{icon("back", "Back to the page")} href="{back}"></a>',
            f'<a href="{name}.excalidraw" download>Excalidraw</a>',
        )
        for slot, link in zip(_VIEWER_SLOTS, links, strict=True):
            page = page.replace(slot.encode(), link.encode(), 1)
        attributes, file = occurrence.attributes, occurrence.diagram.file
        if (
            label := attributes.get("title")
            or attributes.get("alt")
            or (file and stem_of(file.name))
        ):
            page = page.replace(b">Diagram</title>", f">{escape(label)}</title>".encode(), 1)
            page = page.replace(b">Diagram</h1>", f">{escape(label)}</h1>".encode(), 1)
        return page

    def _from_assets(self, url: str) -> str:
        if url.startswith("/"):
            return url
        base = self.own_url if url.startswith("#") else self.url
        return relative_url(urljoin(f"/{base}", url).lstrip("/"), ASSETS)
