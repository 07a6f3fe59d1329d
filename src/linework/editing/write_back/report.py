"""Which hand edits came through into the source, judged by what it draws."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from linework.diff.changes import Change, Diff, Kind, called
from linework.diff.scenes import placing
from linework.editing.write_back.plan import Plan

_ROUGHLY = {"group": 24, "edge": 16}
"""A frame is fitted to its members and an arrow is routed, so these come only so near."""
_OWN_STYLE = frozenset(["details", "stacking", "roundness", "elbowed", "fontSize", "fillStyle"])
"""What a new shape or arrow takes from the diagram, with no loss worth a question."""


def report(plan: Plan, left: Diff) -> tuple[list[str], list[str]]:
    """What was kept and what was not. `left` leads from the scene to what the source draws."""
    remaining = {(x.old.main["id"], x.kind): x for x in left.changes if x.old}
    kept, unexpressed = [], plan.hand_edits.lines()[: len(plan.hand_edits.whole)]
    for change in plan.changes:
        done, lost = _outcome(plan, change, remaining, left)
        kept += [done.text] if done else []
        unexpressed += [lost.text] if lost else []
    made = {change.thing.main["id"] for change in plan.hand_edits.changes if change.kind == "added"}
    for (key, kind), change in remaining.items():
        if kind == "removed" and key not in made:
            unexpressed.append(f"Lost with what it was attached to: {called(change.thing)}")
    if plan.is_stale:
        unexpressed = [f"{line} (unless that is the source's own change)" for line in unexpressed]
    return kept, unexpressed


def _outcome(
    plan: Plan, change: Change, remaining: dict[tuple[str, Kind], Change], left: Diff
) -> tuple[Change | None, Change | None]:
    """The part of a change that the source now makes, and the part that it does not."""
    key = change.thing.main["id"]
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
        is_kept = change.thing in plan.removals
    elif change.kind == "added":
        is_kept = key in plan.items and (key, "removed") not in remaining
        if is_kept and (lost := tuple(x for x in aspects if x not in _OWN_STYLE)):
            return change, replace(change, kind="restyled", aspects=lost)
    elif change.kind == "relabelled" and (rest := remaining.get((key, "relabelled"))):
        # A participant's name stands at both ends of its lifeline, and one of them will do.
        was, made = Counter(change.old.wording if change.old else ()), Counter(change.thing.wording)
        drawn = Counter(rest.thing.wording)
        is_kept = bool(made - was) and not (made - was) - drawn and not drawn.keys() & (was - made)
    elif (rest := remaining.get((key, change.kind))) and rest.new:
        is_placed = change.kind in ("moved", "resized") and plan.can_pin
        slack = _ROUGHLY.get(change.thing.role) if is_placed else None
        is_kept = bool(slack) and not placing(change.thing, rest.new, left.shift, slack or 0)
    else:
        # Beside nodes that are out of place, an arrow's route is not compared.
        is_kept = not (any(change.thing.ends) and change.kind == "moved" and not plan.can_pin)
    return (change, None) if is_kept else (None, change)
