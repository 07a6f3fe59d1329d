"""Grapheme clusters: what a reader sees as one character, and what is never split."""

from __future__ import annotations

import unicodedata

import regex

_CLUSTER = regex.compile(r"\X")
_EMOJI = regex.compile(
    r"(?!.\uFE0E)(?:\p{Emoji_Presentation}|\p{Emoji}[\uFE0F\u20E3\u200D\p{EMod}])"
)
_INKLESS = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Zl}\p{Zp}]")


def clusters(text: str) -> list[str]:
    return list(text) if text.isascii() else _CLUSTER.findall(text)


def is_emoji(cluster: str) -> bool:
    """Whether it asks to be a colour picture, by default or through a variation selector."""
    return bool(_EMOJI.match(cluster))


def inked(cluster: str) -> str:
    """The characters for which a font needs glyphs. Shaping composes accents and hides joiners."""
    return unicodedata.normalize("NFC", _INKLESS.sub("", cluster))
