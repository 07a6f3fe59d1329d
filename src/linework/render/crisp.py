"""Shapes and lines of roughness 0, as short markup in the scene's coordinates.

They look as they would through a pen that does not wobble, at a fraction of the time and bytes.
"""

from __future__ import annotations

from itertools import pairwise
from math import hypot

from linework.render import markup
from linework.render.heads import Figure, head, head_dashes
from linework.render.markup import exact_data, num, path
from linework.render.sheet import Sheet
from linework.scene import Element, curves, outlines
from linework.scene.curves import Box, Contour, Point, Step


def suits(element: Element) -> bool:
    return not element["roughness"] and (
        element["fillStyle"] == "solid" or element["backgroundColor"] == "transparent"
    )


def shape(element: Element) -> str:
    """A rectangle, diamond or ellipse."""
    if element["type"] != "ellipse":
        return _closed(element, outlines.contour_of(element), markup.fill_of(element))
    rx, ry = element["width"] / 2, element["height"] / 2
    return (
        f'<ellipse cx="{num(element["x"] + rx)}" cy="{num(element["y"] + ry)}"'
        f' rx="{num(rx) if rx else 0.01}" ry="{num(ry) if ry else 0.01}"'
        f"{markup.fill_of(element)}{markup.stroke_of(element, markup.dashes_of(element))}/>"
    )


def _closed(element: Element, contour: Contour, fill: str) -> str:
    x, y, dashes = element["x"], element["y"], markup.dashes_of(element)
    data, stroke = exact_data([contour], x, y), markup.stroke_of(element, dashes)
    if dashes and not (element["type"] == "line" and element["roundness"]):
        return path(data, fill) + path(exact_data(_apart(contour), x, y), stroke)
    if _passes(element) > 1 and element["type"] == "line":  # twice round, even-odd fills nothing
        return path(data, fill) + path(2 * data, stroke)
    return path(_passes(element) * data, fill + stroke)


def _passes(element: Element) -> int:
    """Excalidraw goes over a solid line twice. That shows only in a hairline, which gets darker."""
    return 2 if element["strokeWidth"] <= 1 and element["strokeStyle"] == "solid" else 1


def _apart(contour: Contour) -> list[Contour]:
    """Excalidraw starts the dashes afresh at each step."""
    return [[before[-2:], step] for before, step in pairwise(contour)]


def line(element: Element, sheet: Sheet, hole: Box | None) -> str:
    """A line, or an arrow with its heads. Nothing is drawn in `hole`, the box of its label."""
    x, y, dashes = element["x"], element["y"], markup.dashes_of(element)
    points = outlines.points_of(element)
    curved = len(points) > 2 and outlines.is_curved(element)
    contour: Contour = list(points)
    behind = points[1], points[-2]
    if curved:
        contour = curves.spline([points[0], *points, points[-1]])
        first, last = contour[0] + contour[1], contour[-2][-2:] + contour[-1]
        behind = curves.point_on(first, 0.7), curves.point_on(last, 0.7)
    elif len(points) > 2 and element.get("elbowed"):
        contour = _straightened(outlines.elbows(points), keep_joints=bool(dashes))
    if outlines.is_loop(element) and (fill := markup.fill_of(element)):
        closed = contour if curved or points[0] == points[-1] else [*contour, points[0]]
        return _closed(element, closed, f'{fill} fill-rule="evenodd"')

    shaft = _apart(contour) if dashes and not curved else [contour]
    figures = head(element, "start", points[0], behind[0])
    figures += head(element, "end", points[-1], behind[1])
    if hole:
        # Wider by the round caps that the cut ends get.
        cap = markup.width_of(element) / 2
        gap = hole[0] - x - cap, hole[1] - y - cap, hole[2] - x + cap, hole[3] - y + cap
        clear = not element["angle"] and not any(_touches(each, gap) for each in figures)
        if clear and (cut := _cut(shaft, gap, dashes)) is not None:
            shaft, hole = cut, None
    drawn = path(_passes(element) * exact_data(shaft, x, y), markup.stroke_of(element, dashes))
    drawn += "".join([_figure(element, figure, sheet) for figure in figures])
    return sheet.around(drawn, element, hole) if hole else drawn


def _figure(arrow: Element, figure: Figure, sheet: Sheet) -> str:
    x, y, points = arrow["x"], arrow["y"], figure.points
    if not figure.fill:
        strokes: list[Contour] = [[a, b] for a, b in zip(points[::2], points[1::2], strict=True)]
        return path(
            _passes(arrow) * exact_data(strokes, x, y), markup.stroke_of(arrow, head_dashes(arrow))
        )
    ink = sheet.head_fill(arrow, figure.fill) + markup.stroke_of(arrow, None)
    if len(points) > 1:
        return path(_passes(arrow) * exact_data([list(points)], x, y), ink)
    cx, cy = points[0]
    return f'<circle cx="{num(x + cx)}" cy="{num(y + cy)}" r="{num(figure.radius)}"{ink}/>'


def _straightened(route: Contour, *, keep_joints: bool) -> Contour:
    """An elbow route without the corners that do not turn, which only hold a label in place."""
    contour = route[:1]
    for before, step in zip(route[1::2], route[2::2], strict=False):
        x0, y0, x1, y1, x2, y2 = before + step
        if (x1 - x0) * (x2 - x1) + (y1 - y0) * (y2 - y1) <= 0:
            contour += before, step
        elif keep_joints:
            contour += before, step[2:]
    contour.append(route[-1])
    return contour


def _touches(figure: Figure, gap: Box) -> bool:
    left, top, right, bottom = curves.box_around(figure.points)
    r = figure.radius
    return curves.overlap((left - r, top - r, right + r, bottom + r), gap)


def _cut(shaft: list[Contour], gap: Box, dashes: Point | None) -> list[Contour] | None:
    """The shaft without what lies in `gap`; nothing if a dashed curve would have to be cut."""
    left, top, right, bottom = gap
    pieces: list[Contour] = []
    for contour in shaft:
        pieces.append(contour[:1])
        for before, step in pairwise(contour):
            xs, ys = (before[-2], *step[::2]), (before[-1], *step[1::2])
            if max(xs) <= left or min(xs) >= right or max(ys) <= top or min(ys) >= bottom:
                pieces[-1].append(step)
            elif len(step) > 2 and dashes:
                return None
            else:
                for a, b in pairwise(curves.flatten([before[-2:], step], 0.5)):
                    lead, *rest = _cut_segment(a, b, gap, dashes)
                    pieces[-1] += lead[1:]
                    pieces += rest
    return [piece for piece in pieces if len(piece) > 1]


def _cut_segment(a: Step, b: Step, gap: Box, dashes: Point | None) -> list[Contour]:
    """What is left of a straight segment. The first piece starts at `a`, the last ends at `b`."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    enter, leave = 0.0, 1.0
    for start, span, low, high in (a[0], dx, gap[0], gap[2]), (a[1], dy, gap[1], gap[3]):
        if span:
            near, far = sorted(((low - start) / span, (high - start) / span))
            enter, leave = max(enter, near), min(leave, far)
        elif not low < start < high:
            return [[a, b]]
    if enter >= leave:
        return [[a, b]]
    spans = [(0.0, enter), (leave, 1.0)]
    if dashes and leave < 1:
        # Beyond the gap the dashes go on as if there had been none.
        dash, period = dashes[0] / hypot(dx, dy), sum(dashes) / hypot(dx, dy)
        begun = leave // period * period
        spans[1:] = (leave, min(1, begun + dash)), (min(1, begun + period), 1)
    return [
        [(a[0] + dx * t, a[1] + dy * t) for t in ((t0, t1) if t0 < t1 else (t0,))]
        for t0, t1 in spans
    ]
