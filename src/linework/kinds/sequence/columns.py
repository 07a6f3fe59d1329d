"""Choose the x of each lifeline of a sequence.

Every head, label and note asks for a least and an ideal distance between two columns. The least
are always met; the ideal ones as far as the page's column allows.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate
from math import inf
from typing import NamedTuple

from linework.kinds.sequence.participants import BOX_PAD, Participants
from linework.kinds.sequence.steps import MeasuredMessage, MeasuredNote, MeasuredStep
from linework.notation.widths import COLUMN, TextWidths, fitted

LOOP = 24
"""How far a message to oneself reaches out."""
NOTE_PAD = 14
FRAME_PAD = 10
_SPILL = 30
"""How far a label may pass a lifeline at the end of its message: under half the way to the next."""
_HEAD_GAP = TextWidths(14, 48)
_SQUEEZES = ((COLUMN, inf), (COLUMN * 1.35, 170), (COLUMN * 1.7, 120))
"""While a drawing is wider than the first number, its texts are wrapped near the second."""


class _Need(NamedTuple):
    columns: tuple[int, int]
    widths: TextWidths
    beside: float
    """What it takes besides, however tight things get."""


def place_columns(participants: Participants, steps: list[MeasuredStep]) -> list[int]:
    """The x of each column, the two margins included."""
    count = len(participants.by_column) + 1
    texts = list(_text_needs(participants, steps))
    heads = list(_head_needs(participants))

    def gaps(width: Callable[[TextWidths], float]) -> list[float]:
        return _spread(count, [(n.columns, width(n.widths) + n.beside) for n in heads + texts])

    least = gaps(lambda widths: widths.least)
    if sum(least) > COLUMN:
        for participant in participants.by_column.values():
            participant.tighten()
        heads = list(_head_needs(participants))
        least = gaps(lambda widths: widths.least)
    if sum(least) > COLUMN * 1.1:
        participants.is_crowded = True
        texts = list(_text_needs(participants, steps))
    for limit, text in _SQUEEZES:
        if sum(least) > limit:
            least = gaps(partial(TextWidths.squeezed, wanted=text))
    frames = 2 * FRAME_PAD * any(isinstance(step, MeasuredNote) and step.depth for step in steps)
    return [0, *accumulate(fitted(least, gaps(lambda widths: widths.ideal), COLUMN - frames))]


def clearances(
    participants: Participants, step: MeasuredMessage | MeasuredNote
) -> tuple[float, float]:
    """How far its text, or its note, keeps from the columns on the left and on the right."""
    own = (
        (step.source, step.target) if isinstance(step, MeasuredMessage) else (step.first, step.last)
    )

    def from_column(column: int) -> float:
        participant = participants.by_column.get(column)
        if participant is None:
            return 0
        if isinstance(step, MeasuredMessage) and step.creates and column == step.target:
            return participant.size[0] / 2 + 10
        if column in own:
            return participant.reach + LOOP * (
                isinstance(step, MeasuredMessage) and own[0] == own[1]
            )
        # The frames around it have to pass between it and a stranger's lifeline.
        return participant.reach + FRAME_PAD * step.depth * (not min(own) < column < max(own))

    return from_column(step.room[0]), from_column(step.room[1])


def spills(participants: Participants, message: MeasuredMessage) -> tuple[float, float]:
    """How much more room its label may take on the left and on the right, if it has to."""

    def past(column: int) -> float:
        participant = participants.by_column[column]
        if column == message.source:
            is_free = not message.number
        else:
            is_free = column == message.target and not message.creates
        return (participant.reach + _SPILL) * (is_free and not participant.has_bars)

    if not participants.is_crowded or message.source == message.target:
        return 0, 0
    return past(message.room[0]), past(message.room[1])


def box_overhangs(participants: Participants) -> list[float]:
    """How far each box reaches past the heads of its first and its last participant."""
    inner: dict[str | None, float] = {}
    overhangs = []
    for box in reversed(participants.boxes):
        heads = sum(participants.by_column[c].size[0] for c in range(box.first, box.last + 1))
        title = (box.figure.title_size or (0, 0))[0]
        overhangs.append(BOX_PAD + max(inner.get(box.figure.name, 0), (title - heads) / 2))
        inner[box.parent] = max(inner.get(box.parent, 0), overhangs[-1])
    return overhangs[::-1]


def box_sides(participants: Participants, lines: list[int]) -> list[tuple[float, float]]:
    """The x of each box's left and right border."""
    heads = participants.by_column
    return [
        (
            lines[box.first] - heads[box.first].size[0] / 2 - overhang,
            lines[box.last] + heads[box.last].size[0] / 2 + overhang,
        )
        for box, overhang in zip(participants.boxes, box_overhangs(participants), strict=True)
    ]


def _head_needs(participants: Participants) -> Iterator[_Need]:
    count = len(participants.by_column)
    halves = [0, *(participant.size[0] / 2 for participant in participants.by_column.values()), 0]
    left, right = [0.0] * (count + 2), [0.0] * (count + 2)
    for box, overhang in zip(participants.boxes, box_overhangs(participants), strict=True):
        left[box.first] = max(left[box.first], overhang)
        right[box.last] = max(right[box.last], overhang)
    for a in range(count + 1):
        heads = halves[a] + right[a] + left[a + 1] + halves[a + 1]
        yield _Need((a, a + 1), _HEAD_GAP if 0 < a < count else TextWidths(0, 0), heads)


def _text_needs(participants: Participants, steps: list[MeasuredStep]) -> Iterator[_Need]:
    for step in steps:
        if isinstance(step, MeasuredNote):
            yield _Need(step.room, step.widths, sum(clearances(participants, step)) + 2 * NOTE_PAD)
        elif isinstance(step, MeasuredMessage):
            beside = sum(clearances(participants, step))
            spilled = sum(spills(participants, step))
            yield _Need(step.room, step.widths.less(spilled), beside)
            if step.source == step.target:  # ideally it stays short of the next lifeline
                a, b = sorted((step.source, step.source + step.direction))
                yield _Need((a, b), TextWidths(0, step.widths.ideal), beside)


def _spread(count: int, distances: list[tuple[tuple[int, int], float]]) -> list[float]:
    """Meet the shortest stretches first. A margin grows only if nothing else can."""
    gaps = [0.0] * count
    for (a, b), distance in sorted(distances, key=lambda each: each[0][1] - each[0][0]):
        lacking = distance - sum(gaps[a:b])
        if lacking > 0:
            growing = range(max(a, 1), min(b, count - 1)) or range(a, b)
            for index in growing:
                gaps[index] += lacking / len(growing)
    return gaps
