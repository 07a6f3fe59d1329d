"""Mind maps: branches written inside one another, and drawn around a centre."""

from linework.kinds.mind_map.drawing import draw
from linework.kinds.mind_map.model import MindMap

__all__ = ["MindMap", "draw"]
