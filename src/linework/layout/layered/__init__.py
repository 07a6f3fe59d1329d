"""The layered layout of one connected drawing.

Nothing can collide, because everything owns its room: nodes, labels and vertical lines own
stretches of their rows, horizontal runs lie in the channels between, and borders enclose only
members. No later phase moves anything out of the room that an earlier one gave it.
"""

from __future__ import annotations

from math import inf
from typing import NamedTuple

from linework.layout.layered.model import LayeredGraph
from linework.layout.layered.normalize.dummies import Trunks
from linework.layout.layered.order.sorter import order_nodes
from linework.layout.layered.position.columns import even_columns
from linework.layout.layered.position.heights import set_heights
from linework.layout.layered.position.placement import Placement, separate
from linework.layout.layered.position.sizes import size_nodes
from linework.layout.layered.position.straighten import unbend
from linework.layout.layered.position.titles import reserve_titles
from linework.layout.layered.rank.branches import side_branches
from linework.layout.layered.rank.cycles import orient
from linework.layout.layered.rank.ranking import Ranking, choose_faces
from linework.layout.layered.route.labels import move_labels_to_laterals
from linework.layout.layered.route.ports import choose_ports


class Style(NamedTuple):
    """The choices that suit most drawings, but not all."""

    branches: int = 1
    """Side branches start right (1) or left (-1) of the node that they leave, or under it (0)."""
    trunks: Trunks = "plain"
    strict: bool = False
    """Clusters lie one above another even if the flow leaves one and comes back."""
    tiers: bool = True
    """A vertex with an arc into a cluster lies above or below the cluster, not beside it."""
    whole: bool = True
    """Clusters that are too wide together are stacked, not narrowed."""


def assign_ranks(graph: LayeredGraph, style: Style) -> Ranking:
    """The part that needs no sizes."""
    tiers = orient(graph, style.strict)
    ranking = Ranking(
        graph, [(a, b) for a, b in tiers if style.tiers or (a.is_cluster and b.is_cluster)]
    )
    if style.branches and (branches := side_branches(graph, style.branches)):
        ranking.level(branches)
    graph.stretched = any(a.is_cluster != b.is_cluster for a, b in ranking.held_apart())
    choose_faces(graph)
    return ranking


def order_rows(graph: LayeredGraph) -> None:
    """Requires rows. The part that settles the crossings and the least width."""
    order_nodes(graph)
    size_nodes(graph)
    separate(graph)


def assign_coordinates(graph: LayeredGraph, limit: float) -> None:
    """The rest. `limit` is the width on the page to stay within, if that can be done."""
    placement = Placement(graph, inf if graph.sideways else limit)
    choose_ports(graph)
    if reserve_titles(graph, placement):
        placement.settle()
    if graph.title_gaps:
        choose_ports(graph)
    unbend(graph, placement)
    if not graph.sideways:
        even_columns(graph)
    move_labels_to_laterals(graph)
    set_heights(graph)
