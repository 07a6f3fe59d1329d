"""Edit the source, draw it, compare with the scene, and ask for more until the two agree.

Guarantees: each hand edit is reported as kept or as unexpressed, by what the new source really
draws. It pins what was moved, and only as many other nodes as it takes to hold the picture.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import dist
from typing import NamedTuple

from linework.diff.changes import Diff
from linework.diff.scenes import diff
from linework.drawing import Drawing
from linework.editing.write_back.plan import Plan, PlannedEdit
from linework.editing.write_back.report import report
from linework.editing.write_back.values import item_of, look_values, route_values
from linework.ir import Diagram
from linework.ir.edit import edited
from linework.ir.graph.models import GraphDiagram, Note, graph_of
from linework.scene import Scene
from linework.scene.composites import Composite

_ROUNDS = 30
_NEAR = 3
_WIDER = 12
"""On each side: Excalidraw lets text come nearer to a box's edge, and so wraps it later."""


@dataclass(frozen=True, slots=True)
class WriteBackResult:
    source: str
    drawing: Drawing
    kept: list[str]
    unexpressed: list[str]


class _Attempt(NamedTuple):
    source: str
    drawing: Drawing
    left: Diff
    """From the scene to what this source draws."""

    @property
    def flaws(self) -> tuple[int, int]:
        """Its warnings, and the arrows that go a far longer way than they did."""
        detours = (_length(b) > 1.5 * _length(a) + 60 for a, b in self.left.pairs.items())
        return sum(
            hand_edits.severity == "warning" for hand_edits in self.drawing.diagnostics
        ), sum(detours)


def write_back(
    text: str,
    hand: Scene,
    draw: Callable[[str], Drawing],
    read: Callable[[str], Diagram],
    *,
    is_stale: bool = False,
) -> WriteBackResult:
    """Requires plain DiagramIR that draws, with no `scene`."""
    base = draw(text)
    assert base.scene and base.diagram
    plan = Plan(graph_of(base.diagram), diff(base.scene, hand), is_stale)

    def settled() -> _Attempt:
        for _ in range(_ROUNDS):
            source = edited(text, plan.edits(), read)
            drawing = draw(source)
            assert drawing.scene
            left = diff(hand, drawing.scene, tolerance=_NEAR)
            if not _refine(plan, left):
                break
        return _Attempt(source, drawing, left)

    best = settled()
    if plan.rearranges and not is_stale and _keep_sides(plan, best.left):
        best = min(settled(), best, key=lambda each: each.flaws)  # ports sway the layout
    return WriteBackResult(best.source, best.drawing, *report(plan, best.left))


def _refine(plan: Plan, left: Diff) -> bool:
    """Whether it found anything more to ask for."""
    drawn = {made.main["id"]: composite for made, composite in left.pairs.items()}
    shown = [(edit, drawn[key]) for key, edit in plan.items.items() if key in drawn]
    recoloured = _recolour(plan, left)
    return (plan.rearranges and (_hold(plan, shown, left) or _fit(plan, shown))) or recoloured


def _recolour(plan: Plan, left: Diff) -> bool:
    """A new fill changes the outline that derives from it, which then has to be given too."""
    restyled = {
        x.thing.main["id"] for x in plan.hand_edits.changes if x.kind in ("restyled", "added")
    }
    asked = False
    for change in left.changes if not plan.is_stale else ():
        edit = plan.items.get(key := change.old.main["id"]) if change.old else None
        if edit and change.kind == "restyled" and edit.target != "note" and key in restyled:
            more = look_values(edit.composite, change.aspects)
            asked |= not more.keys() <= edit.values.keys()
            edit.values |= {key: x for key, x in more.items() if key not in edit.values}
    return asked


def _hold(plan: Plan, shown: list[tuple[PlannedEdit, Composite]], left: Diff) -> bool:
    """Pin some of the nodes that are out of place. The others follow where most pins lead."""
    nodes = [(edit, composite) for edit, composite in shown if _can_pin(plan.diagram, edit)]
    pinned = sum("position" in edit.values for edit, _ in nodes)
    dx, dy = (-plan.hand_edits.shift[0], -plan.hand_edits.shift[1]) if pinned else left.shift

    def strays(edit: PlannedEdit, composite: Composite) -> bool:
        a, b = edit.composite.box, composite.box
        middles = (abs(a[n] + a[n + 2] + 2 * by - b[n] - b[n + 2]) for n, by in enumerate((dx, dy)))
        return "position" not in edit.values and max(middles) > 2 * _NEAR

    astray = [edit for edit, composite in nodes if strays(edit, composite)]
    parents = plan.diagram.parents
    disturbed = {parents.get(edit.id) for edit, _ in nodes if "position" in edit.values}
    astray.sort(key=lambda edit: edit.id not in parents or parents[edit.id] not in disturbed)
    for edit in astray[: max(pinned + 1, len(nodes) // 4)]:
        plan.pin(edit)
    return bool(astray)


def _can_pin(diagram: GraphDiagram, edit: PlannedEdit) -> bool:
    """A note under the diagram follows it, and a pin would take a note out of its group."""
    note = item_of(diagram, edit.composite) if edit.target == "note" else None
    if isinstance(note, Note):
        is_loose = note.target in diagram.nodes and note.target not in diagram.parents
        return is_loose or "position" in edit.values
    return edit.target == "node"


def _fit(plan: Plan, shown: list[tuple[PlannedEdit, Composite]]) -> bool:
    """Layout evens out the sizes of peers, and pins can undo that."""
    asked = False
    for edit, composite in shown:
        made, drawn = (_size(each) for each in (edit.composite, composite))
        if edit.target != "node":
            continue
        size, is_off = edit.values.get("size"), max(map(abs, _minus(made, drawn))) > 2 * _NEAR
        if size == made and edit.was_fitted and drawn[1] > made[1]:
            plan.size(edit, _WIDER)
            asked = True
        elif size and max(_minus(drawn, size)) > 0:
            # Less than its text needs is a warning. If nobody chose that size, do without.
            edit.values["size"] = [max(pair) for pair in zip(size, drawn, strict=True)]
            if edit.was_fitted and is_off and "label" not in edit.values:
                del edit.values["size"]
            if "position" in edit.values:
                plan.pin(edit)
            asked = True
        elif is_off and not (size or edit.was_fitted) and edit.composite.label == composite.label:
            plan.size(edit)
            edit.was_fitted = asked = True
    return asked


def _keep_sides(plan: Plan, left: Diff) -> bool:
    """Arrows are routed afresh, but leave and enter by the sides that they were seen to."""
    asked = False
    for made, drawn in left.pairs.items():
        edit = plan.items.get(made.main["id"])
        if not (edit and edit.target == "edge" and made.main["elbowed"] and drawn.points):
            continue
        wanted, got = (route_values(each, plan.hand_edits.shift) for each in (made, drawn))
        keys = ["from_port", "to_port"] + ["via"] * bool(made.main.get("fixedSegments"))
        if any(wanted[key] != got[key] for key in keys):
            edit.values |= {key: wanted[key] for key in keys}
            asked = True
    return asked


def _length(composite: Composite) -> float:
    return sum(dist(a, b) for a, b in pairwise(composite.points))


def _size(composite: Composite) -> list[int]:
    return [round(x) for x in _minus(composite.box[2:], composite.box[:2])]


def _minus(a: Sequence[float], b: Sequence[float]) -> list[float]:
    return [x - y for x, y in zip(a, b, strict=True)]
