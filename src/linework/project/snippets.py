"""Finds and expands the `--8<--` lines of `pymdownx.snippets`, as a build does.

The extension itself does the expanding, with the site's options. Nothing is downloaded.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from linework.diagnostics import Diagnostic, DiagramError
from linework.project.fences import Fence
from linework.project.project import Project, read_page
from linework.project.verbatim import Span
from linework.source import LineOrigin, Source

_OPTIONS = ("restrict_base_path", "dedent_subsections", "encoding")
_INLINE = re.compile(r"""[ \t]*-+8<-+[ \t]+(["'])(?P<target>.+)\1\r?""")
_MARKER = re.compile(r"[> \t]*-+8<-(?!-*[ \t]+\[)")
_BLOCK_MARKER = re.compile(r"[ \t]*-+8<-+\r?")
_TARGET = re.compile(r"\s*(?P<path>[^\s;:][^:]*?)\s*(?P<part>:.*?)?\s*")


@dataclass(frozen=True, slots=True)
class Include:
    """One file that a text includes."""

    path: str
    """From one of the extension's base paths."""
    part: str
    """The section or the lines that are taken from it, such as `:people`; or else empty."""
    span: Span
    """The characters of the path."""

    @property
    def target(self) -> str:
        return self.path + self.part


@dataclass(frozen=True, slots=True)
class ExpandedLines:
    """A line of a text, or a block of includes, and what it expands to."""

    line: int
    """Where it starts in the text, counted from 1."""
    typed: list[str]
    expanded: list[str]
    files: tuple[Path, ...] = ()


@dataclass(frozen=True, slots=True)
class Expansion:
    pieces: list[ExpandedLines]

    @property
    def text(self) -> str:
        return "\n".join(line for piece in self.pieces for line in piece.expanded)

    @property
    def files(self) -> list[Path]:
        """All that were read, those included by other snippets too."""
        return list(dict.fromkeys(path for piece in self.pieces for path in piece.files))

    def collapse(self, edited: str) -> str:
        """An edit of the expanded text, with the includes put back in place of what they gave.

        Raises `DiagramError` if the edit has changed any of the included lines.
        """
        old, new = self.text.split("\n"), edited.split("\n")
        blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
        moved = {a + step: b + step for a, b, size in blocks for step in range(size)}
        result: list[str] = []
        start = done = 0
        for piece in self.pieces:
            numbers = range(start, start := start + len(piece.expanded))
            if piece.typed == piece.expanded:
                continue
            # What the edit adds after the last entry may stand before blank lines and comments.
            entries = [x for x in numbers if old[x].strip()[:1] not in ("", "#")]
            if any(x not in moved for x in entries) or (
                entries and moved[entries[-1]] - moved[entries[0]] != entries[-1] - entries[0]
            ):
                raise DiagramError(_changed(piece))
            kept = [moved[x] for x in numbers if x in moved]
            above = (moved[x] + 1 for x in reversed(range(numbers.start)) if x in moved)
            first = kept[0] if kept else next(above, 0)
            result += [*new[done:first], *piece.typed]
            done = kept[-1] + 1 if kept else max(first, done)
            result += [new[x] for x in sorted(set(range(first, done)).difference(kept))]
        return "\n".join(result + new[done:])


def _changed(piece: ExpandedLines) -> Diagnostic:
    origin = f'"{piece.files[0].name}"' if piece.files else "a snippet"
    message = f"this would change what the diagram includes from {origin}"
    hint = "make that change in the file itself"
    return Diagnostic("snippet.changed", message, line=piece.line, hint=hint)


def find_includes(text: str) -> list[Include]:
    """Both forms: a marker with a quoted path, and a path on each line between two markers."""
    includes, offset = [], 0
    for lines in _grouped(text) if "8<" in text else ():
        for line in lines:
            if len(lines) == 1:
                span = inline.span("target") if (inline := _INLINE.fullmatch(line)) else (0, 0)
            else:
                span = (0, 0) if "8<-" in line else (0, len(line))
            if found := _TARGET.fullmatch(line, *span):
                start, end = (offset + x for x in found.span("path"))
                includes.append(Include(found["path"], found["part"] or "", (start, end)))
            offset += len(line) + 1
    return includes


def include_lines(text: str) -> set[str]:
    """Every line, stripped, that could include a file. It errs on the side of too many."""
    groups = _grouped(text) if "8<" in text else ()
    return {x.strip() for lines in groups if _MARKER.match(lines[0]) for x in lines} - {""}


def leaves_block_open(text: str) -> bool:
    """Whether the lines after this text would be read as paths."""
    return sum(bool(_BLOCK_MARKER.fullmatch(line)) for line in text.split("\n")) % 2 == 1


def expand(project: Project, text: str) -> Expansion:
    """Text with line feeds, as Markdown sees it once its snippets are in it."""
    reader = _reader(project) if "8<" in text else None
    pieces, number = [], 1
    for typed in _grouped(text):
        piece = ExpandedLines(number, typed, typed)
        if reader and "8<" in typed[0]:
            reader.files = []
            with suppress(OSError, ValueError):  # the build reports a file that it cannot read
                lines = [line.expandtabs(4) for line in reader.run([*typed])]
                lines = [line if line.strip(" ") else "" for line in lines]
                piece = ExpandedLines(number, typed, lines, tuple(reader.files))
        pieces.append(piece)
        number += len(typed)
    return Expansion(pieces)


def fence_source(project: Project, page: Path, fence: Fence, name: str | None = None) -> Source:
    """The source in a fence of a page as it was typed, with its snippets put in."""
    content, name = fence.content.encode(errors="surrogateescape"), name or project.name(page)
    source = Source(content, fence.format, name, page.parent, fence.line, fence.indent)
    # After a quote mark, the extension sees no include.
    return source if ">" in fence.prefix else with_snippets(project, source)


def with_snippets(project: Project, source: Source, *, into_files: bool = True) -> Source:
    """A fence's source as the build reads it.

    Its diagnostics point into the included files, or without `into_files` at the include.
    """
    if b"8<" not in source.content:
        return source
    expansion = expand(project, source.content.decode(errors="surrogateescape"))
    origins: list[LineOrigin] = []
    for piece in expansion.pieces:
        own = source.origin(piece.line)
        found = _origins(project, piece) if into_files and piece.files else {}
        origins += (found.get(index, own) for index in range(len(piece.expanded)))
    content = expansion.text.encode(errors="surrogateescape")
    return replace(source, content=content, origins=tuple(origins))


def _origins(project: Project, piece: ExpandedLines) -> dict[int, LineOrigin]:
    """The extension does not say where a line came from, so each is looked for by its text."""
    written = [
        (project.name(path), number, line.expandtabs(4))
        for path in piece.files
        for number, line in enumerate(read_page(path).split("\n"), 1)
    ]
    texts = [x.strip() for x in piece.expanded], [x.strip() for _, _, x in written]
    origins = {}
    for a, b, size in SequenceMatcher(None, *texts).get_matching_blocks():
        for index, (file, number, line) in enumerate(written[b : b + size], a):
            indent = len(line.rstrip()) - len(piece.expanded[index].rstrip())
            origins[index] = LineOrigin(file, number, indent)
    return origins


def appended(project: Project) -> str:
    """The includes that the option `auto_append` adds to the end of every page."""
    paths = (project.snippets or {}).get("auto_append") or ()
    return "".join(f'\n\n--8<-- "{path}"\n' for path in paths)


def _grouped(text: str) -> Iterator[list[str]]:
    """Each line alone, except that a block of includes stays together with its markers."""
    block: list[str] = []
    for line in text.split("\n"):
        is_marker = "8<" in line and _BLOCK_MARKER.fullmatch(line)
        if block and is_marker:
            yield [*block, line]
            block = []
        elif block or is_marker:
            block.append(line)
        else:
            yield [line]
    if block:
        yield block


def _reader(project: Project) -> Any:
    """The extension's preprocessor, which also notes in `files` each file that it includes."""
    if project.snippets is None:
        return None
    from markdown import Markdown

    try:
        from pymdownx.snippets import (  # type: ignore[import-untyped]
            SnippetExtension,
            SnippetPreprocessor,
        )
    except ImportError:
        return None

    class Reader(SnippetPreprocessor):  # type: ignore[misc]
        files: list[Path]

        def get_snippet_path(self, path: str) -> str | None:
            found: str | None = super().get_snippet_path(path)
            self.files += [Path(found)] if found else []
            return found

    options = {name: project.snippets[name] for name in _OPTIONS if name in project.snippets}
    options["base_path"] = [str(folder) for folder in project.snippet_folders]
    return Reader(SnippetExtension(**options).getConfigs(), Markdown())
