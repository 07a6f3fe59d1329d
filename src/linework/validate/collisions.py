"""Things that take room stay off each other, and edges stay off them."""

from __future__ import annotations

from collections.abc import Iterator

from linework.validate.codes import Finding
from linework.validate.geometry import TOUCH, intersect
from linework.validate.neighbours import meeting
from linework.validate.survey import Area, Route, Survey

# An edge may enter the outline of its own end this far, to reach the figure drawn inside it.
_OWN_END_DEPTH = 12.0

# By the two kinds, in alphabetical order. A pair that is not listed may overlap.
_OVERLAPS = {
    ("node", "node"): "layout.node_overlap",
    ("group", "group"): "layout.group_overlap",
    ("group", "node"): "layout.foreign_node",
    ("label", "node"): "text.label_node_collision",
    ("node", "title"): "text.label_node_collision",
    ("label", "label"): "text.label_collision",
    ("label", "text"): "text.label_collision",
    ("label", "title"): "text.label_collision",
    ("text", "text"): "text.label_collision",
    ("text", "title"): "text.label_collision",
    ("title", "title"): "text.label_collision",
    ("label", "note"): "layout.note_collision",
    ("node", "note"): "layout.note_collision",
    ("note", "note"): "layout.note_collision",
    ("note", "title"): "layout.note_collision",
}
_CROSSINGS = {
    "node": "routing.edge_node_collision",
    "title": "routing.edge_title_collision",
    "label": "routing.edge_label_collision",
    "note": "routing.edge_note_collision",
}


def areas_stay_apart(survey: Survey) -> Iterator[Finding]:
    for i, j in meeting([area.figure.box(TOUCH) for area in survey.areas]):
        a, b = survey.areas[i], survey.areas[j]
        if a.kind > b.kind:
            a, b = b, a
        code = _OVERLAPS.get((a.kind, b.kind))
        if not code or _overlap_is_meant(survey, a, b):
            continue
        if intersect(a.figure.inset(TOUCH).corners(), b.figure.inset(TOUCH).corners()):
            yield Finding(code, f"{survey.name(a)} overlaps {survey.name(b)}", _ids(a, b))


def _overlap_is_meant(survey: Survey, a: Area, b: Area) -> bool:
    if a.tag and b.tag:
        if a.kind == "group":
            return survey.is_within(b, a) or survey.is_within(a, b)
        return a.kind == b.kind == "note" and a.id == b.id
    return _grouped(a, b) or _surrounds(a, b) or _surrounds(b, a)


def _grouped(a: Area | Route, b: Area) -> bool:
    return not set(a.element["groupIds"]).isdisjoint(b.element["groupIds"])


def _surrounds(outer: Area, inner: Area) -> bool:
    """By hand, a shape around something smaller is its container."""
    return (
        outer.element["type"] != "text"
        and outer.figure.surrounds(inner.figure)
        and not inner.figure.surrounds(outer.figure)
    )


def edges_avoid_areas(survey: Survey) -> Iterator[Finding]:
    solid = [area for area in survey.areas if area.kind in _CROSSINGS]
    for i, j in meeting(survey.segment_boxes, [area.figure.box(TOUCH) for area in solid]):
        start, end, owner = survey.segments[i]
        route, area = survey.routes[owner], solid[j]
        if _crossing_is_meant(route, area):
            continue
        code, depth = _CROSSINGS[area.kind], TOUCH
        if area.kind == "node" and area.id in route.ends:
            code, depth = "routing.edge_through_own_node", _OWN_END_DEPTH
        if intersect((start, end), area.figure.inset(depth).corners()):
            message = f"{survey.name(route)} runs through {survey.name(area)}"
            yield Finding(code, message, _ids(route, area))


def _crossing_is_meant(route: Route, area: Area) -> bool:
    if area.kind == "label" and area.id == route.id:
        return True
    if route.tag and area.tag:
        return False
    # By hand, an arrow that starts or ends inside a shape leaves a container, or points in.
    tips = route.points[0], route.points[-1]
    return _grouped(route, area) or any(area.figure.holds([tip]) for tip in tips)


def _ids(a: Area | Route, b: Area) -> tuple[str, ...]:
    return (a.id,) if a.id == b.id else (a.id, b.id)
