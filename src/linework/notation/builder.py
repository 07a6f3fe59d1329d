"""Builds a scene out of native Excalidraw elements, each themed, tagged and bound."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from math import inf
from operator import attrgetter
from typing import Any, Literal

from linework import limits
from linework.diagnostics import Diagnostic, Severity, did_you_mean
from linework.ir.markup import may_have_markup, parse
from linework.ir.models import Item, Look, StyleClass
from linework.layout.graph import Point
from linework.notation.paint import (
    STROKE_WIDTH,
    Paint,
    RequestedStyle,
    area_paint,
    line_paint,
    shape_paint,
)
from linework.notation.text import alignment, has_own_heading, text_element, with_legible_colors
from linework.notation.themes import Theme
from linework.scene import Element, build
from linework.scene.build import Box
from linework.scene.tags import Tag
from linework.text import (
    EXCALIFONT,
    NUNITO,
    Block,
    FontSet,
    is_spaced,
    split_words,
    unbreakable_words,
)
from linework.text.families import BOLD
from linework.text.styled import StyledText
from linework.text.typeset import Typesetter
from linework.text.wrap import at_slashes, tied_words

LABEL, TITLE, DETAIL, SMALL = 16, 15, 14, 13
"""Font sizes: of a node's label; of a group's title; of edge labels and rows; of descriptions."""

_LONGEST_WORD = 320
_COLOR_KEYS = ("color", "fill", "stroke", "text_color")
_UNSEEN = {"strokeColor": "transparent", "opacity": 0}
"""With no opacity it stays unseen when someone recolours the group that it is in."""
_NO_STYLE = RequestedStyle()
_own_style = attrgetter(*RequestedStyle._fields)
_STYLE_KEYS = frozenset(["classes", *RequestedStyle._fields])


def part(name: str, what: str = "decoration") -> Tag:
    """The tag of an element that is neither an item's outline nor the text inside it."""
    return {"role": "part", "id": name, "part": what}


class SceneBuilder:
    """Elements are painted in the order in which they are drawn."""

    def __init__(
        self,
        theme: Theme,
        fonts: FontSet,
        *,
        sketch: bool = False,
        classes: dict[str, StyleClass] | None = None,
        read_icon: Callable[[str], bytes] | None = None,
    ) -> None:
        self.theme, self.fonts, self.read_icon = theme, fonts, read_icon
        self.font = EXCALIFONT if sketch else NUNITO
        self.roughness = int(sketch)
        self.classes = theme.classes | (classes or {})
        self.elements: list[Element] = []
        self.files: dict[str, Any] = {}
        self.diagnostics: list[Diagnostic] = []
        self._styles: dict[Hashable, RequestedStyle] = {}
        self._ids: dict[str, int] = {}
        self._labels: dict[str, Element] = {}
        self.finishers: list[Callable[[], None]] = []
        """What has to wait until everything is drawn."""

    def report(
        self, name: str, code: str, message: str, hint: str = "", severity: Severity = "warning"
    ) -> None:
        found = Diagnostic(code, message, severity, ids=(name,), hint=hint)
        if found not in self.diagnostics[-8:]:
            self.diagnostics.append(found)

    def measure(
        self, text: str | StyledText, size: float, max_width: float = inf, *, bold: bool = False
    ) -> Block:
        """A string is read as markup. `bold` makes a heading of it, unless it has its own."""
        if isinstance(text, str) and not may_have_markup(text):
            return self.fonts.block(text, self.font, size, max_width, bold=bold)
        styled = parse(text) if isinstance(text, str) else text
        bold = bold and not has_own_heading(styled)
        return self.fonts.styled_block(styled, self.font, size, max_width, bold=bold)

    def wrap_within(
        self, text: str | StyledText, size: float, width: float, *, bold: bool = False
    ) -> Block:
        """No wider than `width`, unless a word would otherwise be split."""
        return self._with_whole_words(self.measure(text, size, width, bold=bold), size, width)

    def _with_whole_words(self, block: Block, size: float, width: float) -> Block:
        if not split_words("\n".join(block.lines), block.words):
            return block
        room = max(width, self.widest_word(block, size)) + 1
        return self.fonts.rewrapped(block, self.font, size, room)

    def widest_word(self, block: Block, size: float) -> float:
        """The least width at which no word of the text is split."""
        return max(self.word_widths(block, unbreakable_words(block.words), size), default=0)

    def word_widths(self, block: Block, words: list[str], size: float) -> list[float]:
        """The room that each needs, in its styles. They are words of the block, in its order."""
        if block.styled is None:
            return [self.fonts.width(word, self.font, size, BOLD * block.bold) for word in words]
        typesetter = Typesetter(self.fonts, block.styled, self.font, bold=block.bold)
        return [size * width for width in typesetter.word_widths(words)]

    def wrap(
        self, text: str | StyledText, size: float, width: float, *, bold: bool = False
    ) -> Block:
        """Near `width`, which gives way to long words, long texts and the author's own lines."""
        whole = self.measure(text, size, bold=bold)
        if whole.width <= width:
            return whole
        # A text of many lines reads better as a block about twice as wide as it is tall.
        squarish = min((2 * whole.width * whole.height) ** 0.5, 480)
        room = max(width, width * 1.4 if len(whole.lines) > 1 else squarish)
        if whole.width <= room:
            return whole
        shortest = 4 if whole.styled else 10  # code and large letters are wider
        words = [x for x in tied_words(whole.words) if len(x) > shortest and is_spaced(x)]
        if words and (longest := max(self.word_widths(whole, words, size)) + 1) > room:
            # A longer path breaks at its slashes, but a name stays whole.
            names = self.word_widths(whole, [x for word in words for x in at_slashes(word)], size)
            kept = [need + 1 for need in names if need < _LONGEST_WORD]
            room = max(room, min(longest, width * 1.6), *kept)
        block = self.fonts.rewrapped(whole, self.font, size, room)
        return self._with_whole_words(block, size, room)

    # Paints. `color` is the theme's colour for an item that asks for none; `behind` is the
    # `backdrop` of the paint under it.

    def node_paint(self, name: str, item: Item | None, color: str, behind: str = "") -> Paint:
        return shape_paint(
            self.theme, color, self.requested_style(name, item), behind or self.theme.canvas
        )

    def group_paint(self, name: str, item: Item | None, behind: str = "") -> Paint:
        return area_paint(self.theme, self.requested_style(name, item), behind or self.theme.canvas)

    def edge_paint(
        self,
        name: str,
        item: Item | None,
        color: str = "",
        behind: str = "",
        *,
        width: float = STROKE_WIDTH,
        line: str = "solid",
    ) -> Paint:
        theme, requested = self.theme, self.requested_style(name, item)
        return line_paint(theme, color, requested, behind or theme.canvas, width, line)

    def requested_style(self, name: str, item: Item | None) -> RequestedStyle:
        """What the item's classes and its own keys ask for. Reports unknown classes and colours."""
        if item is None or _STYLE_KEYS.isdisjoint(item.model_fields_set):
            return _NO_STYLE
        written = *item.classes, _own_style(item)
        return self._styles.get(written) or self._resolve_style(name, item, written)

    def _resolve_style(self, name: str, item: Item, written: Hashable) -> RequestedStyle:
        looks: list[Look] = []
        for style in item.classes:
            if style in self.classes:
                looks.append(self.classes[style])
            elif len(self.diagnostics) < limits.PROBLEMS:
                hint = did_you_mean(style, self.classes) or "define it under classes"
                self.report(name, "reference.unknown_class", f'no class "{style}"', hint)
        asked = {
            key: value
            for look in (*looks, item)
            for key, value in zip(RequestedStyle._fields, _own_style(look), strict=True)
            if value is not None
        }
        for key in _COLOR_KEYS:
            if key in asked:
                asked[key] = self._color(name, asked[key], named=key == "color")
        requested = RequestedStyle(**asked)
        # A mistake is reported again for each item that has it.
        if len(looks) == len(item.classes) and None not in asked.values():
            self._styles[written] = requested
        return requested

    def requested_align(self, name: str, item: Item | None) -> str | None:
        if item is None:
            return None
        return self.requested_style(name, item).align if item.classes else item.align

    def _color(self, name: str, color: str, *, named: bool) -> str | None:
        """`color: green` is the theme's green; `fill: green` is CSS's, as it is in Mermaid."""
        found = color if not named and self.theme.is_css(color) else self.theme.color(color)
        if found is None:
            hint = did_you_mean(color, self.theme.colors) or 'write it like "#3577f1"'
            self.report(name, "style.unknown_color", f'"{color[:60]}" is not a colour', hint)
        return found

    # Elements. Further keywords are Excalidraw's own keys.

    def shape(
        self,
        kind: Literal["rectangle", "diamond", "ellipse"],
        tag: Tag,
        box: Box,
        paint: Paint | None,
        radius: float = 0,
        **fields: Any,
    ) -> Element:
        """Without a paint it is invisible: something for text and arrows to be bound to."""
        element = build.shape(kind, self._id(tag), box)
        element["roundness"] = {"type": 3, "value": radius} if radius else None
        element |= _style(paint, self.roughness, True) if paint else _UNSEEN
        return self._add(element, tag, fields)

    def line(
        self, tag: Tag, points: Sequence[Point], paint: Paint, at: Point = (0, 0), **fields: Any
    ) -> Element:
        """Through points that count from `at`. Filled if it ends where it starts."""
        element = build.line(self._id(tag), points, at)
        element |= _style(paint, self.roughness, points[0] == points[-1])
        return self._add(element, tag, fields)

    def arrow(
        self, tag: Tag, points: Sequence[Point], paint: Paint, *, elbowed: bool, **fields: Any
    ) -> Element:
        element = build.arrow(self._id(tag), points, elbowed=elbowed)
        element |= _style(paint, self.roughness, False)
        return self._add(element, tag, fields)

    def text(
        self,
        tag: Tag,
        at: Point,
        block: Block,
        size: float,
        color: str,
        *,
        container: Element | None = None,
        align: str | None = None,
        **fields: Any,
    ) -> Element | None:
        """Lines with their top left corner at `at`. Blank text makes no element.

        Without `align`, they are centred unless they are a list or are indented.
        """
        lines = "\n".join(block.lines)
        if not lines.strip():
            return None
        if block.styled:
            block, align = with_legible_colors(block, color, self.theme), align or alignment(block)
        element = text_element(tag, self._id(tag), at, block, self.font, size)
        element["textAlign"], tag = align or "center", element["customData"]["linework"]
        if container is not None:
            build.bind_text(container, element)
            self._labels[container["id"]] = element
        elif block.words != lines:
            element["autoResize"] = False
        element["strokeColor"] = color
        return self._add(element, tag, fields)

    def image(self, tag: Tag, box: Box, file: dict[str, Any]) -> Element:
        self.files[file["id"]] = file
        return self._add(build.image(self._id(tag), box, file["id"]), tag, {})

    def group_since(self, start: int, name: str) -> None:
        """Make the elements drawn since `len(elements)` was `start` move as one."""
        drawn, unbound = self.elements[start:], 0
        for element in drawn:
            unbound += not element.get("containerId")
        for element in drawn if unbound > 1 else ():
            element["groupIds"] = element["groupIds"] or [f"whole:{name}"]

    def fasten_since(self, start: int, outline: Element | None) -> None:
        """Make the elements drawn since `start` move with the item that `outline` is part of."""
        if outline is None or start == len(self.elements):
            return
        if not outline["groupIds"]:
            for element in filter(None, (outline, self._labels.get(outline["id"]))):
                element["groupIds"].append(f"whole:{outline['customData']['linework']['id']}")
        for element in self.elements[start:]:
            element["groupIds"] = outline["groupIds"][:]

    def _id(self, tag: Tag) -> str:
        """Derived from the item's id, so that an element keeps its own from build to build."""
        stem = f"{tag['role']}:{tag['id']}"
        count = self._ids[stem] = self._ids.get(stem, 0) + 1
        return stem if count == 1 else f"{count}:{stem}"

    def _add(self, element: Element, tag: Tag, fields: dict[str, Any]) -> Element:
        element |= fields
        element["customData"] = {"linework": tag}
        self.elements.append(element)
        if len(self.elements) > limits.ELEMENTS:
            limits.require(len(self.elements), limits.ELEMENTS, "elements")
        return element


@lru_cache(1024)
def _style(paint: Paint, roughness: int, is_filled: bool) -> dict[str, Any]:
    hidden = paint.line == "invisible" or not paint.width
    # Excalidraw draws a broken line half a pixel thicker.
    broken = not hidden and paint.line != "solid"
    return {
        "strokeColor": "transparent" if hidden else paint.stroke,
        "backgroundColor": paint.fill if is_filled else "transparent",
        "strokeWidth": build.number(max(0.5, paint.width - 0.5 * broken)),
        "strokeStyle": paint.line if broken else "solid",
        "roughness": roughness,
    }
