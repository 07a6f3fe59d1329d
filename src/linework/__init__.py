"""Diagrams as text, laid out, checked and drawn with no browser.

drawing = linework.loads("edges: [a -> b]")
drawing.to_svg()
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from linework.diagnostics import Diagnostic, DiagramError
from linework.source import Options

if TYPE_CHECKING:
    from linework.drawing import Drawing, load, loads

__all__ = ["Diagnostic", "DiagramError", "Drawing", "Options", "load", "loads"]


def __getattr__(name: str) -> Any:
    # A site whose diagrams are all cached never pays for importing the pipeline.
    if name in __all__:
        return getattr(import_module("linework.drawing"), name)
    raise AttributeError(f"module 'linework' has no attribute {name!r}")
