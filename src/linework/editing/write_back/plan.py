"""Plan the source edits for a scene's hand edits. `refining` then corrects this first guess."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from linework.diff.changes import Change, Diff
from linework.editing.write_back.copies import copied_values, original_id
from linework.editing.write_back.values import (
    Values,
    bound_text,
    item_of,
    look_values,
    route_values,
    text_values,
)
from linework.ir.edit import Edit, Op, Target
from linework.ir.graph.models import COLUMN_KEYS, Edge, GraphDiagram, Group, Node, Note
from linework.ir.markup import literal
from linework.scene.composites import Composite
from linework.scene.curves import Box, overlap
from linework.scene.element_types import SHAPES
from linework.source import numbered

_TARGETS: dict[type, Target] = {Node: "node", Group: "group", Edge: "edge", Note: "note"}


@dataclass(slots=True)
class PlannedEdit:
    """The keys to write for one item."""

    op: Op
    target: Target
    id: str
    composite: Composite
    """The item in the hand-edited scene."""
    values: Values = field(default_factory=dict)
    was_fitted: bool = False
    """A size was tried for it that nobody chose, only to hold the picture."""
    original: Composite | None = None
    """For a copy, the item that it was made from."""


class Plan:
    """If `is_stale`, only places and sizes are taken: the rest may be the source's own changes."""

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
        generated = [*hand_edits.pairs, *(x.old for x in hand_edits.changes if x.old)]
        self._originals = {composite.id: composite for composite in generated}
        self._groups = [edit for edit in self.items.values() if edit.target == "group"]
        self.changes = [change for change in hand_edits.changes if not _grew_by_typing(change)]
        # Copied groups come first and arrows last, so that each item exists before it is named.
        for change in sorted(self.changes, key=self._order):
            self._take(change)

    def _order(self, change: Change) -> tuple[bool, float]:
        original = self._originals.get(original_id(change.subject) or "")
        is_group = original and original.role == "group"
        return any(change.subject.ends), -_area(change.subject.box) if is_group else 0

    def edits(self) -> list[Edit]:
        items = sorted(self.items.values(), key=lambda x: (x.target == "edge", x.target != "group"))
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
            edit.values |= {key: None for key in COLUMN_KEYS if getattr(item, key, None)} | ends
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
            (_area(box), group.id)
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
        original = self._originals.get(original_id(composite) or "")
        item = original and item_of(self.diagram, original)
        values, words = Values(), bound_text(composite)
        if original and item:
            values = copied_values(item) | text_values(item, original, composite)
        is_copied_edge = isinstance(item, Edge)  # its text may be a number or a technology alone
        label = values.get("label") or ("" if is_copied_edge else literal(words))
        if ends := self._ends(composite):
            values |= ends | {"label": label or None}
            edit = PlannedEdit("add", "edge", "", composite, values)
        elif isinstance(item, Note):
            edit = PlannedEdit("add", "note", "", composite, values)
            self.pin(edit)
        elif isinstance(item, Group):
            values["label"] = label
            edit = PlannedEdit("add", "group", self._free_id(words), composite, values)
            self._regroup(edit)
            self._groups.append(edit)
        elif isinstance(item, Node) or (composite.main["type"] in SHAPES and label.strip()):
            edit = PlannedEdit("add", "node", self._free_id(words), composite, values)
            if label != edit.id or "label" in values:
                values["label"] = label
            self.pin(edit)
            if not item:
                values |= look_values(composite, ["type"])
            if not (original and item and _is_as_large(original, composite)):
                self.size(edit)
            self._regroup(edit)
        else:
            return
        edit.original = original if item else None
        self.items[composite.main["id"]], self.rearranges = edit, True

    def _ends(self, composite: Composite) -> Values | None:
        start, end = (x and self.items.get(x.main["id"]) for x in composite.ends)
        if start and end and {start.target, end.target} <= {"node", "group"}:
            columns = zip(COLUMN_KEYS, composite.columns, strict=True)
            return {"from": start.id, "to": end.id} | {key: x for key, x in columns if x}
        return None

    def _free_id(self, label: str) -> str:
        stem = "-".join(re.findall(r"\w+", label.lower())[:3])[:40] or "node"
        diagram = self.diagram
        taken = {*diagram.nodes, *diagram.groups, *diagram.edges}
        taken |= {edit.id for edit in self.items.values()}
        return next(name for name in numbered(stem) if name not in taken)


def _target_of(item: object) -> Target:
    return next(target for model, target in _TARGETS.items() if isinstance(item, model))


def _area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def _is_as_large(original: Composite, copy: Composite) -> bool:
    """Whether a copy's size is its original's, or only grew as its label was typed."""
    is_same = all(abs(original.main[key] - copy.main[key]) < 1 for key in ("width", "height"))
    return is_same or _grew_by_typing(Change("resized", original, copy))


def _grew_by_typing(change: Change) -> bool:
    """Excalidraw makes a box taller for a longer label. Nobody chose that size."""
    old, new = change.old, change.new
    if not (change.kind == "resized" and old and new and old.wording != new.wording):
        return False
    is_as_wide = abs(new.main["width"] - old.main["width"]) < 1
    room = new.main["height"] - sum(text["height"] for text in new.texts[:1])
    return bool(is_as_wide and (room < 12 or new.main["type"] != "rectangle"))
