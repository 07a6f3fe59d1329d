"""Sequence diagrams: who takes part, then the columns, then the rows, then the ink."""

from __future__ import annotations

from linework.kinds.sequence.cast import Cast
from linework.kinds.sequence.columns import place_columns
from linework.kinds.sequence.ink import draw_rows
from linework.kinds.sequence.model import SequenceDiagram
from linework.kinds.sequence.rows import Rows
from linework.kinds.sequence.script import read_script
from linework.notation.builder import SceneBuilder

__all__ = ["SequenceDiagram", "draw"]


def draw(builder: SceneBuilder, diagram: SequenceDiagram) -> None:
    cast = Cast(builder, diagram)
    script = read_script(builder, diagram, cast)
    lines = place_columns(cast, script)
    draw_rows(builder, cast, Rows(builder, cast, lines, script))
