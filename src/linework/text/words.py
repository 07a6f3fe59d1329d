"""Find the words that must stay on one line, and those that wrapping has split."""

from __future__ import annotations

from itertools import accumulate
from string import punctuation

from linework.text.clusters import is_spaced
from linework.text.wrap import at_joints

_MOST_LETTERS, _MOST_CHARACTERS = 45, 12
"""Anything longer is a key or a hash, which has to break somewhere."""


def unbreakable_words(text: str) -> list[str]:
    """A path or an identifier counts as the words between its joints."""
    return [part for word in text.split() for part in at_joints(word) if _is_unbreakable(part)]


def split_words(wrapped: str, original: str) -> list[str]:
    """The unbreakable words of `original` that `wrapped` has on more than one line."""
    words, shown = original.split(), wrapped.split()
    if len(shown) == len(words) or "".join(shown) != "".join(words):
        return []
    # Offsets count the characters that are not spaces, which the two texts have in common.
    breaks = set(accumulate(map(len, shown)))
    parts = [part for word in words for part in at_joints(word)]
    return [
        part
        for part, end in zip(parts, accumulate(map(len, parts)), strict=True)
        if _is_unbreakable(part) and not breaks.isdisjoint(range(end - len(part) + 1, end))
    ]


def _is_unbreakable(word: str) -> bool:
    most = _MOST_LETTERS if word.strip(punctuation).isalpha() else _MOST_CHARACTERS
    return len(word) <= most and is_spaced(word)
