"""The layered layout of one connected drawing.

Nothing can collide, because everything owns its room: nodes, labels and vertical lines own
stretches of their rows, horizontal runs lie in the channels between, and walls enclose only
members. No later phase moves anything out of the room that an earlier one gave it.
"""

from __future__ import annotations

from math import inf
from typing import NamedTuple

from linework.layout.layered.arm_labels import label_arms
from linework.layout.layered.branches import side_branches
from linework.layout.layered.columns import even_columns
from linework.layout.layered.cycles import orient
from linework.layout.layered.heights import set_heights
from linework.layout.layered.lines import Trunks
from linework.layout.layered.model import Sheet
from linework.layout.layered.ordering import order_blocks
from linework.layout.layered.place import Placement, separate
from linework.layout.layered.ports import choose_ports
from linework.layout.layered.ranks import Ranking, choose_faces
from linework.layout.layered.sizes import size_blocks
from linework.layout.layered.titles import reserve_titles
from linework.layout.layered.unbend import unbend


class Style(NamedTuple):
    """The choices that suit most drawings, but not all."""

    branches: int = 1
    """Side branches start right (1) or left (-1) of the node that they leave, or under it (0)."""
    trunks: Trunks = "plain"
    strict: bool = False
    """Frames lie one above another even if the flow leaves one and comes back."""
    tiers: bool = True
    """A node that is linked to a frame's member lies above or below the frame, not beside it."""
    whole: bool = True
    """Frames that are too wide together are stacked, not narrowed."""


def rank(sheet: Sheet, style: Style) -> Ranking:
    """The part that needs no sizes."""
    tiers = orient(sheet, style.strict)
    ranking = Ranking(sheet, [(a, b) for a, b in tiers if style.tiers or (a.frame and b.frame)])
    if style.branches and (branches := side_branches(sheet, style.branches)):
        ranking.level(branches)
    sheet.stretched = any(a.frame != b.frame for a, b in ranking.held_apart())
    choose_faces(sheet)
    return ranking


def order(sheet: Sheet) -> None:
    """Requires rows. The part that settles the crossings and the least width."""
    order_blocks(sheet)
    size_blocks(sheet)
    separate(sheet)


def position(sheet: Sheet, limit: float) -> None:
    """The rest. `limit` is the width on the page to stay within, if that can be done."""
    placement = Placement(sheet, inf if sheet.sideways else limit)
    choose_ports(sheet)
    if reserve_titles(sheet, placement):
        placement.settle()
    if sheet.zones:
        choose_ports(sheet)
    unbend(sheet, placement)
    if not sheet.sideways:
        even_columns(sheet)
    label_arms(sheet)
    set_heights(sheet)
