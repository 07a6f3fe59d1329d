"""Measuring text in a family, with a fallback font for each cluster that the family lacks."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import filterfalse, groupby, repeat
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from linework.bundled import FONTS
from linework.text.clusters import clusters, inked, is_emoji
from linework.text.face import Face
from linework.text.families import BOLD, CODE, SYMBOLS, family, file_of
from linework.text.styled import StyledText
from linework.text.typeset import SetLine, Typesetter, height_of
from linework.text.wrap import wrap

LEGIBLE_SIZE = 9.2
"""In pixels. A page scrolls a picture rather than show its text any smaller."""

_CACHED = 16_384
_CJK, _EMOJI = "NotoSansSC.otf", "NotoColorEmoji.ttf"
_SCRIPTS = tuple(
    f"NotoSans{script}.ttf" for script in ("Thai", "Devanagari", "Bengali", "Tamil", "Math")
)


class Run(NamedTuple):
    """A stretch of a line that one font draws."""

    text: str
    """With accents composed, as shaping would, so that a subset of its characters suffices."""
    face: Face
    advance: float
    """In em."""


class Block(NamedTuple):
    """Wrapped text and its size in pixels."""

    lines: tuple[str, ...]
    width: float
    height: float
    words: str = ""
    """Before wrapping."""
    styled: StyledText | None = None
    """None if the lines say it all."""
    bold: bool = False


@cache
def _bundled(file: str) -> Face:
    return Face(FONTS / file, bundled=True)


class FontSet:
    """The bundled fonts and a site's own.

    A cluster is drawn by the first font that has all of it: the family's, the site's, then those
    for symbols, CJK, emoji and other scripts. An emoji tries the emoji font first.
    """

    def __init__(self, extra: tuple[Face, ...]) -> None:
        self._extra = extra
        self._runs = lru_cache(_CACHED)(self._shape)
        self._measure = lru_cache(64)(self._make_measure)
        self._face_of = lru_cache(_CACHED)(self._find_face)
        self._lacking = lru_cache(_CACHED)(self._find_lacking)
        self._block = lru_cache(_CACHED)(self._wrap)
        self._styled_block = lru_cache(_CACHED // 8)(self._typeset)
        self._set_lines = lru_cache(_CACHED // 8)(self._set)

    @staticmethod
    @lru_cache(256)
    def face(family_id: int, variant: int = 0) -> Face:
        """The family's own font, which has all of ASCII."""
        return _bundled(file_of(family_id, variant) if variant else family(family_id).file)

    def runs(self, line: str, family_id: int, variant: int = 0) -> tuple[Run, ...]:
        """One run for each stretch that needs another font, in reading order."""
        return self._runs(line, family_id, variant)

    def width(self, line: str, family_id: int, size: float, variant: int = 0) -> float:
        return size * self._measure(family_id, variant)(line)

    def widest(self, lines: Iterable[str], family_id: int, size: float, variant: int = 0) -> float:
        return size * max(map(self._measure(family_id, variant), lines))

    def block(
        self,
        text: str,
        family_id: int,
        size: float,
        max_width: float = math.inf,
        *,
        bold: bool = False,
    ) -> Block:
        """Break text at its own line ends, then into the fewest and most even lines that fit."""
        return self._block(text, family_id, size, max_width, bold)

    def styled_block(
        self,
        styled: StyledText,
        family_id: int,
        size: float,
        max_width: float = math.inf,
        *,
        bold: bool = False,
    ) -> Block:
        """As `block`, in a box that holds the words both with their styles and without."""
        if styled.is_plain:
            return self._block(styled.words, family_id, size, max_width, bold)
        return self._styled_block(styled, family_id, size, max_width, bold)

    def rewrapped(self, block: Block, family_id: int, size: float, max_width: float) -> Block:
        """The same words, in the same styles, broken for another width."""
        if block.styled:
            return self._styled_block(block.styled, family_id, size, max_width, block.bold)
        return self._block(block.words, family_id, size, max_width, block.bold)

    def set_lines(
        self, styled: StyledText, lines: Iterable[str], family_id: int, *, bold: bool
    ) -> Sequence[SetLine]:
        """Empty if the lines are not these words. Measuring, checking and drawing share them."""
        return self._set_lines(styled, tuple(lines), family_id, bold)

    def missing(self, text: str, family_id: int) -> str:
        """The characters that no font can draw, each once."""
        if text.isascii():
            return ""
        distinct = dict.fromkeys(clusters(normalize("NFC", text)))
        return "".join(dict.fromkeys("".join(map(self._lacking, distinct, repeat(family_id)))))

    def fallbacks_for(self, text: str, family_id: int) -> list[Face]:
        """The fonts that the text needs beside the family's own."""
        letters = filterfalse(str.isascii, dict.fromkeys(text))
        faces = dict.fromkeys(self._face_of(letter, family_id, 0) for letter in letters)
        return [face for face in faces if face is not self.face(family_id)]

    def _find_lacking(self, cluster: str, family_id: int) -> str:
        return "".join(filterfalse(self._face_of(cluster, family_id, 0).has, inked(cluster)))

    def _faces(self, family_id: int, variant: int) -> tuple[Face, ...]:
        fallbacks = map(_bundled, (family(family_id).fallback, SYMBOLS, _CJK, _EMOJI, *_SCRIPTS))
        own = self.face(family_id, variant), self.face(family_id, variant & ~CODE)
        return (*own, *self._extra, *fallbacks)

    def _wrap(self, text: str, family_id: int, size: float, max_width: float, bold: bool) -> Block:
        regular, limit = self._measure(family_id, 0), max_width / size
        heavy = self._measure(family_id, BOLD) if bold else regular
        measure = (lambda line: max(regular(line), heavy(line))) if bold else regular
        line_height = size * family(family_id).line_height
        if text.isprintable() and (width := measure(text)) <= limit:  # one line, as most are
            return Block((text,), size * width, line_height, text, None, bold)
        lines: list[str] = []
        for paragraph in text.replace("\r\n", "\n").replace("\t", " ").split("\n"):
            lines += (
                [paragraph] if measure(paragraph) <= limit else _wrapped(paragraph, limit, measure)
            )
        height = len(lines) * line_height
        return Block(tuple(lines), size * max(map(measure, lines)), height, text, None, bold)

    def _typeset(
        self, styled: StyledText, family_id: int, size: float, max_width: float, bold: bool
    ) -> Block:
        typesetter = Typesetter(self, styled, family_id, bold=bold)
        lines, line_height = typesetter.break_lines(max_width / size), family(family_id).line_height
        drawn = self.set_lines(styled, lines, family_id, bold=bold)
        width = max([*map(self._measure(family_id, 0), lines), *[line.width for line in drawn]])
        height = max(len(lines) * line_height, height_of(drawn, line_height))
        return Block(tuple(lines), size * width, size * height, styled.words, styled, bold)

    def _set(
        self, styled: StyledText, lines: tuple[str, ...], family_id: int, bold: bool
    ) -> Sequence[SetLine]:
        return Typesetter(self, styled, family_id, bold=bold).set_lines(lines) or ()

    def _make_measure(self, family_id: int, variant: int) -> Callable[[str], float]:
        own = self.face(family_id, variant)

        @lru_cache(_CACHED)
        def measure(line: str) -> float:
            if line.isascii():
                return own.advance(line) if line else 0
            return sum([run.advance for run in self._runs(line, family_id, variant)])

        return measure

    def _shape(self, line: str, family_id: int, variant: int) -> tuple[Run, ...]:
        if line.isascii():
            face, measure = self.face(family_id, variant), self._measure(family_id, variant)
            return (Run(line, face, measure(line)),) if line else ()
        composed = normalize("NFC", line)
        pieces = clusters(composed)
        faces = map(self._face_of, pieces, repeat(family_id), repeat(variant))
        runs, start = [], 0
        for face, alike in groupby(faces):
            text = "".join(pieces[start : (start := start + len(list(alike)))])
            runs.append(Run(text, face, face.advance(text)))
        return tuple(runs)

    def _find_face(self, cluster: str, family_id: int, variant: int) -> Face:
        faces = self._faces(family_id, variant)
        order = (_bundled(_EMOJI), *faces) if is_emoji(cluster) else faces
        characters = inked(cluster)
        for needed in characters, characters[:1]:  # Failing all of it, at least its base.
            for face in order:
                if all(map(face.has, needed)):
                    return face
        return faces[0]


def _wrapped(paragraph: str, limit: float, measure: Callable[[str], float]) -> list[str]:
    spans = wrap(paragraph, limit, lambda start, end: measure(paragraph[start:end]))
    return [paragraph[start:end] for start, end in spans]


def font_set(extra: tuple[Path, ...] = ()) -> FontSet:
    """The bundled fonts and the files in `extra`. Raises `DiagramError` for an unreadable one."""
    stamps = tuple(path.stat().st_mtime_ns if path.is_file() else 0 for path in extra)
    return _font_set(extra, stamps)


@lru_cache(8)
def _font_set(extra: tuple[Path, ...], stamps: tuple[int, ...]) -> FontSet:
    """`stamps` is only part of the key, so that a running server notices a replaced font."""
    faces = tuple(Face(path, bundled=False) for path in extra)
    for face in faces:
        face.check()
    return FontSet(faces)
