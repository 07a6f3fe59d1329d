"""Draws freehand strokes, of a constant width or of one that follows the pressure."""

from __future__ import annotations

from itertools import pairwise

from linework.render import markup, sketchy
from linework.render.context import RenderContext
from linework.render.ink import ink_of, stroke
from linework.scene import Element, curves, outlines
from linework.scene.curves import Contour, Point

_AROUND_A_CORNER = 28
"""The points that the outline takes where a stroke turns back."""


def freehand(element: Element, context: RenderContext) -> str:
    """Markup about the element's own x and y."""
    if not context.affords(_most_points(element["points"])):
        return _even(element)
    fill = ""
    if outlines.is_loop(element) and ink_of(element).fill:
        points, pen = curves.simplify(outlines.points_of(element), 0.75), outlines.pen_for(element)
        pen.curve(points)  # never painted, but the fill's wobble follows on from it
        fill = sketchy.fill_curve(element, context, pen, points)
    if middle := outlines.constant_stroke(element):
        width = outlines.CONSTANT_PEN_WIDTH * element["strokeWidth"]
        line: Contour = [middle[0], *(a + curves.middle(a, b) for a, b in pairwise(middle[1:]))]
        pen_ink = stroke(element["strokeColor"], element["opacity"], width)
        return fill + markup.path(markup.loose_data([[*line, middle[-1]]]), pen_ink)
    if not (edge := outlines.freehand_outline(element)):
        return fill
    context.points_left -= len(edge)
    contour: Contour = [edge[0]]
    contour += (a + curves.middle(a, b) for a, b in zip(edge, edge[1:] + edge[:1], strict=True))
    ink = markup.paint("fill", element["strokeColor"], element["opacity"])
    return fill + markup.path(markup.loose_data([contour]), ink)


def _even(element: Element) -> str:
    """A line of even width, for when the outline would take too many points."""
    fill = ink_of(element).fill if outlines.is_loop(element) else ""
    line = stroke(
        element["strokeColor"], element["opacity"], outlines.PEN_WIDTH * element["strokeWidth"]
    )
    return markup.path(markup.loose_data([list(outlines.points_of(element))]), fill + line)


def _most_points(points: list[Point]) -> int:
    turns = zip(points, points[1:], points[2:], strict=False)
    corners = sum(
        (x1 - x0) * (x2 - x1) + (y1 - y0) * (y2 - y1) <= 0 for (x0, y0), (x1, y1), (x2, y2) in turns
    )
    return 2 * len(points) + _AROUND_A_CORNER * corners
