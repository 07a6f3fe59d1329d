"""Snap what is nearly in line: the centres of shapes, and the edges of neighbouring containers.

Requires disjoint siblings. Guarantees that every mark stays inside its own piece's drawn box and
outside its members' marks, so that whatever lay wholly left of or above something still does.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from linework.canvas.tracing.sketch import TIP, Piece, Sketch
from linework.layout.fixed.geometry import centre_of

# How far a mark may move, as a share of its piece's size.
_JOINED, _APART, _EDGE = 0.48, 0.25, 0.12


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
        _align_centres(sketch, axis)
        for family in sketch.families:
            for side in axis, axis + 2:
                _align_edges([piece for piece in family if piece.is_container], side)


def _align_centres(sketch: Sketch, axis: int) -> None:
    """Joined shapes go first and furthest, since their arrow then runs straight."""
    guides = {}
    for piece in sketch.pieces.values():
        if not piece.is_container:
            at, slack = piece.marks[axis], piece.extent(axis) * _JOINED
            guides[piece] = _Guide(at - slack, at + slack, {piece: at})

    def offset(pair: tuple[Piece, Piece]) -> float:
        return abs(pair[0].marks[axis] - pair[1].marks[axis])

    def is_close(pair: tuple[Piece, Piece]) -> bool:
        leeway = _APART * sum(piece.extent(axis) for piece in pair)
        return abs(guides[pair[0]].at - guides[pair[1]].at) < leeway

    ends = ((sketch.pieces[link.source], sketch.pieces[link.target]) for link in sketch.links)
    _merge(guides, sorted((x for x in ends if x[0] in guides and x[1] in guides), key=offset))
    in_order = sorted((x for x in guides if x.row.type != TIP), key=lambda x: guides[x].at)
    _merge(guides, filter(is_close, sorted(pairwise(in_order), key=offset)))
    for guide in set(guides.values()):
        at = guide.at
        for piece in guide.places:
            piece.marks[axis] = piece.marks[axis + 2] = at


def _align_edges(containers: list[Piece], side: int) -> None:
    """Edges only move inwards, where nothing but their own members can be in the way."""
    guides, inwards = {}, 1 if side < 2 else -1
    for piece in containers:
        at = piece.marks[side]
        rooms = (0.9 * abs(member.marks[side] - at) for member in piece.members)
        furthest = at + inwards * min([_EDGE * piece.extent(side & 1), *rooms])
        guides[piece] = _Guide(min(at, furthest), max(at, furthest), {piece: at})
    _merge(guides, pairwise(sorted(containers, key=lambda piece: piece.marks[side])))
    for piece, guide in guides.items():
        piece.marks[side] = guide.low if side < 2 else guide.high


def _merge(guides: dict[Piece, _Guide], pairs: Iterable[tuple[Piece, Piece]]) -> None:
    for pair in pairs:
        small, large = sorted((guides[piece] for piece in pair), key=lambda x: len(x.places))
        low, high = max(small.low, large.low), min(small.high, large.high)
        if small is not large and low <= high:
            large.low, large.high = low, high
            large.places |= small.places
            guides |= dict.fromkeys(small.places, large)
