"""The edits that a scene's changes call for. They are a first guess, which `write_back` refines."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from linework.diff.changes import Change, Diff
from linework.editing.write_back.values import (
    Values,
    bound_text,
    item_of,
    look_values,
    route_values,
    text_values,
)
from linework.ir.edit import Edit, Op, Target
from linework.ir.graph.models import Edge, GraphDiagram, Group, Node, Note
from linework.ir.spelling import literal
from linework.scene.composites import Composite
from linework.scene.curves import overlap
from linework.scene.kinds import SHAPES
from linework.source import numbered

_TARGETS: dict[type, Target] = {Node: "node", Group: "group", Edge: "edge", Note: "note"}


@dataclass(slots=True)
class PlannedEdit:
    """What is asked of one item."""

    op: Op
    target: Target
    id: str
    composite: Composite
    """As it was made by hand."""
    values: Values = field(default_factory=dict)
    was_fitted: bool = False
    """A size was tried for it that nobody chose, only to hold the picture."""


class Plan:
    """If `is_stale`, only places and sizes are taken: the rest may be the source's own news."""

    def __init__(self, diagram: GraphDiagram, hand_edits: Diff, is_stale: bool) -> None:
        self.diagram, self.hand_edits, self.is_stale = diagram, hand_edits, is_stale
        self.can_pin = diagram.can_pin
        self.items: dict[str, PlannedEdit] = {}
        """For each item that is in the scene, by the id of its main element there."""
        self.removals: dict[Composite, Edit] = {}
        self.rearranges = False
        """Whether the layout would come out differently, and so has to be held in place."""
        for old, new in hand_edits.pairs.items():
            if item := item_of(diagram, old):
                self.items[new.main["id"]] = PlannedEdit("set", _target_of(item), old.id, new)
        self._groups = [edit for edit in self.items.values() if edit.target == "group"]
        self.changes = [change for change in hand_edits.changes if not _grew_by_typing(change)]
        # New nodes first, since an arrow may end on one.
        for change in sorted(self.changes, key=lambda change: any(change.thing.ends)):
            self._take(change)

    def edits(self) -> list[Edit]:
        items = sorted(self.items.values(), key=lambda edit: edit.target == "edge")
        edits = [Edit(x.op, x.target, x.id, x.values) for x in items if x.values]
        # Edges and notes before the nodes that would take them along.
        order = ("note", "edge", "node", "group")
        return edits + sorted(self.removals.values(), key=lambda edit: order.index(edit.target))

    def pin(self, edit: PlannedEdit) -> None:
        (left, top, right, _), (dx, dy) = edit.composite.box, self.hand_edits.shift
        width = edit.values.get("size", [right - left])[0]
        edit.values["position"] = [round((left + right - width) / 2 - dx), round(top - dy)]

    def size(self, edit: PlannedEdit, wider: int = 0) -> None:
        left, top, right, bottom = edit.composite.box
        edit.values["size"] = [max(1, round(right - left)) + 2 * wider, max(1, round(bottom - top))]
        if "position" in edit.values:
            self.pin(edit)

    def _take(self, change: Change) -> None:
        old, new = change.old, change.new
        edit = self.items.get(new.main["id"]) if new else None
        if self.is_stale and change.kind not in ("moved", "resized"):
            return
        if old and not new:
            self._remove(old)
        elif new and not old and self.can_pin:
            self._add(new)
        elif not (old and new and edit and (item := item_of(self.diagram, old))):
            return
        elif change.kind == "relabelled":
            edit.values |= text_values(item, old, new)
        elif change.kind == "restyled" and edit.target != "note":
            edit.values |= look_values(new, change.aspects)
        elif change.kind == "reconnected" and (ends := self._ends(new)) and self.can_pin:
            edit.values |= ends
            self.rearranges = True
        elif change.kind in ("moved", "resized") and self.can_pin:
            self._place(edit, change.kind, old)

    def _place(self, edit: PlannedEdit, kind: str, old: Composite) -> None:
        self.rearranges |= edit.target != "group"
        if edit.target == "edge" and not self.is_stale:
            edit.values |= route_values(edit.composite, self.hand_edits.shift)
        elif edit.target in ("node", "note") and kind == "moved":
            self.pin(edit)
            if edit.target == "node" and not self.is_stale:
                self._regroup(edit)
        elif edit.target == "node" and not (
            self.is_stale and old.wording != edit.composite.wording
        ):
            self.size(edit)

    def _regroup(self, edit: PlannedEdit) -> None:
        """Dropped into another group, or clear of its own, it belongs there."""
        left, top, right, bottom = edit.composite.box
        x, y = (left + right) / 2, (top + bottom) / 2
        around = [
            ((box[2] - box[0]) * (box[3] - box[1]), group.id)
            for group in self._groups
            if (box := group.composite.box)[0] <= x <= box[2] and box[1] <= y <= box[3]
        ]
        group, was = min(around)[1] if around else None, self.diagram.parents.get(edit.id)
        own = next((each.composite.box for each in self._groups if each.id == was), None)
        is_clear = not own or not overlap(own, edit.composite.box)
        if group != was and (is_clear or self._is_within(group, was)):
            edit.values["in"] = group

    def _is_within(self, group: str | None, outer: str | None) -> bool:
        while group is not None and group != outer:
            group = self.diagram.parents.get(group)
        return group is not None

    def _remove(self, composite: Composite) -> None:
        item = item_of(self.diagram, composite)
        if item and (not self.diagram.has_branches or composite.role == "note"):
            self.removals[composite] = Edit("remove", _target_of(item), composite.id)
            self.rearranges = self.can_pin

    def _add(self, composite: Composite) -> None:
        label = literal(bound_text(composite))
        if ends := self._ends(composite):
            edit = PlannedEdit("add", "edge", "", composite, ends | {"label": label or None})
        elif composite.main["type"] in SHAPES and label.strip():
            edit = PlannedEdit("add", "node", self._free_id(label), composite, {"label": label})
            edit.values |= look_values(composite, ["type"])
            self.pin(edit)
            self.size(edit)
            self._regroup(edit)
        else:
            return
        self.items[composite.main["id"]], self.rearranges = edit, True

    def _ends(self, composite: Composite) -> Values | None:
        start, end = (x and self.items.get(x.main["id"]) for x in composite.ends)
        if start and end and {start.target, end.target} <= {"node", "group"}:
            return {"from": start.id, "to": end.id}
        return None

    def _free_id(self, label: str) -> str:
        stem = "-".join(re.findall(r"\w+", label.lower())[:3])[:40] or "node"
        diagram = self.diagram
        taken = {*diagram.nodes, *diagram.groups, *diagram.edges}
        taken |= {edit.id for edit in self.items.values()}
        return next(name for name in numbered(stem) if name not in taken)


def _target_of(item: object) -> Target:
    return next(target for model, target in _TARGETS.items() if isinstance(item, model))


def _grew_by_typing(change: Change) -> bool:
    """Excalidraw makes a box taller for a longer label. Nobody chose that size."""
    old, new = change.old, change.new
    if not (change.kind == "resized" and old and new and old.wording != new.wording):
        return False
    is_as_wide = abs(new.main["width"] - old.main["width"]) < 1
    room = new.main["height"] - sum(text["height"] for text in new.texts[:1])
    return bool(is_as_wide and (room < 12 or new.main["type"] != "rectangle"))
