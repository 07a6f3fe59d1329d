"""Sequence diagrams: who takes part, then the columns, then the rows, then the ink."""

from __future__ import annotations

from linework.ir.models import Diagram
from linework.notation.listing import report_undrawn
from linework.notation.sequence.cast import Cast
from linework.notation.sequence.columns import place_columns
from linework.notation.sequence.ink import draw_rows
from linework.notation.sequence.rows import Rows
from linework.notation.sequence.script import read_script
from linework.notation.sheet import Sheet


def draw_sequence(sheet: Sheet, diagram: Diagram) -> None:
    report_undrawn(sheet, diagram, "stereotype", "number")
    cast = Cast(sheet, diagram)
    script = read_script(sheet, diagram, cast)
    lines = place_columns(cast, script)
    draw_rows(sheet, cast, Rows(sheet, cast, lines, script))
