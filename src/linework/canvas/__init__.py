"""Read and edit any Excalidraw scene by intent, without coordinates.

Each operation works on a `Canvas`, whose `change()` then holds only the elements that differ. One
that raises `CanvasError` may have left its canvas half edited: drop it, and nothing is lost.
"""

from linework.canvas.adding import add
from linework.canvas.arranging import apply_theme, arrange, auto_layout
from linework.canvas.editing import delete, update
from linework.canvas.model import Canvas, CanvasError, Change
from linework.canvas.reading import cramped, describe, extent, find, overlapping, page

__all__ = [
    "Canvas", "CanvasError", "Change", "add", "apply_theme", "arrange", "auto_layout", "cramped",
    "delete", "describe", "extent", "find", "overlapping", "page", "update",
]  # fmt: skip
