"""One page as its author wrote it: its diagrams, and the place of each in the author's files."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

from linework.diagnostics import Diagnostic, DiagramError, Severity
from linework.languages import LANGUAGES, format_of
from linework.project.fences import (
    Embed,
    Fence,
    fences_by_key,
    find_embeds,
    find_fences,
    find_unclosed_fences,
)
from linework.project.links import split_link
from linework.project.locating import Docstring, find_origins
from linework.project.project import Project, is_file, read_page
from linework.project.snippets import Expansion, appended, expand, fence_source
from linework.site.artifact import Artifact
from linework.site.compiler import Compiler
from linework.source import Format, LineOrigin, Source

_DEAD_LINK = "link.not_found"
_UNCLOSED = "fence.unclosed"


@dataclass(frozen=True, slots=True)
class PageDiagram:
    """A diagram in its place."""

    artifact: Artifact
    diagnostics: tuple[Diagnostic, ...]
    source: Source | None = None
    """None if its file could not be read."""
    file: Path | None = None
    """None for a fence."""

    @property
    def is_plain_image(self) -> bool:
        """Whether it is an SVG or PNG with a drawing's name, but no scene in it."""
        return bool(
            self.artifact.skipped and self.source and LANGUAGES[self.source.format].is_scene
        )


@dataclass(frozen=True, slots=True)
class _TypedFence:
    """A fence in the page or snippet where its author typed it."""

    path: Path
    key: str
    source: Source


class Page:
    def __init__(self, project: Project, path: Path, text: str | None = None) -> None:
        self.project = project
        self.path = path
        self.has_file: Callable[[str], bool] = lambda name: is_file(project.docs / name)
        """Whether the docs have a file. A host may know of some that are generated."""
        self.read_generated: Callable[[Path], bytes | None] = lambda path: None
        """The content of a file that a plugin has added to the docs."""
        self.docstring: Docstring | None = None
        """Where the Markdown that is being converted comes from, if not from the page."""
        self._text = text
        self._seen: Counter[str] = Counter()

    @cached_property
    def text(self) -> str:
        if self._text is not None:
            return self._text
        return read_page(self.path)

    @property
    def markdown(self) -> str:
        """The text with its snippets in it, as the extension will be given it."""
        return self._expansion.text if self._expansion else self.text

    def fence_keys(self, fence: Fence) -> list[str]:
        """What the workbench calls the page's own fences that give this content."""
        return [x.key for x in self._matches(fence) if x.path == self.path]

    @cached_property
    def fence_snippets(self) -> set[Path]:
        """The files that its fences include."""
        texts = self._texts.values() if self._expansion else ()
        expansions = (expand(self.project, x.content) for text in texts for x in self.fences(text))
        return {path.resolve() for each in expansions for path in each.files}

    def fences(self, markdown: str) -> list[Fence]:
        """The fences that this site draws."""
        return [x for x in find_fences(markdown) if self.project.settings.draws_fences(x.format)]

    def unclosed_fences(self) -> list[Diagnostic]:
        """Markdown shows these as prose, so nothing else would tell their author."""
        name = self.project.name(self.path)
        return [
            replace(_unclosed(marker, is_last=True), file=name, line=line)
            for line, marker, format in find_unclosed_fences(self.text)
            if self.project.settings.draws_fences(format)
            and _UNCLOSED not in self.project.options.ignore
        ]

    def sources(self) -> Iterator[Source]:
        """The page's diagrams that can be read."""
        markdown = self.markdown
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
        if not artifact.svg and (line := fence.swallowed_line):
            # Its errors are about the prose that follows the diagram.
            reviews = (x for x in found if x.code.startswith("review."))
            found = (replace(_unclosed(fence.marker), line=line), *reviews)
        if LANGUAGES[fence.format].fence_option and not artifact.svg:
            # The theme's own Mermaid may still draw it, so the site loses nothing.
            artifact = replace(artifact, skipped=True)
            found = tuple(
                replace(x, severity="warning")
                if x.severity == "error" and not x.code.startswith("review.")
                else x
                for x in found
            )
        if found and not self._matches(fence):
            found = _with_hint_to_copy(found)
        return PageDiagram(artifact, tuple(map(source.locate, found)), source)

    def draw_file(self, compiler: Compiler, target: str, frame: str | None) -> PageDiagram:
        path = self.project.embedded(self.path, target)
        try:
            source = self._read(path, frame)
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
        own = tuple(found) if is_file(path) else _with_hint_to_copy(found)
        return PageDiagram(artifact, own, source, path)

    def link_target(self, diagram: PageDiagram, link: str) -> Path | None:
        """The file that a node's link names: from the diagram's own file, or else from the page."""
        path, docs = unquote(split_link(link)[0]), self.project.docs
        for start in filter(None, (diagram.file, self.path)):
            target = self.project.embedded(start, path)
            if target.is_relative_to(docs) and self.has_file(target.relative_to(docs).as_posix()):
                return target
        if path and diagram.file and diagram.file.name.lower().endswith(".excalidraw.md"):
            # An Obsidian note names a page from the top of its vault, or by its name alone.
            named = (
                x for x in docs.rglob("*.md") if x.as_posix().lower().endswith(f"/{path.lower()}")
            )
            pages = (x for x in named if self.has_file(x.relative_to(docs).as_posix()))
            return min(pages, key=lambda page: (len(page.parts), page), default=None)
        return None

    def dead_links(self, diagram: PageDiagram) -> dict[str, Diagnostic]:
        """As in MkDocs, an absolute link, or one that does not look like a file, is not checked."""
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

    def _read(self, path: Path, frame: str | None) -> Source:
        content, format = self.read_generated(path), format_of(path.name)
        if content is None or format is None:
            return self.project.read(path, frame)
        return Source(content, format, self.project.name(path), path.parent, frame=frame)

    def _origins(self, content: str) -> tuple[LineOrigin, ...]:
        """Where text that is in no fence of the page was typed: in HTML, a cell or a docstring."""
        if self.docstring:
            path, line = self.docstring.path, self.docstring.line
            name = self.project.name(path)
            start = (LineOrigin(name, line, 0),)
            return find_origins(content, name, read_page(path), line) or start
        found = (find_origins(content, self.project.name(x), y) for x, y in self._texts.items())
        return next(filter(None, found), ())

    def _source(self, fence: Fence) -> Source:
        name, content = self.project.name(self.path), fence.content.encode()
        return Source(content, fence.format, name, self.path.parent, fence.line, fence.indent)

    def _placed(self, source: Source, fence: Fence) -> Source:
        """Finds the fence by its content, in the page or in a snippet that the page includes."""
        if matches := self._matches(fence):
            typed = matches[self._seen[fence.content] % len(matches)].source
            self._seen[fence.content] += 1
            return replace(typed, content=source.content, folder=source.folder)
        if origins := self._origins(fence.content):
            return replace(source, file=origins[0].file, line=origins[0].line, origins=origins)
        # A macro made it, so the page's nearest fence in the same language stands for it.
        alike = [x for x in find_fences(self.text) if x.format == fence.format]
        near = min(alike, key=lambda x: abs(x.line - fence.line), default=fence)
        return replace(source, line=near.line)

    def _matches(self, fence: Fence) -> list[_TypedFence]:
        if self.docstring:
            return []
        return self._typed_fences.get((fence.format, fence.content.encode().strip()), [])

    def _at_embed(self, found: Diagnostic, target: str, frame: str | None) -> Diagnostic:
        for path, embed in () if self.docstring else self._typed_embeds:
            if (embed.path, embed.frame) == (target, frame):
                name = self.project.name(path)
                return replace(found, file=name, line=embed.line, column=embed.column)
        if origins := self._origins(target):
            file, line, indent = origins[0]
            return replace(found, file=file, line=line, column=indent + 1)
        return replace(found, file=self.project.name(self.path))

    @cached_property
    def _expansion(self) -> Expansion | None:
        text = self.text + appended(self.project)
        return expand(self.project, text) if "8<" in text else None

    @cached_property
    def _texts(self) -> dict[Path, str]:
        """The page, and the snippets that it includes, directly or not."""
        snippets = self._expansion.files if self._expansion else []
        return {self.path: self.text} | {x: read_page(x) for x in snippets if x != self.path}

    @cached_property
    def _typed_fences(self) -> dict[tuple[Format, bytes], list[_TypedFence]]:
        """By the content that each has once its snippets are in it."""
        found: dict[tuple[Format, bytes], list[_TypedFence]] = {}
        for path, text in self._texts.items():
            for key, fence in fences_by_key(text).items():
                source = fence_source(self.project, path, fence)
                typed = _TypedFence(path, key, source)
                found.setdefault((fence.format, source.content.strip()), []).append(typed)
        return found

    @cached_property
    def _typed_embeds(self) -> list[tuple[Path, Embed]]:
        return [(path, x) for path, text in self._texts.items() for x in find_embeds(text)]


def _with_hint_to_copy(found: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """For a diagram that the workbench cannot open. A sign-off holds wherever its content lies."""
    hint = "save its Source download from `mkdocs serve` as a diagram file, and sign that off"
    return tuple(replace(x, hint=hint) if x.code == "review.required" else x for x in found)


def _unclosed(marker: str, *, is_last: bool = False) -> Diagnostic:
    message = "this fence is never closed" if is_last else "a fence opens inside the diagram above"
    hint = f"add a line with {marker} where the diagram ends"
    return Diagnostic(_UNCLOSED, message, "warning" if is_last else "error", hint=hint)
