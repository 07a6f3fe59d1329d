"""Layout around things that stay where they are: pins, waypoints and drawings made by hand."""

from linework.layout.fixed.constraints import apply_constraints, lay_out_pinned
from linework.layout.fixed.curves import can_be_curved, curve_routes, curved, flattened
from linework.layout.fixed.field import Field
from linework.layout.fixed.geometry import Shape
from linework.layout.fixed.router import route_edges
from linework.layout.fixed.space import free_space, remove_overlaps

__all__ = [
    "Field",
    "Shape",
    "apply_constraints",
    "can_be_curved",
    "curve_routes",
    "curved",
    "flattened",
    "free_space",
    "lay_out_pinned",
    "remove_overlaps",
    "route_edges",
]
