"""The shapes of draw.io's General and Advanced palettes, and the usual ones of flowcharts."""

from __future__ import annotations

from math import cos, pi, sin

from linework.languages.drawio.shapes.figures import (
    Part,
    Shape,
    ShapeOutline,
    arc,
    box,
    corner_radius,
    oval,
    path,
    polygon,
    rounded,
    sized,
    solid,
    stroke,
)
from linework.languages.drawio.styles import CellStyle
from linework.scene.curves import Point


def rectangle(w: float, h: float, style: CellStyle) -> ShapeOutline:
    radius = corner_radius(w, h, style)
    if style.flag("double"):
        gap = max(2, style.number("strokeWidth", 1) + 1) + style.number("margin")
        inner = box(gap, gap, w - 2 * gap, h - 2 * gap, radius - gap, None)
        return ShapeOutline([box(0, 0, w, h, radius), inner])
    if radius > min(w, h) / 4 + 1:  # Excalidraw rounds no further.
        return ShapeOutline([box(0, 0, w, h, radius)])
    return ShapeOutline(native="rectangle", radius=radius)


def _ellipse(w: float, h: float, style: CellStyle) -> ShapeOutline:
    return ShapeOutline(native="ellipse")


def _rhombus(w: float, h: float, style: CellStyle) -> ShapeOutline:
    return ShapeOutline(native="diamond", radius=style.flag("rounded"))


def _double_ellipse(w: float, h: float, style: CellStyle) -> ShapeOutline:
    gap = style.number("margin", min(3 + style.number("strokeWidth", 1), w / 5, h / 5))
    return ShapeOutline(
        [oval(gap, gap, w - 2 * gap, h - 2 * gap, None)], "ellipse", margins=(gap,) * 4
    )


def _triangle(w: float, h: float, style: CellStyle) -> ShapeOutline:
    return ShapeOutline([polygon(style, (0, 0), (w, h / 2), (0, h))])


def _hexagon(w: float, h: float, style: CellStyle) -> ShapeOutline:
    s = sized(style, w, 0.25, 20, 0.5)
    return ShapeOutline(
        [polygon(style, (s, 0), (w - s, 0), (w, h / 2), (w - s, h), (s, h), (0, h / 2))]
    )


def _parallelogram(w: float, h: float, style: CellStyle) -> ShapeOutline:
    s = sized(style, w, 0.2, 20)
    return ShapeOutline([polygon(style, (0, h), (s, 0), (w, 0), (w - s, h))])


def _trapezoid(w: float, h: float, style: CellStyle) -> ShapeOutline:
    s = sized(style, w, 0.2, 20, 0.5)
    return ShapeOutline([polygon(style, (0, h), (s, 0), (w - s, 0), (w, h))])


def _step(w: float, h: float, style: CellStyle) -> ShapeOutline:
    s = sized(style, w, 0.2, 20)
    return ShapeOutline(
        [polygon(style, (0, 0), (w - s, 0), (w, h / 2), (w - s, h), (0, h), (s, h / 2))]
    )


def _process(w: float, h: float, style: CellStyle) -> ShapeOutline:
    radius = corner_radius(w, h, style)
    s = max(sized(style, w, 0.1, 0.1), radius)
    bars = [stroke((x, 0), (x, h)) for x in (s, w - s)]
    return ShapeOutline([box(0, 0, w, h, radius), *bars], margins=(s, 0, s, 0))


def _drum(w: float, h: float, ry: float, rims: int = 1) -> list[Part]:
    body = solid(*arc(w / 2, ry, w / 2, ry, 180, 360), *arc(w / 2, h - ry, w / 2, ry, 0, 180))
    return [body, *(Part(arc(w / 2, ry * (1 + n * 2 / 3), w / 2, ry, 0, 180)) for n in range(rims))]


def _cylinder(w: float, h: float, style: CellStyle) -> ShapeOutline:
    ry = 0.75 * (h * style.number("size") if "size" in style else min(40, h / 5))
    margins = (0, min(40, h * 0.3), 0, 0) if style.flag("boundedLbl") else (0, 0, 0, 0)
    return ShapeOutline(_drum(w, h, ry), margins=margins)


def _cylinder_of_size(w: float, h: float, style: CellStyle) -> ShapeOutline:
    ry = max(0, min(h / 2, style.number("size", 15)))
    parts, has_lid = _drum(w, h, ry), style.flag("lid", True)
    if not has_lid:
        parts = [solid(*arc(w / 2, 0, w / 2, ry, 180, 0), *arc(w / 2, h - ry, w / 2, ry, 0, 180))]
    top = min(h, ry * (1 + has_lid))
    return ShapeOutline(
        parts, margins=(0, top, 0, 0.3 * ry) if style.flag("boundedLbl") else (0, 0, 0, 0)
    )


def _datastore(w: float, h: float, style: CellStyle) -> ShapeOutline:
    cap = min(h / 2, h / 8 + style.number("strokeWidth", 1) - 1)
    return ShapeOutline(_drum(w, h, 0.75 * cap, 3), margins=(0, 2.5 * cap, 0, 0))


def _cloud(w: float, h: float, style: CellStyle) -> ShapeOutline:
    """Six puffs, each as two control points and an end, in shares of the box."""
    puffs = (
        (0.26, 0.24), (0.08, 0.22, -0.02, 0.46, 0.15, 0.56), (0.02, 0.68, 0.16, 0.9, 0.32, 0.8),
        (0.42, 1.0, 0.7, 1.0, 0.8, 0.8), (0.99, 0.8, 1.02, 0.58, 0.88, 0.5),
        (0.98, 0.3, 0.82, 0.1, 0.63, 0.2), (0.52, 0.04, 0.3, 0.06, 0.26, 0.24),
    )  # fmt: skip
    steps = (tuple(x * (h if n % 2 else w) for n, x in enumerate(puff)) for puff in puffs)
    return ShapeOutline([solid(*steps)])


def _wave(w: float, y: float, height: float) -> list[Point]:
    """From right to left, rising first."""
    return [(w * (1 - n / 24), y - height * sin(pi * n / 12)) for n in range(25)]


def _document(w: float, h: float, style: CellStyle) -> ShapeOutline:
    s = h * style.number("size", 0.3)
    margins = (0, 0, 0, s * style.flag("boundedLbl"))
    return ShapeOutline([solid((0, 0), (w, 0), *_wave(w, h - s / 2, 0.45 * s))], margins=margins)


def _documents(w: float, h: float, style: CellStyle) -> ShapeOutline:
    [sheet] = _document(w - 10, h - 10, CellStyle(size="0.2")).parts
    moved = ([(x + at, y + 10 - at) for x, y in sheet.points] for at in (10, 5, 0))
    return ShapeOutline([sheet._replace(points=points) for points in moved])


def _tape(w: float, h: float, style: CellStyle) -> ShapeOutline:
    s = h * style.number("size", 0.4)
    outline = solid(*_wave(w, s / 2, 0.45 * s)[::-1], *_wave(w, h - s / 2, 0.45 * s))
    return ShapeOutline(
        [outline], margins=(0, s, 0, s) if style.flag("boundedLbl") else (0, 0, 0, 0)
    )


def _shade(style: CellStyle, key: str, *corners: Point) -> list[Part]:
    dark = max(-1, min(style.number(key), 1))
    color = f"{'#000000' if dark > 0 else '#ffffff'}{round(abs(dark) * 255):02x}"
    return [solid(*corners, fill=color)._replace(is_stroked=False)] if dark else []


def _note(w: float, h: float, style: CellStyle) -> ShapeOutline:
    s = max(0, min(w, h, style.number("size", 30)))
    fold = (w - s, 0), (w - s, s), (w, s)
    sheet = solid((0, 0), (w - s, 0), (w, s), (w, h), (0, h))
    margins = (0, s * style.flag("boundedLbl"), 0, 0)
    return ShapeOutline(
        [sheet, *_shade(style, "darkOpacity", *fold), stroke(*fold)], margins=margins
    )


def _card(w: float, h: float, style: CellStyle) -> ShapeOutline:
    s = max(0, min(w, h, style.number("size", 30)))
    return ShapeOutline([polygon(style, (s, 0), (w, 0), (w, h), (0, h), (0, s))])


def _cube(w: float, h: float, style: CellStyle) -> ShapeOutline:
    s = max(0, min(w, h, style.number("size", 20)))
    parts = [
        solid((0, 0), (w - s, 0), (w, s), (w, h), (s, h), (0, h - s)),
        *_shade(style, "darkOpacity", (0, 0), (w - s, 0), (w, s), (s, s)),
        *_shade(style, "darkOpacity2", (0, 0), (s, s), (s, h), (0, h - s)),
        stroke((s, h), (s, s), (0, 0)),
        stroke((s, s), (w, s)),
    ]
    return ShapeOutline(parts, margins=(s, s, 0, 0) if style.flag("boundedLbl") else (0, 0, 0, 0))


def _internal_storage(w: float, h: float, style: CellStyle) -> ShapeOutline:
    x, y = min(w, style.number("dx", 20)), min(h, style.number("dy", 20))
    frame = box(0, 0, w, h, corner_radius(w, h, style))
    return ShapeOutline([frame, stroke((x, 0), (x, h)), stroke((0, y), (w, y))])


def _callout(w: float, h: float, style: CellStyle) -> ShapeOutline:
    s, x = max(0, min(h, style.number("size", 30))), w * style.number("position", 0.5)
    tail = (min(w, x + style.number("base", 20)), h - s), (w * style.number("position2", 0.5), h)
    outline = polygon(style, (0, 0), (w, 0), (w, h - s), *tail, (x, h - s), (0, h - s))
    return ShapeOutline([outline], margins=(0, 0, 0, s))


def _person(w: float, h: float, style: CellStyle) -> ShapeOutline:
    body = solid((0, h), (0, 0.4 * h, w / 2, 0.4 * h), (w, 0.4 * h, w, h))
    return ShapeOutline([body, oval(0.25 * w, 0, w / 2, 0.4 * h)])


def _half_round(w: float, h: float, style: CellStyle) -> ShapeOutline:
    return ShapeOutline([solid((0, 0), (w, 0, w, h / 2), (w, h, 0, h))])


def _crescent(w: float, h: float, style: CellStyle) -> ShapeOutline:
    return ShapeOutline([solid((0, 0), (w, 0, w, h / 2), (w, h, 0, h), (w / 2, h / 2, 0, 0))])


def _data_storage(w: float, h: float, style: CellStyle) -> ShapeOutline:
    s = sized(style, w, 0.1, 20)
    return ShapeOutline(
        [solid((s, 0), (w, 0), (w - 2 * s, h / 2, w, h), (s, h), (-s, h / 2, s, 0))]
    )


def _delay(w: float, h: float, style: CellStyle) -> ShapeOutline:
    r = min(w, h / 2)
    return ShapeOutline([solid((0, 0), *arc(w - r, h / 2, r, h / 2, -90, 90), (0, h))])


def _display(w: float, h: float, style: CellStyle) -> ShapeOutline:
    r = min(w, h / 2)
    s = min(w - r, w * style.number("size", 0.25))
    return ShapeOutline([solid((0, h / 2), (s, 0), *arc(w - r, h / 2, r, h / 2, -90, 90), (s, h))])


def _manual_input(w: float, h: float, style: CellStyle) -> ShapeOutline:
    return ShapeOutline(
        [polygon(style, (0, h), (0, min(h, style.number("size", 30))), (w, 0), (w, h))]
    )


def _off_page(w: float, h: float, style: CellStyle) -> ShapeOutline:
    y = h * (1 - style.number("size", 3 / 8))
    return ShapeOutline([polygon(style, (0, 0), (w, 0), (w, y), (w / 2, h), (0, y))])


def _loop_limit(w: float, h: float, style: CellStyle) -> ShapeOutline:
    s = min(w / 2, h, style.number("size", 20))
    return ShapeOutline(
        [polygon(style, (s, 0), (w - s, 0), (w, 0.8 * s), (w, h), (0, h), (0, 0.8 * s))]
    )


def _block_arrow(w: float, h: float, shaft: float, head: float, heads: int) -> list[Point]:
    top, bottom = (h - shaft) / 2, (h + shaft) / 2
    tip = [(w - head, top), (w - head, 0), (w, h / 2), (w - head, h), (w - head, bottom)]
    return [*tip, *([(w - x, h - y) for x, y in tip] if heads > 1 else [(0, bottom), (0, top)])]


def _arrow(heads: int) -> Shape:
    def draw(w: float, h: float, style: CellStyle) -> ShapeOutline:
        shaft, head = h * style.number("arrowWidth", 0.3), w * style.number("arrowSize", 0.2)
        return ShapeOutline([polygon(style, *_block_arrow(w, h, shaft, head, heads))])

    return draw


def _arrow_of_size(heads: int) -> Shape:
    def draw(w: float, h: float, style: CellStyle) -> ShapeOutline:
        shaft, head = h * (1 - style.number("dy", 0.5)), min(w, style.number("dx", 0.5))
        corners = _block_arrow(w, h, shaft, head, heads)
        if heads == 1:
            corners.insert(-1, (min(w, style.number("notch")), h / 2))
        return ShapeOutline([solid(*corners)])

    return draw


def _cross(w: float, h: float, style: CellStyle) -> ShapeOutline:
    s = min(w, h) * style.number("size", 0.2)
    left, top, right, bottom = (w - s) / 2, (h - s) / 2, (w + s) / 2, (h + s) / 2
    half = [(0.0, top), (left, top), (left, 0.0), (right, 0.0), (right, top), (w, top)]
    return ShapeOutline([solid(*half, (w, bottom), *[(w - x, h - y) for x, y in half[1:]])])


def _curly_bracket(w: float, h: float, style: CellStyle) -> ShapeOutline:
    s, radius = w * style.number("size", 0.5), 10 * style.flag("rounded")
    half = path(*rounded([(w, 0), (s, 0), (s, h / 2), (0, h / 2)], radius))
    return ShapeOutline([Part([*half, *[(x, h - y) for x, y in half[-2::-1]]])])


def _partial_rectangle(w: float, h: float, style: CellStyle) -> ShapeOutline:
    corners: list[Point] = [(0, 0), (w, 0), (w, h), (0, h), (0, 0)]
    names = "top", "right", "bottom", "left"
    sides = [Part(corners[n : n + 2]) for n, name in enumerate(names) if style.flag(name, True)]
    return ShapeOutline([Part(corners, "fillColor", is_stroked=False), *sides])


def _star(w: float, h: float, style: CellStyle) -> ShapeOutline:
    spokes = ((1 if n % 2 == 0 else 0.4, pi * n / 5) for n in range(10))
    corners = ((w * (0.5 + 0.526 * r * sin(a)), h * 0.553 * (1 - r * cos(a))) for r, a in spokes)
    return ShapeOutline([solid(*corners)])


def _outline(*shares: Point) -> Shape:
    return lambda w, h, style: ShapeOutline([polygon(style, *((x * w, y * h) for x, y in shares))])


def _lines(native: str | None, *lines: tuple[float, float, float, float]) -> Shape:
    def draw(w: float, h: float, style: CellStyle) -> ShapeOutline:
        return ShapeOutline(
            [stroke((a * w, b * h), (c * w, d * h)) for a, b, c, d in lines], native
        )

    return draw


def _with(shape: Shape, **keys: str) -> Shape:
    return lambda w, h, style: shape(w, h, CellStyle(style | keys))


_PLUS = _lines("ellipse", (0, 0.5, 1, 0.5), (0.5, 0, 0.5, 1))
_TIMES = _lines("ellipse", (0.146, 0.146, 0.854, 0.854), (0.854, 0.146, 0.146, 0.854))
_HOURGLASS = _outline((0, 0), (1, 0), (0, 1), (1, 1))
_SORT = _lines("diamond", (0, 0.5, 1, 0.5))

SHAPES: dict[str, Shape] = {
    **dict.fromkeys(["rectangle", "rect", "label", "ext", "image", "text", "html", ""], rectangle),
    "transparent": lambda w, h, style: ShapeOutline(),
    "ellipse": _ellipse,
    "rhombus": _rhombus,
    "doubleEllipse": _double_ellipse,
    "triangle": _triangle,
    "hexagon": _hexagon,
    "parallelogram": _parallelogram,
    "trapezoid": _trapezoid,
    "step": _step,
    "process": _process,
    "process2": _process,
    "cylinder": _cylinder,
    "cylinder2": _cylinder_of_size,
    "cylinder3": _cylinder_of_size,
    "datastore": _datastore,
    "cloud": _cloud,
    "document": _document,
    "tape": _tape,
    "note": _note,
    "note2": _note,
    "card": _card,
    "cube": _cube,
    "internalStorage": _internal_storage,
    "callout": _callout,
    "actor": _person,
    "or": _half_round,
    "xor": _crescent,
    "dataStorage": _data_storage,
    "delay": _delay,
    "display": _display,
    "manualInput": _manual_input,
    "offPageConnector": _off_page,
    "loopLimit": _loop_limit,
    "singleArrow": _arrow(1),
    "doubleArrow": _arrow(2),
    "cross": _cross,
    "curlyBracket": _curly_bracket,
    "partialRectangle": _partial_rectangle,
    "line": _lines(None, (0, 0.5, 1, 0.5)),
    "crossbar": _lines(None, (0, 0, 0, 1), (1, 0, 1, 1), (0, 0.5, 1, 0.5)),
    "plus": _lines("rectangle", (0.2, 0.5, 0.8, 0.5), (0.5, 0.2, 0.5, 0.8)),
    "orEllipse": _PLUS,
    "sumEllipse": _TIMES,
    "lineEllipse": _lines("ellipse", (0, 0.5, 1, 0.5)),
    "tapeData": _lines("ellipse", (0.5, 1, 1, 1)),
    "sortShape": _SORT,
    "collate": _HOURGLASS,
    "waypoint": lambda w, h, style: ShapeOutline([oval(w / 2 - 3, h / 2 - 3, 6, 6, "strokeColor")]),
    "mxgraph.arrows2.arrow": _arrow_of_size(1),
    "mxgraph.arrows2.twoWayArrow": _arrow_of_size(2),
    "mxgraph.basic.rect": rectangle,
    "mxgraph.basic.star": _star,
    "mxgraph.basic.acute_triangle": _outline((0, 1), (0.5, 0), (1, 1)),
    "mxgraph.basic.orthogonal_triangle": _outline((0, 1), (0, 0), (1, 1)),
    "mxgraph.basic.pentagon": _outline((0.5, 0), (1, 0.38), (0.81, 1), (0.19, 1), (0, 0.38)),
} | {
    f"mxgraph.flowchart.{name}": shape
    for name, shape in {
        "annotation_1": _lines(None, (1, 0, 0, 0), (0, 0, 0, 1), (0, 1, 1, 1)),
        "annotation_2": _lines(
            None, (1, 0, 0.5, 0), (0.5, 0, 0.5, 1), (0.5, 1, 1, 1), (0, 0.5, 0.5, 0.5)
        ),
        "card": _with(_card, size="20"),
        "collate": _HOURGLASS,
        "data": _parallelogram,
        "database": _cylinder,
        "decision": _rhombus,
        "delay": _delay,
        "direct_data": lambda w, h, style: ShapeOutline(
            [
                part._replace(points=[(w - y, x) for x, y in part.points])
                for part in _drum(h, w, w / 10)
            ]
        ),
        "display": _display,
        "document": _with(_document, size="0.2"),
        "document2": _with(_document, size="0.25"),
        "extract_or_measurement": _outline((0, 1), (0.5, 0), (1, 1)),
        "internal_storage": _with(_internal_storage, dx="15", dy="15"),
        "loop_limit": _loop_limit,
        "manual_input": _with(_manual_input, size="25"),
        "manual_operation": _outline((0, 0), (1, 0), (0.8, 1), (0.2, 1)),
        "merge_or_storage": _outline((0, 0), (1, 0), (0.5, 1)),
        "multi-document": _documents,
        "off-page_reference": _with(_off_page, size="0.5"),
        "on-page_reference": _ellipse,
        "or": _TIMES,
        "or_2": _PLUS,
        "paper_tape": _with(_tape, size="0.2"),
        "predefined_process": _process,
        "preparation": _hexagon,
        "process": _with(rectangle, rounded="1", arcSize="6"),
        "sequential_data": _lines("ellipse", (0.5, 1, 1, 1)),
        "sort": _SORT,
        "start_1": _ellipse,
        "start_2": _ellipse,
        "stored_data": _data_storage,
        "summing_function": _PLUS,
        "terminator": lambda w, h, style: ShapeOutline([box(0, 0, w, h, min(w, h) / 2)]),
    }.items()
}
