"""Excalidraw's font ids, with the metrics by which it places a line.

These are Excalidraw's own numbers. Several differ from those in the font files.
"""

from __future__ import annotations

from typing import NamedTuple


class Family(NamedTuple):
    name: str
    """What Excalidraw calls it."""
    file: str
    """The bundled font that draws it."""
    ascent: float
    descent: float
    """Both per em, and both positive."""
    line_height: float
    fallback: str = "LiberationSerif.ttf"
    """What draws the letters that it lacks. In Excalidraw that is the browser's default font;
    the two families of generated diagrams take a sans, which suits them better."""


HELVETICA = 2
EXCALIFONT = 5
NUNITO = 6
SYMBOLS = "DejaVuSans.ttf"

FAMILIES: dict[int, Family] = {
    1: Family("Virgil", "Virgil.ttf", 0.886, 0.374, 1.25),
    HELVETICA: Family("Helvetica", "LiberationSans.ttf", 1577 / 2048, 471 / 2048, 1.15),
    3: Family("Cascadia", "CascadiaCode.ttf", 1900 / 2048, 480 / 2048, 1.2),
    EXCALIFONT: Family("Excalifont", "Excalifont.ttf", 0.886, 0.374, 1.25, SYMBOLS),
    NUNITO: Family("Nunito", "Nunito.ttf", 1.011, 0.353, 1.35, SYMBOLS),
    7: Family("Lilita One", "LilitaOne.ttf", 0.923, 0.220, 1.15),
    8: Family("Comic Shanns", "ComicShanns.ttf", 0.750, 0.250, 1.25),
    9: Family("Liberation Sans", "LiberationSans.ttf", 1854 / 2048, 434 / 2048, 1.15),
    10: Family("Assistant", "Assistant.ttf", 1021 / 2048, 287 / 2048, 1.25),
}

# Excalidraw places text of an unknown id by Virgil's numbers, and leaves the font to the system.
_UNKNOWN = Family("Unknown", "LiberationSerif.ttf", 0.886, 0.374, 1.25)


BOLD, ITALIC, CODE = 1, 2, 4
"""A font's variant is a sum of these."""

_CODE_FILES = {CODE: "FiraMono.ttf", CODE | BOLD: "FiraMonoBold.ttf"}
_VARIANT_FILES = {
    NUNITO: _CODE_FILES
    | {BOLD: "NunitoBold.ttf", ITALIC: "NunitoItalic.ttf", BOLD | ITALIC: "NunitoBoldItalic.ttf"},
    EXCALIFONT: {CODE: "ComicShanns.ttf"},
}
FILE_VARIANTS = {file: variant for variant, file in _VARIANT_FILES[NUNITO].items()}
"""What each file is drawn as. The renderer thickens or slants the letters of any other."""


def file_of(family_id: int, variant: int) -> str:
    """The bundled font that comes nearest to that variant."""
    files = _VARIANT_FILES.get(family_id, _CODE_FILES)
    nearest = files.get(variant) or files.get(variant & ~ITALIC) or files.get(variant & CODE)
    return nearest or family(family_id).file


def family(family_id: int) -> Family:
    return FAMILIES.get(family_id, _UNKNOWN)
