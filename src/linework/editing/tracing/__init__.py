"""Turn the rough boxes that a model reads from a photo into a clean drawing, placed alike."""

from __future__ import annotations

from dataclasses import dataclass, replace

from linework.diagnostics import Diagnostic
from linework.editing.tracing.aligning import align
from linework.editing.tracing.diagram import diagram_of
from linework.editing.tracing.drawing import draw_sketch
from linework.editing.tracing.figures import SketchFigures
from linework.editing.tracing.sketch import Sketch, sketch_of
from linework.editing.tracing.spacing import space
from linework.languages.csv import CsvTable
from linework.notation import SceneBuilder, built_in_theme
from linework.scene import Scene
from linework.source import Options
from linework.text import font_set
from linework.validate import validate

__all__ = ["Traced", "diagram_of", "trace"]

_GAP_FACTORS = (1, 1.4, 2)
"""Where the validator finds fault, all gaps are widened by the next of these."""
_MOST_TO_RETRY = 300


@dataclass(frozen=True, slots=True)
class Traced:
    scene: Scene
    sketch: Sketch
    findings: list[Diagnostic]
    """What the validator still finds."""

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return sorted(self.sketch.problems + self.findings, key=lambda found: found.line)


def trace(table: CsvTable, options: Options) -> Traced:
    """Raises `DiagramError` if no row can be drawn."""
    sketch = sketch_of(table)
    align(sketch)
    attempts = []
    for gap_factor in _GAP_FACTORS:
        attempts.append(_draw(sketch, options, gap_factor))
        if not _warnings(attempts[-1]) or len(table.rows) > _MOST_TO_RETRY:
            break
    return min(attempts, key=_warnings)


def _draw(sketch: Sketch, options: Options, gap_factor: float) -> Traced:
    fonts = font_set(options.fonts)
    is_rough = options.style == "sketch" or any(x.row.is_rough for x in sketch.pieces.values())
    builder = SceneBuilder(built_in_theme("classic"), fonts, sketch=is_rough)
    figures = SketchFigures(builder, sketch)
    draw_sketch(figures, space(figures, gap_factor))
    scene = Scene.of(builder.elements)
    rows = [*(piece.row for piece in sketch.pieces.values()), *sketch.connectors]
    lines = {row.id: row.number for row in rows}
    findings = [
        replace(found, line=max((lines.get(key, 1) for key in found.ids), default=1), hint="")
        for found in validate(scene, fonts)
    ]
    return Traced(scene, sketch, findings)


def _warnings(traced: Traced) -> int:
    return sum(found.severity != "info" for found in traced.findings)
