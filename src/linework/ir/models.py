"""DiagramIR in its long form. `shorthand` expands the terse forms into this."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Discriminator, Field, Tag

from linework import limits
from linework.ir import vocabulary as words
from linework.ir.naming import Namer

Id = Annotated[str, Field(min_length=1)]
Coordinate = Annotated[float, Field(ge=-100_000, le=100_000)]
Length = Annotated[float, Field(gt=0, le=10_000)]
Point = tuple[Coordinate, Coordinate]


# Given `list` itself, pydantic parses its signature from text, which is slow.
def _list() -> list[Any]:
    return []


def _dict() -> dict[Any, Any]:
    return {}


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", populate_by_name=True, defer_build=True)


class Look(Model):
    """Colours are CSS colours, or the theme's `blue`, `green`, `orange` and so on."""

    color: str | None = Field(
        default=None, description="One colour; outline and fill derive from it."
    )
    fill: str | None = None
    stroke: str | None = None
    text_color: str | None = None
    stroke_width: Annotated[float, Field(ge=0, le=20)] | None = None
    line: words.Line | None = None


class Item(Look):
    classes: list[str] = Field(
        default_factory=_list, alias="class", description="Names from `classes`."
    )
    link: str | None = Field(default=None, description="A URL, or a page such as `api.md#orders`.")


class Size(Model):
    width: Length | None = None
    height: Length | None = None


class Attribute(Model):
    """A row of an entity. Its terse form is `name type PK "comment"`."""

    name: str
    type: str = ""
    keys: list[Literal["PK", "FK", "UK"]] = Field(default_factory=_list)
    comment: str = ""


class Node(Item):
    label: str | None = Field(default=None, description="Without one, the id is shown.")
    kind: words.NodeKind | None = Field(default=None, description="Picks the shape and the colour.")
    shape: words.Shape | None = Field(default=None, description="In place of the kind's shape.")
    description: str = Field(default="", description="Smaller text under the label.")
    icon: str | None = Field(
        default=None, description="An SVG file, or a name like `material/database`."
    )
    size: Size | None = None
    layer: Annotated[int, Field(ge=0, le=5_000)] | None = None
    position: Point | None = Field(default=None, description="Pins the top left corner at [x, y].")
    stereotype: str = Field(default="", description="Of a class: `interface`, for one.")
    members: list[str] = Field(
        default_factory=_list, description="Of a class. Those with brackets are methods."
    )
    attributes: list[Attribute] = Field(default_factory=_list, description="Of an entity.")
    cells: list[str] = Field(
        default_factory=_list, description="Of a comparison's row: one for each column."
    )
    events: list[str] = Field(default_factory=_list, description="Of a timeline's period.")


class Group(Item):
    label: str | None = Field(default=None, description="Without one, the id is shown.")
    nodes: list[Id] = Field(
        default_factory=_list, description="The nodes and groups directly inside."
    )
    kind: words.GroupKind = "container"
    direction: words.Direction | None = None
    icon: str | None = None


class Edge(Item):
    """A connection; in a sequence, a message."""

    source: Id = Field(alias="from")
    target: Id = Field(alias="to")
    id: Id | None = None
    label: str = ""
    flow: words.Flow | None = None
    kind: words.EdgeKind | None = Field(default=None, description="Picks the line and both ends.")
    head: words.Head | None = Field(default=None, description="The end at `to`.")
    tail: words.Head | None = Field(default=None, description="The end at `from`.")
    from_label: str = Field(default="", description="Beside that end: a multiplicity, for one.")
    to_label: str = ""
    from_port: words.Side | None = None
    to_port: words.Side | None = None
    via: list[Point] = Field(
        default_factory=_list, max_length=32, description="Waypoints, as [x, y]."
    )
    length: Annotated[int, Field(ge=1, le=16)] = Field(
        default=1, description="Fewest layers to span."
    )
    number: str = Field(default="", description="In a sequence: shown in place of the count.")
    creates: bool = Field(False, description="In a sequence: `to` begins at this message.")
    destroys: Literal["from", "to"] | None = Field(
        default=None, description="Whose lifeline ends here."
    )


class Frame(Model):
    """Messages under a condition. `else`, `and` and `option` continue the frame before them."""

    frame: words.FrameKind
    label: str = ""
    color: str | None = None
    steps: list[Step] = Field(default_factory=_list, alias="edges")


class Remark(Model):
    """A note between two messages."""

    note: str
    over: list[Id] = Field(min_length=1)
    side: Literal["left", "right"] | None = Field(
        default=None, description="Beside, instead of over."
    )


class Activate(Model):
    """Starts an activation bar at the message before it."""

    activate: Id


class Deactivate(Model):
    deactivate: Id


_STEP_KEYS = {"frame": Frame, "note": Remark, "activate": Activate, "deactivate": Deactivate}


def _step_class(step: Any) -> str:
    if not isinstance(step, dict):
        return type(step).__name__ if isinstance(step, Model) else "Edge"
    return next((model for key, model in _STEP_KEYS.items() if key in step), Edge).__name__


Step = Annotated[
    Annotated[Edge, Tag("Edge")]
    | Annotated[Frame, Tag("Frame")]
    | Annotated[Remark, Tag("Remark")]
    | Annotated[Activate, Tag("Activate")]
    | Annotated[Deactivate, Tag("Deactivate")],
    Discriminator(_step_class),
]


class Note(Model):
    text: str
    target: Id | None = Field(default=None, description="The node, group or edge that it is about.")
    position: Point | None = None


class Gaps(Model):
    node: Annotated[float, Field(ge=10, le=1_000)] | None = None
    layer: Annotated[float, Field(ge=20, le=1_000)] | None = None


class Diagram(Model):
    """A Linework diagram. Only `nodes` or `edges` is needed."""

    id: Id | None = Field(
        default=None, description="A stable name, for reviews, shares and versions."
    )
    title: str = Field(default="", description="The caption.")
    subtitle: str = ""
    description: str = Field(default="", description="For screen readers.")
    kind: words.DiagramKind = Field(
        default="other", description="Picks the layout and the notation."
    )
    direction: words.Direction | None = Field(
        default=None, description="Absent: what fits the page."
    )
    style: Literal["clean", "sketch"] | None = None
    theme: str | None = Field(
        default=None, description="A built-in theme, or the path of a theme file."
    )
    routing: Literal["orthogonal", "curved"] = "orthogonal"
    gaps: Gaps | None = None
    numbered: Annotated[int, Field(ge=0)] | None = Field(
        default=None,
        description="Number the messages of a sequence, from this number; `true` is 1.",
    )
    columns: list[str] = Field(default_factory=_list, description="The headers of a comparison.")
    classes: dict[str, Look] = Field(default_factory=_dict)
    nodes: dict[Id, Node] = Field(default_factory=_dict)
    groups: dict[Id, Group] = Field(default_factory=_dict)
    steps: list[Step] = Field(default_factory=_list, alias="edges")
    notes: list[Note] = Field(default_factory=_list)
    legend: dict[words.Flow, str] = Field(
        default_factory=_dict, description="What each flow means."
    )
    template: str | None = None
    params: dict[str, Any] = Field(default_factory=_dict)
    scene: str | None = Field(
        default=None, description="A hand-edited scene to publish in its place."
    )

    @cached_property
    def edges(self) -> dict[str, Edge]:
        """Every edge, in order, by its id or else by its ends and label."""
        named: dict[str, Edge] = {}
        namer, size = Namer(named), 0
        for edge in walk(self.steps):
            if isinstance(edge, Edge):
                label = f": {edge.label}" if edge.label else ""
                wanted = edge.id or f"{edge.source} -> {edge.target}{label}"
                named[namer.unused(wanted) if wanted in named else wanted] = edge
                # A chain or a fan repeats its label and its ends on every edge.
                size += len(wanted) + len(edge.label)
                limits.require(size, 4 * limits.DIAGRAM_BYTES, "characters on all edges together")
        return named

    @cached_property
    def parents(self) -> dict[str, str]:
        """The group directly around each node and group that has one."""
        return {member: name for name, group in self.groups.items() for member in group.nodes}

    def find(self, name: str) -> str | None:
        """The id of the item that `name` means: an edge may also go by its ends alone."""
        if name in self.nodes or name in self.groups or name in self.edges:
            return name
        return self._by_ends.get(name)

    @cached_property
    def _by_ends(self) -> dict[str, str]:
        return {f"{e.source} -> {e.target}": key for key, e in reversed(self.edges.items())}


def walk(steps: Iterable[Step]) -> Iterator[Step]:
    """Every step in source order, a frame before what it holds."""
    for step in steps:
        yield step
        if isinstance(step, Frame):
            yield from walk(step.steps)
