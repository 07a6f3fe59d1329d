"""How wide a picture can be on a page."""

from __future__ import annotations

from linework.layout.graph import COLUMN
from linework.text import LEGIBLE_SIZE

MARGINS = 20
"""What the renderer adds to a picture's width."""


def widest_legible(text_size: float) -> float:
    """The widest drawing that shrinks into the column with text of this size still readable."""
    return COLUMN * max(1, text_size / LEGIBLE_SIZE) - MARGINS
