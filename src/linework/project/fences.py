"""Finds the diagrams in a page of Markdown, and where each one is, without rendering the page."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from urllib.parse import unquote

from linework.languages import FENCES, LANGUAGES, SUFFIXES, format_of
from linework.project.links import is_local
from linework.source import Format

Span = tuple[int, int]

_SCHEME_MARKS = ("only-light", "only-dark")  # Material's, for an image in one colour scheme
_TAB = 4
_OPENING = re.compile(r"([ >]*)(`{3,}(?=[^`]*$)|~{3,})(.*)")
_LANGUAGE = re.compile(r"\{? *\.?([\w#.+-]+)(.*)")
# The lines under which indentation means nesting: lists, admonitions, tabs, definitions, footnotes.
_CONTAINER = re.compile(r"[-*+:] |\d+[.)] |!!!|\?\?\?|===|\[\^|<")
_IMAGE = re.compile(
    r"(?P<code>(?<!`)(?P<ticks>`++)(?:(?!\n\s*\n).){1,2000}?(?<!`)(?P=ticks)(?!`))"
    r"|(?<!\\)!\[(?P<alt>(?>[^\[\]]|\[[^\[\]]*+\])*+)\]"
    r"(?:\(\s*+<?(?P<target>(?:[^()<>\s]|[^\S\n]++|\([^()\n]*+\))+?)>?"
    r"(?:\s++(?:\"[^\"\n]*+\"|'[^'\n]*+'))?\s*+\)"
    r"|\[(?P<label>[^\[\]]*+)\])?",
    re.DOTALL,
)
_DEFINITION = re.compile(
    r"^ {0,3}\[([^\[\]]+)\]: *<?([^\s<>]+)>?(?: +[\"'(].*)?[ \r]*$", re.MULTILINE
)


@dataclass(frozen=True, slots=True)
class Fence:
    format: Format
    content: str
    """The text as Markdown sees it: no prefix, tabs expanded, every line ended by a line feed."""
    line: int
    """The line on which the content starts, counted from 1."""
    prefix: str
    """The indentation and quote marks in front of each line."""
    marker: str
    """The backticks or tildes that open and close it."""
    attributes: str
    """What follows the language, without braces."""
    span: Span
    """The characters of the whole block, from the start of its first line past its last."""
    content_span: Span
    """The characters of the lines between the markers, prefixes and line ends included."""

    @property
    def indent(self) -> int:
        return len(self.prefix)

    @property
    def id(self) -> str | None:
        return LANGUAGES[self.format].read_key(self.content, "id")


@dataclass(frozen=True, slots=True)
class Embed:
    """A diagram file in image syntax."""

    path: str
    """From the page's folder, or from the docs folder if it starts with a slash."""
    frame: str | None
    line: int
    column: int
    span: Span
    """The characters of the path as typed: in a reference-style image, in its definition."""


def find_fences(markdown: str) -> list[Fence]:
    """Every diagram fence, Mermaid included, but for examples in other code and in comments."""
    if "```" not in markdown and "~~~" not in markdown:
        return []
    return [fence for _, fence in _verbatim_blocks(markdown) if fence]


def find_embeds(markdown: str) -> list[Embed]:
    """Every image that names a local diagram file, but for those in code and in comments."""
    folded = markdown.lower()
    if "![" not in folded or not any(suffix in folded for suffix in SUFFIXES):
        return []
    prose = _without(markdown, verbatim_spans(markdown))
    definitions = {match[1].lower(): match.span(2) for match in _DEFINITION.finditer(prose)}
    embeds = []
    for image in _IMAGE.finditer(prose):
        if image["code"]:
            continue
        label = (image["label"] or image["alt"]).lower()
        start, end = image.span("target") if image["target"] else definitions.get(label, (0, 0))
        if target := split_target(prose[start:end]):
            line = prose.count("\n", 0, image.start()) + 1
            column = image.start() - prose.rfind("\n", 0, image.start())
            length = len(prose[start:end].partition("#")[0])
            embeds.append(Embed(*target, line, column, (start, start + length)))
    return embeds


def verbatim_spans(markdown: str) -> list[Span]:
    """Where the fences, indented code and comments are."""
    return [span for span, _ in _verbatim_blocks(markdown)]


def split_target(target: str) -> tuple[str, str | None] | None:
    """The path and the frame in an image's address, if it names a local diagram file."""
    path, _, frame = target.strip().partition("#")
    if not is_local(path) or not format_of(path):
        return None
    return unquote(path), None if frame in _SCHEME_MARKS else unquote(frame) or None


def _verbatim_blocks(markdown: str) -> Iterator[tuple[Span, Fence | None]]:
    """The fences, indented code and comments of a page, each with the diagram that it is."""
    starts = [*accumulate((len(line) + 1 for line in markdown.split("\n")), initial=0)]
    starts[-1] = len(markdown)
    lines = markdown.removeprefix("\ufeff").replace("\r\n", "\n").expandtabs(_TAB).split("\n")
    unclosed: dict[tuple[str, str], int] = {}
    containers: list[int] = []  # the indentation of each open list item, admonition and the like
    last_comment_end = markdown.rfind("-->")
    after_text = False
    index = -1
    while (index := index + 1) < len(lines):
        line, start = lines[index], index
        text = line.lstrip(" >")
        if not text:
            after_text = False
            continue
        indent = len(line) - len(text) - (line.rfind(">", 0, len(line) - len(text)) + 1)
        while containers and containers[-1] >= indent and not after_text:
            containers.pop()
        fence = None
        if not after_text and indent >= (containers[-1] + 2 * _TAB if containers else _TAB):
            pass  # indented code
        elif (opening := _OPENING.match(line)) and (
            end := _closing(lines, index, opening[1], opening[2], unclosed)
        ):
            index = end
            fence = _fence(opening, lines[start + 1 : end], start, starts)
        elif text.startswith("<!--") and starts[index] < last_comment_end:
            index = next(i for i in range(index, len(lines)) if "-->" in lines[i])
        else:
            if _CONTAINER.match(text):
                containers = [outer for outer in containers if outer < indent] + [indent]
            after_text = True
            continue
        yield (starts[start], starts[index + 1]), fence


def _closing(
    lines: list[str], start: int, prefix: str, marker: str, unclosed: dict[tuple[str, str], int]
) -> int | None:
    """The line that closes a fence: the same marker at the same depth, as in SuperFences.

    `unclosed` has the line at which each search gave up, so that no line is searched twice.
    """
    if start < unclosed.get((prefix, marker), 0):
        return None
    index = start
    for index in range(start + 1, len(lines)):
        line = lines[index].rstrip()
        if line == prefix + marker:
            return index
        if prefix and line[: len(prefix)].strip(" >"):
            break
    unclosed[prefix, marker] = index
    return None


def _fence(opening: re.Match[str], body: list[str], index: int, starts: list[int]) -> Fence | None:
    prefix, marker, info = opening.groups()
    header = _LANGUAGE.match(info.strip())
    if not header or not (kind := FENCES.get(header[1].lower())):
        return None
    end = index + len(body) + 1
    return Fence(
        kind,
        "".join([(line[len(prefix) :] if line.strip(" ") else "") + "\n" for line in body]),
        line=index + 2,
        prefix=prefix,
        marker=marker,
        attributes=header[2].strip(" {}"),
        span=(starts[index], starts[end + 1]),
        content_span=(starts[index + 1], starts[end]),
    )


def _without(text: str, spans: list[Span]) -> str:
    """The text with the spans blanked out, so that everything else keeps its place."""
    parts, done = [], 0
    for start, end in spans:
        parts += [text[done:start], re.sub(r"[^\n]", " ", text[start:end])]
        done = end
    return "".join(parts) + text[done:]
