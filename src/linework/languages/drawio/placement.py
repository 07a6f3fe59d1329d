"""Gives every cell its place on the page: `bounds` for a shape, and a `route` for an edge."""

from __future__ import annotations

from itertools import pairwise
from math import dist, radians

from linework.languages.drawio.cells import Bounds, Cell
from linework.languages.drawio.edges.routes import route_of
from linework.scene.curves import Point, rotate


def place(cells: list[Cell]) -> None:
    """An edge needs its ends placed first, and an end may be an edge or lie on one."""
    started: set[Cell] = set()
    for first in cells:
        stack = [(first, False)]
        while stack:
            cell, is_ready = stack.pop()
            if is_ready:
                _place(cell)
            elif cell not in started:
                started.add(cell)
                stack.append((cell, True))
                stack += [(x, False) for x in (cell.parent, cell.source, cell.target) if x]


def _place(cell: Cell) -> None:
    parent, own = cell.parent, cell.geometry
    around = parent.bounds if parent and not parent.is_edge else Bounds()
    dx, dy = cell.points.get("offset", (0, 0))
    if cell.is_edge:
        cell.route = route_of(cell, (around.x, around.y))
        if cell.route:
            cell.bounds = Bounds(*point_on_route(cell.route, 0, 0))
    elif not cell.is_shape:
        cell.bounds = around
    elif not (cell.is_relative and parent):
        cell.bounds = own._replace(x=around.x + own.x, y=around.y + own.y)
    elif parent.route:
        x, y = point_on_route(parent.route, own.x, own.y)
        cell.bounds = own._replace(x=x + dx, y=y + dy)
    else:
        x, y = around.x + own.x * around.width + dx, around.y + own.y * around.height + dy
        centre = own._replace(x=x, y=y).centre
        [(x, y)] = rotate([centre], radians(parent.style.number("rotation")), around.centre)
        cell.bounds = own._replace(x=x - own.width / 2, y=y - own.height / 2)


def point_on_route(route: list[Point], along: float, aside: float) -> Point:
    """`along` runs from -1 at the source to 1 at the target. `aside` is to the left, in pixels."""
    legs = [(a, b, dist(a, b)) for a, b in pairwise(route) if a != b]
    rest = (along + 1) / 2 * sum([length for _, _, length in legs])
    for count, ((ax, ay), (bx, by), length) in enumerate(legs, 1):
        if rest <= length or count == len(legs):
            ux, uy = (bx - ax) / length, (by - ay) / length
            return ax + ux * rest + uy * aside, ay + uy * rest - ux * aside
        rest -= length
    return route[0]
