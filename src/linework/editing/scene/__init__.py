"""Read and edit any Excalidraw scene by intent, without coordinates.

Each operation works on a `Canvas`, whose `change()` then holds only the elements that differ. One
that raises `CanvasError` may have left its canvas half edited: drop it, and nothing is lost.
"""

from linework.editing.scene.adding import add
from linework.editing.scene.arranging import apply_theme, arrange, auto_layout
from linework.editing.scene.model import Canvas, CanvasError, ElementUpdates
from linework.editing.scene.reading import cramped, describe, extent, find, overlapping, page
from linework.editing.scene.updating import delete, update

__all__ = [
    "Canvas",
    "CanvasError",
    "ElementUpdates",
    "add",
    "apply_theme",
    "arrange",
    "auto_layout",
    "cramped",
    "delete",
    "describe",
    "extent",
    "find",
    "overlapping",
    "page",
    "update",
]
