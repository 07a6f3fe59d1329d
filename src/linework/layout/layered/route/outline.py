"""Find where a line meets the outline of a rectangle, diamond or ellipse."""

from __future__ import annotations

from math import sqrt

from linework.layout.graph import Outline
from linework.layout.layered.model import Vertex


def half_height(vertex: Vertex, dx: float) -> float:
    """From the centre line to the outline, `dx` to the side of the centre."""
    return vertex.height / 2 * _share(vertex.outline, 2 * dx / (vertex.width or 1))


def half_width(vertex: Vertex, dy: float) -> float:
    return vertex.width / 2 * _share(vertex.outline, 2 * dy / (vertex.height or 1))


def _share(outline: Outline, off_centre: float) -> float:
    if outline == "rectangle":
        return 1
    return 1 - abs(off_centre) if outline == "diamond" else sqrt(max(0, 1 - off_centre**2))
