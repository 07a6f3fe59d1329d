"""Sequence diagrams: who takes part, then the columns, then the rows, then the ink."""

from __future__ import annotations

from linework.ir.models import Diagram
from linework.kinds.sequence.cast import Cast
from linework.kinds.sequence.columns import place_columns
from linework.kinds.sequence.ink import draw_rows
from linework.kinds.sequence.rows import Rows
from linework.kinds.sequence.script import read_script
from linework.notation.builder import SceneBuilder
from linework.notation.listing import report_undrawn


def draw_sequence(builder: SceneBuilder, diagram: Diagram) -> None:
    report_undrawn(builder, diagram, "stereotype", "number")
    cast = Cast(builder, diagram)
    script = read_script(builder, diagram, cast)
    lines = place_columns(cast, script)
    draw_rows(builder, cast, Rows(builder, cast, lines, script))
