"""List what keeping will do, by comparing the hand-edited scene with what the new source draws."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from linework.diff.changes import Change, ChangeKind, Diff, name_of
from linework.diff.scenes import geometry_changes
from linework.editing.write_back.plan import Plan
from linework.editing.write_back.values import sides_of

_TOLERANCE = {"group": 24, "edge": 16}
"""In pixels. A group is fitted to its members and an arrow is routed, so neither is exact."""
_UNNOTICED = 6
"""In pixels: a move or a change of size that is not worth a line."""
_OWN_STYLE = frozenset(["details", "stacking", "roundness", "elbowed", "fontSize", "fillStyle"])
"""What a new shape or arrow takes from the diagram, with no loss worth a question."""


class Report(NamedTuple):
    kept: list[str]
    unexpressed: list[str]
    """The hand edits that would be lost."""
    side_effects: list[str]
    """Every other way in which the picture would differ from the canvas."""


def report(plan: Plan, left: Diff) -> Report:
    """`left` leads from the hand-edited scene to what the new source draws."""
    remaining = {(x.old.main["id"], x.kind): x for x in left.changes if x.old}
    kept, unexpressed = [], plan.hand_edits.lines()[: len(plan.hand_edits.whole)]
    listed: set[tuple[str, ChangeKind]] = set()
    for change in plan.changes:
        done, lost = _outcome(plan, change, remaining, left)
        if done:
            kept.append(_describe_kept(plan, done))
        if lost:
            unexpressed.append(lost.text)
            listed.add((lost.subject.main["id"], lost.kind))
    added = {x.subject.main["id"] for x in plan.hand_edits.changes if x.kind == "added"}
    for (key, kind), change in remaining.items():
        if kind == "removed" and key not in added:
            unexpressed.append(f"Lost with what it was attached to: {name_of(change.subject)}")
    if plan.is_stale:
        unexpressed = [f"{line} (unless that is the source's own change)" for line in unexpressed]
    return Report(kept, unexpressed, [*_side_effects(plan, left, listed)])


def _describe_kept(plan: Plan, change: Change) -> str:
    """A change's own words, with the groups that its item leaves and joins."""
    edit = plan.items.get(change.subject.main["id"])
    if not edit or change.kind not in ("moved", "added"):
        return change.text
    text = change.text
    if edit.original:
        text = f"Added a copy of {name_of(edit.original)}"
        if edit.composite.label != edit.original.label:
            text += f', labelled "{edit.composite.label}"'
    if "in" not in edit.values:
        return text
    groups = {x.id: x.composite.label or x.id for x in plan.items.values() if x.target == "group"}
    old, new = plan.diagram.parents.get(edit.id), edit.values["in"]
    if change.kind == "added":
        return f'{text}, in group "{groups[new]}"'
    moves = (("out of", old), ("into", new))
    return f"{text} " + " and ".join(f'{how} group "{groups.get(x, x)}"' for how, x in moves if x)


def _side_effects(plan: Plan, left: Diff, listed: set[tuple[str, ChangeKind]]) -> Iterator[str]:
    """What the layout does of its own accord. `listed` are the changes reported as lost."""
    deleted = {x.subject.id for x in plan.changes if x.kind == "removed"}
    for change in left.changes:
        if change.old is None:
            yield from [change.text] * (change.subject.id not in deleted)
        elif (change.old.main["id"], change.kind) in listed:
            continue
        elif change.kind in ("relabelled", "reconnected"):
            yield change.text
        elif aspects := tuple(x for x in change.aspects if x not in _OWN_STYLE):
            yield replace(change, aspects=aspects).text
    shifted: list[str] = []
    for made, drawn in left.pairs.items():
        is_edge = any(made.ends)
        kinds = geometry_changes(
            made, drawn, left.shift, _TOLERANCE["edge"] if is_edge else _UNNOTICED
        )
        kinds = [kind for kind in kinds if (made.main["id"], kind) not in listed]
        if is_edge and kinds and drawn.points and sides_of(made) != sides_of(drawn):
            start, end = sides_of(drawn)
            yield f"Rerouted {name_of(drawn)}: now from the {start} side to the {end}"
        elif kinds and drawn.role == "group":
            shifted.append(f"Fitted {name_of(drawn)} to its members")
        elif kinds:
            shifted.append(Change(kinds[0], made, drawn).text)
    if plan.rearranges or len(shifted) < 4:
        yield from shifted
    else:  # nothing is pinned, so it is laid out afresh
        yield f"The layout moves or resizes {len(shifted)} items to make room"


def _outcome(
    plan: Plan, change: Change, remaining: dict[tuple[str, ChangeKind], Change], left: Diff
) -> tuple[Change | None, Change | None]:
    """The part of a change that the source now makes, and the part that it does not."""
    key = change.subject.main["id"]
    restyled = remaining.get((key, "restyled"))
    aspects = restyled.aspects if restyled else ()
    if change.old and (key, "removed") in remaining:
        return None, None  # the whole of it is reported
    if change.kind == "restyled":
        lost = tuple(x for x in change.aspects if x in aspects or x == "stacking")
        done = tuple(x for x in change.aspects if x not in lost)
        parts = [replace(change, aspects=some) if some else None for some in (done, lost)]
        return parts[0], parts[1]
    if change.kind == "removed":
        is_kept = change.subject in plan.removals
    elif change.kind == "added":
        is_kept = key in plan.items and (key, "removed") not in remaining
        if is_kept and (lost := tuple(x for x in aspects if x not in _OWN_STYLE)):
            return change, replace(change, kind="restyled", aspects=lost)
    elif change.kind == "relabelled" and (rest := remaining.get((key, "relabelled"))):
        # A participant's name stands at both ends of its lifeline, and one of them will do.
        was, made = (
            Counter(change.old.wording if change.old else ()),
            Counter(change.subject.wording),
        )
        drawn = Counter(rest.subject.wording)
        is_kept = bool(made - was) and not (made - was) - drawn and not drawn.keys() & (was - made)
    elif (rest := remaining.get((key, change.kind))) and rest.new:
        is_placed = change.kind in ("moved", "resized") and plan.can_pin
        slack = _TOLERANCE.get(change.subject.role) if is_placed else None
        is_kept = bool(slack) and not geometry_changes(
            change.subject, rest.new, left.shift, slack or 0
        )
    else:
        # Beside nodes that are out of place, an arrow's route is not compared.
        is_kept = not (any(change.subject.ends) and change.kind == "moved" and not plan.can_pin)
    return (change, None) if is_kept else (None, change)
