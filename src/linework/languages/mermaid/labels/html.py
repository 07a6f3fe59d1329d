"""Lay a label's HTML out as a browser would: in lines of styled runs, without what it hides."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from linework.languages import css
from linework.languages.mermaid.labels import icon_of_classes
from linework.languages.mermaid.labels.entity_codes import decoded
from linework.languages.mermaid.labels.tags import BLOCKS, HtmlTag, markup_tags
from linework.scene.colors import parse_color
from linework.text.styled import PLAIN, RULE, Style, StyledRun

_ICON = re.compile(r"\bfa[bklrs]?:fa-[\w-]++")
_SPACES = re.compile(r"[ \t]++")
_FIXED_SPACES = str.maketrans(
    {"\xa0": " ", "\t": "    ", "\u2002": "  ", "\u2003": "    ", "\u3000": "  "}
)
_FONT_SIZES = {"1": 0.63, "2": 0.82, "4": 1.13, "5": 1.5, "6": 2, "7": 3, "-1": 0.82, "+1": 1.13}


@dataclass(slots=True)
class _OpenElement:
    tag: HtmlTag
    changes: dict[str, Any] = field(default_factory=dict)
    is_hidden: bool = False
    keeps_spaces: bool = False
    number: int = 1
    """Of a list's next item."""


class HtmlReader:
    """`align` and `icons` are known once `runs` has been read."""

    def __init__(self, label: str, *, is_html: bool, ignore: Callable[[str], None]) -> None:
        self.label, self.is_html, self.ignore = label, is_html, ignore
        self.align: str | None = None
        self.icons: list[str] = []
        self._open: list[_OpenElement] = []
        self._lines: list[list[StyledRun]] = [[]]
        self._marker = ""
        """The bullet or number that waits for its item's first word."""
        self._has_broken = False
        """Whether the line was ended by the end of a line in the source."""

    def runs(self) -> Iterator[StyledRun]:
        done = 0
        for tag in markup_tags(self.label, is_html=self.is_html):
            self._text(self.label[done : tag.start])
            self._tag(tag)
            done = tag.end
        self._text(self.label[done:])
        return _joined(self._lines)

    @property
    def _is_hidden(self) -> bool:
        return any(element.is_hidden for element in self._open)

    def _text(self, text: str) -> None:
        if not text or self._is_hidden:
            return
        if self.is_html and "fa-" in text:
            self.icons += _ICON.findall(text)
            text = _ICON.sub("", text)
        style = Style(**{k: v for element in self._open for k, v in element.changes.items()})
        keeps_spaces = any(element.keeps_spaces for element in self._open)
        for number, line in enumerate(text.split("\n")):
            if number and self._lines[-1]:
                self._lines.append([])
                self._has_broken = True
            spaced = line.replace(" ", "\xa0") if keeps_spaces else _SPACES.sub(" ", line)
            for count, words in enumerate(decoded(spaced).split("\n")):
                self._lines += [[] for _ in range(bool(count))]
                self._add(words, style)

    def _add(self, words: str, style: Style) -> None:
        line = self._lines[-1]
        if not line or line[-1].text.endswith(" "):
            words = words.lstrip(" ")
        if words:
            line += [StyledRun(self._marker)] * bool(self._marker) + [StyledRun(words, style)]
            self._marker, self._has_broken = "", False

    def _end_line(self) -> None:
        if self._lines[-1]:
            self._lines.append([])

    def _tag(self, tag: HtmlTag) -> None:
        if tag.name in ("br", "hr", "img", "wbr", "!"):
            if not (self._is_hidden or self._element(tag).is_hidden):
                self._empty_element(tag)
            return
        was_hidden = self._is_hidden
        if tag.is_closing:
            self._open = [element for element in self._open if element.tag is not tag.opening]
        else:
            if tag.name == "li" and self._open and self._open[-1].tag.name == "li":
                self._open.pop()
            self._open.append(self._element(tag))
        if was_hidden or self._is_hidden:
            return
        if tag.name in BLOCKS:
            self._end_line()
        if tag.name == "li":
            self._marker = "" if tag.is_closing else self._next_marker()
        elif tag.name in ("td", "th") and not tag.is_closing:
            self._add(" ", PLAIN)
        elif "href" in tag.attributes:
            self.ignore("a link inside a label")
        elif icon := icon_of_classes(tag.attributes.get("class", "")):
            self.icons.append(icon)

    def _empty_element(self, tag: HtmlTag) -> None:
        if tag.name == "br":
            # An author who writes `<br>` at the start of a new line means one break.
            self._lines += [[] for _ in range(not self._has_broken)]
            self._has_broken = False
        elif tag.name == "hr":
            self._end_line()
            self._lines[-1:] = [[RULE], []]
        elif tag.name == "img":
            self.icons.append(decoded(tag.attributes["src"]))

    def _next_marker(self) -> str:
        lists = [element for element in self._open if element.tag.name in ("ul", "ol")]
        indent = "\xa0\xa0" * max(0, len(lists) - 1)
        if not lists or lists[-1].tag.name == "ul":
            return f"{indent}• "
        lists[-1].number += 1
        return f"{indent}{lists[-1].number - 1}. "

    def _element(self, tag: HtmlTag) -> _OpenElement:
        attributes = tag.attributes
        element = _OpenElement(tag, dict(css.TAG_STYLES.get(tag.name, {})), "hidden" in attributes)
        element.keeps_spaces = tag.name == "pre"
        if re.fullmatch("[0-9]{1,4}", start := attributes.get("start", "")):
            element.number = int(start)
        if tag.name == "font" and attributes.get("size") in _FONT_SIZES:
            element.changes["size"] = _FONT_SIZES[attributes["size"]]
        declared = {"color": attributes.get("color", ""), "text-align": attributes.get("align", "")}
        for declaration in attributes.get("style", "").replace("!important", "").split(";"):
            key, _, value = declaration.partition(":")
            declared[key.strip().lower()] = value
        for key, value in declared.items():
            self._declare(element, key, value.strip().lower())
        return element

    def _declare(self, element: _OpenElement, key: str, value: str) -> None:
        if not value:
            return
        if css.hides_all(key, value) or css.hides_text(key, value):
            element.is_hidden = True
        elif key == "color" and parse_color(value):
            element.changes["color"] = value
        elif key == "font-size" and (size := css.font_size(value)):
            element.changes["size"] = size
        elif key == "text-align":
            self.align = self.align or css.ALIGNMENTS.get(value)
        elif key == "white-space":
            element.keeps_spaces = value in ("pre", "pre-wrap")
        elif changes := css.font_style(key, value):
            element.changes |= changes
        elif element.tag.name != "img":
            self.ignore(f'the style "{key[:40]}"')


def _joined(lines: list[list[StyledRun]]) -> Iterator[StyledRun]:
    """Without blank lines at either end, or the indentation that all lines share."""
    trimmed = [line if line == [RULE] else _trimmed(line) for line in lines]
    filled = [at for at, (_, *runs) in enumerate(trimmed) if runs]
    if not filled:
        return
    margin = min(len(trimmed[at][0].text) for at in filled)
    before = [RULE]
    for line in trimmed[filled[0] : filled[-1] + 1]:
        if [RULE] not in (before, line):
            yield StyledRun("\n")
        if line == [RULE]:
            yield RULE
        else:
            yield from (StyledRun(line[0].text[margin:]), *line[1:])
        before = line


def _trimmed(line: list[StyledRun]) -> list[StyledRun]:
    """Its indentation, then its runs. Fixed spaces on both sides are padding, and go."""
    is_padded = "".join([run.text for run in line]).rstrip(" ").endswith("\xa0")
    runs = [StyledRun(text.translate(_FIXED_SPACES), style) for text, style in line]
    words = "".join([run.text for run in runs])
    start, end = len(words) - len(words.lstrip()), len(words.rstrip())
    kept, at = [StyledRun(" " * (0 if is_padded or not end else start))], 0
    for text, style in runs:
        if part := text[max(0, start - at) : max(0, end - at)]:
            kept.append(StyledRun(part, style))
        at += len(text)
    return kept
