"""Graph layout: takes the sizes of nodes, groups and labels, and returns places and routes."""

from linework.layout.fitting import lay_out

__all__ = ["lay_out"]
