"""Read an arrow as a connector between two items, and redraw it along a route."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from linework.editing.scene.model import Canvas
from linework.editing.scene.reading import line_of
from linework.editing.scene.shapes import centre_label, shift
from linework.editing.scene.shorthand import Routing
from linework.editing.scene.style import body_of
from linework.layout.fixed.geometry import (
    centre_of,
    heading_of,
    oriented,
)
from linework.layout.graph import Point, Route, Side
from linework.notation.edges import ENDS, with_run
from linework.notation.shapes import inset
from linework.scene import Element, build
from linework.scene.curves import rotate, simplify

_HEADS = {end.arrowhead: name for name, end in reversed(ENDS.items())}


@dataclass(frozen=True, slots=True)
class Connector:
    """An arrow that is on the canvas, and how it is to run. A loose end is None."""

    arrow: str
    source: str | None
    target: str | None
    routing: Routing
    ports: tuple[Side | None, Side | None] = (None, None)


def connector_of(canvas: Canvas, arrow: str) -> Connector:
    """The arrow's present ends and routing style, so that it can be routed again."""
    element, (source, target) = canvas[arrow], canvas.ends(arrow)
    routing: Routing = "orthogonal"
    if not element["elbowed"]:
        line = simplify(line_of(element), 2)
        is_square = all(p[0] == q[0] or p[1] == q[1] for p, q in pairwise(line))
        if len(line) == 2 and not (canvas.tag(arrow) and len(element["points"]) > 2):
            routing = "straight"
        elif element["roundness"] or not is_square:
            routing = "curved"
    return Connector(arrow, source, target, routing)


def draw(canvas: Canvas, connector: Connector, found: Route) -> None:
    """Give an arrow this route, and bind its ends."""
    key, old = connector.arrow, canvas[connector.arrow]
    is_square = connector.routing == "orthogonal"
    points = list(found.points)
    for end, tip, before in (connector.source, 0, 1), (connector.target, -1, -2):
        if end and "points" in (body := body_of(canvas, end)):
            points[tip] = _onto_outline(line_of(body), points[tip], points[before])
    if canvas.tag(key) and (is_square or len(points) == 2):
        for head in old["endArrowhead"], old["startArrowhead"]:
            points = with_run(points, _HEADS.get(head, "none"), found.label)[::-1]
    if found.label:
        points = build.centred_on(points, found.label)
    _carry_end_marks(canvas, key, found)
    fields = build.geometry(points) | {"angle": 0}
    if is_square and (old["elbowed"] or connector_of(canvas, key).routing != "orthogonal"):
        fields |= {"elbowed": True, "fixedSegments": None, "roundness": None}
    elif not is_square:
        is_bent = len(found.points) > 2
        fields |= {"elbowed": False, "roundness": {"type": 2} if is_bent else old["roundness"]}
    if not is_square and len(points) > 7:
        # The pen shakes at every point, which on a close-set curve is a tremor.
        fields["roughness"] = min(old["roughness"], 0.4)
    canvas.set(key, **fields)
    _bind(canvas, connector)
    centre_label(canvas, key)


def _onto_outline(outline: list[Point], tip: Point, before: Point) -> Point:
    """Extend an arrow's tip from a shape's bounding box to its drawn outline."""
    heading = heading_of(before, tip)
    dx, dy = step = oriented(heading & 1, 1 if heading < 2 else -1, 0)
    depth = inset(outline, tip, step)
    return tip[0] + dx * depth, tip[1] + dy * depth


def end_marks(canvas: Canvas, arrow: str) -> Iterator[tuple[str, int]]:
    """Multiplicities and the rings of crow's feet, each with the end (0 or -1) that it is at."""
    for key in canvas.followers(arrow):
        if canvas[key] is not canvas.label(arrow):
            at, line = centre_of(canvas.box(key)), line_of(canvas[arrow])
            yield key, 0 if math.dist(at, line[0]) < math.dist(at, line[-1]) else -1


def _carry_end_marks(canvas: Canvas, arrow: str, found: Route) -> None:
    old = line_of(canvas[arrow])
    for key, tip in list(end_marks(canvas, arrow)):
        at, heading = (
            centre_of(canvas.box(key)),
            heading_of(found.points[tip], found.points[3 * tip + 1]),
        )
        dx, dy = oriented(heading & 1, math.dist(at, old[tip]) * (1 if heading < 2 else -1), 0)
        beside = (found.source_label, found.target_label)[tip] if "text" in canvas[key] else None
        x, y = beside or (found.points[tip][0] + dx, found.points[tip][1] + dy)
        shift(canvas, [key], (x - at[0], y - at[1]))


def _bind(canvas: Canvas, connector: Connector) -> None:
    arrow = canvas[connector.arrow]
    before = {arrow[name]["elementId"] for name in ("startBinding", "endBinding") if arrow[name]}
    targets = [
        end if end and "points" not in canvas[end] else None
        for end in (connector.source, connector.target)
    ]
    for name, key, tip in zip(("startBinding", "endBinding"), targets, (0, -1), strict=True):
        line = line_of(arrow)[:: tip or 1]
        canvas.set(
            connector.arrow, **{name: _binding(arrow, canvas[key], line[:2]) if key else None}
        )
        if key and all(bound["id"] != connector.arrow for bound in canvas[key]["boundElements"]):
            entry = {"id": connector.arrow, "type": "arrow"}
            canvas.set(key, boundElements=[*canvas[key]["boundElements"], entry])
    for key in sorted(k for k in before.difference(targets) if k in canvas):
        unbind(canvas, key, {connector.arrow})
    tag = canvas.tag(connector.arrow)
    if tag and connector.source and connector.target and tag["role"] == "edge":
        named = {**tag, "from": canvas.name(connector.source), "to": canvas.name(connector.target)}
        canvas.set(connector.arrow, customData=arrow["customData"] | {"linework": named})


def _binding(arrow: Element, target: Element, end: list[Point]) -> Element:
    """Excalidraw keeps the place of an end as it would be on the shape unrotated."""
    centre = target["x"] + target["width"] / 2, target["y"] + target["height"] / 2
    stub = build.arrow(arrow["id"], rotate(end, -target["angle"], centre), elbowed=arrow["elbowed"])
    build.bind_arrow(stub, target | {"boundElements": None}, None)
    return dict(stub["startBinding"])


def unbind(canvas: Canvas, key: str, gone: set[str]) -> None:
    """Take elements off the list of those that are bound to this one."""
    bound = canvas[key]["boundElements"]
    if any(entry["id"] in gone for entry in bound):
        canvas.set(key, boundElements=[entry for entry in bound if entry["id"] not in gone])
