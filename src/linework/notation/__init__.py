"""From a diagram to a scene, in the notation that its kind calls for."""

from __future__ import annotations

from linework.ir.models import Diagram
from linework.notation.footer import draw_footer
from linework.notation.layered import draw_layered
from linework.notation.sheet import Sheet
from linework.notation.themes import THEMES, Theme, built_in_theme, is_theme_file
from linework.scene import Scene

__all__ = ["THEMES", "Sheet", "Theme", "built_in_theme", "is_theme_file", "notate"]


def notate(sheet: Sheet, diagram: Diagram) -> Scene:
    """Draw on an empty sheet, which is left with the diagnostics."""
    match diagram.kind:  # A build imports only the notations that its site uses.
        case "sequence":
            from linework.notation.sequence import draw_sequence as draw
        case "mind-map":
            from linework.notation.mind_map import draw_mind_map as draw
        case "comparison":
            from linework.notation.comparison import draw_comparison as draw
        case "timeline":
            from linework.notation.timeline import draw_timeline as draw
        case _:
            draw = draw_layered
    draw(sheet, diagram)
    draw_footer(sheet, diagram)
    meta = {"dark": True} if sheet.theme.dark else None
    return Scene.of(sheet.elements, sheet.theme.canvas, sheet.files, meta)
