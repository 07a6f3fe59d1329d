"""Text as the browser and the PNG renderer will draw it: fonts, shaping, styles, wrapping."""

from linework.text.clusters import is_spaced
from linework.text.face import Face
from linework.text.families import EXCALIFONT, FAMILIES, HELVETICA, NUNITO, Family, family
from linework.text.measure import LEGIBLE_SIZE, Block, FontSet, Run, font_set
from linework.text.words import split_words, unbreakable_words

__all__ = [
    "EXCALIFONT",
    "FAMILIES",
    "HELVETICA",
    "LEGIBLE_SIZE",
    "NUNITO",
    "Block",
    "Face",
    "Family",
    "FontSet",
    "Run",
    "family",
    "font_set",
    "is_spaced",
    "split_words",
    "unbreakable_words",
]
