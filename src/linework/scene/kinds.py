"""Excalidraw's kinds of element."""

from typing import Any

Element = dict[str, Any]

ALIGNMENTS = {"center": 0.5, "right": 1.0}
"""How far across its box a text is anchored. With any other `textAlign`, it is at the left."""

LINEAR = frozenset({"line", "arrow"})
FRAMES = frozenset({"frame", "magicframe"})
EMBEDS = frozenset({"embeddable", "iframe"})
KNOWN = LINEAR | FRAMES | EMBEDS | {"rectangle", "diamond", "ellipse", "text", "freedraw", "image"}
