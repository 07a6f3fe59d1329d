"""Things that take room stay off each other, and edges stay off them."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
import shapely

from linework.validate.codes import Finding
from linework.validate.geometry import polygons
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
    index = survey.outlines
    first, second = index.near(index.geometries)
    once = first < second
    for i, j in index.meeting(index.geometries, first[once], second[once]):
        a, b = survey.areas[i], survey.areas[j]
        if a.kind > b.kind:
            a, b = b, a
        code = _OVERLAPS.get((a.kind, b.kind))
        if code and not _overlap_is_meant(survey, a, b):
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
        and outer.figure.holds(inner.figure.corners())
        and not inner.figure.holds(outer.figure.corners())
    )


def edges_avoid_areas(survey: Survey) -> Iterator[Finding]:
    if not survey.routes:
        return
    index, lines = survey.outlines, survey.segments.lines()
    segments, areas = index.near(lines)
    solid = np.array([area.kind in _CROSSINGS for area in survey.areas], dtype=bool)[areas]
    owners = survey.segments.owners.tolist()
    met = index.meeting(lines, segments[solid], areas[solid])
    for i, j in dict.fromkeys((owners[segment], area) for segment, area in met):
        route, area = survey.routes[i], survey.areas[j]
        if code := _crossing(route, area):
            message = f"{survey.name(route)} runs through {survey.name(area)}"
            yield Finding(code, message, _ids(route, area))


def _crossing(route: Route, area: Area) -> str | None:
    if area.kind == "label" and area.id == route.id:
        return None
    if not (route.tag and area.tag):
        # By hand, an arrow that starts or ends inside a shape leaves a container, or points in.
        tips = route.points[0], route.points[-1]
        if _grouped(route, area) or any(area.figure.holds([tip]) for tip in tips):
            return None
    if area.kind == "node" and area.id in route.ends:
        core = polygons([area.figure], _OWN_END_DEPTH)[0]
        deep = shapely.intersects(core, shapely.LineString(route.points))
        return "routing.edge_through_own_node" if deep else None
    return _CROSSINGS[area.kind]


def _ids(a: Area | Route, b: Area) -> tuple[str, ...]:
    return (a.id,) if a.id == b.id else (a.id, b.id)
