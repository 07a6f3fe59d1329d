"""Matches the drawings on one side of a comparison with those on the other."""

from __future__ import annotations

from dataclasses import dataclass

from linework.drawing import Drawing
from linework.scene.composites import composites_of
from linework.source import Source


@dataclass(slots=True)
class DrawingPair:
    old: Drawing | None
    new: Drawing | None
    was_asked_for: bool
    """Whether the user named this drawing itself, and not its page or a whole revision."""


def pair_sources(old: dict[str, Source], new: dict[str, Source]) -> dict[str, list[Source | None]]:
    """A fence with no id is matched by its text, or else by its order among the changed fences."""
    pairs: dict[str, list[Source | None]] = {
        key: [old[key], source] for key, source in new.items() if key in old and not key.isdigit()
    }
    removed, added = (
        {key: x for key, x in side.items() if key not in pairs} for side in (old, new)
    )
    for key, source in list(added.items()):
        if same := next((k for k, x in removed.items() if _is_same(x, source)), None):
            pairs[key] = [removed.pop(same), added.pop(key)]
    for key, source in added.items():
        numbered = next(filter(str.isdigit, removed), None)
        pairs[key] = [removed.pop(numbered) if numbered else None, source]
    return pairs | {f"{k} (was)" if k in pairs else k: [x, None] for k, x in removed.items()}


def _is_same(a: Source, b: Source) -> bool:
    return (a.content, a.frame) == (b.content, b.frame)


def join_renamed(pairs: dict[str, DrawingPair]) -> None:
    """Make one pair of a removed drawing and an added one, if they have most labels in common.

    Their formats may differ.
    """
    old = {name: _labels(x.old) for name, x in pairs.items() if x.old and not x.new}
    new = {name: _labels(x.new) for name, x in pairs.items() if x.new and not x.old}
    shares = {
        (a, b): len(old[a] & new[b]) / max(len(old[a]), len(new[b]), 1) for a in old for b in new
    }
    for a, b in sorted(shares, key=lambda pair: -shares[pair]):
        if shares[a, b] > 0.5 and a in pairs and not pairs[b].old:
            pairs[b].old = pairs.pop(a).old


def _labels(drawing: Drawing) -> set[str]:
    return {x.label for x in composites_of(drawing.scene) if x.label} if drawing.scene else set()
