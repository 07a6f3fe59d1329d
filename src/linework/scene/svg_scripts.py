"""Sets the lines of mixed scripts in an SVG image run by run, before resvg draws it.

resvg shapes a whole line in each font that it tries, by the rules of the line's first script. If
ligatures or conjuncts change the number of glyphs, it draws boxes. So each run gets a place of its
own, which makes it a line to resvg.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from copy import deepcopy
from typing import NamedTuple
from xml.etree.ElementTree import Element

from linework.text import HELVETICA, bidi, font_set
from linework.text.measure import Run

_SHAPED = re.compile("[\u0600-\u0eff]")
"""From Arabic to Thai and Lao, by way of the scripts of India."""
_USUAL = ("", "0", "0px", "normal", "lr-tb", "horizontal-tb")
_ANCHORS = {"middle": 0.5, "end": 1.0}
_FROM_THE_RIGHT = "\u200e\u200f{}\u200f"
"""`dx` moves what lies right of the first character, so that one reads from the left."""
_SIZE = re.compile(r"(\d{0,5}\.?\d{1,5})(px|pt|em|%|$)")


class _Piece(NamedTuple):
    """The text at the start of `holder`, or else after its child `after`."""

    holder: Element
    after: Element | None
    text: str
    size: float


class _Look(NamedTuple):
    anchor: float = 0
    size: float = 16

    def inside(self, element: Element) -> _Look:
        own = _value(element, "text-anchor")
        anchor = self.anchor if own in ("", "inherit") else _ANCHORS.get(own, 0)
        if not (size := _SIZE.search(_value(element, "font-size") or _value(element, "font"))):
            return _Look(anchor, self.size)
        units = {"pt": 4 / 3, "em": self.size, "%": self.size / 100}
        return _Look(anchor, float(size[1]) * units.get(size[2], 1))


class _Line(NamedTuple):
    x: str
    anchor: float
    pieces: list[_Piece]


def with_runs_apart(root: Element) -> Element:
    """A changed copy, or the tree itself if it has no such script."""
    if not _SHAPED.search("".join(root.itertext())):
        return root
    pending = [(root := deepcopy(root), _Look())]
    for element, outer in pending:
        look = outer.inside(element)
        if _is_spaced(element):
            continue
        if _name(element) != "text":
            pending += ((child, look) for child in element)
        elif all(_is_plain(x, is_first=x is element) for x in element.iter()):
            lines = [_Line("0", look.anchor, [])]
            _collect(element, outer, lines)
            for line in lines:
                if _SHAPED.search("".join(piece.text for piece in line.pieces)):
                    _set(line)
    return root


def _is_plain(element: Element, *, is_first: bool) -> bool:
    """Whether its letters follow each other, on lines that each give their `x`."""
    if _is_spaced(element):
        return False
    starts_line = is_first or "x" in element.attrib
    unknown = ("dx", "rotate", "textLength", *(() if starts_line else ("y",)))
    has_one_place = all(len(re.split(r"[\s,]+", element.get(x, "").strip())) == 1 for x in "xy")
    is_moved = any(_value(element, key) not in ("", "0") for key in unknown)
    return _name(element) != "textPath" and has_one_place and not is_moved


def _is_spaced(element: Element) -> bool:
    """Whether it spreads or turns the text inside it. Runs set here would leave their places."""
    keys = "letter-spacing", "word-spacing", "writing-mode"
    return any(_value(element, key) not in _USUAL for key in keys)


def _collect(element: Element, outer: _Look, lines: list[_Line]) -> None:
    look = outer.inside(element)
    if "x" in element.attrib:
        lines.append(_Line(element.attrib["x"], look.anchor, []))
    lines[-1].pieces.append(_Piece(element, None, element.text or "", look.size))
    for child in element:
        _collect(child, look, lines)
        lines[-1].pieces.append(_Piece(element, child, child.tail or "", look.size))


def _set(line: _Line) -> None:
    text, owners = "", list[int]()
    for number, piece in enumerate(line.pieces):
        words = re.sub(r"[ \t\r\n]+", " ", piece.text)
        text += words.lstrip(" ") if text[-1:] in ("", " ") else words
        owners += [number] * (len(text) - len(owners))
    text, spans = text.rstrip(" "), [list[Element]() for _ in line.pieces]
    parts = [*_from_the_left(text, owners)]
    widths = (font_set().width(words, HELVETICA, line.pieces[n].size) for n, words, _ in parts)
    x = -line.anchor * sum(widths)
    for number, words, is_turned in parts:
        runs, size = font_set().runs(words, HELVETICA), line.pieces[number].size
        for run in reversed(runs) if is_turned else runs:
            if size and run.text.strip(" "):
                spans[number].append(_span(run, line.x, x / size, is_turned=is_turned))
            x += size * run.advance
    for piece, own in zip(line.pieces, spans, strict=True):
        _replace(piece, own)


def _span(run: Run, x: str, offset: float, *, is_turned: bool) -> Element:
    """`offset` is in em. The spaces at its ends are left out, since resvg would collapse them."""
    rest = run.text.rstrip(" ") if is_turned else run.text.lstrip(" ")
    offset += run.face.advance(" ") * (len(run.text) - len(rest))
    style = f"font-family:'{run.face.name}';text-anchor:start"
    span = Element("tspan", x=x, dx=f"{offset:.3f}em", style=style)
    span.text = _FROM_THE_RIGHT.format(rest.strip(" ")) if is_turned else rest.strip(" ")
    return span


def _from_the_left(text: str, owners: list[int]) -> Iterator[tuple[int, str, bool]]:
    """Each stretch of one piece and one direction: that piece, its text, and if it is turned."""
    for start, end, is_turned in bidi.stretches_from_the_left(text, False):
        for number in sorted(set(owners[start:end]), reverse=is_turned):
            yield (
                number,
                "".join(text[x] for x in range(start, end) if owners[x] == number),
                is_turned,
            )


def _replace(piece: _Piece, spans: list[Element]) -> None:
    holder, after = piece.holder, piece.after
    for span in spans:
        span.tag = holder.tag.removesuffix(_name(holder)) + span.tag  # in the same namespace
    if after is None:
        holder.text, holder[:0] = None, spans
    else:
        place = [*holder].index(after) + 1
        after.tail, holder[place:place] = None, spans


def _value(element: Element, key: str) -> str:
    styled = re.findall(rf"(?:^|;)\s*{key}\s*:([^;]*)", element.get("style", ""))
    return str(styled[-1] if styled else element.get(key, "")).strip()


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]
