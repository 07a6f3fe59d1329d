"""Compares two drawings of any format: their scenes, captions and values."""

from __future__ import annotations

from dataclasses import replace

from linework.diagnostics import DiagramError
from linework.diff.changes import Diff
from linework.diff.scenes import diff
from linework.drawing import Drawing
from linework.ir.graph.models import graph_of
from linework.ir.models import ValueTable
from linework.scene import Scene

_PLACING = ("moved", "resized")
_CAPTIONS = ("title", "subtitle", "description")


def compare(old: Drawing | None, new: Drawing | None) -> Diff:
    """None is a drawing that does not exist. Raises `DiagramError` if either has an error."""
    scenes = []
    for drawing in old, new:
        if drawing and not drawing.scene:
            raise DiagramError(*drawing.diagnostics)
        scenes.append(drawing.scene if drawing and drawing.scene else Scene.of([]))
    if not (old and new):
        return replace(diff(*scenes), whole={})
    if not (old.diagram and new.diagram):
        return diff(*scenes)
    # Where the author has moved a pin, asked for a size or regrouped, the layout is not to blame.
    a, b = old.diagram, new.diagram
    laid_out = not (a.scene or b.scene)
    found = diff(*scenes, laid_out=laid_out)
    before, old_parents, parents = graph_of(a).nodes, graph_of(a).parents, graph_of(b).parents
    lasting_groups = {None, *(graph_of(a).groups.keys() & graph_of(b).groups.keys())}
    placed_by_author = {
        name
        for name, node in graph_of(b).nodes.items()
        if (was := before.get(name)) and (was.position, was.size) != (node.position, node.size)
    }
    placed_by_author |= {
        name
        for name in old_parents | parents
        if old_parents.get(name) != parents.get(name)
        and {old_parents.get(name), parents.get(name)} <= lasting_groups
    }
    values = _changed_values(old.value_table, new.value_table, found)
    placed_by_author |= values.keys()
    changes = [
        replace(
            x,
            incidental=x.kind in _PLACING
            and (laid_out or bool(values))
            and x.subject.id not in placed_by_author,
        )
        for x in found.changes
    ]
    captions = {key: (getattr(a, key), getattr(b, key)) for key in _CAPTIONS}
    whole = {key: pair for key, pair in captions.items() if pair[0] != pair[1]} | found.whole
    for changed in values.values():
        whole |= changed
    return replace(found, changes=changes, whole=whole)


def _changed_values(
    old: ValueTable | None, new: ValueTable | None, found: Diff
) -> dict[str, dict[str, tuple[str, str]]]:
    """For each item of a chart whose values differ: what each is called, before and after."""
    if not (old and new):
        return {}
    reported = {x.subject.id for x in found.changes if x.kind in ("added", "removed")}
    changed = {}
    for name in old.rows | new.rows:
        rows = [table.rows.get(name, ()) for table in (old, new)]
        was, now = (
            dict(zip(table.headers[1:], row[1:], strict=False))
            for table, row in zip((old, new), rows, strict=True)
        )
        if was != now and name not in reported:
            changed[name] = {
                f"{header} of {(rows[1] or rows[0])[0]}": (was.get(header, ""), now.get(header, ""))
                for header in was | now
                if was.get(header) != now.get(header)
            }
    return changed
