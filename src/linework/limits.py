"""The sizes past which Linework refuses, quickly, instead of working for minutes."""

from __future__ import annotations

from linework.diagnostics import Diagnostic, DiagramError

DIAGRAM_BYTES = 2_000_000
NODES = 5_000
EDGES = 10_000
NESTING = 32
DRAWING_BYTES = 50_000_000
INFLATED_BYTES = 100_000_000
ELEMENTS = 50_000
DRAWING_POINTS = 1_000_000
LINE_POINTS = 100_000
DRAWING_VALUES = 6_000_000
OVERLAPS = 20_000_000
TABLE_ROWS = 2_000
PNG_PIXELS = 64_000_000
PROBLEMS = 100
"""After so many errors in one diagram, the rest are not looked for."""


def require(count: int, limit: int, what: str, line: int = 1, column: int = 1) -> None:
    """Refuse when there are more than `limit` of `what`, a plural such as "nodes"."""
    if count > limit:
        raise DiagramError(
            Diagnostic(
                "limit.exceeded",
                f"more than {limit:,} {what}",
                line=line,
                column=column,
                hint="split it into smaller diagrams",
            )
        )
