"""Read the boxes and routes off a finished sheet, and turn them to the page."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import pairwise
from typing import Protocol

from linework.layout.graph import Point, Rect, Route
from linework.layout.layered.loops import draw_loops
from linework.layout.layered.model import (
    END_LABEL_GAP,
    END_LABEL_RISE,
    GATE,
    NODE,
    TITLE_INSET,
    TITLE_TOP,
    TURN,
    Box,
    End,
    Leg,
    Link,
    Pin,
    Sheet,
)
from linework.layout.layered.outline import half_height, half_width
from linework.layout.layered.titles import entering, title_start
from linework.layout.picture import EdgeEnd, Picture


class Contents(Protocol):
    def draw(self, picture: Picture, box: Rect) -> dict[EdgeEnd, Route]:
        """Draw the inside of a sealed box, and return the stubs of the edges that leave it."""


def draw(sheet: Sheet, contents: Mapping[Box, Contents]) -> Picture:
    rects = _rects(sheet)
    routes = _routes(sheet)
    left, right = (wall.x for wall in sheet.walls[sheet.root])
    ys = [y for _, top, _, height in rects.values() for y in (top, top + height)]
    for link, route in routes.items():
        ys += [y for _, y in route.points]
        centres = route.label, route.source_label, route.target_label
        for size, centre in zip(
            (link.label, link.source.label, link.target.label), centres, strict=True
        ):
            if size and centre:
                ys += centre[1] - size[1] / 2, centre[1] + size[1] / 2
    top, sideways = min(ys) // 1, sheet.sideways

    def page(point: Point) -> Point:
        return (point[1] - top, point[0] - left) if sideways else (point[0] - left, point[1] - top)

    picture = Picture(*page((right, max(ys))), crossings=sheet.crossings)
    stubs: dict[EdgeEnd, Route] = {}
    for box, (x, y, width, height) in rects.items():
        rect = Rect(*page((x, y)), *((height, width) if sideways else (width, height)))
        picture.boxes[box.id] = rect
        if box.sealed:
            stubs |= contents[box].draw(picture, rect)
        elif box.title:
            start = rect.x + TITLE_INSET if sideways else _title_start(sheet, box) - left
            picture.titles[box.id] = Rect(start, rect.y + TITLE_TOP, *box.title)
    for link, route in routes.items():
        route.points = [page(point) for point in route.points]
        route.label = route.label and page(route.label)
        route.source_label = route.source_label and page(route.source_label)
        route.target_label = route.target_label and page(route.target_label)
        _finish(picture, link, route, stubs)
    return picture


def _rects(sheet: Sheet) -> dict[Box, Rect]:
    rects = {}
    for block in sheet.blocks:
        if block.kind == NODE:
            box = block.box
            box.x, box.y = block.x, block.y
            rects[box] = Rect(box.x - box.width / 2, box.y - box.height / 2, box.width, box.height)
    for frame in sheet.frames[1:]:
        left, right = sheet.walls[frame]
        rects[frame] = Rect(left.x, left.y, right.x - left.x, right.y - left.y)
    return rects


def _title_start(sheet: Sheet, frame: Box) -> float:
    assert frame.title
    left, right = sheet.walls[frame]
    lines = [pin.x for block in entering(sheet, frame) for pin in block.ups]
    start = title_start(left.x, right.x, frame.title[0], lines)
    assert start is not None
    return start


def _routes(sheet: Sheet) -> dict[Link, Route]:
    routes: dict[Link, Route] = {}
    for leg in sheet.legs:
        points = _points(sheet, leg)
        link = leg.link
        # The source's leg comes first, and the second leg of a turn continues it.
        if leg.lower_end is link.source or leg.upper_end is link.target:
            points.reverse()
        route = routes.setdefault(link, Route([]))
        route.points += points
        for block in leg.upper, *(segment.lower.block for segment in leg.segments):
            if block.link is link:
                route.label = block.x, block.y
        for pin in leg.segments[0].upper, leg.segments[-1].lower:
            if pin.end and pin.end.label:
                centre = _end_label(sheet, pin, pin.end)
                if pin.end.is_source:
                    route.source_label = centre
                else:
                    route.target_label = centre
    for pin, (link, label_x) in sheet.arm_labels.items():
        routes[link].label = label_x, pin.block.y + pin.arm_y
    for (a, b), link in sheet.bridges.items():
        if a.box is link.source.box:
            side = 1 if a.x < b.x else -1
            start, stop = a.x + side * a.box.width / 2, b.x - side * b.box.width / 2
            middle = (start + stop + side * (link.source.head - link.target.head)) / 2
            routes[link] = Route([(start, a.y), (stop, a.y)], link.label and (middle, a.y))
    for box in sheet.nodes:
        if box.loops:
            routes.update(draw_loops(box))
    return routes


def _points(sheet: Sheet, leg: Leg) -> list[Point]:
    points = _ending(sheet, leg.segments[0].upper, 1)
    for segment in leg.segments:
        x = segment.upper.x
        for next_x, y in segment.turns if x != segment.lower.x else ():
            points += (x, y), (next_x, y)
            x = next_x
    points += reversed(_ending(sheet, leg.segments[-1].lower, -1))
    return points


def _ending(sheet: Sheet, pin: Pin, down: int) -> list[Point]:
    """From the block's outline to the start of the vertical line."""
    block, box = pin.block, pin.block.box
    if block.kind == NODE:
        if not pin.arm:
            return [(pin.x, block.y + down * half_height(box, pin.x - block.x))]
        y = block.y + pin.arm_y
        return [(block.x + pin.arm * half_width(box, pin.arm_y), y), (pin.x, y)]
    if block.kind == GATE:
        return [(pin.x, sheet.walls[box][down > 0].y)]
    return [(pin.x, block.y)] if block.kind == TURN else []


def _end_label(sheet: Sheet, pin: Pin, end: End) -> Point:
    assert end.label
    block, down = pin.block, 1 if end.below else -1
    width, height = end.label
    if pin.arm:
        x = block.x + pin.arm * (block.left + END_LABEL_RISE + width / 2)
        return x, block.y + pin.arm_y - down * (END_LABEL_GAP + height / 2)
    if block.kind == GATE:
        y = sheet.walls[block.box][end.below].y
    else:
        y = block.y + down * block.box.height / 2
    return pin.x + END_LABEL_GAP + width / 2, y + down * (END_LABEL_RISE + height / 2)


def _finish(picture: Picture, link: Link, route: Route, stubs: dict[EdgeEnd, Route]) -> None:
    """Join the route to its stubs inside sealed boxes, and file it."""
    points = route.points
    if link.source.inner:
        stub = stubs[link.index, True]
        points, route.source_label = stub.points + points[1:], stub.source_label
    if link.target.inner:
        stub = stubs[link.index, False]
        points, route.target_label = points[:-1] + stub.points[::-1], stub.source_label
    route.points = points = _without_straight_points(points)
    if link.target.margin:
        picture.stubs[link.index, True] = route
    elif link.source.margin:
        picture.stubs[link.index, False] = Route(points[::-1], source_label=route.target_label)
    else:
        picture.routes[link.index] = route


def _without_straight_points(points: list[Point]) -> list[Point]:
    kept = points[:1]
    for (x, y), (next_x, next_y) in pairwise(points[1:]):
        last_x, last_y = kept[-1]
        if not (abs(last_x - next_x) < 1e-6 or abs(last_y - next_y) < 1e-6):
            kept.append((x, y))
    return [*kept, points[-1]]
