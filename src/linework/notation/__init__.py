"""From a diagram to a scene, in the notation that its kind calls for."""

from __future__ import annotations

from collections.abc import Callable

from linework.ir.models import Diagram
from linework.notation.comparison import draw_comparison
from linework.notation.footer import draw_footer
from linework.notation.layered import draw_layered
from linework.notation.mind_map import draw_mind_map
from linework.notation.sequence import draw_sequence
from linework.notation.sheet import Sheet
from linework.notation.themes import THEMES, Theme, built_in_theme, is_theme_file, read_theme
from linework.notation.timeline import draw_timeline
from linework.scene import Scene

__all__ = ["THEMES", "Sheet", "Theme", "built_in_theme", "is_theme_file", "notate", "read_theme"]

_NOTATIONS: dict[str, Callable[[Sheet, Diagram], None]] = {
    "sequence": draw_sequence,
    "mind-map": draw_mind_map,
    "comparison": draw_comparison,
    "timeline": draw_timeline,
}


def notate(sheet: Sheet, diagram: Diagram) -> Scene:
    """Draw on an empty sheet, which is left with the diagnostics."""
    _NOTATIONS.get(diagram.kind, draw_layered)(sheet, diagram)
    draw_footer(sheet, diagram)
    meta = {"dark": True} if sheet.theme.dark else None
    return Scene.of(sheet.elements, sheet.theme.canvas, sheet.files, meta)
