"""Measure the steps of a sequence as one flat list, and give each text its columns.

Guarantees: no text is given a stretch of columns in which an activation bar would cross it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from linework.kinds.sequence.model import (
    CONTINUES,
    Activate,
    Deactivate,
    Divider,
    Frame,
    Message,
    Ref,
    SequenceDiagram,
    Step,
    StepNote,
)
from linework.kinds.sequence.participants import Participants
from linework.notation.builder import DETAIL, SMALL, SceneBuilder
from linework.notation.edges import EdgeFigure
from linework.notation.footer import notes_by_target
from linework.notation.widths import TextWidths, text_widths

BAR, BAR_STEP = 10, 5
"""The width of an activation bar, and how far a nested one is set off."""
BADGE = 20
"""The height of a message's number. Smaller digits would make the page scroll the picture."""


@dataclass(slots=True)
class MeasuredMessage:
    figure: EdgeFigure
    source: int
    target: int
    number: str
    creates: bool
    destroys: str | None
    widths: TextWidths
    room: tuple[int, int]
    """The columns between which its label may stand."""
    depth: int
    """How many frames are around it."""

    @property
    def direction(self) -> int:
        """1 if it leaves to the right, and -1 if to the left."""
        return 1 if self.room[0] >= self.source else -1


@dataclass(slots=True)
class MeasuredNote:
    name: str
    written: StepNote
    first: int
    last: int
    widths: TextWidths
    room: tuple[int, int]
    depth: int
    stands_for: Divider | Ref | None = None
    """These take their room as a note over their participants does."""


class Activation(NamedTuple):
    column: int
    begins: bool


class Section(NamedTuple):
    """Begins a frame, or the next part of the frame that is open."""

    frame: Frame
    continues: bool


class FrameEnd(NamedTuple):
    pass


MeasuredStep = MeasuredMessage | MeasuredNote | Activation | Section | FrameEnd


def measure_steps(
    builder: SceneBuilder, diagram: SequenceDiagram, participants: Participants
) -> list[MeasuredStep]:
    measurer = _Measurer(builder, diagram, participants)
    measured = list(measurer.measured(diagram.steps, 0))
    standing = (each.figure.name for each in participants.by_column.values() if not each.is_created)
    return [
        *(note for name in standing for note in measurer.notes_about(name, [name], 0)),
        *measured,
    ]


class _Measurer:
    def __init__(
        self, builder: SceneBuilder, diagram: SequenceDiagram, participants: Participants
    ) -> None:
        self.builder, self.diagram, self.participants = builder, diagram, participants
        self.names = iter(diagram.edges)
        self.active: Counter[int] = Counter()
        self.seen: set[int] = set()
        self.counts: Counter[str] = Counter()
        self.notes = notes_by_target(diagram)

    def measured(self, steps: list[Step], depth: int) -> Iterator[MeasuredStep]:
        for index, step in enumerate(steps):
            if isinstance(step, Message):
                yield (message := self.message(step, depth))
                yield from self.notes_about(message.figure.name, [step.source, step.target], depth)
            elif isinstance(step, StepNote):
                yield self.note(self.next_name("remark"), step, depth)
            elif isinstance(step, Divider | Ref):
                yield self.band(step, depth)
            elif isinstance(step, Frame):
                yield Section(step, index > 0 and _continues(steps[index - 1], step))
                yield from self.measured(step.steps, depth + 1)
                if not any(_continues(step, after) for after in steps[index + 1 : index + 2]):
                    yield FrameEnd()
            else:
                yield from self.activation(step)

    def next_name(self, word: str) -> str:
        self.counts[word] += 1
        return f"({word} {self.counts[word]})"

    def column(self, name: str) -> int:
        column = self.participants.columns[name]
        if (first := self.participants.by_column[column].figure.name) != name:
            message = f'the group "{name}" has no lifeline, so "{first}" stands for it'
            self.builder.report(name, "notation.undrawn", message, "name a participant")
        self.seen.add(column)
        return column

    def message(self, edge: Message, depth: int) -> MeasuredMessage:
        name = next(self.names)
        source = self.column(edge.source)
        creates = edge.creates and self.participants.columns[edge.target] not in self.seen
        target = self.column(edge.target)
        if creates:
            self.participants.by_column[target].is_created = True
        elif edge.creates:
            message = f'"{edge.target}" cannot be created here, since it has already taken part'
            self.builder.report(name, "notation.undrawn", message)
        figure = EdgeFigure(self.builder, name, edge)
        number = self.diagram.numbers.get(name, "")
        sender = self.participants.by_column[source]
        sender.reach = max(sender.reach, badge_width(self.builder, number) / 2 + 3 if number else 0)
        widths = text_widths(self.builder, figure.label, DETAIL)
        room = self.room(source, target)
        return MeasuredMessage(
            figure, source, target, number, creates, edge.destroys, widths, room, depth
        )

    def room(self, source: int, target: int) -> tuple[int, int]:
        """The longest stretch without a bar; of several, the nearest to the sender."""
        if source == target:
            last = len(self.participants.by_column)
            direction = -1 if source == last > 1 else 1
            may_pass = 1 < source + direction < last and source + direction not in self.active
            low, high = sorted((source, source + direction * (1 + may_pass)))
            return low, high
        low, high = sorted((source, target))
        walls = sorted(column for column in self.active if low < column < high)
        stretches = list(pairwise([low, *walls, high]))
        return max(stretches if source < target else stretches[::-1], key=lambda s: s[1] - s[0])

    def notes_about(self, item: str, over: list[str], depth: int) -> Iterator[MeasuredNote]:
        for name, text in self.notes.get(item, ()):
            yield self.note(name, StepNote(note=text, over=over), depth)

    def note(self, name: str, written: StepNote, depth: int) -> MeasuredNote:
        columns = [self.column(each) for each in written.over]
        first, last = min(columns), max(columns)
        if written.side:
            room = (first - 1, first) if written.side == "left" else (last, last + 1)
        else:
            room = first - 1, last + 1
        widths = text_widths(self.builder, written.note, SMALL)
        return MeasuredNote(name, written, first, last, widths, room, depth)

    def band(self, step: Divider | Ref, depth: int) -> MeasuredNote:
        is_ref = isinstance(step, Ref)
        text, over = (step.ref, step.over) if isinstance(step, Ref) else (step.divider, [])
        # One that names nobody does not make a participant exist before it is created.
        columns = [self.column(each) for each in over] or [1, len(self.participants.by_column)]
        first, last = min(columns), max(columns)
        name = self.next_name("ref" if is_ref else "divider")
        widths = text_widths(self.builder, text, DETAIL, bold=not is_ref)
        written = StepNote.model_construct(note=text, over=over)
        return MeasuredNote(name, written, first, last, widths, (first - 1, last + 1), depth, step)

    def activation(self, step: Activate | Deactivate) -> Iterator[Activation]:
        if isinstance(step, Activate):
            column = self.column(step.activate)
            self.active[column] += 1
            participant = self.participants.by_column[column]
            participant.has_bars = True
            participant.reach = max(participant.reach, BAR / 2 + BAR_STEP * self.active[column] + 2)
            yield Activation(column, True)
        elif (column := self.column(step.deactivate)) in self.active:
            self.active -= Counter([column])
            yield Activation(column, False)
        else:
            message = f'"{step.deactivate}" is deactivated, but is not active'
            self.builder.report(step.deactivate, "notation.undrawn", message, "activate it first")


def badge_width(builder: SceneBuilder, number: str) -> int:
    return max(BADGE, round(builder.measure(number, SMALL, bold=True).width) + 7)


def _continues(before: Step, step: Step) -> bool:
    return isinstance(before, Frame) and isinstance(step, Frame) and step.frame in CONTINUES
