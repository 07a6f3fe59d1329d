"""The changes between two scenes, and how each is put into words."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import Any, Literal, get_args

from linework.diagnostics import shortened
from linework.scene.composites import Composite
from linework.scene.curves import Point
from linework.scene.model import Scene

Kind = Literal["added", "removed", "relabelled", "reconnected", "restyled", "resized", "moved"]
KINDS: tuple[Kind, ...] = get_args(Kind)

_ASPECTS = {
    "stroke": "line colour", "text_color": "text colour", "width": "line width", "type": "shape",
    "line": "line style", "angle": "rotation", "roundness": "corners", "roughness": "sloppiness",
    "fillStyle": "fill style", "startArrowhead": "arrowheads", "endArrowhead": "arrowheads",
    "elbowed": "arrow type", "fileId": "picture", "crop": "picture", "scale": "picture",
    "fontFamily": "font", "fontSize": "font size", "textAlign": "alignment",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Change:
    kind: Kind
    old: Composite | None
    new: Composite | None
    aspects: tuple[str, ...] = ()
    """What was restyled: keys of `Thing.look`, `details` or `stacking`."""
    incidental: bool = False
    """The layout did it, to make room for the other changes."""

    @property
    def thing(self) -> Composite:
        thing = self.new or self.old
        assert thing is not None
        return thing

    @property
    def text(self) -> str:
        thing, old = self.thing, self.old
        if self.kind == "relabelled" and old:
            before, after = _differing(old, thing)
            return (
                f'Relabelled {called(old, before)}: "{shortened(before)}" to "{shortened(after)}"'
            )
        if self.kind == "reconnected" and old:
            return f"Reconnected {called(old)}: now {_span(thing)}"
        verb = "Rerouted" if self.kind == "moved" and any(thing.ends) else self.kind.capitalize()
        aspects = ", ".join(dict.fromkeys(_ASPECTS.get(key, key) for key in self.aspects))
        return f"{verb} {called(thing)}" + f": {aspects}" * bool(aspects)

    def to_json(self) -> dict[str, Any]:
        thing = self.thing
        data = {"kind": self.kind, "id": thing.id, "role": thing.role, "label": thing.label}
        if self.kind == "relabelled" and self.old:
            data["old_label"], data["label"] = _differing(self.old, thing)
        return data | {"text": self.text, "incidental": self.incidental}


@dataclass(frozen=True, slots=True)
class Diff:
    old: Scene
    new: Scene
    changes: list[Change]
    pairs: dict[Composite, Composite]
    """For each thing that stayed, what it became."""
    shift: Point
    """How far the drawing moved as a whole, which is no change."""
    whole: dict[str, tuple[str, str]]
    """What changed about the whole drawing, such as its background: before and after."""

    @property
    def summary(self) -> str:
        counts = Counter(change.kind for change in self.changes if not change.incidental)
        parts = [f"{counts[kind]} {kind}" for kind in KINDS if counts[kind]]
        return ", ".join(parts + [f"{name} changed" for name in self.whole]) or "No changes"

    def lines(self) -> list[str]:
        lines = [each["text"] for each in self.to_json()["changes"] if not each["incidental"]]
        if count := len({change.new for change in self.changes if change.incidental}):
            lines.append(f"The layout moved or resized {count} to make room")
        return lines

    def to_json(self) -> dict[str, Any]:
        changes = [
            {"kind": "restyled" if name == "background" else "relabelled", "id": f"({name})"}
            | {"role": name, "label": new, "old_label": old, "incidental": False}
            | {"text": f'Changed the {name}: "{shortened(old)}" to "{shortened(new)}"'}
            for name, (old, new) in self.whole.items()
        ]
        return {"summary": self.summary, "changes": changes + [x.to_json() for x in self.changes]}


def _differing(old: Composite, new: Composite) -> tuple[str, str]:
    """The texts that only the one or the other has."""
    was, now = Counter(old.wording), Counter(new.wording)
    gone, come = list(was - now), list(now - was)
    before, after = (gone, come) if gone or come else (old.wording, new.wording)
    return " / ".join(before), " / ".join(after)


def _span(thing: Composite) -> str:
    names = (
        shortened(end.label or (end.id if end.is_tagged else end.role)) if end else "nothing"
        for end in thing.ends
    )
    return " → ".join(names)


def _name(thing: Composite) -> str:
    return thing.id if thing.is_tagged else f"at {thing.box[0]:.0f}, {thing.box[1]:.0f}"


def called(thing: Composite, without: str | None = None) -> str:
    label = f' "{shortened(thing.label)}"' if thing.label and thing.label != without else ""
    if any(thing.ends):
        return f"{thing.role} {_span(thing)}{label}"
    return thing.role + (label or ("" if without else f" {shortened(_name(thing))}"))
