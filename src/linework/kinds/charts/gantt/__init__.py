"""A Gantt chart: tasks as bars along a time axis."""

from linework.kinds.charts.gantt.drawing import draw
from linework.kinds.charts.gantt.model import Gantt

__all__ = ["Gantt", "draw"]
