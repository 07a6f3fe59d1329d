"""Where each lifeline stands.

Every head, label and note asks for a least and an ideal distance between two columns. The least
are always met; the ideal ones as far as the page's column allows.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate
from math import inf

from linework.notation.listing import COLUMN, Widths, fitted
from linework.notation.sequence.cast import BOX_PAD, Cast
from linework.notation.sequence.script import Aside, Cue, Message

LOOP = 24
"""How far a message to oneself reaches out."""
NOTE_PAD = 14
FRAME_PAD = 10
_HEAD_GAP = Widths(14, 48)
_SQUEEZES = ((COLUMN, inf), (COLUMN * 1.35, 170), (COLUMN * 1.7, 120))
"""While a drawing is wider than the first number, its texts are wrapped near the second."""

Need = tuple[tuple[int, int], Widths]


def place_columns(cast: Cast, script: list[Cue]) -> list[int]:
    """The x of each column, the two margins included."""
    count = len(cast.participants) + 1
    needs = list(_needs(cast, script, inf))
    least = _spread(count, needs, 0)
    if sum(least) > COLUMN:
        for participant in cast.participants.values():
            participant.tighten()
    for limit, text in _SQUEEZES:
        if sum(least) > limit:
            needs = list(_needs(cast, script, text))
            least = _spread(count, needs, 0)
    frames = 2 * FRAME_PAD * any(isinstance(cue, Aside) and cue.depth for cue in script)
    return [0, *accumulate(fitted(least, _spread(count, needs, 1), COLUMN - frames))]


def clearances(cast: Cast, cue: Message | Aside) -> tuple[float, float]:
    """How far its text, or its note, keeps from the columns on the left and on the right."""
    own = (cue.source, cue.target) if isinstance(cue, Message) else (cue.first, cue.last)

    def from_column(column: int) -> float:
        participant = cast.participants.get(column)
        if participant is None:
            return 0
        if isinstance(cue, Message) and cue.creates and column == cue.target:
            return participant.size[0] / 2 + 10
        if column in own:
            return participant.reach + LOOP * (isinstance(cue, Message) and own[0] == own[1])
        # The frames around it have to pass between it and a stranger's lifeline.
        return participant.reach + FRAME_PAD * cue.depth * (not min(own) < column < max(own))

    return from_column(cue.room[0]), from_column(cue.room[1])


def box_overhangs(cast: Cast) -> list[float]:
    """How far each box reaches past the heads of its first and its last participant."""
    inner: dict[str | None, float] = {}
    overhangs = []
    for box in reversed(cast.boxes):
        heads = sum(cast.participants[c].size[0] for c in range(box.first, box.last + 1))
        title = (box.figure.title_size or (0, 0))[0]
        overhangs.append(BOX_PAD + max(inner.get(box.figure.name, 0), (title - heads) / 2))
        inner[box.parent] = max(inner.get(box.parent, 0), overhangs[-1])
    return overhangs[::-1]


def _needs(cast: Cast, script: list[Cue], squeezed: float) -> Iterator[Need]:
    count = len(cast.participants)
    halves = [0, *(participant.size[0] / 2 for participant in cast.participants.values()), 0]
    left, right = [0.0] * (count + 2), [0.0] * (count + 2)
    for box, overhang in zip(cast.boxes, box_overhangs(cast), strict=True):
        left[box.first] = max(left[box.first], overhang)
        right[box.last] = max(right[box.last], overhang)
    for a in range(count + 1):
        heads = halves[a] + right[a] + left[a + 1] + halves[a + 1]
        gap = _HEAD_GAP if 0 < a < count else Widths(0, 0)
        yield (a, a + 1), Widths(heads + gap.least, heads + gap.ideal)
    for cue in script:
        if isinstance(cue, Message | Aside):
            beside = sum(clearances(cast, cue)) + 2 * NOTE_PAD * isinstance(cue, Aside)
            least = cue.widths.squeezed(squeezed)
            yield cue.room, Widths(least + beside, cue.widths.ideal + beside)
            if isinstance(cue, Message) and cue.source == cue.target:
                a, b = sorted((cue.source, cue.source + cue.way))
                yield (a, b), Widths(beside, cue.widths.ideal + beside)


def _spread(count: int, needs: list[Need], which: int) -> list[float]:
    """Meet the shortest stretches first. A margin grows only if nothing else can."""
    gaps = [0.0] * count
    for (a, b), widths in sorted(needs, key=lambda need: need[0][1] - need[0][0]):
        lacking = widths[which] - sum(gaps[a:b])
        if lacking > 0:
            growing = range(max(a, 1), min(b, count - 1)) or range(a, b)
            for index in growing:
                gaps[index] += lacking / len(growing)
    return gaps
