"""Edit the source, draw it, compare with the scene, and add values until the two agree.

Guarantees: each hand edit is reported as kept or as unexpressed, by what the new source really
draws. It pins what was moved, and only as many other nodes as it takes to hold the picture.
Whatever else would look different is reported as a side effect.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import dist
from typing import NamedTuple

from linework.diff.changes import Diff
from linework.diff.scenes import diff, geometry_changes
from linework.drawing import Drawing
from linework.editing.write_back.copies import with_own_tags
from linework.editing.write_back.plan import Plan, PlannedEdit
from linework.editing.write_back.report import report
from linework.editing.write_back.values import item_of, look_values, route_values, sides_of
from linework.ir import Diagram
from linework.ir.graph.models import GraphDiagram, Note, graph_of
from linework.languages.diagramir.editing import apply_edits
from linework.scene import Element, Scene
from linework.scene.composites import Composite
from linework.scene.labels import words_of
from linework.text import split_words

_ROUNDS = 30
_ROUTING_ROUNDS = 3
_NEAR = 3
_ASTRAY = 16
"""In pixels: an arrow that runs further than this from where it did has a new route."""
_WIDER = 12
"""On each side: Excalidraw lets text come nearer to a box's edge, and so wraps it later."""


@dataclass(frozen=True, slots=True)
class WriteBackResult:
    source: str
    drawing: Drawing
    kept: list[str]
    unexpressed: list[str]
    side_effects: list[str]


class _Attempt(NamedTuple):
    source: str
    drawing: Drawing
    left: Diff
    """From the scene to what this source draws."""

    def flaws(self, untouched: set[str]) -> tuple[int, ...]:
        """Counts, the worst first. `untouched` are the arrows that nobody moved."""
        arrows = [(a, b) for a, b in self.left.pairs.items() if any(a.ends) and b.points]
        turned = {a.main["id"] for a, b in arrows if sides_of(a) != sides_of(b)}
        rerouted = {
            a.main["id"] for a, b in arrows if geometry_changes(a, b, self.left.shift, _ASTRAY)
        }
        return (
            sum(found.severity == "warning" for found in self.drawing.diagnostics),
            sum(_length(b) > 1.5 * _length(a) + 60 for a, b in arrows),
            len(turned & untouched),
            len(turned),
            len(rerouted & untouched),
        )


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

    copies = {x.composite: x.id for x in plan.items.values() if x.original and x.id}
    hand = with_own_tags(hand, copies)

    def settled() -> _Attempt:
        for _ in range(_ROUNDS):
            source = apply_edits(text, plan.edits(), read)
            drawing = draw(source)
            assert drawing.scene
            left = diff(hand, drawing.scene, tolerance=_NEAR)
            if not _refine(plan, left):
                break
        return _Attempt(source, drawing, left)

    attempts = [settled()]
    untouched = _untouched_arrows(plan)
    # A port on one arrow sways the others, so this takes some rounds, of which any may be best.
    for arrows in (untouched, set(plan.items)) if plan.rearranges and not is_stale else ():
        for _ in range(_ROUTING_ROUNDS):
            if not _keep_routes(plan, attempts[-1].left, arrows, untouched):
                break
            attempts.append(settled())
    best = min(attempts, key=lambda attempt: attempt.flaws(untouched))
    return WriteBackResult(best.source, best.drawing, *report(plan, best.left))


def _refine(plan: Plan, left: Diff) -> bool:
    """Add values where the drawing differs from the scene. Returns whether it added any."""
    drawn = {made.main["id"]: composite for made, composite in left.pairs.items()}
    shown = [(edit, drawn[key]) for key, edit in plan.items.items() if key in drawn]
    recoloured = _keep_colours(plan, left)
    return (
        plan.rearranges and (_pin_displaced(plan, shown, left) or _keep_sizes(plan, shown))
    ) or recoloured


def _keep_colours(plan: Plan, left: Diff) -> bool:
    """A new fill changes the outline that derives from it, which then has to be given too."""
    restyled = {
        x.subject.main["id"] for x in plan.hand_edits.changes if x.kind in ("restyled", "added")
    }
    asked = False
    for change in left.changes if not plan.is_stale else ():
        edit = plan.items.get(key := change.old.main["id"]) if change.old else None
        if edit and change.kind == "restyled" and edit.target != "note" and key in restyled:
            more = look_values(edit.composite, change.aspects)
            asked |= not more.keys() <= edit.values.keys()
            edit.values |= {key: x for key, x in more.items() if key not in edit.values}
    return asked


def _pin_displaced(plan: Plan, shown: list[tuple[PlannedEdit, Composite]], left: Diff) -> bool:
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


def _keep_sizes(plan: Plan, shown: list[tuple[PlannedEdit, Composite]]) -> bool:
    """Layout evens out the sizes of peers, and pins can undo that."""
    asked = False
    for edit, composite in shown:
        made, drawn = (_size(each) for each in (edit.composite, composite))
        if edit.target != "node":
            continue
        if "size" not in edit.values and any(map(_has_split_word, edit.composite.texts)):
            continue  # Excalidraw broke the new label to fit the old box, so let the box grow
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


def _has_split_word(text: Element) -> bool:
    return bool(split_words(text["text"], words_of(text)))


def _untouched_arrows(plan: Plan) -> set[str]:
    """Those that the hand edits left as they were, with both of their ends."""
    pairs, shift = plan.hand_edits.pairs, plan.hand_edits.shift
    moved = {old for old, new in pairs.items() if geometry_changes(old, new, shift, 1)}
    return {
        new.main["id"]
        for old, new in pairs.items()
        if any(old.ends) and moved.isdisjoint([old, *old.ends])
    }


def _keep_routes(plan: Plan, left: Diff, arrows: set[str], untouched: set[str]) -> bool:
    """Give ports to those of `arrows` that changed sides, and waypoints if that is too little."""
    asked = False
    for made, drawn in left.pairs.items():
        edit = plan.items.get(key := made.main["id"])
        if not (edit and edit.target == "edge" and key in arrows and drawn.points):
            continue
        if not (made.main["elbowed"] or key in untouched):
            continue
        route = route_values(made, plan.hand_edits.shift)
        is_turned = sides_of(made) != sides_of(drawn)
        is_chosen = made.main.get("fixedSegments") or (key in untouched and not is_turned)
        if is_chosen and geometry_changes(made, drawn, left.shift, _ASTRAY):
            wanted = route
        elif is_turned:
            wanted = {name: route[name] for name in ("from_port", "to_port")}
        else:
            continue
        asked |= any(edit.values.get(name) != value for name, value in wanted.items())
        edit.values |= wanted
    return asked


def _length(composite: Composite) -> float:
    return sum(dist(a, b) for a, b in pairwise(composite.points))


def _size(composite: Composite) -> list[int]:
    return [round(x) for x in _minus(composite.box[2:], composite.box[:2])]


def _minus(a: Sequence[float], b: Sequence[float]) -> list[float]:
    return [x - y for x, y in zip(a, b, strict=True)]
