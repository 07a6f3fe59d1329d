"""Revert one change to a scene, and keep the edits that others have made since."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from linework.editing.scene import Canvas
from linework.editing.scene.arrows import route
from linework.editing.scene.connectors import connector_of
from linework.text import FontSet
from linework.workspace.sync.records import (
    BOUND,
    GEOMETRY_FIELDS,
    Record,
    element_of,
    geometry_of,
    portable,
    record_of,
    unbound,
)
from linework.workspace.sync.snapshots import SceneSnapshot, merge_snapshots

_BINDINGS = ("startBinding", "endBinding")


def revert(
    before: SceneSnapshot, after: SceneSnapshot, now: SceneSnapshot, fonts: FontSet
) -> tuple[SceneSnapshot, list[str]]:
    """Gives `now` without what led from `before` to `after`, and the added items that stay.

    A field that someone has set since keeps their value. An added item stays if someone has changed
    it or tied something to it. No binding dangles, and arrows reach their shapes.
    """
    if now == after:
        return before, []
    canvas = _canvas(now, fonts)
    staying = _in_use(canvas, before, after, now)
    # To the merge, what stays must look like the others' own work.
    base = replace(after, records=_without(after.records, staying))
    merged = merge_snapshots(base, before, now)[0]
    gone = (before.records.keys() | after.records.keys() | now.records.keys()) - {*merged.records}
    gone |= {key for key, record in merged.records.items() if record.get("containerId") in gone}
    records = {
        key: _without_dangling_ends(x, gone) for key, x in _without(merged.records, gone).items()
    }
    snapshot = _rerouted(replace(merged, records=records), (before, now), fonts)
    return snapshot, sorted({canvas.owner(key) for key in staying})


def _canvas(snapshot: SceneSnapshot, fonts: FontSet) -> Canvas:
    elements = [element_of(key, record, "", None) for key, record in snapshot.records.items()]
    return Canvas(elements, snapshot.background, fonts)


def _in_use(
    canvas: Canvas, before: SceneSnapshot, after: SceneSnapshot, now: SceneSnapshot
) -> set[str]:
    """The added elements that must stay."""
    added = (after.records.keys() - before.records.keys()) & now.records.keys()
    edited = {
        key
        for key, record in now.records.items()
        if key in canvas
        and _authored_fields(canvas, key, record)
        != _authored_fields(canvas, key, after.records.get(key, {}))
    }
    items = {canvas.owner(key) for key in edited}
    needed = {end for key in items if canvas[key]["type"] == "arrow" for end in canvas.ends(key)}
    needed |= items | {canvas[key]["frameId"] for key in items}
    return {key for key in added if key in edited or canvas.owner(key) in needed & added}


def _authored_fields(canvas: Canvas, key: str, record: Record) -> dict[str, Any]:
    """The fields, without those that change when another element is moved or bound to it."""
    ends = {name: (record.get(name) or {}).get("elementId") for name in _BINDINGS}
    fields = unbound(record) | ends
    if canvas.owner(key) != key or any(ends.values()):
        return {name: value for name, value in fields.items() if name not in GEOMETRY_FIELDS}
    return fields


def _without(records: dict[str, Record], keys: set[str]) -> dict[str, Record]:
    bindings = {BOUND + key for key in keys}
    return {
        key: record
        if bindings.isdisjoint(record)
        else {name: value for name, value in record.items() if name not in bindings}
        for key, record in records.items()
        if key not in keys
    }


def _without_dangling_ends(record: Record, gone: set[str]) -> Record:
    loose = [name for name in _BINDINGS if (record.get(name) or {}).get("elementId") in gone]
    loose += ["frameId"] * (record.get("frameId") in gone)
    return record | dict.fromkeys(loose) if loose else record


def _rerouted(
    snapshot: SceneSnapshot, sources: tuple[SceneSnapshot, ...], fonts: FontSet
) -> SceneSnapshot:
    """Reroute each arrow whose route was not made for the present places of its shapes."""

    def is_placed_as_in(source: SceneSnapshot, keys: list[str]) -> bool:
        return all(
            geometry_of(source.records.get(key, {})) == geometry_of(snapshot.records[key])
            for key in keys
        )

    canvas = _canvas(snapshot, fonts)
    arrows = (element["id"] for element in canvas if element["type"] == "arrow")
    detached = [
        connector_of(canvas, arrow)
        for arrow in arrows
        if not any(is_placed_as_in(x, [arrow, *filter(None, canvas.ends(arrow))]) for x in sources)
    ]
    route(canvas, detached)
    change = canvas.change()
    redrawn = {key: record_of(element) for key, element in portable(change.elements).items()}
    return replace(snapshot, records=_without(snapshot.records | redrawn, set(change.deleted)))
