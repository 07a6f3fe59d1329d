"""Where an edge meets a shape: at a fixed port, or wherever its line crosses the perimeter."""

from __future__ import annotations

from itertools import pairwise
from math import radians
from typing import NamedTuple

from linework.languages.drawio.cells import Bounds, Cell
from linework.languages.drawio.shapes import perimeter_of
from linework.languages.drawio.shapes.figures import Orientation
from linework.scene.curves import Point, box_around, rotate


class Terminal(NamedTuple):
    """One end of an edge."""

    box: Bounds
    """Around its shape. That of a loose end has no size."""
    fixed: Point | None
    """None if it floats on the perimeter."""
    cell: Cell | None = None
    spacing: float = 0
    """How far from the perimeter it stops."""

    @property
    def point(self) -> Point:
        """What a route aims at."""
        if self.fixed or not self.cell:
            return self.fixed or self.box.centre
        (x, y), style = self.box.centre, self.cell.style
        dx, dy = style.number("routingCenterX"), style.number("routingCenterY")
        return x + dx * self.box.width, y + dy * self.box.height

    def spans(self, point: Point, axis: int) -> bool:
        """Whether a floating end can be reached with that coordinate of the point unchanged."""
        low = self.box[axis]
        return not self.fixed and low <= point[axis] <= low + self.box[axis + 2]

    def holds(self, point: Point) -> bool:
        return self.spans(point, 0) and self.spans(point, 1)

    def towards(self, point: Point, *, is_orthogonal: bool) -> Point:
        """Where the line from the next point of the route ends."""
        if self.fixed or not self.cell:
            return self.point
        x, y = self.box.centre
        if is_orthogonal and not self.holds(point):
            x, y = (
                (point[0] if self.spans(point, 0) else x),
                (point[1] if self.spans(point, 1) else y),
            )
        return _crossing(self.cell, self.spacing, (x, y), point) or (x, y)


def end_of(edge: Cell, origin: Point, *, is_source: bool) -> Terminal | None:
    """None if the file gives it neither a cell nor a point."""
    name, port = ("source", "exit") if is_source else ("target", "entry")
    cell, style = edge.source if is_source else edge.target, edge.style
    if cell is None or cell.is_edge:
        if cell and cell.route:
            return Terminal(cell.bounds, cell.bounds.centre)
        if not (point := edge.points.get(f"{name}Point")):
            return None
        point = point[0] + origin[0], point[1] + origin[1]
        return Terminal(Bounds(*point), point)
    box = cell.bounds
    if angle := radians(cell.style.number("rotation")):
        corners = [(x, y) for x in (box.x, box.right) for y in (box.y, box.bottom)]
        left, top, right, bottom = box_around(rotate(corners, angle, box.centre))
        box = Bounds(left, top, right - left, bottom - top)
    spacing = cell.style.number("perimeterSpacing")
    if f"{port}X" in style and f"{port}Y" in style:
        turn = Orientation.of(cell.bounds.grown(spacing), cell.style)
        x = style.number(f"{port}X") * turn.width + style.number(f"{port}Dx")
        y = style.number(f"{port}Y") * turn.height + style.number(f"{port}Dy")
        [point] = turn.placed([(x, y)])
        if style.flag(f"{port}Perimeter", True):
            point = _crossing(cell, spacing, box.centre, point) or point
        return Terminal(box, point, cell)
    spacing += style.number("perimeterSpacing") + style.number(f"{name}PerimeterSpacing")
    return Terminal(box, None, cell, spacing)


def _crossing(cell: Cell, spacing: float, start: Point, through: Point) -> Point | None:
    """Where the ray from `start` leaves the cell's perimeter for the last time."""
    (x, y), shares = start, []
    dx, dy = through[0] - x, through[1] - y
    for (ax, ay), (bx, by) in pairwise(perimeter_of(cell.bounds.grown(spacing), cell.style)):
        ex, ey = bx - ax, by - ay
        if abs(cross := dx * ey - dy * ex) > 1e-9:
            on_side = ((ax - x) * dy - (ay - y) * dx) / cross
            if -1e-6 <= on_side <= 1 + 1e-6:
                shares.append(((ax - x) * ey - (ay - y) * ex) / cross)
    return (x + dx * max(shares), y + dy * max(shares)) if shares else None
