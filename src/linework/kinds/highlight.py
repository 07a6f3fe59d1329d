"""Dims all of a diagram but what its `highlight` names."""

from __future__ import annotations

from linework.ir.graph.models import GraphDiagram, note_name
from linework.notation.builder import SceneBuilder

_DIMMED = 40
"""An opacity, in percent, at which a label can still be read."""


def dim_the_rest(builder: SceneBuilder, diagram: GraphDiagram) -> None:
    if not diagram.highlight:
        return
    bright = _bright_items(diagram)
    dimmed = {*diagram.nodes, *diagram.groups, *diagram.edges} - bright
    for index, note in enumerate(diagram.notes):
        if note.target is not None and diagram.find(note.target) in dimmed:
            dimmed.add(note_name(index))
    for element in builder.elements:
        if element["customData"]["linework"]["id"] in dimmed:
            element["opacity"] = min(element["opacity"], _DIMMED)


def _bright_items(diagram: GraphDiagram) -> set[str]:
    """An edge brings its ends, two nodes bring the edges between them, and all their groups."""
    named = set(diagram.highlight)
    bright = set(named)
    for name, edge in diagram.edges.items():
        if name in named or {edge.source, edge.target} <= named:
            bright |= {name, edge.source, edge.target}
    for name in list(bright):
        while name in diagram.parents:
            bright.add(name := diagram.parents[name])
    return bright
