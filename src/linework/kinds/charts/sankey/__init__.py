"""A Sankey diagram: flows between nodes, each as wide as its amount."""

from linework.kinds.charts.sankey.drawing import draw
from linework.kinds.charts.sankey.model import Sankey

__all__ = ["Sankey", "draw"]
