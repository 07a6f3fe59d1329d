"""Build a `Sketch` from CSV rows: attach labels, nest shapes and resolve the ends of connectors.

Guarantees that the drawn boxes of siblings are disjoint and lie strictly inside their container's,
and that both ends of every connector are pieces.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from statistics import median

from linework import limits
from linework.diagnostics import Diagnostic, DiagramError, did_you_mean
from linework.languages.csv import CsvRow, CsvTable
from linework.layout.fixed import remove_overlaps
from linework.layout.fixed.geometry import Bounds, bounds_of, centre_of, grown, rect_of, union
from linework.layout.graph import Point, Rect
from linework.scene.curves import intersection
from linework.spatial import Index

TIP = "tip"
"""The type of a piece that is only the loose end of a connector."""


@dataclass(slots=True, eq=False)
class Piece:
    """A shape, text or container that was read from the photo."""

    row: CsvRow
    drawn: Bounds
    """Where it is in the photo."""
    parent: Piece | None = None
    members: list[Piece] = field(default_factory=list)
    marks: list[float] = field(default_factory=list)
    """Once aligned, as bounds: a container's edges, or the centre of any other piece, repeated."""
    long_axis: int | None = None
    """A bar, such as a collapsed pool, stretches along this axis: its marks there are its ends."""

    @property
    def is_container(self) -> bool:
        return bool(self.members) or self.row.type == "group"

    def extent(self, axis: int) -> float:
        return self.drawn[axis + 2] - self.drawn[axis]

    def sides_towards(self, other: Piece) -> list[int]:
        """Once aligned. Right is 0, bottom 1, left 2 and top 3; there are two if it lies aslant."""
        ahead = [axis for axis in (0, 1) if other.marks[axis] > self.marks[axis + 2]]
        return ahead + [axis + 2 for axis in (0, 1) if other.marks[axis + 2] < self.marks[axis]]

    @property
    def containers(self) -> list[Piece]:
        """Those around it, from the inside out."""
        found = [self]
        while parent := found[-1].parent:
            found.append(parent)
        return found[1:]


@dataclass(slots=True)
class Sketch:
    in_pixels: bool
    problems: list[Diagnostic]
    pieces: dict[str, Piece] = field(default_factory=dict)
    """Containers come before what they hold."""
    connectors: list[CsvRow] = field(default_factory=list)
    strokes: list[CsvRow] = field(default_factory=list)
    """Lines and arrows that join nothing."""

    @property
    def sibling_sets(self) -> list[list[Piece]]:
        """Each set of siblings, from the inside out."""
        pieces = self.pieces.values()
        inner = [piece.members for piece in reversed(pieces) if piece.members]
        return [*inner, [piece for piece in pieces if not piece.parent]]


def sketch_of(table: CsvTable) -> Sketch:
    sketch = Sketch(table.in_pixels, list(table.problems))
    rows = {row.id: row for row in table.rows if row.type != "delete"}
    owners = _bind_labels(rows)
    _label_connectors(rows)
    _nest(sketch, [row for row in rows.values() if not row.is_link])
    owners |= _adopt_texts(sketch)
    _join(sketch, [row for row in rows.values() if row.is_link], owners)
    if not (sketch.pieces or sketch.strokes):
        raise DiagramError(Diagnostic("csv.empty", "no row describes a shape"), *sketch.problems)
    for row in rows.values():
        if row.is_turned:
            message = f"row {row.number} is drawn upright, and not at its angle"
            sketch.problems.append(Diagnostic("csv.ignored", message, "info", row.number))
    _separate_siblings(sketch)
    return sketch


def _with_text(row: CsvRow, text: CsvRow) -> CsvRow:
    words = "\n".join(dict.fromkeys(filter(None, (row.text, text.text))))
    return replace(row, text=words, font_size=text.font_size)


def _bind_labels(rows: dict[str, CsvRow]) -> dict[str, str]:
    """Move the texts that rows list as bound into them. Returns where each went."""
    owners = {}
    for row in [row for row in rows.values() if row.type != "text"]:
        for key in row.labels:
            if key in rows and rows[key].type == "text":
                rows[row.id], owners[key] = _with_text(rows[row.id], rows.pop(key)), row.id
    return owners


def _label_connectors(rows: dict[str, CsvRow]) -> None:
    """A text at the middle of an arrow that has no words is its label."""
    ends = {end for row in rows.values() for end in (row.source, row.target)}
    texts: Index[str] = Index()
    for row in rows.values():
        if row.type == "text" and row.id not in ends:
            texts.add(row.id, grown(bounds_of(Rect(*row.box)), row.box[3] * 0.6))
    for row in [row for row in rows.values() if row.type == "arrow" and not row.text]:
        if count := len(row.points):
            middle = centre_of((*row.points[(count - 1) // 2], *row.points[count // 2]))
            for key in texts.touching((*middle, *middle))[:1]:
                texts.remove(key)
                rows[row.id] = _with_text(row, rows.pop(key))


def _nest(sketch: Sketch, rows: list[CsvRow]) -> None:
    index: Index[Piece] = Index()
    for row in sorted(rows, key=lambda row: (row.type == "text", -row.box[2] * row.box[3])):
        x, y, width, height = row.box
        piece = Piece(row, (x, y, x + max(width, 1e-3), y + max(height, 1e-3)))
        around = [other for other in index.touching(piece.drawn) if _holds(other, piece)]
        piece.parent = min(around, key=lambda other: _area(other.drawn), default=None)
        limits.require(len(piece.containers), limits.NESTING, "levels of nesting", row.number)
        if piece.parent:
            piece.parent.members.append(piece)
        if row.type != "text":
            index.add(piece, piece.drawn)
        sketch.pieces[row.id] = piece


def _holds(outer: Piece, inner: Piece) -> bool:
    """Boxes are rough, so a member may stick out. Two plain shapes of a size merely overlap."""
    a, b = outer.drawn, inner.drawn
    shared = _area(intersection(a, b))
    if outer.row.type == "group" or inner.row.type == "text":
        return shared > 0.6 * _area(b) and _area(b) < 0.98 * _area(a)
    return shared > 0.85 * _area(b) and _area(b) < 0.5 * _area(a)


def _area(box: Bounds) -> float:
    return max(0, box[2] - box[0]) * max(0, box[3] - box[1])


def _adopt_texts(sketch: Sketch) -> dict[str, str]:
    """Texts in a plain shape are its label, and one at the top of a container is its title."""
    owners = {}
    for piece in list(sketch.pieces.values()):
        texts = sorted((x for x in piece.members if x.row.type == "text"), key=_reading_order)
        if len(texts) < len(piece.members) or piece.row.type == "group":
            top = piece.drawn[1] + piece.extent(1) / 5
            texts = [x for x in texts[:1] if x.drawn[1] < top and not piece.row.text]
        for text in texts:
            piece.row, owners[text.row.id] = _with_text(piece.row, text.row), piece.row.id
            piece.members.remove(text)
            del sketch.pieces[text.row.id]
    return owners


def _reading_order(piece: Piece) -> Point:
    return piece.drawn[1], piece.drawn[0]


def _join(sketch: Sketch, rows: list[CsvRow], owners: dict[str, str]) -> None:
    index: Index[Piece] = Index()
    for piece in sketch.pieces.values():
        index.add(piece, piece.drawn)
    sides = [min(x.extent(0), x.extent(1)) for x in sketch.pieces.values() if not x.is_container]
    near = median(sides or [0]) / 3
    for row in rows:
        ends = [owners.get(name, name) for name in (row.source, row.target)]
        if unknown := [name for name in ends if name and name not in sketch.pieces]:
            message = f'row {row.number} is left out: no shape has the id "{unknown[0]}"'
            hint = did_you_mean(unknown[0], list(sketch.pieces)[:200])
            found = Diagnostic("csv.unknown_end", message, "warning", row.number, hint=hint)
            sketch.problems.append(replace(found, ids=(row.id,)))
            continue
        if not all(ends) and row.type != "freedraw":
            reached = [_shape_at(index, row.points[tip], near) for tip in (0, -1)]
            if reached[0] != reached[1] and (all(reached) or row.type != "line"):
                ends = [named or shape for named, shape in zip(ends, reached, strict=True)]
        if any(ends):
            source, target = (end or _tip(sketch, index, row, k) for k, end in enumerate(ends))
            sketch.connectors.append(replace(row, source=source, target=target))
        else:
            sketch.strokes.append(row)


def _shape_at(index: Index[Piece], point: Point, near: float) -> str:
    def distance(piece: Piece) -> float:
        (x, y), (left, top, right, bottom) = point, piece.drawn
        return math.hypot(max(left - x, 0, x - right), max(top - y, 0, y - bottom))

    shapes = [x for x in index.touching(grown((*point, *point), near)) if not x.is_container]
    return min(shapes, key=distance).row.id if shapes else ""


def _tip(sketch: Sketch, index: Index[Piece], connector: CsvRow, end: int) -> str:
    point = connector.points[-end]
    tip = Piece(
        CsvRow(f"\n{end} {connector.id}", TIP, connector.number), grown((*point, *point), 1e-3)
    )
    around = [x for x in index.touching(tip.drawn) if x.is_container]
    if parent := min(around, key=lambda piece: _area(piece.drawn), default=None):
        tip.parent = parent
        parent.members.append(tip)
    sketch.pieces[tip.row.id] = tip
    return tip.row.id


def _separate_siblings(sketch: Sketch) -> None:
    """Move overlapping siblings slightly apart, so that each lies on one side of the other."""
    for siblings in sketch.sibling_sets if sketch.pieces else ():
        gap = median(min(piece.extent(0), piece.extent(1)) for piece in siblings) / 100 + 1e-3
        rects: list[Rect] = [rect_of(piece.drawn) for piece in siblings]
        for piece, place in zip(siblings, remove_overlaps(rects, gap), strict=True):
            (x, y), (to_x, to_y) = centre_of(piece.drawn), centre_of(bounds_of(place))
            for each in _with_members(piece):
                box = rect_of(each.drawn)
                each.drawn = bounds_of(box._replace(x=box.x + to_x - x, y=box.y + to_y - y))
        if parent := siblings[0].parent:
            parent.drawn = union([parent.drawn, *(grown(piece.drawn, gap) for piece in siblings)])


def _with_members(piece: Piece) -> Iterator[Piece]:
    waiting = [piece]
    for each in waiting:
        waiting += each.members
        yield each
