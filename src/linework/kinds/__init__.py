"""From a diagram to a scene, in the notation that its kind calls for."""

from __future__ import annotations

from linework.ir.models import Diagram
from linework.kinds.graph import draw_layered
from linework.notation.builder import SceneBuilder
from linework.notation.footer import draw_footer
from linework.scene import Scene


def notate(builder: SceneBuilder, diagram: Diagram) -> Scene:
    """Draw on an empty builder, which is left with the diagnostics."""
    match diagram.kind:  # A build imports only the notations that its site uses.
        case "sequence":
            from linework.kinds.sequence import draw_sequence as draw
        case "mind-map":
            from linework.kinds.mind_map import draw_mind_map as draw
        case "comparison":
            from linework.kinds.comparison import draw_comparison as draw
        case "timeline":
            from linework.kinds.timeline import draw_timeline as draw
        case _:
            draw = draw_layered
    draw(builder, diagram)
    draw_footer(builder, diagram)
    meta = {"dark": True} if builder.theme.dark else None
    return Scene.of(builder.elements, builder.theme.canvas, builder.files, meta)
