"""How wide texts need to be, and how the page's column is shared out among them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil, floor
from typing import NamedTuple

from linework.notation.builder import SceneBuilder
from linework.text import is_spaced
from linework.text.styled import StyledText
from linework.text.wrap import tied_words

COLUMN = 664
"""The widest drawing that, with its padding, a page shows in full size."""
TOO_WIDE = 1200
"""Past this, text in the page's column is too small to read."""

_LONGEST_WORD, _LONGEST_LINE = 250, 380


class TextWidths(NamedTuple):
    least: float
    """No word is broken, and the text is still wider than it is tall."""
    ideal: float
    widest_word: Callable[[], float] = float
    """Measured only for a drawing that is too wide."""

    def less(self, lent: float) -> TextWidths:
        """For a text that may take up `lent` more room elsewhere."""
        return TextWidths(max(0, self.least - lent), self.ideal, lambda: self.widest_word() - lent)

    def squeezed(self, wanted: float) -> float:
        """Less than the least, for a drawing that is too wide: a name may break at its joints."""
        return min(self.least, max(wanted, self.least * 0.6, ceil(self.widest_word()) + 1))


def text_widths(
    builder: SceneBuilder, text: str | StyledText, size: float, *, bold: bool = False
) -> TextWidths:
    block = builder.measure(text, size, bold=bold)
    whole, text = block.width, block.words
    # An author who broke the lines by hand wants them kept, as far as they can be.
    least = min(whole, _LONGEST_LINE, (whole * (130 if "\n" in text else 70)) ** 0.5)
    if least < whole:
        shortest = 0 if block.styled else least / size / 1.2  # no shorter word is that wide
        words = [word for word in tied_words(text) if len(word) > shortest and is_spaced(word)]
        longest = max(builder.word_widths(block, words, size), default=0)
        if longest > _LONGEST_WORD:  # so long a name breaks at its joints, if it has any
            longest = max(_LONGEST_WORD, builder.widest_word(block, size))
        least = max(least, longest)
    ideal = max(least, min(whole, _LONGEST_LINE))
    return TextWidths(ceil(least) + 1, ceil(ideal) + 1, partial(builder.widest_word, block, size))


def fitted(least: Sequence[float], ideal: Sequence[float], room: float = COLUMN) -> list[int]:
    """Share out what `room` has over the least lengths, evenly, until each has its ideal."""
    lengths = [ceil(length) for length in least]
    wants = sorted((ceil(length) - lengths[index], index) for index, length in enumerate(ideal))
    spare = max(0, floor(room) - sum(lengths))
    for served, (want, index) in enumerate(wants):
        given = max(0, min(want, spare // (len(wants) - served)))
        lengths[index] += given
        spare -= given
    return lengths


def middle(start: float, room: float, length: float) -> int:
    """Where something of that length starts when it is centred."""
    return floor(start + (room - length) / 2)
