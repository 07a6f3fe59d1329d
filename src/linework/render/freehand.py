"""Freehand strokes: the filled outline of a pen whose width follows its pressure."""

from __future__ import annotations

from math import pi, sin

from linework.render import markup, sketchy
from linework.render.ink import ink_of
from linework.render.sheet import Sheet
from linework.scene import Element, curves, outlines
from linework.scene.curves import Contour, Point


def freehand(element: Element, sheet: Sheet) -> str:
    """Markup about the element's own x and y."""
    fill = ""
    if outlines.is_loop(element) and ink_of(element).fill:
        points, pen = curves.simplify(outlines.points_of(element), 0.75), outlines.pen_for(element)
        pen.curve(points)  # never painted, but the fill's wobble follows on from it
        fill = sketchy.fill_curve(element, sheet, pen, points)
    if not (edge := outline(element)):
        return fill
    contour: Contour = [edge[0]]
    contour += (a + curves.middle(a, b) for a, b in zip(edge, edge[1:] + edge[:1], strict=True))
    ink = markup.paint("fill", element["strokeColor"], element["opacity"])
    return fill + markup.path(markup.loose_data([contour]), ink)


def outline(element: Element) -> list[Point]:
    from perfect_freehand import get_stroke  # generated scenes never need it

    simulated = bool(element.get("simulatePressure"))
    pressures, points = iter(element["pressures"]), element["points"]
    return get_stroke(
        [(x, y) if simulated else (x, y, next(pressures, 0.5)) for x, y in points],
        size=4.25 * element["strokeWidth"],
        thinning=0.6,
        easing=lambda t: sin(t * pi / 2),
        simulate_pressure=simulated,
    )
