"""Draw a sequence whose parts all have their places."""

from __future__ import annotations

from collections.abc import Sequence

from linework.ir.graph.models import Group
from linework.kinds.sequence.bands import draw_divider, draw_ref
from linework.kinds.sequence.columns import LOOP
from linework.kinds.sequence.model import Divider, Ref
from linework.kinds.sequence.participants import BOX_PAD, Participants, legible_fill
from linework.kinds.sequence.rows import TAB_PAD, Bar, Cuts, PlacedFrame, PlacedMessage, Rows
from linework.kinds.sequence.steps import BADGE, BAR, BAR_STEP, badge_width
from linework.layout.graph import Point, Rect, Route
from linework.notation.builder import DETAIL, SMALL, SceneBuilder, part
from linework.notation.contrast import mix, translucent
from linework.notation.groups import GroupFigure
from linework.notation.nodes import NodeFigure, NodeText, NoteFigure
from linework.notation.shapes import arc
from linework.notation.text import alignment
from linework.scene import Element
from linework.scene.tags import Tag
from linework.text import Block

_LONG = 560
"""A sequence this long repeats its heads at the bottom, since the first have scrolled away."""
_FRAME_COLORS = {
    "loop": "teal", "alt": "violet", "opt": "violet", "par": "green", "critical": "orange",
    "break": "red", "highlight": "yellow",
}  # fmt: skip


class _Foot(NodeFigure):
    def tags(self, parent: str | None) -> tuple[Tag, Tag, Tag]:
        return (tag := part(self.name, "foot")), tag, tag


class _Note(NoteFigure):
    """Its text keeps the lines that its row was measured with."""

    def __init__(self, builder: SceneBuilder, name: str, text: str, block: Block) -> None:
        super().__init__(builder, name, text)
        self.block = block

    def content(self, wrap: float, *, strictly: bool = False) -> NodeText:
        size = self.block.width, self.block.height
        return NodeText(self.block, None, *size, size)


def draw_rows(builder: SceneBuilder, participants: Participants, rows: Rows) -> None:
    painter = _Painter(builder, participants, rows)
    painter.boxes()
    for index, frame in enumerate(rows.frames, 1):
        painter.frame(f"(frame {index})", frame)
    for column in participants.by_column:
        painter.participant(column)
    for index, frame in enumerate(rows.frames, 1):
        painter.tabs(f"(frame {index})", frame)
    for note, block, box in rows.notes:
        if isinstance(note.stands_for, Ref):
            draw_ref(builder, note.name, note.stands_for.link, block, box)
        elif isinstance(note.stands_for, Divider):
            draw_divider(builder, note.name, block, box)
        else:
            _Note(builder, note.name, note.written.note, block).draw(box)
    for placed in rows.placed:
        painter.message(placed)


class _Painter:
    def __init__(self, builder: SceneBuilder, participants: Participants, rows: Rows) -> None:
        self.builder, self.participants, self.rows, self.lines = (
            builder,
            participants,
            rows,
            rows.lines,
        )
        self.has_feet = rows.y > _LONG
        self.heads: dict[int, Element] = {}
        self.handles: dict[int, Element] = {}
        """What messages are bound to, since Excalidraw binds nothing to a line."""
        self.bars: dict[int, Element] = {}
        standing = [each for each in participants.by_column.values() if not each.is_created]
        plain = [each.size[1] for each in standing if each.figure.shape == "rounded"]
        self.plain_height = max(plain, default=0)
        self.head_height = max(
            (each.size[1] for each in participants.by_column.values()), default=0
        )

    def boxes(self) -> None:
        participants = self.participants
        levels = max((box.depth + 1 for box in participants.boxes), default=0)
        band = (
            max(((box.figure.title_size or (0, 0))[1] for box in participants.boxes), default=0)
            + 14
        )
        for box, (left, right) in zip(participants.boxes, self.rows.sides, strict=True):
            top = -self.head_height - band * (levels - box.depth)
            bottom = self.rows.y + self.head_height * self.has_feet + BOX_PAD * (levels - box.depth)
            size = box.figure.title_size
            title = Rect(left + BOX_PAD, top + 7, *size) if size else None
            outline = box.figure.draw(
                Rect(left, top, right - left, bottom - top), title, box.parent
            )
            cuts = self.rows.border_cuts[left], self.rows.border_cuts[right]
            if any(cuts) and outline["strokeColor"] != "transparent":
                self._cut_border(box.figure, outline, cuts)

    def _cut_border(self, figure: GroupFigure, outline: Element, cuts: Sequence[Cuts]) -> None:
        """Replace a box's border by lines that leave a gap for each label on its two sides."""
        x, y, width, height = (outline[key] for key in ("x", "y", "width", "height"))
        r = min((outline["roundness"] or {}).get("value", 0), width / 4, height / 4)
        left, right, bottom = x, x + width, y + height
        over = arc(left + r, y + r, r, r, 1, 1.5) + arc(right - r, y + r, r, r, 1.5, 2)
        under = arc(right - r, bottom - r, r, r, 0, 0.5) + arc(left + r, bottom - r, r, r, 0.5, 1)
        pieces = [over]  # clockwise
        for above, below in cuts[1]:
            pieces[-1].append((right, above))
            pieces.append([(right, below)])
        pieces[-1] += under
        for above, below in reversed(cuts[0]):
            pieces[-1].append((left, below))
            pieces.append([(left, above)])
        pieces[0][:0] = pieces.pop()
        start, outline["strokeColor"] = len(self.builder.elements), "transparent"
        for points in pieces:
            self.builder.line(part(figure.name), points, figure.paint, roughness=0)
        self.builder.fasten_since(start, outline)

    def participant(self, column: int) -> None:
        builder, rows, start = self.builder, self.rows, len(self.builder.elements)
        participant, x = self.participants.by_column[column], self.lines[column]
        figure, (width, height), narrow = (
            participant.figure,
            participant.size,
            participant.is_narrow,
        )
        if figure.shape == "rounded" and not (participant.is_created or figure.rigid):
            height = self.plain_height
        top, bottom = rows.created.get(column, 0), rows.destroyed.get(column, rows.y)
        head = Rect(x - width / 2, top - height, width, height)
        self.heads[column] = figure.draw(head, participant.parent, narrow=narrow)

        tag = part(figure.name, "lifeline")
        stroke = translucent(mix(figure.paint.stroke, builder.theme.line, 0.5), 0.55)
        pen = figure.paint._replace(stroke=stroke, width=1, line="solid")
        self.handles[column] = builder.shape("rectangle", tag, (x - 1, top, 2, bottom - top), None)
        cuts = [y for cut in rows.cuts[column] if top < cut[0] < cut[1] < bottom for y in cut]
        stops = [top, *cuts, bottom]
        for above, below in zip(stops[::2], stops[1::2], strict=True):
            builder.line(tag, [(x, above), (x, below)], pen, roughness=0)
        solid = figure.paint._replace(fill=figure.paint.accent, width=1, line="solid")
        for bar in rows.bars[column]:
            length = max(4, min(bar.bottom, bottom - 6) - bar.top)
            box = (x - BAR / 2 + bar.level * BAR_STEP, bar.top, BAR, length)
            self.bars[id(bar)] = builder.shape(
                "rectangle", part(figure.name, "activation"), box, solid, 2, roughness=0
            )
        if column in rows.destroyed:
            pen = figure.paint._replace(width=2, line="solid")
            for dx in (-7, 7):
                builder.line(tag, [(x - dx, bottom - 7), (x + dx, bottom + 7)], pen)
        elif self.has_feet:
            foot = _Foot(builder, figure.name, figure.node)
            foot.font_size, foot.geometry = figure.font_size, figure.geometry
            foot.draw(head._replace(y=bottom), narrow=narrow)
        for element in builder.elements[start:]:
            element["groupIds"] = []
        builder.group_since(start, figure.name)

    def frame(self, name: str, frame: PlacedFrame) -> None:
        builder, first = self.builder, frame.tabs[0]
        kind, color = first.frame.frame, _color(frame)
        if kind == "highlight":
            is_css = first.frame.color and not builder.theme.colors.get(color)
            paint = builder.group_paint(name, Group(fill=color) if is_css else Group(color=color))
            paint = paint._replace(fill=legible_fill(builder, paint.fill), line="invisible")
        else:
            paint = builder.group_paint(name, Group(color=color))._replace(fill="transparent")
        box = (frame.left, first.top, frame.right - frame.left, frame.bottom - first.top)
        builder.shape("rectangle", part(name, "frame"), box, paint, min(builder.theme.radius, 4))
        for tab in frame.tabs[1:]:
            points = [(frame.left, tab.top), (frame.right, tab.top)]
            builder.line(part(name, "frame"), points, paint._replace(line="dashed", width=1.5))

    def tabs(self, name: str, frame: PlacedFrame) -> None:
        """Opaque, so that they can be read over lifelines and bars."""
        builder, tag = self.builder, part(name, "frame")
        paint = builder.node_paint(name, None, _color(frame))
        accent = builder.edge_paint(name, None, paint.stroke, paint.fill).text
        for tab in frame.tabs:
            if not tab.height:
                continue
            start, x, y = len(builder.elements), frame.left + 1, tab.top + 1
            box = (x, y, tab.width, tab.height)
            fill = paint._replace(line="invisible")
            builder.shape("rectangle", tag, box, fill, min(builder.theme.radius, 3), roughness=0)
            builder.text(tag, (x + TAB_PAD, y + 2), tab.word, SMALL, accent, textAlign="left")
            at = x + tab.width - TAB_PAD - tab.label.width, y + 2
            builder.text(tag, at, tab.label, SMALL, paint.text, textAlign="left")
            builder.group_since(start, f"{name} {tab.top:g}")

    def message(self, placed: PlacedMessage) -> None:
        builder, message, start = self.builder, placed.message, len(self.builder.elements)
        figure, source, target = message.figure, message.source, message.target
        is_loop = source == target
        direction = message.direction
        leaves, begin = self._end(source, placed.bars[0], direction)
        arrives, end = self._end(target, placed.bars[1], direction if is_loop else -direction)
        if message.creates:
            end = self.heads[target]
            arrives = self.lines[target] - direction * end["width"] / 2
        if message.number:
            leaves = self.lines[source] + direction * max(
                badge_width(builder, message.number) / 2, abs(leaves - self.lines[source])
            )
        points: list[Point] = [(leaves, placed.leaves), (arrives, placed.arrives)]
        if is_loop:
            turn = self.lines[source] + direction * (
                self.participants.by_column[source].reach + LOOP - 7
            )
            points[1:1] = [(turn, placed.leaves), (turn, placed.arrives)]
        figure.draw(Route(points), begin, end)
        align = alignment(placed.label) if not is_loop else "left" if direction > 0 else "right"
        builder.text(
            figure.tags()[1],
            placed.at,
            placed.label,
            DETAIL,
            figure.paint.text,
            align=figure.align or align,
        )
        builder.group_since(start, figure.name)
        if message.number:
            start = len(builder.elements)
            self._badge(figure.name, message.number, self.lines[source], placed.leaves)
            builder.fasten_since(start, begin)

    def _end(self, column: int, bar: Bar | None, side: int) -> tuple[float, Element]:
        """Where a message meets a participant on that side, and what it is bound to."""
        if bar is None:
            return self.lines[column] + side, self.handles[column]
        # On the left, the outermost bar lies in front of those nested in it.
        reach = BAR / 2 + bar.level * BAR_STEP * (side > 0)
        return self.lines[column] + side * reach, self.bars[id(bar)]

    def _badge(self, name: str, number: str, x: float, y: float) -> None:
        builder = self.builder
        block = builder.measure(number, SMALL, bold=True)
        paint = builder.node_paint(name, None, "slate")._replace(width=1)
        width = badge_width(builder, number)
        box = (x - width / 2, y - BADGE / 2, width, BADGE)
        builder.shape("ellipse", part(name), box, paint, roughness=0)
        at = x - block.width / 2, y - block.height / 2
        builder.text(part(name), at, block, SMALL, paint.text)


def _color(frame: PlacedFrame) -> str:
    first = frame.tabs[0].frame
    return first.color or _FRAME_COLORS.get(first.frame, "gray")
