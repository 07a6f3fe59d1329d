"""Attach connectors to the four tips of a diamond or a circle, where they look right."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence

from linework.editing.tracing.sketch import Sketch
from linework.languages.csv import CsvRow
from linework.layout.fixed import Field, Shape
from linework.layout.fixed.geometry import (
    SIDES,
    around,
    between,
    centre_of,
    grown,
    heading_of,
    oriented,
    overlaps,
    rect_of,
)
from linework.layout.graph import Edge, Point, Route, Side

_CLEAR = 12


def branch_ports(sketch: Sketch) -> dict[tuple[str, int], Side]:
    """By connector and end. A diamond's branches leave at right angles to its incoming line."""
    ends: dict[str, list[tuple[CsvRow, int, list[int]]]] = defaultdict(list)
    for connector in sketch.connectors:
        for end, (own, other) in enumerate(
            [(connector.source, connector.target), (connector.target, connector.source)]
        ):
            if sketch.pieces[own].row.type == "diamond":
                ends[own].append(
                    (connector, end, sketch.pieces[own].sides_towards(sketch.pieces[other]))
                )
    ports = {}
    for met in ends.values():
        taken = {sides[0] for _, _, sides in met if len(sides) == 1}
        axes = {side & 1 for side in taken}
        slanted = [each for each in met if len(each[2]) == 2 and len(axes) == 1]
        ways = {frozenset(sides) for _, _, sides in slanted}
        for connector, end, sides in slanted:
            across, along = sorted(sides, key=lambda side: side & 1 in axes)
            # Two that would meet head on before one tip take a tip each.
            gives_way = along not in taken and frozenset((across, along ^ 2)) in ways
            ports[connector.id, end] = SIDES[along if gives_way else across]
    return ports


def share_trunks(
    field: Field,
    shapes: Mapping[str, Shape],
    connectors: Sequence[CsvRow],
    edges: Sequence[Edge],
    routes: Sequence[Route],
) -> None:
    """Connectors of one style that meet one side of a pointed shape share a line to its tip, if
    nothing is in the way. The field is left holding their labels.
    """
    fans: dict[tuple[str, int], list[tuple[int, int]]] = defaultdict(list)
    for k, (edge, route) in enumerate(zip(edges, routes, strict=True)):
        if edge.label and route.label:
            field.add_box(rect_of(around(route.label, edge.label)))
        field.add_line(route.points, "line", k)
        for end, name in enumerate((edge.source, edge.target)):
            if shapes[name].pointed:
                fans[name, heading_of(*_from(route, end)[:2])].append((k, end))
    for (name, side), fan in fans.items():
        looks = {
            (end, connectors[k].color, connectors[k].line, connectors[k].heads) for k, end in fan
        }
        lines = [_centred(shapes[name], side, _from(routes[k], end)) for k, end in fan]
        own = {k for k, _ in fan}
        if len(looks) == 1 and all(
            line and _is_clear(field, shapes[name], line, own) for line in lines
        ):
            for (k, end), line in zip(fan, lines, strict=True):
                routes[k].points = line[::-1] if end else line


def _from(route: Route, end: int) -> list[Point]:
    return route.points[::-1] if end else route.points


def _centred(shape: Shape, side: int, line: list[Point]) -> list[Point]:
    """With its first run moved to the tip. Nothing if it has no bend that could take that up."""
    axis = side & 1
    middle = centre_of(shape.bounds)[1 - axis]
    if line[0][1 - axis] == middle:
        return line
    if len(line) < 3 or abs(line[2][1 - axis] - middle) < 2 * _CLEAR:
        return []
    tip = oriented(axis, shape.bounds[axis + 2 * (side < 2)], middle)
    return [tip, oriented(axis, line[1][axis], middle), *line[2:]]


def _is_clear(field: Field, shape: Shape, line: list[Point], own: set[int]) -> bool:
    """Of boxes, labels and other lines, over the whole width in which its ports may have lain."""
    trunk = grown(between(*line[:2]), max(shape.rect[2:]) * 0.3)
    for found in field.touching(trunk):
        is_at_shape = found.ends and overlaps(grown(found.bounds, 1), shape.bounds)
        is_own = found.owner in own or found.bounds == shape.bounds
        if not (found.kind == "border" or is_own or is_at_shape):
            return False
    return True
