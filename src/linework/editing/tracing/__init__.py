"""From rough boxes, as a model reads them off a photo, to a clean drawing in their arrangement."""

from __future__ import annotations

from dataclasses import dataclass, replace

from linework.diagnostics import Diagnostic
from linework.editing.tracing.aligning import align
from linework.editing.tracing.diagram import diagram_of
from linework.editing.tracing.figures import Figures
from linework.editing.tracing.inking import ink
from linework.editing.tracing.sketch import Sketch, sketch_of
from linework.editing.tracing.spacing import space
from linework.languages.csv import Table
from linework.notation import SceneBuilder, built_in_theme
from linework.scene import Scene
from linework.source import Options
from linework.text import font_set
from linework.validate import validate

__all__ = ["Traced", "diagram_of", "trace"]

_ROOMINESS = (1, 1.4, 2)
"""Where the validator finds fault, all gaps are widened by the next of these."""
_MOST_TO_RETRY = 300


@dataclass(frozen=True, slots=True)
class Traced:
    scene: Scene
    sketch: Sketch
    faults: list[Diagnostic]
    """What the validator still finds."""

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return sorted(self.sketch.problems + self.faults, key=lambda found: found.line)


def trace(table: Table, options: Options) -> Traced:
    """Raises `DiagramError` if no row can be drawn."""
    sketch = sketch_of(table)
    align(sketch)
    attempts = []
    for roominess in _ROOMINESS:
        attempts.append(_draw(sketch, options, roominess))
        if not _warnings(attempts[-1]) or len(table.rows) > _MOST_TO_RETRY:
            break
    return min(attempts, key=_warnings)


def _draw(sketch: Sketch, options: Options, roominess: float) -> Traced:
    fonts = font_set(options.fonts)
    is_rough = options.style == "sketch" or any(x.row.is_rough for x in sketch.pieces.values())
    builder = SceneBuilder(built_in_theme("classic"), fonts, sketch=is_rough)
    figures = Figures(builder, sketch)
    ink(figures, space(figures, roominess))
    scene = Scene.of(builder.elements)
    rows = [*(piece.row for piece in sketch.pieces.values()), *sketch.links]
    lines = {row.id: row.number for row in rows}
    faults = [
        replace(found, line=max((lines.get(key, 1) for key in found.ids), default=1), hint="")
        for found in validate(scene, fonts)
    ]
    return Traced(scene, sketch, faults)


def _warnings(traced: Traced) -> int:
    return sum(found.severity != "info" for found in traced.faults)
