"""Place items that have no coordinates: beside another item, or laid out as a block."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from statistics import fmean

from linework.editing.scene.arrows import edge_of, shape_of
from linework.editing.scene.connectors import Connector, draw
from linework.editing.scene.model import Canvas
from linework.editing.scene.reading import container_of, line_of
from linework.editing.scene.shapes import fit, shift
from linework.editing.scene.style import is_container
from linework.layout import lay_out
from linework.layout.fixed import Field, curved, free_space
from linework.layout.fixed.geometry import (
    SIDES,
    Bounds,
    around,
    between,
    bounds_of,
    centre_of,
    encloses,
    grown,
    oriented,
    overlaps,
    rect_of,
    union,
)
from linework.layout.fixed.space import nearest_free
from linework.layout.fragment import carried
from linework.layout.graph import (
    Direction,
    Graph,
    Group,
    Layout,
    Node,
    Point,
    Rect,
    Side,
    Size,
)

GAP = 32
"""Kept around whatever is placed."""
PADDING = 24
"""Between a container and what it holds."""
STEP = 72
"""Between a new item and the one that it is put beside, which leaves room for an arrow."""
DIRECTIONS: tuple[Direction, ...] = ("right", "down", "left", "up")
"""By heading."""
_LABEL_REACH = 400
"""How far an arrow's label is taken to stand out from the arrow, at most."""


def free_place(
    canvas: Canvas, wanted: Rect, moving: Collection[str], within: Sequence[str] = ()
) -> Rect:
    """The free place nearest `wanted`. It may lie in a container that holds all of `within`."""
    field, held = Field(), within and union(map(canvas.box, within))
    seen = set(moving)

    def add_obstacle(key: str) -> None:
        element, box = canvas[key], canvas.box(key)
        if element["type"] in ("arrow", "line"):
            field.add_line(line_of(element))
        elif held and key not in within and encloses(box, held):
            field.add_frame(rect_of(box))
        else:
            field.add_box(rect_of(box))
            return
        if label := canvas.label(key):
            field.add_box(rect_of(canvas.box(label["id"])))

    def touching(area: Bounds) -> list[Bounds]:
        for key in canvas.items_at(grown(area, _LABEL_REACH)):
            if key not in seen:
                seen.add(key)
                add_obstacle(key)
        # Lines need less room than shapes, so they count as that much smaller.
        thin = GAP - 12
        lines = [grown(o.bounds, -thin) for o in field.under(grown(area, -thin)) if o.ends]
        return lines + [o.bounds for o in field.touching(area) if not o.ends]

    return nearest_free(wanted, touching, GAP)


def beside(
    canvas: Canvas,
    block: Bounds,
    anchors: Sequence[str],
    side: Side,
    moving: Collection[str],
    step: float,
    focus: Point | None = None,
) -> tuple[float, Point]:
    """How far from the ideal a block would lie on that side of the anchors, and the move to there.

    `focus` is the point of the block to line up with them: its centre, if none is given.
    """
    anchor, heading = union(map(canvas.box, anchors)), SIDES.index(side)
    axis, focus = heading & 1, focus or centre_of(block)
    along = anchor[axis + 2] + step - block[axis]
    if heading > 1:
        along = anchor[axis] - step - block[axis + 2]
    dx, dy = oriented(axis, along, centre_of(anchor)[1 - axis] - focus[1 - axis])
    wanted = rect_of((block[0] + dx, block[1] + dy, block[2] + dx, block[3] + dy))
    place = free_place(canvas, wanted, moving, anchors)
    return math.dist(place[:2], wanted[:2]), (place.x - block[0], place.y - block[1])


def put_near(
    canvas: Canvas,
    keys: Sequence[str],
    anchor: str,
    side: Side | None,
    moving: Collection[str],
    steps: Size = (STEP, STEP),
    within: str | None = None,
) -> Point:
    """Move items to that side of the anchor, or the first with room. Returns the offset."""
    block = union(map(canvas.box, keys))
    holders = [within, *containers_of(canvas, within)] if within else []
    options: list[tuple[float, int, Point]] = []
    for each in [side] if side else likely_sides(canvas, [anchor], outward=True):
        step = steps[SIDES.index(each) & 1]
        deviation, by = beside(canvas, block, [anchor], each, {*moving, *holders}, step)
        if within:
            placed = block[0] + by[0], block[1] + by[1], block[2] + by[0], block[3] + by[1]
            deviation += _growth_cost(canvas, within, placed, {*moving, *holders})
        options.append((deviation, len(options), by))
        if not deviation:
            break
    shift(canvas, keys, by := min(options)[2])
    return by


def _growth_cost(canvas: Canvas, container: str, box: Bounds, ignored: Collection[str]) -> float:
    """How far a container has to grow to hold a box; far more if it then covers another shape."""
    old = canvas.box(container)
    new = union([old, grown(box, PADDING)])
    others = (canvas.box(key) for key in canvas.shapes_at(new) if key not in ignored)
    covered = sum(overlaps(new, other) and not overlaps(old, other) for other in others)
    left, top, right, bottom = (abs(a - b) for a, b in zip(old, new, strict=True))
    # Its title, and its line with its neighbours, stay put if it grows to the right or down.
    return left + top + (right + bottom) / 2 + 1000 * covered


def containers_of(canvas: Canvas, key: str) -> list[str]:
    """From the inside out."""
    keys = [key]
    while (outer := container_of(canvas, keys[-1])) and is_container(canvas, outer):
        keys.append(outer)
    return keys[1:]


def keep_clear(canvas: Canvas, key: str, before: Bounds) -> None:
    """Slide an item that has grown, so that it grows away from its neighbours if it can."""
    rect, room = rect_of(canvas.box(key)), grown(before, GAP)
    in_reach = canvas.shapes_at(grown(canvas.box(key), max(rect[2:]) + 2 * GAP))
    others = (canvas.box(other) for other in in_reach if other != key)
    place = free_space(rect, [rect_of(box) for box in others if not overlaps(box, room)], GAP + 4)
    if overlaps(bounds_of(place), before):
        shift(canvas, [key], (place.x - rect.x, place.y - rect.y))


def grow_around(canvas: Canvas, key: str, containers: Sequence[str]) -> list[str]:
    """Enlarge the containers, innermost first, that an item sticks out of. Returns those."""
    enlarged = []
    for inner, outer in pairwise([key, *containers]):
        old, label = canvas.box(outer), canvas.label(outer)
        if encloses(old, grown(canvas.box(inner), 8)) or canvas[outer].get("locked"):
            break
        left, top, right, bottom = grown(canvas.box(inner), PADDING)
        x, y, width, height = rect_of(
            union([old, (left, top - (label["height"] if label else 0), right, bottom)])
        )
        shift(canvas, [outer], (x - old[0], y - old[1]))
        fit(canvas, outer, width, height)
        enlarged.append(outer)
    return enlarged


def likely_sides(canvas: Canvas, anchors: Sequence[str], *, outward: bool) -> list[Side]:
    """Where a drawing would go on from the anchors (or lead up to them), the likeliest first."""
    centres = [centre_of(canvas.box(key)) for key in anchors]
    _, _, width, height = rect_of(union(between(p, p) for p in centres))
    flow = [0.0, 0.0]
    for arrow in canvas.arrows_at(anchors):
        line = line_of(canvas[arrow])
        flow = [flow[axis] + line[-1][axis] - line[0][axis] for axis in (0, 1)]
    # A row is best served from below, a column from its side, and a single shape with the flow.
    axis = int(width > height if width or height else abs(flow[1]) > abs(flow[0]))
    ahead = axis if outward == (flow[axis] > -STEP) else axis + 2
    return [SIDES[heading] for heading in (ahead, ahead ^ 1, ahead ^ 3, ahead ^ 2)]


class UnplacedLayout:
    """Items laid out in layers, and not yet moved there.

    `units` gives each node the items that move with it, and `parents` each node or container
    the container around it. `connectors` must join only these.
    """

    def __init__(
        self,
        canvas: Canvas,
        units: Mapping[str, Sequence[str]],
        parents: Mapping[str, str],
        connectors: Sequence[Connector],
        direction: Direction | None,
        gap: float | None = None,
    ) -> None:
        self.canvas, self.units, self.connectors = canvas, units, connectors
        self.containers = list(dict.fromkeys(parents.values()))
        self._before = {
            key: union(map(canvas.box, (key, *contents))) for key, contents in units.items()
        }
        nodes = []
        for key, box in self._before.items():
            if key not in self.containers:
                shape = shape_of(canvas, key)
                size = rect_of(box)[2:]
                nodes.append(
                    Node(
                        key, size, parents.get(key), shape.outline, corner=shape.corner, rigid=True
                    )
                )
        groups = [Group(key, parents.get(key), self._title(key)) for key in self.containers]
        edges = [edge_of(canvas, connector) for connector in connectors]
        # A canvas has no column to fit, so nothing is folded that a screen can show.
        self._graph = Graph(
            nodes, groups, edges, direction, gap or 40, (gap or 40) * 1.4, 1400, 2400
        )
        self.layout: Layout = lay_out(self._graph)

    def _titles(self, key: str) -> list[str]:
        label = self.canvas.label(key)
        return [label["id"]] if label else list(self.units[key])

    def _title(self, key: str) -> Point | None:
        texts = self._titles(key)
        if self.canvas[key]["type"] == "frame" or not texts:
            return None
        return rect_of(union(map(self.canvas.box, texts)))[2:]

    @property
    def bounds(self) -> Bounds:
        routes = zip(self._graph.edges, self.layout.routes, strict=True)
        return union([
            *map(bounds_of, self.layout.boxes.values()),
            *(between(p, p) for route in self.layout.routes for p in route.points),
            *(around(r.label, e.label) for e, r in routes if e.label and r.label),
        ])  # fmt: skip

    def centre_of(self, keys: Collection[str]) -> Point:
        xs, ys = zip(*(centre_of(bounds_of(self.layout.boxes[key])) for key in keys), strict=True)
        return fmean(xs), fmean(ys)

    def move(self, by: Point) -> list[Connector]:
        """Move the items to their places, offset by `by`. Returns the connectors left to route."""
        canvas = self.canvas
        for key, box in self.layout.boxes.items():
            x, y = box.x + by[0], box.y + by[1]
            if key not in self.containers:
                shift(
                    canvas,
                    [key, *self.units[key]],
                    (x - self._before[key][0], y - self._before[key][1]),
                )
                continue
            shift(canvas, [key], (x - canvas[key]["x"], y - canvas[key]["y"]))
            fit(canvas, key, box.width, box.height)
            if title := self.layout.titles.get(key):
                left, top, _, _ = union(map(canvas.box, self._titles(key)))
                texts = canvas.followers(key) or self.units[key]
                shift(canvas, texts, (title.x + by[0] - left, title.y + by[1] - top))
        routings = {connector.routing for connector in self.connectors}
        if routings == {"curved"}:
            routes = curved(self._graph, self.layout).routes
        else:
            routes = self.layout.routes
        left_over = []
        for connector, route in zip(self.connectors, routes, strict=True):
            is_drawn = connector.routing == "orthogonal" or routings == {"curved"}
            if is_drawn and all(map(self._is_as_laid_out, (connector.source, connector.target))):
                draw(canvas, connector, carried(route, *by))
            else:
                left_over.append(connector)
        return left_over

    def _is_as_laid_out(self, key: str | None) -> bool:
        """Whether the outline that layout took it to have is its true one."""
        assert key
        shape, laid = shape_of(self.canvas, key), self.layout.boxes[key]
        return not shape.angle and math.dist(shape.rect[2:], laid[2:]) < 1
