"""Excalidraw's types of element."""

from typing import Any

Element = dict[str, Any]

ALIGNMENTS = {"center": 0.5, "right": 1.0}
"""How far across its box a text is anchored. With any other `textAlign`, it is at the left."""

SHAPES = ("rectangle", "ellipse", "diamond")
"""DiagramIR calls them by the same names."""
LINEAR = frozenset({"line", "arrow"})
FRAMES = frozenset({"frame", "magicframe"})
EMBEDS = frozenset({"embeddable", "iframe"})
KNOWN = LINEAR | FRAMES | EMBEDS | {*SHAPES, "text", "freedraw", "image", "stickynote"}
