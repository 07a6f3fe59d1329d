"""A page of a site, on any generator: its diagrams' files, and the URLs between them and it."""

from __future__ import annotations

from pathlib import Path
from urllib.parse import quote, urljoin

from linework.languages import stem_of
from linework.project.links import is_local, relative_url, relink
from linework.site.artifact import Artifact
from linework.site.build import ASSETS, Build
from linework.site.figure import default_label
from linework.site.hosts.base import Host, Occurrence
from linework.site.hosts.downloads import allow_live_reload, relink_scene, viewer_in_site
from linework.site.page import Page, PageDiagram
from linework.site.styles import Styles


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
        files = self._with_links(artifact, links)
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
        attributes, diagram = occurrence.attributes, occurrence.diagram
        anchor = quote(attributes.get("id", name), safe="")
        untitled = stem_of(diagram.file.name) if diagram.file else default_label(diagram.artifact)
        page = viewer_in_site(
            page,
            back=f"{relative_url(self.own_url, ASSETS)}#{anchor}",
            scene=f"{name}.excalidraw",
            title=attributes.get("title") or attributes.get("alt") or untitled,
        )
        return allow_live_reload(page) if self.is_serving else page

    def _with_links(self, artifact: Artifact, links: dict[str, str]) -> dict[str, bytes]:
        """The viewer page stays in the site. A download leaves it, so it needs whole URLs."""
        files, site_url = dict(artifact.files), self.build.site_url
        moved = {typed: self._from_assets(url) for typed, url in links.items()}
        assets = f"{site_url.rstrip('/')}/{ASSETS}"
        from_root = {link: link for link in artifact.links if link.startswith("/")}
        whole = {typed: urljoin(assets, url) for typed, url in (from_root | moved).items()}
        for suffix, targets in (("html", moved), ("svg", whole if site_url else moved)):
            if targets and suffix in files:
                files[suffix] = relink(files[suffix].decode(), targets).encode()
        if whole and site_url:
            files["excalidraw"] = relink_scene(files["excalidraw"], whole)
        return files

    def _from_assets(self, url: str) -> str:
        if url.startswith("/") or not is_local(url):
            return url
        base = self.own_url if url.startswith("#") else self.url
        return relative_url(urljoin(f"/{base}", url).lstrip("/"), ASSETS)
