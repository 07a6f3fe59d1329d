"""Where a line meets a node's true outline."""

from __future__ import annotations

from math import sqrt

from linework.layout.graph import Outline
from linework.layout.layered.model import Box


def half_height(box: Box, dx: float) -> float:
    """From the centre line to the outline, `dx` to the side of the centre."""
    return box.height / 2 * _share(box.outline, 2 * dx / (box.width or 1))


def half_width(box: Box, dy: float) -> float:
    return box.width / 2 * _share(box.outline, 2 * dy / (box.height or 1))


def _share(outline: Outline, off_centre: float) -> float:
    if outline == "rectangle":
        return 1
    return 1 - abs(off_centre) if outline == "diamond" else sqrt(max(0, 1 - off_centre**2))
