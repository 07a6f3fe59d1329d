"""Layout around things that stay where they are: pins, waypoints and drawings made by hand."""

from linework.layout.fixed.curves import can_be_curved, curve_routes, curved, flattened
from linework.layout.fixed.field import Field
from linework.layout.fixed.geometry import Shape
from linework.layout.fixed.router import route_edges
from linework.layout.fixed.space import free_space, remove_overlaps
from linework.layout.fixed.wishes import apply_wishes, lay_out_pinned

__all__ = [
    "Field",
    "Shape",
    "apply_wishes",
    "can_be_curved",
    "curve_routes",
    "curved",
    "flattened",
    "free_space",
    "lay_out_pinned",
    "remove_overlaps",
    "route_edges",
]
