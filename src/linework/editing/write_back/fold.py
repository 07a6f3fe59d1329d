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
from linework.ir.models import Note
from linework.scene import Scene
from linework.scene.composites import Composite

_ROUNDS = 30
_NEAR = 3
_WIDER = 12
"""On each side: Excalidraw lets text come nearer to a box's edge, and so wraps it later."""


@dataclass(frozen=True, slots=True)
class Folded:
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
        return sum(found.severity == "warning" for found in self.drawing.diagnostics), sum(detours)


def fold(
    text: str,
    hand: Scene,
    draw: Callable[[str], Drawing],
    read: Callable[[str], Diagram],
    *,
    is_stale: bool = False,
) -> Folded:
    """Requires plain DiagramIR that draws, with no `scene`."""
    base = draw(text)
    assert base.scene and base.diagram
    plan = Plan(base.diagram, diff(base.scene, hand), is_stale)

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
    return Folded(best.source, best.drawing, *report(plan, best.left))


def _refine(plan: Plan, left: Diff) -> bool:
    """Whether it found anything more to ask for."""
    drawn = {made.main["id"]: thing for made, thing in left.pairs.items()}
    shown = [(wish, drawn[key]) for key, wish in plan.wishes.items() if key in drawn]
    recoloured = _recolour(plan, left)
    return (plan.rearranges and (_hold(plan, shown, left) or _fit(plan, shown))) or recoloured


def _recolour(plan: Plan, left: Diff) -> bool:
    """A new fill changes the outline that derives from it, which then has to be given too."""
    restyled = {x.thing.main["id"] for x in plan.found.changes if x.kind in ("restyled", "added")}
    asked = False
    for change in left.changes if not plan.is_stale else ():
        wish = plan.wishes.get(key := change.old.main["id"]) if change.old else None
        if wish and change.kind == "restyled" and wish.target != "note" and key in restyled:
            more = look_values(wish.thing, change.aspects)
            asked |= not more.keys() <= wish.values.keys()
            wish.values |= {key: x for key, x in more.items() if key not in wish.values}
    return asked


def _hold(plan: Plan, shown: list[tuple[PlannedEdit, Composite]], left: Diff) -> bool:
    """Pin some of the nodes that are out of place. The others follow where most pins lead."""
    nodes = [(wish, thing) for wish, thing in shown if _can_pin(plan.diagram, wish)]
    pinned = sum("position" in wish.values for wish, _ in nodes)
    dx, dy = (-plan.found.shift[0], -plan.found.shift[1]) if pinned else left.shift

    def strays(wish: PlannedEdit, thing: Composite) -> bool:
        a, b = wish.thing.box, thing.box
        middles = (abs(a[n] + a[n + 2] + 2 * by - b[n] - b[n + 2]) for n, by in enumerate((dx, dy)))
        return "position" not in wish.values and max(middles) > 2 * _NEAR

    astray = [wish for wish, thing in nodes if strays(wish, thing)]
    parents = plan.diagram.parents
    disturbed = {parents.get(wish.id) for wish, _ in nodes if "position" in wish.values}
    astray.sort(key=lambda wish: wish.id not in parents or parents[wish.id] not in disturbed)
    for wish in astray[: max(pinned + 1, len(nodes) // 4)]:
        plan.pin(wish)
    return bool(astray)


def _can_pin(diagram: Diagram, wish: PlannedEdit) -> bool:
    """A note under the diagram follows it, and a pin would take a note out of its group."""
    note = item_of(diagram, wish.thing) if wish.target == "note" else None
    if isinstance(note, Note):
        is_loose = note.target in diagram.nodes and note.target not in diagram.parents
        return is_loose or "position" in wish.values
    return wish.target == "node"


def _fit(plan: Plan, shown: list[tuple[PlannedEdit, Composite]]) -> bool:
    """Layout evens out the sizes of peers, and pins can undo that."""
    asked = False
    for wish, thing in shown:
        made, drawn = (_size(each) for each in (wish.thing, thing))
        if wish.target != "node":
            continue
        size, is_off = wish.values.get("size"), max(map(abs, _minus(made, drawn))) > 2 * _NEAR
        if size == made and wish.was_fitted and drawn[1] > made[1]:
            plan.size(wish, _WIDER)
            asked = True
        elif size and max(_minus(drawn, size)) > 0:
            # Less than its text needs is a warning. If nobody chose that size, do without.
            wish.values["size"] = [max(pair) for pair in zip(size, drawn, strict=True)]
            if wish.was_fitted and is_off and "label" not in wish.values:
                del wish.values["size"]
            if "position" in wish.values:
                plan.pin(wish)
            asked = True
        elif is_off and not (size or wish.was_fitted) and wish.thing.label == thing.label:
            plan.size(wish)
            wish.was_fitted = asked = True
    return asked


def _keep_sides(plan: Plan, left: Diff) -> bool:
    """Arrows are routed afresh, but leave and enter by the sides that they were seen to."""
    asked = False
    for made, drawn in left.pairs.items():
        wish = plan.wishes.get(made.main["id"])
        if not (wish and wish.target == "edge" and made.main["elbowed"] and drawn.points):
            continue
        wanted, got = (route_values(each, plan.found.shift) for each in (made, drawn))
        keys = ["from_port", "to_port"] + ["via"] * bool(made.main.get("fixedSegments"))
        if any(wanted[key] != got[key] for key in keys):
            wish.values |= {key: wanted[key] for key in keys}
            asked = True
    return asked


def _length(thing: Composite) -> float:
    return sum(dist(a, b) for a, b in pairwise(thing.points))


def _size(thing: Composite) -> list[int]:
    return [round(x) for x in _minus(thing.box[2:], thing.box[:2])]


def _minus(a: Sequence[float], b: Sequence[float]) -> list[float]:
    return [x - y for x, y in zip(a, b, strict=True)]
