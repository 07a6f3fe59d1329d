"""Shapes and lines in a sketchy hand, as markup about the element's own x and y.

The outline is worked out before the fill, since they share one pen, and painted after it.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from linework.render import hatching, markup
from linework.render.arrowheads import Arrowhead, heads
from linework.render.context import RenderContext
from linework.render.ink import ink_of, stroke
from linework.render.markup import loose_data, path
from linework.scene import Element, curves, outlines
from linework.scene.curves import Contour, Point
from linework.scene.pen import Pen

_MOST_STROKES = 4000
"""In one direction of one fill. A larger area is tinted, as it would look from afar."""


def shape(element: Element, context: RenderContext) -> str:
    """A rectangle, diamond or ellipse."""
    rounded = bool(element["roundness"]) and element["type"] != "ellipse"
    pen = outlines.pen_for(element, pinned=rounded)
    if element["type"] == "ellipse":
        centre = element["width"] / 2, element["height"] / 2
        radii = pen.radii(*centre, looseness=0)
        strokes, lap = pen.ellipse(centre, *radii)
        fill = _fill(element, context, pen, lambda: pen.ellipse(centre, *radii)[0], lambda: lap)
    else:
        contour = outlines.contour_of(element)
        strokes = pen.trace(contour)
        if rounded:
            fill = _fill(
                element,
                context,
                pen,
                lambda: [_joined(pen.for_filling().trace(contour))],
                lambda: _polygon(contour, 1, pen),
            )
        else:
            fill = _fill_polygon(element, context, pen, [(x, y) for x, y in contour[:-1]])
    return fill + path(loose_data(strokes), ink_of(element).stroke)


def line(element: Element, context: RenderContext) -> str:
    """A line, or an arrow with its heads."""
    strokes, pen = outlines.sketch_line(element)
    ink = ink_of(element)
    is_one_stroke = ink.dashes and not ink.restarts and element["type"] == "line"
    drawn = path(loose_data([_joined(strokes)] if is_one_stroke else strokes), ink.stroke)
    if outlines.is_loop(element):
        fill = fill_curve if outlines.is_curved(element) else _fill_polygon
        return fill(element, context, pen, outlines.points_of(element)) + drawn
    first, last = strokes[0][0] + strokes[0][1], strokes[-1][-2][-2:] + strokes[-1][-1]
    for tip, figures in heads(
        element,
        (first[0], first[1]),
        curves.point_on(first, 0.7),
        curves.point_on(last, 0.7),
        (last[6], last[7]),
    ):
        drawn += "".join([_figure(element, tip, figure, pen, context) for figure in figures])
    return drawn


def _figure(
    arrow: Element, tip: Point, figure: Arrowhead, shaft: Pen, context: RenderContext
) -> str:
    """Each stroke of a head starts again from the arrow's seed, in a steadier hand."""

    def fresh(most: float) -> Pen:
        roughness = min(most, shaft.roughness)
        return Pen(arrow["seed"], roughness, pinned=arrow["roughness"] < 2, twice=shaft.twice)

    points, ink = figure.at(tip), ink_of(arrow)
    if not figure.fill:
        ends = zip(points[::2], points[1::2], strict=True)
        strokes = [each for a, b in ends for each in fresh(1).line(a, b, shaft.twice)]
        return path(loose_data(strokes), ink.barbs)
    if len(points) == 1:
        pen = fresh(0.5)
        radii = pen.radii(figure.radius, figure.radius, looseness=0.05)
        strokes, inside = (pen.ellipse(points[0], *radii)[0] for _ in range(2))
    else:
        pen = fresh(1)
        strokes = pen.trace([*points, points[0]])
        inside = [[pen.near(x, y) for x, y in points]]
    fill = path(loose_data(inside), context.head_fill(arrow, figure.fill))
    return fill + path(loose_data(strokes), ink.unbroken)


def fill_curve(element: Element, context: RenderContext, pen: Pen, points: list[Point]) -> str:
    """Fill the loop that curves through `points`. Requires that `pen` has drawn its outline."""
    return _fill(
        element,
        context,
        pen,
        lambda: pen.for_filling().curve(points),
        lambda: _polygon(_smooth(points), 10, pen),
    )


def _smooth(points: list[Point]) -> Contour:
    if len(points) == 3:
        return [points[0], points[1] + points[2] + points[2]]
    return curves.spline([points[0], *points, points[-1]])


def _fill_polygon(element: Element, context: RenderContext, pen: Pen, corners: list[Point]) -> str:
    return _fill(element, context, pen, lambda: [[pen.near(*p) for p in corners]], lambda: corners)


def _fill(
    element: Element,
    context: RenderContext,
    pen: Pen,
    solid: Callable[[], list[Contour]],
    polygon: Callable[[], Sequence[Point]],
) -> str:
    """Only one of `solid` and `polygon` is called, as the fill's style needs."""
    if not (fill := ink_of(element).fill):
        return ""
    rule = "" if element["type"] == "ellipse" else ' fill-rule="evenodd"'
    if element["fillStyle"] == "solid":
        return path(loose_data(solid()), fill + rule)
    corners, gap = polygon(), max(0.1, 4 * element["strokeWidth"])
    color, opacity = element["backgroundColor"], element["opacity"]
    count = hatching.stroke_count(corners, gap)
    # Long strokes are no more work here, but they are for whatever paints them.
    effort = count * max(1, (element["width"] + element["height"]) / 600)
    if count > _MOST_STROKES or effort > context.strokes_left:
        return path(loose_data([list(corners)]), markup.paint("fill", color, opacity / 5) + rule)
    context.strokes_left -= effort
    strokes = hatching.hatch(corners, element["fillStyle"], gap, pen)
    return path(loose_data(strokes), stroke(color, opacity, element["strokeWidth"] / 2))


def _joined(strokes: list[Contour]) -> Contour:
    return [strokes[0][0], *(step for each in strokes for step in each[1:])]


def _polygon(contour: Contour, flatness: float, pen: Pen) -> list[Point]:
    return curves.simplify(curves.flatten(contour, flatness), (1 + pen.roughness) / 2)
