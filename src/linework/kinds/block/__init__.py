"""Blocks in rows and columns: `model` says which stands where, `grid` gives them their boxes, and
`drawing` draws them with the edges between them."""

from linework.kinds.block.drawing import draw
from linework.kinds.block.model import BlockDiagram

__all__ = ["BlockDiagram", "draw"]
