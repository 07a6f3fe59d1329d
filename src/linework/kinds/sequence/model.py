"""A sequence's model and terse forms. Its `edges` holds messages, and these between them:

loop|alt|opt|par|critical|break|highlight|else|and|option: label, with `edges`
note: text, with `over`, `left_of` or `right_of`
activate|deactivate: id
divider: label
ref: label, with `over` and `link`
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal, get_args

from pydantic import Discriminator, Field, Tag

from linework import limits
from linework.ir import vocabulary as words
from linework.ir.document import Path
from linework.ir.expanded import Expanded
from linework.ir.graph.models import LAYERED_KEYS, Edge, GraphDiagram
from linework.ir.graph.references import References
from linework.ir.graph.shorthand import Expander
from linework.ir.models import Id, Model, empty_list
from linework.ir.schema import ANY_TEXT, Schema, any_of, ref
from linework.ir.shorthand import normalised

CONTINUES: dict[str, str] = {
    "else": "alt",
    "and": "par",
    "option": "critical",
}
"""The frames that add a section to the frame before them."""
_FRAMES = get_args(words.FrameKind)


class Message(Edge):
    creates: bool = Field(False, description="`to` begins at this message.")
    destroys: Literal["from", "to"] | None = Field(
        default=None, description="Whose lifeline ends here."
    )


class Frame(Model):
    """Messages under a condition. `else`, `and` and `option` continue the frame before them."""

    frame: words.FrameKind
    label: str = ""
    color: str | None = None
    steps: list[Step] = Field(default_factory=empty_list, alias="edges")


class StepNote(Model):
    """A note between two messages."""

    note: str
    over: list[Id] = Field(min_length=1)
    side: Literal["left", "right"] | None = Field(
        default=None, description="Beside, instead of over."
    )


class Divider(Model):
    """A line across the whole sequence, which starts its next phase."""

    divider: str


class Ref(Model):
    """A frame that stands for an exchange which is drawn elsewhere."""

    ref: str
    over: list[Id] = Field(default_factory=empty_list, description="Absent: all participants.")
    link: str | None = Field(default=None, description="A URL, or the page that draws it.")


class Activate(Model):
    """Starts an activation bar at the message before it."""

    activate: Id


class Deactivate(Model):
    deactivate: Id


_STEP_KEYS = {
    "frame": Frame, "note": StepNote, "divider": Divider, "ref": Ref, "activate": Activate,
    "deactivate": Deactivate,
}  # fmt: skip


def _step_class(step: Any) -> str:
    if not isinstance(step, dict):
        return type(step).__name__ if isinstance(step, Model) else "Message"
    return next((model for key, model in _STEP_KEYS.items() if key in step), Message).__name__


Step = Annotated[
    Annotated[Message, Tag("Message")]
    | Annotated[Frame, Tag("Frame")]
    | Annotated[StepNote, Tag("StepNote")]
    | Annotated[Divider, Tag("Divider")]
    | Annotated[Ref, Tag("Ref")]
    | Annotated[Activate, Tag("Activate")]
    | Annotated[Deactivate, Tag("Deactivate")],
    Discriminator(_step_class),
]


class _StepExpander(Expander):
    def step(self, entry: dict[str, Any], origin: Path, target: Path) -> list[dict[str, Any]]:
        step = normalised(entry)
        if word := next((key.lower() for key in entry if key.lower() in _FRAMES), None):
            label = step.pop(word, "")
            step = {"frame": word, "edges" if type(label) is list else "label": label} | step
        if "divider" in map(str.lower, entry):
            step.setdefault("divider", "")
        for side in ("left", "right"):
            if "note" in step and f"{side}_of" in step:
                step |= {"side": side, "over": [step.pop(f"{side}_of")]}
        if "frame" in step and "edges" in step:
            depth = len(target) // 2
            where = self.out.document.position(origin)
            limits.require(depth, limits.NESTING, "levels of nesting", *where)
            step["edges"] = self.steps(step["edges"], (*origin, "edges"), (*target, "edges"))
        return [step]


class _StepReferences(References):
    def _other_step(self, path: Path, step: dict[str, Any], before: dict[str, Any]) -> None:
        over = step["over"] if type(step.get("over")) is list else []
        for name in (*over, step.get("activate"), step.get("deactivate")):
            self._require(name, path)
        frame = step.get("frame")
        opener = CONTINUES.get(str(frame))
        if opener and before.get("frame") not in (opener, frame):
            self._report(path, "ir.invalid_edge", f'"{frame}" must follow "{opener}"')


class SequenceDiagram(GraphDiagram):
    """Messages in order. A node is a participant, and an edge is a message."""

    has_ordered_edges = True
    can_pin = False
    undrawn = LAYERED_KEYS | {
        "diagram": LAYERED_KEYS["diagram"] | {"direction"},
        "node": LAYERED_KEYS["node"] - {"stereotype"},
    }
    expander = _StepExpander

    steps: list[Step] = Field(default_factory=empty_list, alias="edges")  # type: ignore[assignment]

    def _written_edges(self) -> Iterable[Edge]:
        return (step for step in walk(self.steps) if isinstance(step, Message))

    @classmethod
    def resolve(cls, expanded: Expanded) -> None:
        _StepReferences(expanded).check()

    def item_paths(self, expanded: Expanded) -> dict[str, Path]:
        refs = enumerate(_ref_paths(self.steps, ("edges",)), 1)
        return super().item_paths(expanded) | {f"(ref {n})": path for n, path in refs}

    def shorten(self, data: dict[str, Any]) -> None:
        steps = data.get("edges", [])
        super().shorten(data)
        if steps:
            data["edges"] = [_terse_step(step) for step in steps]

    @classmethod
    def extend_schema(cls, keys: Schema, definitions: dict[str, Schema]) -> None:
        super().extend_schema(keys, definitions)
        frame, note = definitions["Frame"], definitions["StepNote"]
        frame["properties"] |= dict.fromkeys(_FRAMES, any_of(ANY_TEXT, ref("Steps")))
        frame["properties"]["edges"] = ref("Steps")
        del frame["required"]
        note["properties"] |= {"over": any_of(ANY_TEXT, {"type": "array"})}
        note["properties"] |= dict.fromkeys(("left_of", "right_of"), ANY_TEXT)
        note["required"] = ["note"]
        definitions["Ref"]["properties"]["over"] = note["properties"]["over"]
        definitions["Divider"]["properties"]["divider"] = ANY_TEXT


def walk(steps: Iterable[Step]) -> Iterator[Step]:
    """Every step in source order, a frame before what it holds."""
    for step in steps:
        yield step
        if isinstance(step, Frame):
            yield from walk(step.steps)


def _ref_paths(steps: list[Step], path: Path) -> Iterator[Path]:
    for index, step in enumerate(steps):
        if isinstance(step, Ref):
            yield (*path, index)
        elif isinstance(step, Frame):
            yield from _ref_paths(step.steps, (*path, index, "edges"))


def _terse_step(step: dict[str, Any]) -> Any:
    from linework.ir.graph.terse import terse_edge

    if "frame" in step:
        frame = {step.pop("frame"): step.pop("label", None)} | step
        return frame | {"edges": [_terse_step(inner) for inner in step.get("edges", ())]}
    if "note" in step and len(step["over"]) == 1:
        place = f"{step['side']}_of" if "side" in step else "over"
        return {"note": step["note"], place: step["over"][0]}
    return terse_edge(step)
