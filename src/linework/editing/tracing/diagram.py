"""Convert a sketch to a DiagramIR diagram."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from linework.diagnostics import Diagnostic
from linework.editing.tracing.sketch import TIP, Piece, Sketch
from linework.ir.graph.models import Edge, GraphDiagram, Group, Node
from linework.languages.csv import CsvRow
from linework.layout.fixed.geometry import centre_of

THICK = 3.5


def look_of(row: CsvRow, color: str | None = None) -> dict[str, Any]:
    """`color` is for a row that has none."""
    look: dict[str, Any] = {"color": row.color or (None if row.fill else color)}
    look |= {"stroke_width": THICK} if row.line == "thick" else {"line": row.line or None}
    return look | {"fill": None if row.is_link else row.fill or None}


def node_of(row: CsvRow, label: str, color: str | None = None) -> Node:
    form = {"kind": "actor"} if row.type == "person" else {"shape": row.type}
    return Node.model_validate({"label": label, **form, **look_of(row, color)})


def _full_text(row: CsvRow) -> str:
    return f"{row.text} {row.caption}".strip()


def group_of(row: CsvRow) -> Group:
    return Group(label=_full_text(row), **look_of(row))


def edge_of(row: CsvRow) -> Edge:
    tail, head = row.heads
    ends = {"tail": None if tail == "none" else tail, "head": None if head == "arrow" else head}
    named = {"source": row.source or row.id, "target": row.target or row.id}
    return Edge.model_validate({"label": row.text, **named, **ends, **look_of(row)})


def plain_color(sketch: Sketch) -> str | None:
    """Where some shapes are coloured, colour means something, and the others must have none."""
    return "gray" if any(x.row.color or x.row.fill for x in sketch.pieces.values()) else None


def diagram_of(sketch: Sketch) -> tuple[GraphDiagram, list[Diagnostic]]:
    """The diagram, to be laid out afresh, and a warning for each row that it leaves out."""
    pieces = sorted(sketch.pieces.values(), key=lambda piece: piece.row.number)
    nodes, groups, color = {}, {}, plain_color(sketch)
    tips = {piece.row.id for piece in pieces if piece.row.type == TIP}
    for piece in pieces:
        row = piece.row
        members = [x.row.id for x in sorted(piece.members, key=lambda x: x.row.number)]
        if piece.is_container:
            inside = [name for name in members if name not in tips]
            groups[row.id] = group_of(row).model_copy(update={"nodes": inside})
        elif row.id not in tips:
            if row.type == "circle" and row.caption:  # around those words it would be huge
                row = replace(row, type="stadium")
            nodes[row.id] = node_of(row, _full_text(row), color)
    connectors = [
        connector
        for connector in sketch.connectors
        if tips.isdisjoint((connector.source, connector.target))
    ]
    loose = sketch.strokes + [
        connector for connector in sketch.connectors if connector not in connectors
    ]
    lost = [
        Diagnostic("csv.ignored", message, "warning", row.number, ids=(row.id,))
        for row in loose
        for message in [f"row {row.number} is left out: a diagram has no place for a loose line"]
    ]
    joined = [
        (sketch.pieces[connector.source], sketch.pieces[connector.target])
        for connector in connectors
    ]
    parts = {"nodes": nodes, "groups": groups, "edges": [*map(edge_of, connectors)]}
    return GraphDiagram.model_validate(parts | {"direction": _direction(joined)}), lost


def _direction(joined: list[tuple[Piece, Piece]]) -> str | None:
    """Down, if the photo's arrows mostly run down. Any other flow may be too wide for a page."""
    steps = [(centre_of(source.drawn), centre_of(target.drawn)) for source, target in joined]
    down = sum(y1 - y0 > abs(x1 - x0) for (x0, y0), (x1, y1) in steps)
    return "down" if 2 * down > len(steps) else None
