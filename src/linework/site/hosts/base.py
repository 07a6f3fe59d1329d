"""A page's diagrams as HTML, where there is no site to put files in: plain Python-Markdown."""

from __future__ import annotations

import logging
import re
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from linework.diagnostics import Diagnostic
from linework.languages import LANGUAGES, stem_of
from linework.project.fences import Fence
from linework.project.links import relink
from linework.site.cache import digest
from linework.site.compiler import Compiler
from linework.site.figure import Figure, error_box, image
from linework.site.page import Page, PageDiagram
from linework.site.progress import log
from linework.site.styles import Styles, reader_css, reader_script

_LEVELS = {"error": logging.ERROR, "warning": logging.WARNING, "info": logging.INFO}
_MOST_INFORMATION = 3


@dataclass
class Use:
    """A diagram, and how the page asks to show it."""

    diagram: PageDiagram
    attributes: dict[str, str]
    fence: Fence | None = None
    inline: bool = False


class Host:
    """One rendering of one page. The HTML carries its styles, fonts and script inside it."""

    def __init__(
        self, compiler: Compiler, page: Page, reported: set[Diagnostic] | None = None
    ) -> None:
        self.compiler = compiler
        self.page = page
        self._reported = set() if reported is None else reported
        self._names: Counter[str] = Counter()

    def draw_fence(self, fence: Fence) -> PageDiagram:
        return self.note(self.page.draw_fence(self.compiler, fence))

    def draw_file(self, target: str, frame: str | None) -> PageDiagram:
        return self.note(self.page.draw_file(self.compiler, target, frame))

    def note(self, diagram: PageDiagram) -> PageDiagram:
        self.report(diagram.diagnostics)
        return diagram

    def report(self, diagnostics: Iterable[Diagnostic]) -> None:
        """Each one once in a build. A hand drawing can have hundreds that are only information."""
        fresh = [found for found in diagnostics if found not in self._reported]
        self._reported.update(fresh)
        surplus = [found for found in fresh if found.severity == "info"][_MOST_INFORMATION:]
        for found in [x for x in fresh if x not in set(surplus)] if surplus else fresh:
            self.log(found)
        if surplus:
            log.info("%s: `linework check` lists %d more", surplus[0].file, len(surplus))

    def log(self, found: Diagnostic) -> None:
        log.log(_LEVELS[found.severity], "%s", found)

    def show(self, uses: list[Use]) -> list[str]:
        """The HTML for each. The first that is a block carries what they all need."""
        head = self.head([use.diagram for use in uses])
        first = next(
            (use for use in uses if not use.inline and not use.diagram.artifact.skipped), None
        )
        return [self._html(use, head if use is first else "") for use in uses]

    def head(self, diagrams: list[PageDiagram]) -> str:
        styles = Styles(diagram.artifact for diagram in diagrams)
        return f"<style>{reader_css()}{self.sheet(styles)}</style>{self.script()}"

    def sheet(self, styles: Styles) -> str:
        def font_url(name: str, characters: str) -> str:
            return _data_url("font/woff", self.compiler.font(name, characters)[1].result())

        return styles.sheet(font_url, shared=False)

    def script(self) -> str:
        return f"<script>{reader_script()}</script>"

    def resolve(self, diagram: PageDiagram) -> dict[str, str]:
        """For each local link in the diagram, the URL that leads there from this page."""
        return {}

    def publish(self, use: Use, name: str, links: dict[str, str]) -> dict[str, str]:
        """Writes the diagram's files, and gives their URLs from this page, by suffix."""
        if use.inline:
            return {"svg": _data_url("image/svg+xml", use.diagram.artifact.files["svg"])}
        return {}

    def placed(self, figure: Figure) -> str:
        return figure.html()

    def _html(self, use: Use, head: str) -> str:
        diagram, artifact = use.diagram, use.diagram.artifact
        if artifact.skipped and diagram.source:  # a Mermaid file, for the theme's own Mermaid
            text = diagram.source.content.decode("utf-8-sig", "replace")
            if markup := LANGUAGES[diagram.source.format].theme_markup(text):
                return markup
        if not artifact.svg:
            return error_box(diagram.diagnostics, head)
        name, links = self._name(diagram), self.resolve(diagram)
        urls = self.publish(use, name, links)
        if use.inline:
            return image(urls["svg"], use.attributes)
        svg = relink(artifact.svg, links).replace(
            artifact.id_prefix, artifact.id_prefix + name[-6:]
        )
        return self.placed(Figure(artifact, name, svg, use.attributes, urls, head))

    def _name(self, diagram: PageDiagram) -> str:
        """From the page and the diagram's name, not its content: links to it survive edits."""
        title = stem_of(diagram.file.name) if diagram.file else diagram.artifact.name
        frame = diagram.source.frame if diagram.source else None
        slug = (
            "-".join(re.findall(r"[a-z0-9]+", f"{title} {frame or ''}".lower()))[:48] or "diagram"
        )
        self._names[slug] += 1
        page = self.compiler.project.name(self.page.path)
        return f"{slug}-{digest(page, slug, self._names[slug])[:6]}"


def _data_url(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{b64encode(data).decode()}"
