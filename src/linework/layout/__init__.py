"""Graph layout: takes the sizes of nodes, groups and labels, and returns places and routes."""

from linework.layout import fitting
from linework.layout.graph import Graph, Layout

__all__ = ["lay_out"]


def lay_out(graph: Graph) -> Layout:
    if any(edge.toward for edge in graph.edges):
        from linework.layout.compass import lay_out_by_compass

        return lay_out_by_compass(graph)
    return fitting.lay_out(graph)
