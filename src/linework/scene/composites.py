"""Groups a scene's elements into composites, each of which a person sees as one object.

A tagged node, group, edge or note is one composite with its text and decoration. In a hand drawing
a composite is an element with its bound text.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from linework.scene.bounds import bounds
from linework.scene.colors import parse_color
from linework.scene.curves import Box, Point, box_around, union
from linework.scene.element_types import FRAMES, Element
from linework.scene.labels import words_of
from linework.scene.model import Scene
from linework.scene.tags import Tag, tag_of
from linework.text.stored import stored_text
from linework.text.styled import StyledRun

_OUTLINES = ("node", "group", "edge", "note")
_SHAPE_KEYS = (
    "type", "angle", "roundness", "opacity", "link", "roughness", "fillStyle", "startArrowhead",
    "endArrowhead", "elbowed", "fileId", "crop", "scale",
)  # fmt: skip
_REACH = 12
"""Excalidraw keeps a bound arrow a little away from its shape."""
_TEXT_KEYS = ("fontFamily", "fontSize", "textAlign")
_NAMES = {"freedraw": "pen stroke", "magicframe": "frame", "embeddable": "embed", "iframe": "embed"}


@dataclass(eq=False)
class Composite:
    id: str
    """Its item's id in the source, or else its element's."""
    role: str
    """node, group, edge, note and so on; without a tag, the type of its element."""
    main: Element
    is_tagged: bool = False
    elements: list[Element] = field(default_factory=list)
    ends: tuple[Composite | None, Composite | None] = None, None

    @cached_property
    def texts(self) -> list[Element]:
        """The bound one first."""
        texts = (each for each in self.elements if each["type"] == "text")
        return sorted(texts, key=lambda each: each.get("containerId") != self.main["id"])

    @cached_property
    def wording(self) -> tuple[str, ...]:
        """Each of its texts, on one line."""
        name = [self.main.get("name") or ""] if self.main["type"] in FRAMES else []
        return tuple(" ".join(text.split()) for text in [*name, *map(words_of, self.texts)])

    @cached_property
    def text_styles(self) -> list[tuple[int, list[StyledRun]]]:
        """The runs of each text that has styles, by its place among the texts."""
        stored = enumerate(stored_text(text)[0] for text in self.texts)
        return [(n, [*each.runs()]) for n, each in stored if each and (each.spans or each.rules)]

    @property
    def label(self) -> str:
        return self.wording[0] if self.wording else ""

    @cached_property
    def columns(self) -> tuple[str | None, ...]:
        """For each end of an arrow, the column of a table that it meets."""
        return tuple(
            column_met(self.main, end, table.main, table.texts) if table else None
            for end, table in enumerate(self.ends)
        )

    @cached_property
    def points(self) -> list[Point]:
        """Of a line, in the scene's coordinates."""
        x, y = self.main["x"], self.main["y"]
        return [(x + dx, y + dy) for dx, dy in self.main.get("points") or ()]

    @cached_property
    def box(self) -> Box:
        """Before any rotation."""
        x, y = self.main["x"], self.main["y"]
        return box_around(
            self.points or [(x, y), (x + self.main["width"], y + self.main["height"])]
        )

    @cached_property
    def extent(self) -> Box:
        """What it covers. A participant's lifeline and a table's rules do not count."""
        if self.role in _OUTLINES:
            return bounds(self.main)
        return union([bounds(each) for each in self.elements])

    @cached_property
    def look(self) -> dict[str, Any]:
        """A shape that Excalidraw lacks has an unseen outline, and the colours of its parts."""
        shapes = [x for x in (self.main, *self.elements) if x["type"] != "text"]
        filled = next((x for x in shapes if _is_seen(x["backgroundColor"])), None)
        stroked = next((x for x in shapes if _is_seen(x["strokeColor"])), None)
        look = {key: self.main.get(key) or None for key in _SHAPE_KEYS}
        look["fill"] = filled and self.main["type"] != "arrow" and filled["backgroundColor"]
        for name, key in (
            ("stroke", "strokeColor"),
            ("width", "strokeWidth"),
            ("line", "strokeStyle"),
        ):
            look[name] = stroked and stroked[key]
        if self.texts:
            look |= {key: self.texts[0][key] for key in _TEXT_KEYS}
            look["text_color"] = self.texts[0]["strokeColor"]
        return look


def column_met(arrow: Element, end: int, table: Element, texts: list[Element]) -> str | None:
    """At the arrow's start (0) or its end (1). `texts` are the table's.

    It is read from the picture, so that an arrow which was dragged to another row counts too.
    """
    names = next((x for x in texts if (tag := tag_of(x)) and tag.get("lists_columns")), None)
    if names is None or not names["height"] or not arrow.get("points"):
        return None
    dx, dy = arrow["points"][-end][:2]
    x, lines = arrow["x"] + dx - table["x"], names["text"].split("\n")
    place = (arrow["y"] + dy - names["y"]) / names["height"] * len(lines)
    if min(abs(x), abs(x - table["width"])) > _REACH or not 0 <= place < len(lines):
        return None
    # A row with a long comment has blank lines under its name.
    return next((line for line in lines[int(place) :: -1] if line.strip()), None)


def _is_seen(color: str) -> bool:
    parsed = parse_color(color)
    return bool(parsed and parsed[3])


def composites_of(scene: Scene) -> list[Composite]:
    """In paint order."""
    elements = scene.elements
    tags = [tag_of(element) for element in elements]
    items: dict[str, Composite] = {}
    owners: dict[str, Composite] = {}
    copies: dict[str, Composite] = {}
    # Duplicating an element copies its tag too. The original has the id that derives from it.
    outlines = [(e, t) for e, t in zip(elements, tags, strict=True) if t and _is_outline(e, t)]
    for element, tag in sorted(outlines, key=lambda x: not x[0]["id"].endswith(f":{x[1]['id']}")):
        if tag["id"] not in items:
            items[tag["id"]] = Composite(tag["id"], _role(tag), element, is_tagged=True)
        is_copy = items[tag["id"]].main is not element
        owners[element["id"]] = _untagged(element) if is_copy else items[tag["id"]]
        if is_copy and element["groupIds"]:
            copies[element["groupIds"][0]] = owners[element["id"]]
    composites: dict[Composite, None] = {}
    for element, own_tag in zip(elements, tags, strict=True):
        composite = owners.get(element["id"]) or owners.get(element.get("containerId") or "")
        if not composite and own_tag:
            composite = copies.get(element["groupIds"][0]) if element["groupIds"] else None
            composite = composite or items.setdefault(
                own_tag["id"], Composite(own_tag["id"], _role(own_tag), element, True)
            )
        composite = owners[element["id"]] = composite or _untagged(element)
        composite.elements.append(element)
        composites[composite] = None
    for composite in composites:
        if composite.main["type"] == "arrow":
            start, end = (composite.main.get(key) or {} for key in ("startBinding", "endBinding"))
            composite.ends = (
                owners.get(start.get("elementId", "")),
                owners.get(end.get("elementId", "")),
            )
            if (
                composite.role == "edge"
                and not any(composite.ends)
                and (own_tag := tag_of(composite.main))
            ):
                composite.ends = (
                    items.get(str(own_tag.get("from"))),
                    items.get(str(own_tag.get("to"))),
                )
    return list(composites)


def _role(tag: Tag) -> str:
    return str(tag.get("part") or tag["role"]).removesuffix("-text")


def _is_outline(element: Element, tag: Tag) -> bool:
    return _role(tag) in _OUTLINES and element["type"] != "text"


def _untagged(element: Element) -> Composite:
    kind = str(element["type"])
    return Composite(element["id"], _NAMES.get(kind, kind), element)
