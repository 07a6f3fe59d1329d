"""The models of the canvas tools' arguments: a short form of Excalidraw's elements."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field

from linework.ir import vocabulary as words
from linework.ir.models import Coordinate, Length
from linework.ir.shorthand import DIRECTIONS

Id = Annotated[str, Field(min_length=1, max_length=200)]
Text = Annotated[str, Field(max_length=5000)]
Direction = Annotated[
    words.Direction, BeforeValidator(lambda word: DIRECTIONS.get(str(word).lower(), word))
]
Routing = Literal["orthogonal", "curved", "straight"]
Head = Literal["none", "arrow", "open", "triangle", "diamond", "circle", "one", "many"]
ElementType = Literal[
    "rectangle", "ellipse", "diamond", "text", "note", "cylinder", "hexagon", "cloud", "stadium",
    "circle", "document", "parallelogram", "group", "frame",
]  # fmt: skip


class Shorthand(BaseModel):
    model_config = ConfigDict(extra="forbid", populate_by_name=True, defer_build=True)


class Labelled(Shorthand):
    label: Text | None = Field(None, validation_alias=AliasChoices("label", "text"))
    color: str | None = Field(None, description="blue, green, red... or a CSS colour")
    line: Literal["solid", "dashed", "dotted"] | None = None


class Placed(Labelled):
    x: Coordinate | None = None
    y: Coordinate | None = None
    width: Length | None = None
    height: Length | None = None
    near: Id | None = Field(None, description="Put it beside this element")
    side: words.Side | None = Field(None, description="Which side of `near`")
    fill: str | None = Field(None, validation_alias=AliasChoices("fill", "backgroundColor"))
    stroke: str | None = Field(None, validation_alias=AliasChoices("stroke", "strokeColor"))
    font_size: Annotated[float, Field(ge=6, le=200)] | None = None
    link: str | None = None


class NewElement(Placed):
    id: Id | None = None
    type: ElementType | None = Field(None, validation_alias=AliasChoices("type", "shape"))
    kind: words.NodeKind | None = Field(None, description="Picks shape, colour and icon")
    description: Text = Field("", description="Smaller text under the label")
    within: Id | None = Field(None, alias="in", description="An existing container to put it in")
    contains: list[Id] = Field([], description="Of a group or frame: what to draw it around")


class Update(Placed):
    id: Id
    type: Literal["rectangle", "ellipse", "diamond"] | None = None
    opacity: Annotated[float, Field(ge=0, le=100)] | None = None
    locked: bool | None = None
    source: Id | None = Field(None, alias="from", description="Of an arrow")
    target: Id | None = Field(None, alias="to")
    routing: Routing | None = Field(None, description="Routes an arrow afresh")
    head: Head | None = None
    tail: Head | None = None


class Connection(Labelled):
    source: Id = Field(alias="from")
    target: Id = Field(alias="to")
    id: Id | None = None
    routing: Routing = "orthogonal"
    head: Head = "arrow"
    tail: Head = "none"
    from_port: words.Side | None = None
    to_port: words.Side | None = None
