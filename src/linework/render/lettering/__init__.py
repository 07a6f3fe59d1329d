"""Text, as real SVG text, so that it can be searched, selected and read out."""

from __future__ import annotations

from linework.render.context import RenderContext
from linework.render.lettering.plain import plain_text
from linework.render.lettering.styled import StyledLettering
from linework.render.markup import paint
from linework.scene import Element
from linework.text.placement import placed_lines, variant_of
from linework.text.stored import has_styles


def text(element: Element, context: RenderContext) -> str:
    if not (fill := paint("fill", element["strokeColor"], element["opacity"])):
        return ""
    if not has_styles(element):
        return plain_text(element, 0, fill, context)
    if lines := placed_lines(element, context.fonts):
        return StyledLettering(element, context).draw(lines)
    return plain_text(element, variant_of(element), fill, context)
