"""One page as its author wrote it: its diagrams, and the place of each in the author's files."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

from linework.diagnostics import Diagnostic, DiagramError, Severity
from linework.languages import LANGUAGES
from linework.project.fences import Embed, Fence, find_embeds, find_fences
from linework.project.links import split_link
from linework.project.project import Project, is_file, read_page
from linework.site.artifact import Artifact
from linework.site.compiler import Compiler
from linework.source import Source

_DEAD_LINK = "link.not_found"
_SNIPPET = re.compile(r"""-8<-+ +["']([^"'\n:]+)|^[ \t]*([\w./-]+\.\w+)(?::\S*)?[ \t]*$""", re.M)


@dataclass(frozen=True, slots=True)
class PageDiagram:
    """A diagram in its place."""

    artifact: Artifact
    diagnostics: tuple[Diagnostic, ...]
    source: Source | None = None
    """None if its file could not be read."""
    file: Path | None = None
    """None for a fence."""


class Page:
    def __init__(self, project: Project, path: Path, text: str | None = None) -> None:
        self.project = project
        self.path = path
        self.has_file: Callable[[str], bool] = lambda name: is_file(project.docs / name)
        """Whether the docs have a file. A host may know of some that are generated."""
        self._text = text
        self._seen: Counter[str] = Counter()

    @cached_property
    def text(self) -> str:
        if self._text is not None:
            return self._text
        return read_page(self.path)

    def fences(self, markdown: str) -> list[Fence]:
        """The fences that this site draws."""
        return [x for x in find_fences(markdown) if self.project.settings.draws_fences(x.format)]

    def sources(self, markdown: str) -> Iterator[Source]:
        """Those that can be read."""
        yield from map(self._source, self.fences(markdown))
        for embed in find_embeds(markdown):
            with suppress(DiagramError):
                yield self.project.read(self.project.embedded(self.path, embed.path), embed.frame)

    def draw_fence(self, compiler: Compiler, fence: Fence) -> PageDiagram:
        """`fence` is from the page as Markdown sees it, after front matter, snippets and macros."""
        source = self._source(fence)
        artifact = compiler.artifact(source)
        found = artifact.diagnostics
        if found or artifact.links:
            source = self._placed(source, fence)
        if LANGUAGES[fence.format].fence_option and not artifact.svg:
            # The theme's own Mermaid may still draw it, so the site loses nothing.
            artifact = replace(artifact, skipped=True)
            found = tuple(
                replace(x, severity="warning") if x.severity == "error" else x for x in found
            )
        return PageDiagram(artifact, tuple(map(source.locate, found)), source)

    def draw_file(self, compiler: Compiler, target: str, frame: str | None) -> PageDiagram:
        path = self.project.embedded(self.path, target)
        try:
            source = self.project.read(path, frame)
        except DiagramError as error:
            found = (self._at_embed(x, target, frame) for x in error.diagnostics)
            return PageDiagram(Artifact(), tuple(found), file=path)
        artifact = compiler.artifact(source)
        found = (
            self._at_embed(x, target, frame)
            if x.code == "scene.unknown_frame"
            else source.locate(x)
            for x in artifact.diagnostics
        )
        return PageDiagram(artifact, tuple(found), source, path)

    def link_target(self, diagram: PageDiagram, link: str) -> Path | None:
        """The file that a node's link names: from the diagram's own file, or else from the page."""
        path, docs = unquote(split_link(link)[0]), self.project.docs
        for start in filter(None, (diagram.file, self.path)):
            target = self.project.embedded(start, path)
            if target.is_relative_to(docs) and self.has_file(target.relative_to(docs).as_posix()):
                return target
        return None

    def dead_links(self, diagram: PageDiagram) -> dict[str, Diagnostic]:
        """As in MkDocs, an absolute link, or one that does not look like a file, is let be."""
        dead = {}
        # Editors let a drawing link to any file of the repository, which is no mistake.
        by_hand = diagram.source and LANGUAGES[diagram.source.format].is_scene
        severity: Severity = "info" if by_hand else "warning"
        for link in diagram.artifact.links:
            names_a_file = not link.startswith("/") and Path(split_link(link)[0]).suffix
            if diagram.source and names_a_file and not self.link_target(diagram, link):
                before, written, _ = diagram.source.content.partition(link.encode())
                lines = before.decode(errors="replace").split("\n") if written else [""]
                message = f'the link "{link}" leads to no file in the docs'
                found = Diagnostic(_DEAD_LINK, message, severity, len(lines), len(lines[-1]) + 1)
                dead[link] = diagram.source.locate(found)
        return {} if _DEAD_LINK in self.project.options.ignore else dead

    def _source(self, fence: Fence) -> Source:
        name, content = self.project.name(self.path), fence.content.encode()
        return Source(content, fence.format, name, self.path.parent, fence.line, fence.indent)

    def _placed(self, source: Source, fence: Fence) -> Source:
        """Finds the fence by its content, in the page or in a snippet that the page includes."""
        wanted = fence.content.strip()
        places = []
        for path, text, fences, _ in self._written:
            places += [(path, x.line, x.indent) for x in fences if x.content.strip() == wanted]
            if text.expandtabs(4).strip() == wanted:
                places.append((path, 1, 0))
        if not places:  # made by a macro: the page's fence of the same kind that is nearest
            alike = [x for x in self._written[0][2] if x.format == fence.format]
            near = min(alike, key=lambda x: abs(x.line - fence.line), default=fence)
            return replace(source, line=near.line)
        path, line, indent = places[self._seen[wanted] % len(places)]
        self._seen[wanted] += 1
        return replace(source, file=self.project.name(path), line=line, indent=indent)

    def _at_embed(self, found: Diagnostic, target: str, frame: str | None) -> Diagnostic:
        for path, _, _, embeds in self._written:
            for embed in embeds:
                if (embed.path, embed.frame) == (target, frame):
                    name = self.project.name(path)
                    return replace(found, file=name, line=embed.line, column=embed.column)
        return replace(found, file=self.project.name(self.path))

    @cached_property
    def _written(self) -> list[tuple[Path, str, list[Fence], list[Embed]]]:
        """The page, and the snippets that it includes, directly or not."""
        texts = {self.path: self.text}
        unread = [self.text]
        while unread and self.project.snippets is not None:
            if "8<" not in (text := unread.pop()):
                continue
            for match in _SNIPPET.finditer(text):
                for base in self.project.snippet_folders:
                    if (path := base / (match[1] or match[2])) not in texts and is_file(path):
                        texts[path] = read_page(path)
                        unread.append(texts[path])
        return [(path, text, find_fences(text), find_embeds(text)) for path, text in texts.items()]
