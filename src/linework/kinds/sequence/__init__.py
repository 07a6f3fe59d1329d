"""Sequence diagrams: measure the participants and steps, place columns and rows, then draw."""

from __future__ import annotations

from linework.kinds.sequence.columns import place_columns
from linework.kinds.sequence.drawing import draw_rows
from linework.kinds.sequence.model import SequenceDiagram
from linework.kinds.sequence.participants import Participants
from linework.kinds.sequence.rows import Rows
from linework.kinds.sequence.steps import measure_steps
from linework.notation.builder import SceneBuilder

__all__ = ["SequenceDiagram", "draw"]


def draw(builder: SceneBuilder, diagram: SequenceDiagram) -> None:
    participants = Participants(builder, diagram)
    steps = measure_steps(builder, diagram, participants)
    lines = place_columns(participants, steps)
    draw_rows(builder, participants, Rows(builder, participants, lines, steps))
