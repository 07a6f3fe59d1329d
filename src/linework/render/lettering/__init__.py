"""Text, as real SVG text, so that it can be searched, selected and read out."""

from __future__ import annotations

from linework.render.context import RenderContext
from linework.render.lettering.plain import plain_text
from linework.render.lettering.styled import StyledLettering
from linework.render.markup import paint
from linework.scene import Element
from linework.text.placement import placed_lines


def text(element: Element, context: RenderContext) -> str:
    if not (fill := paint("fill", element["strokeColor"], element["opacity"])):
        return ""
    if lines := placed_lines(element, context.fonts):
        return StyledLettering(element, context).draw(lines)
    return plain_text(element, fill, context)
