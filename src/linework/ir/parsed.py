"""The result of reading a diagram's text, in any language."""

from __future__ import annotations

from dataclasses import dataclass, field

from linework.diagnostics import Diagnostic
from linework.ir.models import Diagram
from linework.ir.position import Position


@dataclass(slots=True)
class ParsedDiagram:
    """A diagram whose references all hold, and whose nodes are all declared."""

    diagram: Diagram
    positions: dict[str, Position] = field(default_factory=dict)
    """Where each node, group and edge was written, by its id; also `(note 1)` and `(theme)`."""
    diagnostics: list[Diagnostic] = field(default_factory=list)
    """Warnings and information. Errors are raised as a `DiagramError`."""
