"""The viewer: one self-contained page for exploring a scene, and the outline that it reads."""

from linework.render.viewer.outline import Outline, outline_of
from linework.render.viewer.page import render_viewer, viewer_page

__all__ = ["Outline", "outline_of", "render_viewer", "viewer_page"]
