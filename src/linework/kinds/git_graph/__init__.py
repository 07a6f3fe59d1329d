"""A git history: `model` is its commands, `history` the commits that they make, `tracks` where
those stand in time, and `drawing` the picture."""

from linework.kinds.git_graph.drawing import draw
from linework.kinds.git_graph.model import GitGraph

__all__ = ["GitGraph", "draw"]
