"""A scene as SVG and PNG, drawn as Excalidraw draws it."""

from linework.render.png import png_notice, render_png
from linework.render.saving import write_container
from linework.render.svg import Inline, render_inline, render_svg

__all__ = ["Inline", "png_notice", "render_inline", "render_png", "render_svg", "write_container"]
