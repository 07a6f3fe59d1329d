"""Compares two scenes, composite by composite.

Guarantees: scenes that draw the same picture have no changes, wherever on the canvas they lie and
whatever ids their elements were given.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable
from dataclasses import replace
from itertools import pairwise
from math import dist
from typing import Any

from linework.diff.changes import CHANGE_KINDS, Change, ChangeKind, Diff
from linework.scene.colors import parse_color
from linework.scene.composites import Composite, composites_of
from linework.scene.curves import Point, overlap, squared_gap
from linework.scene.element_types import SHAPES, Element
from linework.scene.model import Scene

_COLORS = ("fill", "stroke", "text_color")


def diff(old: Scene, new: Scene, *, laid_out: bool = False, tolerance: float = 1) -> Diff:
    """`laid_out`: nobody placed anything in either scene. `tolerance` is in pixels."""
    before, after = composites_of(old), composites_of(new)
    pairs = _match_composites(before, after, laid_out)
    shift, stayed = _common_shift(pairs), set(pairs.values())
    changes = [Change("added", None, composite) for composite in after if composite not in stayed]
    changes += [
        Change("removed", composite, None) for composite in before if composite not in pairs
    ]
    placed = {a: geometry_changes(a, b, shift, tolerance) for a, b in pairs.items()}
    restacked = set() if laid_out else _restacked(pairs, after)
    for a, b in pairs.items():
        kinds = placed[a]
        if any(a.ends) or any(b.ends):
            has_moved_end = any(end and placed.get(end) for end in a.ends)
            is_at_other_row = a.columns != b.columns and (laid_out or not has_moved_end)
            if is_at_other_row or tuple(end and pairs.get(end, end) for end in a.ends) != b.ends:
                kinds = ["reconnected"]
            elif has_moved_end:
                kinds = []  # it follows its ends
        is_relabelled = a.wording != b.wording
        aspects = [x for x in a.look if x in b.look and not is_same(x, a.look[x], b.look[x])]
        aspects += ["text_style"] * (not is_relabelled and a.text_styles != b.text_styles)
        is_stretched = laid_out or "resized" in placed[a] or (any(a.ends) and placed[a])
        is_rigid = not (is_stretched or is_relabelled)
        aspects += ["details"] * _details_differ(a, b, aspects, tolerance if is_rigid else None)
        aspects += ["stacking"] * (a in restacked)
        changes += [Change("relabelled", a, b)] * is_relabelled
        changes += [Change("restyled", a, b, tuple(aspects))] * bool(aspects)
        changes += [Change(kind, a, b) for kind in kinds]
    if laid_out and any(change.kind not in ("moved", "resized") for change in changes):
        changes = [replace(x, incidental=x.kind in ("moved", "resized")) for x in changes]
    changes.sort(key=lambda change: CHANGE_KINDS.index(change.kind))
    is_repainted = not is_same("fill", old.background, new.background)
    whole = {"background": (old.background, new.background)} if is_repainted else {}
    return Diff(old, new, changes, pairs, shift, whole)


def is_same(aspect: str, a: Any, b: Any) -> bool:
    if aspect in _COLORS and a and b:
        return bool((parse_color(a) or a) == (parse_color(b) or b))
    return bool((a or None) == (b or None))


def _match_composites(
    before: list[Composite], after: list[Composite], laid_out: bool
) -> dict[Composite, Composite]:
    """By id where it can be. An edge's id holds its label, and a note's is only its number."""
    pairs: dict[Composite, Composite] = {}
    taken: set[Composite] = set()

    def ends(composite: Composite) -> Hashable:
        return any(composite.ends) and tuple(end and pairs.get(end, end) for end in composite.ends)

    joined: dict[Composite | None, list[tuple[int, Composite | None]]] = defaultdict(list)
    for edge in (*before, *after) if laid_out else ():
        for side in 0, 1:
            joined[edge.ends[side]].append((side, edge.ends[1 - side]))

    def neighbours(composite: Composite) -> Hashable:
        """All that is left to know a node by, once its id and its label have both changed."""
        return frozenset((side, end and pairs.get(end, end)) for side, end in joined[composite])

    rules: list[Callable[[Composite], Hashable]] = [
        lambda x: (x.is_tagged, x.id, x.id.startswith("(") and x.wording),
        lambda x: not any(x.ends) and (x.role, x.wording, *map(round, x.box)),
        lambda x: not any(x.ends) and x.label and (x.role, x.wording),
        lambda x: (x.is_tagged, x.id),
        lambda x: x.main["type"] in SHAPES and x.label and x.wording,
        neighbours,
        lambda x: ends(x) and (ends(x), x.wording),
        ends,
        lambda x: x.label and (x.role, x.wording),
        lambda x: (x.role, *map(round, x.box)) if not x.is_tagged else None,
    ]
    for rule in rules:
        free: dict[Hashable, deque[Composite]] = defaultdict(deque)
        for composite in after:
            if composite not in taken and (key := rule(composite)):
                free[key].append(composite)
        for composite in before if free else ():
            if composite not in pairs and (waiting := free.get(rule(composite))):
                pairs[composite] = waiting.popleft()
                taken.add(pairs[composite])
    return {composite: pairs[composite] for composite in before if composite in pairs}


def _common_shift(pairs: dict[Composite, Composite]) -> Point:
    """What more than half of the composites moved by, if anything."""
    shifts = [
        (round(b.box[0] - a.box[0], 1), round(b.box[1] - a.box[1], 1))
        for a, b in pairs.items()
        if not any(a.ends)
    ]
    for shift, count in Counter(shifts).most_common(1):
        if count > len(shifts) / 2 and count > 1:
            return shift
    return 0, 0


def geometry_changes(
    a: Composite, b: Composite, shift: Point, tolerance: float
) -> list[ChangeKind]:
    """A box that was stretched on one side has not moved."""
    left, top, right, bottom = (b.box[n] - a.box[n] - shift[n % 2] for n in range(4))
    is_moved = any(
        min(low, high) > tolerance or max(low, high) < -tolerance
        for low, high in ((left, right), (top, bottom))
    )
    is_resized = max(abs(right - left), abs(bottom - top)) > tolerance
    if a.points and b.points:
        offset = (shift[0] + left, shift[1] + top) if not any(a.ends) else shift
        is_reshaped = _lines_differ(
            [(x + offset[0], y + offset[1]) for x, y in a.points], b.points, tolerance
        )
        if any(a.ends):
            return ["moved"] if is_reshaped else []
        is_resized = is_resized or is_reshaped
    elif a.main["type"] == "text":  # its size follows its words
        is_resized = is_resized and a.wording == b.wording and a.main["text"] != b.main["text"]
    kinds: tuple[tuple[ChangeKind, bool], ...] = ("resized", is_resized), ("moved", is_moved)
    return [kind for kind, holds in kinds if holds]


def _lines_differ(a: list[Point], b: list[Point], tolerance: float) -> bool:
    """Whether two lines part ways. Points may have been added along their straight runs."""
    if len(a) == len(b) and all(dist(p, q) <= tolerance for p, q in zip(a, b, strict=True)):
        return False
    if len(a) * len(b) > 2500 or max(dist(a[0], b[0]), dist(a[-1], b[-1])) > tolerance:
        return True
    return any(
        all(squared_gap(point, *segment) > tolerance**2 for segment in pairwise(line))
        for one, line in ((a, b), (b, a))
        for point in one
    )


def _details_differ(
    a: Composite, b: Composite, aspects: list[str], tolerance: float | None
) -> bool:
    """In its other elements, beyond what `aspects` say. With a tolerance, also in their places."""

    def secondary(composite: Composite) -> list[Element]:
        primary = composite.main, *composite.texts[:1]
        return [each for each in composite.elements if all(each is not x for x in primary)]

    def kinds(parts: list[Element]) -> set[Hashable]:
        return {
            tuple(
                str(each.get(key)).removesuffix(".0")
                for key in ("type", "opacity", "fontSize", "fileId")
            )
            for each in parts
        }

    def colors(parts: list[Element]) -> set[Hashable]:
        return {
            parse_color(each[key]) for each in parts for key in ("strokeColor", "backgroundColor")
        }

    old, new = secondary(a), secondary(b)
    if len(old) != len(new):
        return a.wording == b.wording
    if kinds(old) != kinds(new) or (not set(aspects) & set(_COLORS) and colors(old) != colors(new)):
        return True
    offset = b.box[0] - a.box[0], b.box[1] - a.box[1]
    return tolerance is not None and any(
        dist((p["x"] + offset[0], p["y"] + offset[1]), (q["x"], q["y"])) > 2 * tolerance
        for p, q in zip(old, new, strict=True)
        if p["type"] != "arrow" and not p.get("containerId")
    )


def _restacked(pairs: dict[Composite, Composite], after: list[Composite]) -> set[Composite]:
    """The fewest composites that were brought forward or sent back, if that shows."""
    depth = {composite: place for place, composite in enumerate(after)}
    shapes = [composite for composite in pairs if not any(composite.ends)]
    tails: list[Composite] = []
    previous: dict[Composite, Composite | None] = {}
    for composite in shapes:  # the longest run that kept its order
        at = bisect_left(tails, depth[pairs[composite]], key=lambda x: depth[pairs[x]])
        previous[composite] = tails[at - 1] if at else None
        tails[at : at + 1] = [composite]
    moved, last = set(shapes), tails[-1] if tails else None
    while last:
        moved.remove(last)
        last = previous[last]
    if len(moved) * len(shapes) > 1_000_000:
        return moved
    was = {composite: place for place, composite in enumerate(shapes)}
    return {
        a
        for a in moved
        for b in shapes
        if (was[a] < was[b]) != (depth[pairs[a]] < depth[pairs[b]])
        and overlap(pairs[a].box, pairs[b].box)
    }
