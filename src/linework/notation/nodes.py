"""Measure a node, so that layout can reserve its room, and draw it in the box that it gets."""

from __future__ import annotations

from functools import cached_property, lru_cache
from itertools import pairwise
from math import ceil, inf
from typing import NamedTuple

from linework.ir.graph.classes import with_classes
from linework.ir.graph.models import Node
from linework.layout.graph import Point, Rect, Size
from linework.notation import icons
from linework.notation.builder import LABEL, SMALL, SceneBuilder, part
from linework.notation.captions import details_of
from linework.notation.paint import Paint
from linework.notation.shapes import GEOMETRIES, KIND_SHAPES, LID, Polyline, inset, lines_of
from linework.notation.text import aligned, alignment
from linework.scene import Element
from linework.scene.tags import Tag
from linework.text import Block, is_spaced

_NARROW = 0.64
"""The share of the usual wrapping width that is tried when a drawing is too wide."""
_SHORT_LINE = 16
_REPLICA_STEP = 5
_DEEPEST_END = 11
"""How far an arrow reaches into a node's box to touch a shape that does not fill it."""
_BOXES = ("rectangle", "rounded", "soft", "note", "text")
_OVER_CAPTION = icons.LARGE_ICON_SIZE + 4
_SYMBOLS = ("initial", "final", "fork")
_SHAPE_KINDS = {
    "diamond": "decision", "choice": "decision", "cylinder": "database", "tube": "queue",
    "note": "note", "document": "document", "hexagon": "api", "cloud": "sky", "stadium": "teal",
}  # fmt: skip
"""A shape that comes without a kind takes the colour of the kind that it resembles."""


class NodeText(NamedTuple):
    """A node's wrapped text, its width and height, and the size of the node around it."""

    label: Block
    description: Block | None
    width: float
    height: float
    size: Size


def even(length: float) -> int:
    """Rounded up, so that the middle of a box falls on a whole pixel."""
    return 2 * ceil(length / 2)


class NodeFigure:
    """`kind` and `shape` are the notation's defaults, and `color` overrides the kind's."""

    font_size: float = LABEL
    is_heading = False
    """Whether its label is bold even with no description under it."""
    takes_large_icon = True

    def __init__(
        self,
        builder: SceneBuilder,
        name: str,
        node: Node,
        *,
        kind: str = "process",
        shape: str | None = None,
        color: str | None = None,
        behind: str = "",
    ) -> None:
        node = with_classes(node, builder.classes)
        self.builder, self.name, self.node = builder, name, node
        self.details = details_of(node)
        self.shape = node.shape or (
            KIND_SHAPES[node.kind] if node.kind else shape or KIND_SHAPES[kind]
        )
        large_icon = icons.large_icon_of(node) if self.takes_large_icon else None
        if large_icon and not node.shape:
            self.shape = "text"
        self.geometry = GEOMETRIES[self.shape]
        self.label = name if node.label is None else node.label
        if self.shape == "history" and node.label is None:
            self.label = "H"
        kind = node.kind or _SHAPE_KINDS.get(self.shape, kind)
        self.paint = self._paint(color or builder.theme.kinds.get(kind, kind), behind)
        self.icon = icons.load_icon(builder, name, large_icon or node.icon, self.paint.stroke)
        self.has_large_icon = bool(large_icon) and not self.geometry.fixed
        self.glyph = None if node.shape else icons.GLYPHS.get(node.kind or "")
        self.align = builder.requested_align(name, node)
        self._icon_width: float = 0
        if (self.icon or self.glyph) and not self.has_large_icon:
            has_words = bool(self.label.strip() or self.details)
            self._icon_width = icons.ICON_SIZE + icons.ICON_GAP * has_words
        self._replicas = min(node.count, 3) - 1
        self._box: Rect | None = None

    def _paint(self, color: str, behind: str) -> Paint:
        builder = self.builder
        paint = builder.node_paint(self.name, self.node, color, behind)
        if self.shape in _SYMBOLS:
            foreground = builder.edge_paint(self.name, self.node, "", behind).text
            return paint._replace(stroke=foreground, fill=foreground)
        if self.node.kind == "external" and not builder.requested_style(self.name, self.node).line:
            paint = paint._replace(line="dashed")
        if self.shape in ("text", "stick-figure"):
            foreground = builder.edge_paint(self.name, None, builder.theme.text, behind).text
            return paint._replace(
                text=foreground, muted=builder.edge_paint(self.name, None, "", behind).text
            )
        return paint

    @property
    def size(self) -> Size:
        return self._wide.size

    def narrow(self) -> Size | None:
        return self._tight.size if self._tight.size[0] < self.size[0] else None

    @property
    def rigid(self) -> bool:
        is_symbol = bool(self.geometry.fixed) and self.shape != "fork"
        return is_symbol or self.geometry.square or self.node.size is not None

    @cached_property
    def _wide(self) -> NodeText:
        content, asked, geometry = self.content(self.geometry.wrap), self.node.size, self.geometry
        if asked is None:
            return content
        if asked.width and (
            asked.width < content.size[0] or (asked.height or inf) < content.size[1]
        ):
            share = 1 if geometry.native == "rectangle" else 0.66
            room = asked.width * share - 2 * geometry.padding[0] - self._icon_width
            content = self.content(max(24, room), strictly=True)
        text = content.width + 8, content.height + 4
        return content._replace(size=self._requested_size(content.size, text))

    @property
    def _is_bold(self) -> bool:
        return self.is_heading or bool(self.node.description or self.node.technology)

    @cached_property
    def _tight(self) -> NodeText:
        wrap = self.geometry.wrap * _NARROW
        if self._wide.width <= wrap or self.node.size:
            return self._wide
        if (tight := self.content(wrap)) == self._wide:
            return tight
        # Never at the price of cutting a word that is otherwise whole.
        cut = _cuts(tight.label) > _cuts(self._wide.label)
        return self._wide if cut or _reads_badly(tight.label) else tight

    def fill_width(self, width: float, *, narrow: bool) -> float:
        """Wrap its text anew for a box that was widened. Returns the height that it then needs."""
        old = self._tight if narrow and self.narrow() else self._wide
        lines = len(old.label.lines) + (len(old.description.lines) - 1 if old.description else 0)
        if lines > 1 and width > old.size[0] and self.geometry.native == "rectangle":
            room = width - (old.size[0] - old.width) - self._icon_width
            new = self.content(room, strictly=True)
            if new.size[0] <= width + 2 and new.size[1] < old.size[1]:
                old = self._wide = self._tight = new
        return old.size[1]

    def content(self, wrap: float, *, strictly: bool = False) -> NodeText:
        """The text wrapped near `wrap`, and the size that the node then needs."""
        geometry = self.geometry
        wrapped = self.builder.wrap_within if strictly else self.builder.wrap
        words = "" if geometry.fixed else self.label
        label = wrapped(words, self.font_size, wrap, bold=self._is_bold)
        width, height, description = label.width, label.height, None
        if self.details and not geometry.fixed:
            # A line of technology over the description must not widen it, as a typed break would.
            room = max(wrap, label.width)
            description = wrapped(self.node.description or self.details, SMALL, room)
            if self.node.description not in ("", self.details):
                room = max(room, description.width + 1)
                description = self.builder.wrap_within(self.details, SMALL, room)
            width, height = max(width, description.width), height + description.height
        width += self._icon_width
        if self.has_large_icon:
            width, height = max(width, icons.LARGE_ICON_SIZE), height + _OVER_CAPTION
        elif self.shape == "stick-figure":
            width, height = (
                max(width, icons.STICK_FIGURE_SIZE[0]),
                height + icons.STICK_FIGURE_SIZE[1] + 2,
            )
        needed = geometry.fixed or geometry.size_around(width, height)
        if self.shape in ("text", "stick-figure"):
            needed = max(40, width + 2 * geometry.padding[0]), height + 2 * geometry.padding[1]
        depth = self._stack_depth
        size = even(needed[0] + depth), even(needed[1] + depth)
        return NodeText(label, description, width, height, size)

    @property
    def _stack_depth(self) -> int:
        """How far the replicas behind it stand out, above and on the right."""
        if not self._replicas or self.geometry.fixed or self.shape in ("text", "stick-figure"):
            return 0
        return self._replicas * _REPLICA_STEP

    @property
    def corner(self) -> Size:
        """How far ports keep from the corners of its box."""
        (across, down), depth = self.geometry.corner, self._stack_depth
        return across + depth, down + depth

    def _requested_size(self, natural: Size, text: Size) -> Size:
        assert self.node.size
        least = natural if self.geometry.native != "rectangle" else text
        requested = self.node.size.width or natural[0], self.node.size.height or natural[1]
        if self.geometry.fixed or (requested[0] >= least[0] and requested[1] >= least[1]):
            return requested
        size = max(requested[0], even(least[0])), max(requested[1], even(least[1]))
        message = f'"{self.name}" needs {size[0]:g} by {size[1]:g} for its text, and was given that'
        self.builder.report(self.name, "layout.unmet_wish", message, "enlarge or remove its size")
        return size

    def tags(self, parent: str | None) -> tuple[Tag, Tag, Tag]:
        """Of the outline, the text and the decoration."""
        name = self.name
        outline: Tag = {"role": "node", "id": name, "parent": parent}
        return outline, {"role": "node-text", "id": name}, part(name)

    def draw(self, box: Rect, parent: str | None = None, *, narrow: bool = False) -> Element:
        """Returns the outline, which is what arrows are bound to."""
        builder, start = self.builder, len(self.builder.elements)
        outline_tag, text_tag, part_tag = self.tags(parent)
        if depth := self._stack_depth:
            for back in range(depth, -1, -_REPLICA_STEP):
                front = Rect(
                    box.x + back, box.y + depth - back, box.width - depth, box.height - depth
                )
                self._draw_shape(front, part_tag, part_tag)
            outline = builder.shape(self.geometry.native, outline_tag, box, None)
            self._box, box = box, front
        else:
            outline = self._draw_shape(box, outline_tag, part_tag)
        outline["link"] = self.node.link
        self._draw_content(
            box, outline, text_tag, self._tight if narrow and self.narrow() else self._wide
        )
        builder.group_since(start, self.name)
        return outline

    def _draw_shape(self, box: Rect, tag: Tag, part_tag: Tag) -> Element:
        builder, geometry, paint = self.builder, self.geometry, self.paint
        x, y, w, h = box
        self._box, (silhouette, details) = box, lines_of(self.shape, w, h)
        if self.shape.endswith("cylinder"):
            self._draw_cylinder(box, silhouette, part_tag)
        elif silhouette:
            builder.line(part_tag, silhouette, paint, at=(x, y))
        if self.shape == "final":
            builder.shape("ellipse", part_tag, (x + 5, y + 5, w - 10, h - 10), paint)
            paint = paint._replace(fill="transparent")
        is_hidden = geometry.silhouette or self.shape in ("text", "stick-figure")
        radius = geometry.radius * builder.theme.radius
        outline = builder.shape(geometry.native, tag, box, None if is_hidden else paint, radius)
        for detail in details:
            builder.line(
                part_tag,
                detail,
                paint._replace(fill="transparent", width=min(paint.width, 1.25)),
                at=(x, y),
            )
        return outline

    def _draw_cylinder(self, box: Rect, silhouette: Polyline, tag: Tag) -> None:
        builder, paint, (x, y, width, _) = self.builder, self.paint, box
        if paint.line in ("dashed", "dotted"):
            # Along the top, the body's dashes would fill the gaps between those of the lid.
            sides = [(width, LID), *(p for p in silhouette if p[1] > LID), (0, LID)]
            builder.line(tag, silhouette, paint._replace(width=0), at=(x, y))
            builder.line(tag, sides, paint, at=(x, y))
        else:
            builder.line(tag, silhouette, paint, at=(x, y))
        builder.shape("ellipse", tag, (x, y, width, 2 * LID), paint._replace(fill=paint.accent))

    def reach(self, end: Point, before: Point) -> Point:
        """Where a line that ends on its box, once that is drawn, goes on to touch its shape."""
        if self.shape == "stick-figure" and self._box and end[1] == before[1]:
            return self._beside_figure(self._box, end)
        if not (self.geometry.silhouette and self._box):
            return end
        (x, y), (left, top, width, height) = end, self._box
        dx, dy = (x > before[0]) - (x < before[0]), (y > before[1]) - (y < before[1])
        if dx and dy:
            return end
        depth = _depth(self.shape, width, height, (x - left, y - top), (dx, dy))
        return x + dx * depth, y + dy * depth

    def _beside_figure(self, box: Rect, end: Point) -> Point:
        """A long name makes an actor's box far wider than the figure above the name."""
        width: float
        width, height = icons.STICK_FIGURE_SIZE
        label = (self._wide if box.width >= self.size[0] else self._tight).label
        if (depth := end[1] - box.y - self.geometry.padding[1] - height - 2) > 0:
            # Under the figure, it goes on to the line of the name that it points at.
            if (number := int(depth / label.height * len(label.lines))) >= len(label.lines):
                return end
            width = self.builder.fonts.width(label.lines[number], self.builder.font, self.font_size)
        middle, half = box.x + box.width / 2, width / 2 + self.geometry.padding[0]
        return max(middle - half, min(middle + half, end[0])), end[1]

    def _draw_content(self, box: Rect, outline: Element, tag: Tag, content: NodeText) -> None:
        builder, paint, label, more = self.builder, self.paint, content.label, content.description
        align = self.align or alignment(label, alignment(more) if more else "center")
        has_rule = bool(label.styled and label.styled.rules)
        if self.shape in _BOXES:  # In a box that was widened, the text keeps to its side.
            margin = min(self.geometry.padding[0], (box.width - content.width) / 2)
            if has_rule:
                content = content._replace(width=box.width - 2 * margin)
            left = aligned(box.x + margin, box.width - 2 * margin, content.width, align)
        else:
            left = box.x + (box.width - content.width) / 2 + self.geometry.shift
        top = box.y + (box.height - content.height) / 2 + self.geometry.drop
        if self.has_large_icon:
            side = icons.LARGE_ICON_SIZE
            if self.icon:
                room_for_icon = Rect(left + (content.width - side) / 2, top, side, side)
                self.icon.draw(builder, self.name, room_for_icon)
            top += _OVER_CAPTION
        elif self.shape == "stick-figure":
            at = left + (content.width - icons.STICK_FIGURE_SIZE[0]) / 2, top
            icons.draw_glyph(builder, self.name, icons.FIGURE, at, paint)
            top += icons.STICK_FIGURE_SIZE[1] + 2
        if self._icon_width:
            text_height = label.height + (more.height if more else 0)
            self.draw_icon((left, top + (text_height - icons.ICON_SIZE) / 2))
        left, room = left + self._icon_width, content.width - self._icon_width
        if has_rule:  # a rule is as long as its text's box
            label = label._replace(width=room)
        at = aligned(left, room, label.width, align), top
        builder.text(tag, at, label, self.font_size, paint.text, container=outline, align=align)
        if more:
            at = aligned(left, room, more.width, align), top + label.height
            builder.text(tag, at, more, SMALL, paint.muted, align=align)

    def draw_icon(self, at: Point) -> None:
        if self.icon:
            self.icon.draw(self.builder, self.name, Rect(*at, icons.ICON_SIZE, icons.ICON_SIZE))
        elif self.glyph:
            icons.draw_glyph(self.builder, self.name, self.glyph, at, self.paint)


class NoteFigure(NodeFigure):
    """An annotation. It is laid out like a node, but is none."""

    font_size = SMALL

    def __init__(self, builder: SceneBuilder, name: str, text: str) -> None:
        super().__init__(builder, name, Node(label=text, kind="note"))
        self.paint = self.paint._replace(width=1)

    def tags(self, parent: str | None) -> tuple[Tag, Tag, Tag]:
        note = part(self.name, "note")
        return note, note, part(self.name)


@lru_cache(1024)
def _depth(shape: str, width: float, height: float, start: Point, step: Point) -> float:
    return min(_DEEPEST_END, inset(lines_of(shape, width, height)[0], start, step))


def _reads_badly(block: Block) -> bool:
    """Whether wrapping made a tower of short lines, or left a sign or an emoji alone on one."""
    typed, lines = block.words.split("\n"), block.lines
    if len(lines) >= len(typed) + 3 and max(map(len, lines)) < _SHORT_LINE:
        return True
    return any(0 < len(s) < 4 and s not in typed and not any(map(str.isalnum, s)) for s in lines)


def _cuts(block: Block) -> int:
    """How many line ends fall between two letters of one word, in the first hundred."""
    pairs = pairwise(block.lines[:100])
    joints = (a[-1:] + b[:1] for a, b in pairs if a[-4:] + b[:4] in block.words)
    return sum(joint.isalpha() and is_spaced(joint) for joint in joints)
