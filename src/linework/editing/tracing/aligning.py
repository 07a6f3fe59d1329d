"""Snap what is nearly in line: the centres of shapes, and the edges of neighbouring containers.

Requires disjoint siblings. Guarantees that a container's marks lie outside its members', and that
a piece that lay wholly left of or above a sibling still does.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from linework.editing.tracing.sketch import TIP, Piece, Sketch
from linework.layout.fixed.geometry import centre_of

_CENTRE, _EDGE = 0.48, 0.12
"""How far a mark may move, as a share of its piece's size."""
_JOINED, _APART = 0.33, 0.22
"""Two centres are nearly in line within this share of both their sizes."""
_BAR = 3
"""A bar is this many times as long as it is thick, and as the usual shape."""

_Pair = tuple[Piece, Piece]


@dataclass(slots=True, eq=False)
class _Guide:
    """A line that pieces share, and the range in which it suits them all."""

    low: float
    high: float
    places: dict[Piece, float]

    @property
    def at(self) -> float:
        return min(max(sum(self.places.values()) / len(self.places), self.low), self.high)


def align(sketch: Sketch) -> None:
    for piece in sketch.pieces.values():
        piece.marks = list(piece.drawn if piece.is_container else 2 * centre_of(piece.drawn))
    for axis in 0, 1:
        _mark_bars(sketch, axis)
        _align_centres(sketch, axis)
        for siblings in sketch.sibling_sets:
            for side in axis, axis + 2:
                _align_edges(siblings, side)


def _mark_bars(sketch: Sketch, axis: int) -> None:
    """A bar goes on reaching over the shapes that it reaches over in the photo."""
    shapes = [x for x in sketch.pieces.values() if not (x.is_container or x.row.type == TIP)]
    if sketch.in_pixels or not shapes:
        return
    usual = median(piece.extent(axis) for piece in shapes)
    for piece in shapes:
        is_long = piece.extent(axis) > _BAR * max(usual, piece.extent(1 - axis))
        if is_long and piece.row.type in ("rectangle", "rounded") and not piece.row.caption:
            piece.long_axis = axis
            piece.marks[axis::2] = piece.drawn[axis::2]


def _align_centres(sketch: Sketch, axis: int) -> None:
    """Joined shapes go first and furthest, since their arrow then runs straight."""
    guides = {}
    for piece in sketch.pieces.values():
        if not piece.is_container and piece.long_axis != axis:
            at, slack = piece.marks[axis], piece.extent(axis) * _CENTRE
            guides[piece] = _Guide(at - slack, at + slack, {piece: at})

    def offset(pair: _Pair) -> float:
        first, second = (guides[piece].at for piece in pair)
        return abs(first - second) / sum(piece.extent(axis) for piece in pair)

    ends = (
        (sketch.pieces[connector.source], sketch.pieces[connector.target])
        for connector in sketch.connectors
    )
    joined = {pair: _JOINED for pair in ends if pair[0] in guides and pair[1] in guides}
    shapes = [piece for piece in guides if piece.row.type != TIP]
    for _ in range(2):  # neighbours change as guides merge
        leeways = (
            dict.fromkeys(pairwise(sorted(shapes, key=lambda x: guides[x].at)), _APART) | joined
        )
        in_turn = sorted(leeways, key=lambda pair: offset(pair) / leeways[pair] ** 2)
        _merge(guides, (pair for pair in in_turn if offset(pair) < leeways[pair]))
    for guide in set(guides.values()):
        at = guide.at
        for piece in guide.places:
            piece.marks[axis] = piece.marks[axis + 2] = at


def _align_edges(siblings: list[Piece], side: int) -> None:
    """An edge stops short of its members, of its own container's edge and of its siblings."""
    guides, axis, outwards = {}, side & 1, -1 if side < 2 else 1
    facing = sorted(outwards * piece.drawn[side ^ 2] for piece in siblings)
    containers = [piece for piece in siblings if piece.is_container]
    for piece in containers:
        at, most = piece.drawn[side], _EDGE * piece.extent(axis)
        beyond = facing[bisect_left(facing, outwards * at) :][:1]
        beyond += [outwards * piece.parent.drawn[side]] if piece.parent else []
        out = min([most, *(0.45 * (place - outwards * at) for place in beyond)])
        inside = min([most, *(0.9 * abs(member.marks[side] - at) for member in piece.members)])
        low, high = sorted((at + outwards * out, at - outwards * inside))
        guides[piece] = _Guide(low, high, {piece: at})
    _merge(guides, pairwise(sorted(containers, key=lambda piece: piece.drawn[side])))
    for piece, guide in guides.items():
        piece.marks[side] = guide.at


def _merge(guides: dict[Piece, _Guide], pairs: Iterable[_Pair]) -> None:
    for pair in pairs:
        small, large = sorted((guides[piece] for piece in pair), key=lambda x: len(x.places))
        low, high = max(small.low, large.low), min(small.high, large.high)
        if small is not large and low <= high:
            large.low, large.high = low, high
            large.places |= small.places
            guides |= dict.fromkeys(small.places, large)
