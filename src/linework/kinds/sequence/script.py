"""The steps of a sequence as one flat list, measured, with each text given its columns.

Guarantees: no text is given a stretch of columns in which an activation bar would cross it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, pairwise
from typing import NamedTuple

from linework.kinds.sequence.cast import Cast
from linework.kinds.sequence.model import (
    CONTINUES,
    Activate,
    Deactivate,
    Frame,
    Message,
    SequenceDiagram,
    Step,
    StepNote,
)
from linework.notation.builder import DETAIL, SMALL, SceneBuilder
from linework.notation.edges import EdgeFigure
from linework.notation.footer import aimed_notes
from linework.notation.listing import Widths, text_widths

BAR, BAR_STEP = 10, 5
"""The width of an activation bar, and how far a nested one is set off."""


@dataclass(slots=True)
class MeasuredMessage:
    figure: EdgeFigure
    source: int
    target: int
    number: str
    creates: bool
    destroys: str | None
    widths: Widths
    room: tuple[int, int]
    """The columns between which its label may stand."""
    depth: int
    """How many frames are around it."""

    @property
    def way(self) -> int:
        """1 if it leaves to the right, and -1 if to the left."""
        return 1 if self.room[0] >= self.source else -1


@dataclass(slots=True)
class NoteStep:
    name: str
    remark: StepNote
    first: int
    last: int
    widths: Widths
    room: tuple[int, int]
    depth: int


class Activation(NamedTuple):
    column: int
    begins: bool


class Section(NamedTuple):
    """Begins a frame, or the next part of the frame that is open."""

    frame: Frame
    continues: bool


class FrameEnd(NamedTuple):
    pass


Cue = MeasuredMessage | NoteStep | Activation | Section | FrameEnd


def read_script(builder: SceneBuilder, diagram: SequenceDiagram, cast: Cast) -> list[Cue]:
    reader = _Reader(builder, diagram, cast)
    cues = list(reader.cues(diagram.steps, 0))
    standing = (each.figure.name for each in cast.participants.values() if not each.is_created)
    return [*(note for name in standing for note in reader.notes_about(name, [name], 0)), *cues]


class _Reader:
    def __init__(self, builder: SceneBuilder, diagram: SequenceDiagram, cast: Cast) -> None:
        self.builder, self.diagram, self.cast = builder, diagram, cast
        self.names = enumerate(diagram.edges)
        self.active: Counter[int] = Counter()
        self.seen: set[int] = set()
        self.remarks = count(1)
        self.notes = aimed_notes(diagram)

    def cues(self, steps: list[Step], depth: int) -> Iterator[Cue]:
        for index, step in enumerate(steps):
            if isinstance(step, Message):
                yield (message := self.message(step, depth))
                yield from self.notes_about(message.figure.name, [step.source, step.target], depth)
            elif isinstance(step, StepNote):
                yield self.aside(f"(remark {next(self.remarks)})", step, depth)
            elif isinstance(step, Frame):
                yield Section(step, index > 0 and _continues(steps[index - 1], step))
                yield from self.cues(step.steps, depth + 1)
                if not any(_continues(step, after) for after in steps[index + 1 : index + 2]):
                    yield FrameEnd()
            else:
                yield from self.activation(step)

    def column(self, name: str) -> int:
        column = self.cast.columns[name]
        if (first := self.cast.participants[column].figure.name) != name:
            message = f'the group "{name}" has no lifeline, so "{first}" stands for it'
            self.builder.report(name, "notation.undrawn", message, "name a participant")
        self.seen.add(column)
        return column

    def message(self, edge: Message, depth: int) -> MeasuredMessage:
        index, name = next(self.names)
        source = self.column(edge.source)
        creates = edge.creates and self.cast.columns[edge.target] not in self.seen
        target = self.column(edge.target)
        if creates:
            self.cast.participants[target].is_created = True
        elif edge.creates:
            message = f'"{edge.target}" cannot be created here, since it has already taken part'
            self.builder.report(name, "notation.undrawn", message)
        figure = EdgeFigure(self.builder, name, edge)
        first = self.diagram.numbered
        number = edge.number or ("" if first is None else str(first + index))
        widths = text_widths(self.builder, figure.label, DETAIL)
        room = self.room(source, target)
        return MeasuredMessage(
            figure, source, target, number, creates, edge.destroys, widths, room, depth
        )

    def room(self, source: int, target: int) -> tuple[int, int]:
        """The longest stretch without a bar; of several, the nearest to the sender."""
        if source == target:
            last = len(self.cast.participants)
            way = -1 if source == last > 1 else 1
            may_pass = 1 < source + way < last and source + way not in self.active
            low, high = sorted((source, source + way * (1 + may_pass)))
            return low, high
        low, high = sorted((source, target))
        walls = sorted(column for column in self.active if low < column < high)
        stretches = list(pairwise([low, *walls, high]))
        return max(stretches if source < target else stretches[::-1], key=lambda s: s[1] - s[0])

    def notes_about(self, item: str, over: list[str], depth: int) -> Iterator[NoteStep]:
        for name, text in self.notes.get(item, ()):
            yield self.aside(name, StepNote(note=text, over=over), depth)

    def aside(self, name: str, remark: StepNote, depth: int) -> NoteStep:
        columns = [self.column(each) for each in remark.over]
        first, last = min(columns), max(columns)
        if remark.side:
            room = (first - 1, first) if remark.side == "left" else (last, last + 1)
        else:
            room = first - 1, last + 1
        widths = text_widths(self.builder, remark.note, SMALL)
        return NoteStep(name, remark, first, last, widths, room, depth)

    def activation(self, step: Activate | Deactivate) -> Iterator[Activation]:
        if isinstance(step, Activate):
            column = self.column(step.activate)
            self.active[column] += 1
            participant = self.cast.participants[column]
            participant.has_bars = True
            participant.reach = max(participant.reach, BAR / 2 + BAR_STEP * self.active[column] + 2)
            yield Activation(column, True)
        elif (column := self.column(step.deactivate)) in self.active:
            self.active -= Counter([column])
            yield Activation(column, False)
        else:
            message = f'"{step.deactivate}" is deactivated, but is not active'
            self.builder.report(step.deactivate, "notation.undrawn", message, "activate it first")


def _continues(before: Step, step: Step) -> bool:
    return isinstance(before, Frame) and isinstance(step, Frame) and step.frame in CONTINUES
