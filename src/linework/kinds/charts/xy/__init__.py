"""An XY chart: series of bars and lines, over categories or numbers."""

from linework.kinds.charts.xy.drawing import draw
from linework.kinds.charts.xy.model import XYChart

__all__ = ["XYChart", "draw"]
