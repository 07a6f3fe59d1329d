"""The shapes of UML and C4, and the containers: swimlanes, tables and their rows."""

from __future__ import annotations

from linework.languages.drawio.shapes.figures import (
    Part,
    Shape,
    ShapeOutline,
    arc,
    box,
    corner_radius,
    oval,
    solid,
    stroke,
)
from linework.languages.drawio.styles import CellStyle


def _swimlane(w: float, h: float, style: CellStyle) -> ShapeOutline:
    is_level = style.flag("horizontal", True)
    across, down = (w, h) if is_level else (h, w)
    head = max(0, min(down, style.number("startSize", 40)))
    r = 0.0
    if style.flag("rounded"):
        size = style.number("arcSize", 15)
        r = size / 2 if style.flag("absoluteArcSize") else head * size * 0.03
        r = max(0, min(r, head, across / 2))
    foot = min(r, down - head)
    top = (
        [*arc(r, r, r, r, 180, 270), *arc(across - r, r, r, r, 270, 360)]
        if r
        else [(0, 0), (across, 0)]
    )
    bottom = [(across, down), (0.0, down)]
    if foot:
        bottom = arc(across - foot, down - foot, foot, foot, 0, 90)
        bottom += arc(foot, down - foot, foot, foot, 90, 180)
    header, body = [(0, head), *top, (across, head)], [(across, head), *bottom, (0, head)]
    parts = [
        Part([*header, header[0]], "fillColor" if head else None, is_stroked=False),
        Part([*body, body[0]], "swimlaneFillColor", is_stroked=False),
        Part(header, is_stroked=style.flag("swimlaneHead", True)),
        Part(body, is_stroked=style.flag("swimlaneBody", True) and head < down),
        Part([(0, head), (across, head)], is_stroked=style.flag("swimlaneLine", True) and head > 0),
    ]
    rest = down - head if head else 0
    if is_level:
        return ShapeOutline(parts, margins=(0, 0, 0, rest))
    turned = [part._replace(points=[(y, x) for x, y in part.points]) for part in parts]
    return ShapeOutline(turned, margins=(0, 0, rest, 0))


def _table(w: float, h: float, style: CellStyle) -> ShapeOutline:
    if style.number("startSize", 40):
        return _swimlane(w, h, style)
    return ShapeOutline(native="rectangle", radius=corner_radius(w, h, style))


def _table_row(w: float, h: float, style: CellStyle) -> ShapeOutline:
    sides = {
        "top": ((0, 0), (w, 0)), "right": ((w, 0), (w, h)),
        "bottom": ((0, h), (w, h)), "left": ((0, 0), (0, h)),
    }  # fmt: skip
    lines = [stroke(*ends) for name, ends in sides.items() if style.flag(name, True)]
    if style.number("startSize", 40):
        header = _swimlane(w, h, style)
        return header._replace(parts=[*header.parts, *lines])
    return ShapeOutline([box(0, 0, w, h)._replace(is_stroked=False), *lines])


def _actor(w: float, h: float, style: CellStyle) -> ShapeOutline:
    hip = w / 2, 2 * h / 3
    limbs = stroke((w / 2, h / 4), hip), stroke((0, h / 3), (w, h / 3)), stroke((0, h), hip, (w, h))
    return ShapeOutline([oval(w / 4, 0, w / 2, h / 4), *limbs])


def _lifeline(w: float, h: float, style: CellStyle) -> ShapeOutline:
    size = max(0, min(h, style.number("size", 40)))
    participant = style.get("participant", "")
    head = [box(0, 0, w, size, corner_radius(w, size, style))]
    if participant in SHAPES and participant != "umlLifeline":
        head = [*SHAPES[participant](w, size, style).parts] or head
    line = Part([(w / 2, size), (w / 2, h)], is_dashed=style.flag("lifelineDashed", True))
    return ShapeOutline([*head, line], margins=(0, 0, 0, h - size))


def _frame(w: float, h: float, style: CellStyle) -> ShapeOutline:
    x, y = min(w, max(10, style.number("width", 60))), min(h, max(15, style.number("height", 30)))
    tab = solid((0, 0), (x, 0), (x, max(0, y - 15)), (max(0, x - 10), y), (0, y))
    body = box(0, 0, w, h, fill="swimlaneFillColor")
    return ShapeOutline([body, tab], margins=(0, 0, w - x, h - y))


def _folder(w: float, h: float, style: CellStyle) -> ShapeOutline:
    x, y = min(w, style.number("tabWidth", 60)), min(h, style.number("tabHeight", 20))
    left = 0 if style.get("tabPosition") == "left" else w - x
    margins = 0.0, y * style.flag("boundedLbl"), 0.0, 0.0
    if style.flag("boundedLbl") and style.flag("labelInHeader"):
        margins = left, 0, w - left - x, h - y
    return ShapeOutline([box(left, 0, x, y), box(0, y, w, h - y)], margins=margins)


def _module(w: float, h: float, style: CellStyle) -> ShapeOutline:
    x, y = style.number("jettyWidth", 20), style.number("jettyHeight", 10)
    first = min(y, h - y)
    tabs = [box(0, top, x, y) for top in (first, min(first + 2 * y, h - y))]
    return ShapeOutline([box(x / 2, 0, w - x / 2, h), *tabs])


def _component(w: float, h: float, style: CellStyle) -> ShapeOutline:
    x, y = style.number("jettyWidth", 32), style.number("jettyHeight", 12)
    tabs = [box(0, share * h - y / 2, x, y) for share in (0.3, 0.7)]
    return ShapeOutline([box(x / 2, 0, w - x / 2, h), *tabs])


def _state(*, is_end: bool) -> Shape:
    def draw(w: float, h: float, style: CellStyle) -> ShapeOutline:
        gap = min(4, w / 5, h / 5)
        dot = oval(gap, gap, w - 2 * gap, h - 2 * gap)
        return ShapeOutline([dot, oval(0, 0, w, h, None)] if is_end else [dot])

    return draw


def _boundary(w: float, h: float, style: CellStyle) -> ShapeOutline:
    bar = stroke((0, h / 4), (0, 3 * h / 4)), stroke((0, h / 2), (w / 6, h / 2))
    return ShapeOutline([*bar, oval(w / 6, 0, 5 * w / 6, h)], margins=(w / 6, 0, 0, 0))


def _control(w: float, h: float, style: CellStyle) -> ShapeOutline:
    tick = stroke((5 * w / 8, 0), (3 * w / 8, h / 8), (5 * w / 8, h / 4))
    return ShapeOutline([oval(0, h / 8, w, 7 * h / 8), tick], margins=(0, h / 8, 0, 0))


def _ball_and_socket(w: float, h: float, style: CellStyle) -> ShapeOutline:
    gap = style.number("inset", 2) + style.number("strokeWidth", 1)
    socket = Part(arc(w / 2, h / 2, w / 2, h / 2, -90, 90))
    return ShapeOutline([oval(0, gap, w - 2 * gap, h - 2 * gap), socket])


def _lollipop(w: float, h: float, style: CellStyle) -> ShapeOutline:
    size = style.number("size", 10)
    return ShapeOutline([oval((w - size) / 2, 0, size, size), stroke((w / 2, size), (w / 2, h))])


def _c4_person(w: float, h: float, style: CellStyle) -> ShapeOutline:
    head = min(w / 2, h / 3) if style.get("shape") == "mxgraph.c4.person" else min(w, h) * 0.45
    body = box(0, 0.8 * head, w, h - 0.8 * head, head / 2)
    return ShapeOutline([body, oval((w - head) / 2, 0, head, head)], margins=(0, 0.8 * head, 0, 0))


def _c4_browser(w: float, h: float, style: CellStyle) -> ShapeOutline:
    return ShapeOutline([box(0, 0, w, h, 8), stroke((0, 22), (w, 22))], margins=(0, 22, 0, 0))


SHAPES: dict[str, Shape] = {
    "swimlane": _swimlane,
    "table": _table,
    "tableRow": _table_row,
    "umlActor": _actor,
    "umlLifeline": _lifeline,
    "umlFrame": _frame,
    "umlBoundary": _boundary,
    "umlControl": _control,
    "umlEntity": lambda w, h, _: ShapeOutline(
        [oval(0, 0, w, h), stroke((w / 8, h), (7 * w / 8, h))]
    ),
    "umlDestroy": lambda w, h, _: ShapeOutline([stroke((0, 0), (w, h)), stroke((w, 0), (0, h))]),
    "umlState": lambda w, h, style: ShapeOutline([box(0, 0, w, h, corner_radius(w, h, style))]),
    "folder": _folder,
    "module": _module,
    "component": _component,
    "startState": _state(is_end=False),
    "endState": _state(is_end=True),
    "providedRequiredInterface": _ball_and_socket,
    "requiredInterface": lambda w, h, _: ShapeOutline([Part(arc(0, h / 2, w, h / 2, -90, 90))]),
    "lollipop": _lollipop,
    "associativeEntity": lambda w, h, _: ShapeOutline(
        [solid((w / 2, 0), (w, h / 2), (w / 2, h), (0, h / 2), fill=None)], "rectangle"
    ),
    "mxgraph.c4.person": _c4_person,
    "mxgraph.c4.person2": _c4_person,
    "mxgraph.c4.webBrowserContainer": _c4_browser,
    "mxgraph.c4.webBrowserContainer2": _c4_browser,
}
