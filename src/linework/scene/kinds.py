"""Excalidraw's kinds of element."""

from typing import Any

Element = dict[str, Any]

LINEAR = frozenset({"line", "arrow"})
FRAMES = frozenset({"frame", "magicframe"})
EMBEDS = frozenset({"embeddable", "iframe"})
KNOWN = LINEAR | FRAMES | EMBEDS | {"rectangle", "diamond", "ellipse", "text", "freedraw", "image"}
