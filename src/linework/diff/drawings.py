"""What changed between two drawings, of whatever format."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from linework.diagnostics import DiagramError
from linework.diff.changes import Diff
from linework.diff.scenes import diff
from linework.drawing import Drawing
from linework.scene import Scene
from linework.scene.composites import composites_of

K = TypeVar("K")

_CAPTIONS = ("title", "subtitle", "description")


def moved(gone: Mapping[K, Drawing], come: Mapping[K, Drawing]) -> dict[K, K]:
    """For each new drawing that is an old one under another name, that name.

    It is known by most of its labels, so its format can have changed too.
    """
    old, new = ({key: _labels(x) for key, x in side.items()} for side in (gone, come))
    shares = {
        (a, b): len(old[a] & new[b]) / max(len(old[a]), len(new[b]), 1) for a in old for b in new
    }
    found: dict[K, K] = {}
    for a, b in sorted(shares, key=lambda pair: -shares[pair]):
        if shares[a, b] > 0.5 and b not in found and a not in found.values():
            found[b] = a
    return found


def _labels(drawing: Drawing) -> set[str]:
    return {x.label for x in composites_of(drawing.scene) if x.label} if drawing.scene else set()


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
    # Where the author has moved a pin or asked for a size, the layout is not to blame.
    a, b = old.diagram, new.diagram
    found = diff(*scenes, laid_out=not (a.scene or b.scene))
    wished = {
        name
        for name, node in b.nodes.items()
        if (was := a.nodes.get(name)) and (was.position, was.size) != (node.position, node.size)
    }
    changes = [
        replace(x, incidental=x.incidental and x.thing.id not in wished) for x in found.changes
    ]
    captions = {key: (getattr(a, key), getattr(b, key)) for key in _CAPTIONS}
    whole = {key: pair for key, pair in captions.items() if pair[0] != pair[1]} | found.whole
    return replace(found, changes=changes, whole=whole)
