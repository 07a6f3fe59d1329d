"""Measure what a sketch holds: each shape around its words, and each caption on a free side."""

from __future__ import annotations

import math
from collections import defaultdict
from statistics import median
from typing import NamedTuple

from linework.editing.tracing.diagram import edge_of, group_of, node_of, plain_color
from linework.editing.tracing.sketch import TIP, Piece, Sketch
from linework.languages.csv import CsvRow
from linework.layout.fixed.geometry import Bounds, around, oriented, union
from linework.layout.graph import Size
from linework.notation import SceneBuilder
from linework.notation.builder import DETAIL
from linework.notation.edges import EdgeFigure
from linework.notation.groups import GroupFigure
from linework.notation.nodes import NodeFigure, even
from linework.text import Block
from linework.text.clusters import clusters

_WRAPS = (6.5, 8.5, 11, 16)
"""In ems. A shape takes the one that brings it nearest to its proportions in the photo."""
_SYMBOL_SIZES = {"ellipse": (44, 44), "diamond": (56, 56), "rectangle": (48, 52)}
_SIGN, _SIGN_WIDTH = 20, 21
"""The font size of a single character, and the width that a small symbol has room for."""
_UNBOXED = ("text", "person")
_PEERS = 1.7
"""Shapes of a type get one size, unless they need this many times the usual."""
_CAPTION_WRAP, _CAPTION_GAP = 120, 6


class Caption(NamedTuple):
    block: Block
    box: Bounds
    """From the centre of its shape."""


class SketchFigures:
    def __init__(self, builder: SceneBuilder, sketch: Sketch) -> None:
        self.builder, self.sketch = builder, sketch
        pieces, color = sketch.pieces.values(), plain_color(sketch)
        self.groups = {
            x: GroupFigure(builder, x.row.id, group_of(x.row)) for x in pieces if x.is_container
        }
        shapes = [x for x in pieces if not (x.is_container or x.row.type == TIP)]
        self.nodes = {piece: self._node(piece, color) for piece in shapes}
        self.edges = [
            EdgeFigure(builder, connector.id, edge_of(connector)) for connector in sketch.connectors
        ]
        self.scale = 1.0 if sketch.in_pixels else self._scale()
        """From the photo's units to pixels, such that a typical shape just holds its words."""
        self.sizes = {piece: self._size(piece) for piece in shapes}
        if not sketch.in_pixels:
            self._match_peers()
        loads = self._side_loads()
        self.captions = {x: self._caption(x, loads[x]) for x in shapes if x.row.caption}

    def body(self, piece: Piece) -> Bounds:
        """The shape's bounds relative to its marks. A container's are empty."""
        width, height = self.sizes.get(piece, (0, 0))
        return around((0, 0), (width * (piece.long_axis != 0), height * (piece.long_axis != 1)))

    def room(self, piece: Piece) -> Bounds:
        caption = self.captions.get(piece)
        return union([self.body(piece), caption.box]) if caption else self.body(piece)

    def _node(self, piece: Piece, color: str | None) -> NodeFigure:
        row, options = piece.row, []
        node = node_of(row, row.text, color)
        for wrap in _WRAPS:
            figure = NodeFigure(self.builder, row.id, node)
            figure.font_size = max(row.font_size or self._sign_size(row) or figure.font_size, 8)
            figure.geometry = figure.geometry._replace(wrap=wrap * figure.font_size)
            if row.type == "text" and row.color:
                ink = self.builder.edge_paint(row.id, node).text
                figure.paint = figure.paint._replace(text=ink)
            options.append(figure)
        drawn = max(piece.extent(0) / piece.extent(1), 1.9)
        drawn = drawn if row.type == "text" else min(drawn, 3)
        return min(options, key=lambda x: abs(math.log(x.size[0] / x.size[1] / drawn)))

    def _sign_size(self, row: CsvRow) -> int | None:
        """A single character is set large, but no wider than a small symbol has room for."""
        if row.type in _UNBOXED or len(clusters(row.text)) != 1:
            return None
        width = self.builder.measure(row.text, _SIGN).width
        return _SIGN if width <= _SIGN_WIDTH else math.floor(_SIGN * _SIGN_WIDTH / width)

    def _needed(self, piece: Piece) -> Size:
        """A shape with no words, or just a sign, is far smaller than the least for a label."""
        figure = self.nodes[piece]
        width, height = _SYMBOL_SIZES[figure.geometry.native]
        sign = self.builder.measure(piece.row.text, figure.font_size)
        if sign.width > _SIGN_WIDTH or sign.height > 30 or piece.row.type in _UNBOXED:
            return figure.size
        if piece.extent(0) > 1.5 * piece.extent(1):
            return figure.size
        spare = 2 * max(0, sign.width - 17) * (figure.geometry.native == "diamond")
        return width + spare, height + spare

    def _scale(self) -> float:
        ratios = {
            piece: math.sqrt(math.prod(self._needed(piece)) / piece.extent(0) / piece.extent(1))
            for piece in self.nodes
            if min(piece.extent(0), piece.extent(1)) > 1e-2
        }
        across = [max(piece.extent(0), piece.extent(1)) for piece in self.groups]
        scale = median(ratios.values()) if ratios else 600 / max(across, default=600)
        # A few specks must not blow the drawing up.
        marks = [mark for piece in self.sketch.pieces.values() for mark in piece.marks] or [0]
        return min(scale, 400 * (len(self.sketch.pieces) + 2) / (max(marks) - min(marks) or 1e-9))

    def _size(self, piece: Piece) -> Size:
        needed = self._needed(piece)
        drawn = [piece.extent(axis) * self.scale for axis in (0, 1)]
        if not self.sketch.in_pixels:
            # Handwriting makes shapes large. Only one that stands out was meant to.
            drawn = [
                0.7 * x if x > 2.2 * least else 0 for x, least in zip(drawn, needed, strict=True)
            ]
        if piece.row.type in _UNBOXED or piece.long_axis is not None:
            return needed
        width, height = (even(max(pair)) for pair in zip(drawn, needed, strict=True))
        return (max(width, height),) * 2 if self.nodes[piece].geometry.square else (width, height)

    def _match_peers(self) -> None:
        kinds: dict[tuple[str, bool], list[Piece]] = defaultdict(list)
        for piece in self.nodes:
            if piece.row.type not in _UNBOXED and piece.long_axis is None:
                kinds[piece.row.type, self._needed(piece) == self.nodes[piece].size].append(piece)
        for pieces in kinds.values():
            most = [_PEERS * median(self.sizes[x][axis] for x in pieces) for axis in (0, 1)]
            peers = [x for x in pieces if all(self.sizes[x][k] <= most[k] for k in (0, 1))]
            width, height = (max((self.sizes[x][k] for x in peers), default=0) for k in (0, 1))
            self.sizes |= dict.fromkeys(peers, (width, height))

    def _side_loads(self) -> dict[Piece, list[float]]:
        """How crowded with connectors each piece's right, bottom, left and top are."""
        loads: dict[Piece, list[float]] = defaultdict(lambda: [0.6, 0, 0.7, 0.1])
        for connector in self.sketch.connectors:
            ends = self.sketch.pieces[connector.source], self.sketch.pieces[connector.target]
            for piece, other in ends, ends[::-1]:
                for side in (sides := piece.sides_towards(other)):
                    loads[piece][side] += 10 if len(sides) == 1 else 2
        return loads

    def _caption(self, piece: Piece, load: list[float]) -> Caption:
        block = self.builder.wrap(piece.row.caption, DETAIL, _CAPTION_WRAP)
        size, words = self.sizes[piece], (block.width, block.height)
        apart = [(size[axis] + words[axis]) / 2 + _CAPTION_GAP for axis in (0, 1)]
        side = load.index(min(load))
        centre = oriented(side & 1, apart[side & 1] * (1 if side < 2 else -1), 0)
        if load[side] >= 10 or (sum(load) > 25 and load[side] >= 2):
            # Every side is needed, which leaves a corner.
            centre = apart[0] - size[0] / 8, -apart[1]
        return Caption(block, around(centre, words))
