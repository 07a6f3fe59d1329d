"""Place each step of a sequence in a row, from the top down.

Requires columns that meet every least width. Guarantees that each message, note and frame title
has a band of its own, and that a lifeline or a box's border is interrupted wherever a label has to
cross it.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from math import ceil, inf

from linework.kinds.sequence.columns import FRAME_PAD, NOTE_PAD, box_sides, clearances, spills
from linework.kinds.sequence.model import Divider, Frame
from linework.kinds.sequence.participants import Participants
from linework.kinds.sequence.steps import (
    Activation,
    MeasuredMessage,
    MeasuredNote,
    MeasuredStep,
    Section,
)
from linework.layout.graph import Point, Rect
from linework.notation.builder import DETAIL, SMALL, SceneBuilder
from linework.notation.widths import middle
from linework.text import Block

TAB_PAD = 7
REF_TAB = 16
"""How far the tab of a `ref` frame pushes its label down."""
_TITLE_WRAP = 280
_OVER = 22
"""How far a note or frame reaches past the lifelines that it is about."""

Cuts = list[tuple[float, float]]
"""The top and the bottom of each gap in an upright line, from the top down."""


@dataclass(slots=True)
class Bar:
    level: int
    top: float
    bottom: float = inf


@dataclass(slots=True)
class PlacedMessage:
    message: MeasuredMessage
    leaves: float
    arrives: float
    label: Block
    at: Point
    bars: list[Bar | None]
    """The bars that it leaves and arrives at."""


@dataclass(slots=True)
class Tab:
    frame: Frame
    top: float
    word: Block
    label: Block

    @property
    def width(self) -> float:
        label = self.label.width + TAB_PAD if self.frame.label else 0
        return ceil(self.word.width + label + 2 * TAB_PAD)

    @property
    def height(self) -> int:
        is_bare = self.frame.frame == "highlight" and not self.frame.label
        return 0 if is_bare else ceil(self.label.height) + 4


@dataclass(slots=True)
class PlacedFrame:
    tabs: list[Tab] = field(default_factory=list)
    left: float = inf
    right: float = -inf
    bottom: float = 0


class Rows:
    """The heads end at y = 0."""

    def __init__(
        self,
        builder: SceneBuilder,
        participants: Participants,
        lines: list[int],
        steps: list[MeasuredStep],
    ) -> None:
        self.builder, self.participants, self.lines = builder, participants, lines
        self.placed: list[PlacedMessage] = []
        self.notes: list[tuple[MeasuredNote, Block, Rect]] = []
        self.frames: list[PlacedFrame] = []
        self.bars: defaultdict[int, list[Bar]] = defaultdict(list)
        self.cuts: defaultdict[int, Cuts] = defaultdict(list)
        self.sides = box_sides(participants, lines)
        self.border_cuts: dict[float, Cuts] = {x: [] for sides in self.sides for x in sides}
        self.created: dict[int, float] = {}
        """Where the head of each created participant ends."""
        self.destroyed: dict[int, float] = {}
        self.y: float = 14
        self._open: list[PlacedFrame] = []
        self._active: defaultdict[int, list[Bar]] = defaultdict(list)
        self._latest: PlacedMessage | None = None
        """The message that an activation now would begin or end at."""
        for step in steps:
            if isinstance(step, Activation):
                self._activation(step)
                continue
            self._latest = None
            if isinstance(step, MeasuredMessage):
                self._message(step)
            elif isinstance(step, MeasuredNote):
                self._aside(step)
            elif isinstance(step, Section):
                self._section(step)
            else:
                self._end_frame()
        self.y += 6

    def _room(self, step: MeasuredMessage | MeasuredNote) -> tuple[float, float]:
        left, right = clearances(self.participants, step)
        return self.lines[step.room[0]] + left, self.lines[step.room[1]] - right

    def _cover(self, *xs: float) -> None:
        if self._open:
            frame = self._open[-1]
            frame.left, frame.right = min(frame.left, *xs), max(frame.right, *xs)

    def _message(self, message: MeasuredMessage) -> None:
        source, target = message.source, message.target
        left, right = self._room(message)
        if self.participants.is_crowded and self._is_cramped(message, right - left):
            before, after = spills(self.participants, message)
            left, right = left - before, right + after
        wrap = min(self._loop_room(message, right - left), message.widths.ideal)
        label = self.builder.measure(message.figure.label, DETAIL, wrap)
        height = ceil(label.height) if message.figure.has_label else 6
        top, half = self.y, (self.participants.by_column[target].size[1] / 2) * message.creates
        if source == target:
            x = left if message.direction > 0 else right - label.width
            leaves = top + 4 + max(0, height - 24) // 2
            arrives = leaves + 18
            top = (leaves + arrives - height) / 2
            self.y = max(arrives + 4, top + height) + 10
        else:
            leaves = arrives = top + max(height + 3, half)
            top, x = leaves - 3 - height, self._label_x(message, label.width, left, right)
            self.y = arrives + half + 14
        crossed = bisect_left(self.lines, x - 5), bisect_right(self.lines, x + label.width + 5)
        for column in range(*crossed) if label.width else ():
            self.cuts[column].append((top - 1, top + height + 1))
        for border, cuts in self.border_cuts.items() if label.width else ():
            if x - 5 < border < x + label.width + 5:
                cuts.append((top - 1, top + height + 1))
        for column in source, target:
            self.destroyed.pop(column, None)  # its lifeline must reach this message
            reach = (
                self.participants.by_column[column].size[0] / 2 if half and column == target else 12
            )
            self._cover(self.lines[column] - reach, self.lines[column] + reach)
        self._cover(x, x + label.width)
        if message.creates:
            self.created[target] = arrives + half
        if message.destroys:
            self.destroyed[source if message.destroys == "from" else target] = self.y + 4
            self.y += 14
        bars = [next(reversed(self._active[column]), None) for column in (source, target)]
        self._latest = PlacedMessage(message, leaves, arrives, label, (x, top), bars)
        self.placed.append(self._latest)

    def _is_cramped(self, message: MeasuredMessage, room: float) -> bool:
        """Whether its label would break inside a word, or pile up."""
        if room >= message.widths.least:
            return False
        lines, _, _, text, *_ = self.builder.measure(message.figure.label, DETAIL, max(1, room))
        return len(lines) > text.count("\n") + 2 or " ".join(lines).split() != text.split()

    def _loop_room(self, message: MeasuredMessage, room: float) -> float:
        """The label of a message to oneself passes the next lifeline only if it has to."""
        (first, last), lines = message.room, self.lines
        if message.source != message.target or last - first == 1:
            return room
        beyond = abs(lines[last if message.direction > 0 else first] - lines[first + 1])
        return room - beyond if room - beyond >= message.widths.least else room

    def _label_x(self, message: MeasuredMessage, width: float, left: float, right: float) -> float:
        """Between lifelines and borders if it fits there, and as near the sender as it can be."""
        lines, is_forward = self.lines, message.direction > 0
        gaps = range(*message.room)
        for gap in (gaps if is_forward else gaps[::-1])[:8]:
            start, end = max(left, lines[gap] + 10), min(right, lines[gap + 1] - 10)
            walls = sorted(x for x in self.border_cuts if start < x < end)
            clear = [(a + 6, b - 6) for a, b in pairwise([start - 6, *walls, end + 6])]
            for a, b in *(clear if is_forward else clear[::-1]), (start, end):
                if width <= b - a:
                    return middle(a, b - a, width)
        start, end = (lines[column] for column in message.room)
        if left < start or right > end:
            return max(left, min(right - width, middle(start, end - start, width)))
        return left if is_forward else right - width

    def _aside(self, note: MeasuredNote) -> None:
        left, right = self._room(note)
        text, side = note.written.note, note.written.side
        first, last = self.lines[note.first], self.lines[note.last]
        spanned = 0 if side else last - first + 2 * _OVER
        wrap = min(right - left, max(spanned, note.widths.ideal + 2 * NOTE_PAD)) - 2 * NOTE_PAD
        is_divider = isinstance(note.stands_for, Divider)
        size = DETAIL if note.stands_for else SMALL
        block = self.builder.measure(text, size, wrap, bold=is_divider)
        width = min(right - left, max(spanned, ceil(block.width) + 1 + 2 * NOTE_PAD))
        wanted = {"left": inf, "right": -inf}.get(side or "", middle(first, last - first, width))
        height = ceil(block.height) + (8 if is_divider else 14 + REF_TAB * bool(note.stands_for))
        self.y += 5 * bool(note.stands_for)
        box = Rect(max(left, min(right - width, wanted)), self.y, width, height)
        self.notes.append((note, block, box))
        self._cover(box.x, box.x + width, first - 12, last + 12)
        self.y += box.height + 12 + 4 * is_divider

    def _activation(self, step: Activation) -> None:
        active, latest = self._active[step.column], self._latest
        ends = (latest.message.source, latest.message.target) if latest else ()
        is_at_message = latest is not None and step.column in ends
        y = latest.arrives if latest and is_at_message else self.y - 6
        if not step.begins:
            bar = active.pop()
            bar.bottom = max(y + 4 * is_at_message, bar.top + 16)
            self.y = max(self.y, bar.bottom + 6)
            return
        active.append(Bar(len(active), max(y - 4, self.created.get(step.column, 0) + 4)))
        self.bars[step.column].append(active[-1])
        if latest and is_at_message:
            latest.bars[latest.message.target == step.column] = active[-1]

    def _section(self, section: Section) -> None:
        frame, measure = section.frame, self.builder.measure
        if not section.continues:
            self._open.append(PlacedFrame())
            self.frames.append(self._open[-1])
        word = measure("" if frame.frame == "highlight" else frame.frame, SMALL, bold=True)
        tab = Tab(
            frame, self.y + 2, word, self.builder.wrap_within(frame.label, SMALL, _TITLE_WRAP)
        )
        self._open[-1].tabs.append(tab)
        self.y = tab.top + tab.height + 8

    def _end_frame(self) -> None:
        frame = self._open.pop()
        if frame.left > frame.right:
            frame.left, frame.right = self.lines[1] - 12, self.lines[-2] + 12
        frame.left, frame.right = frame.left - FRAME_PAD, frame.right + FRAME_PAD
        lacking = max(tab.width for tab in frame.tabs) + FRAME_PAD - (frame.right - frame.left)
        if lacking > 0:
            # It grows to the right, unless that would widen the whole drawing.
            spare = self.lines[-1] - FRAME_PAD * len(self._open) - frame.right
            leftwards = min(max(0, lacking - max(0, spare)), max(0, frame.left))
            frame.left, frame.right = frame.left - leftwards, frame.right + lacking - leftwards
        frame.bottom = self.y
        self._cover(frame.left, frame.right)
        self.y += 10
