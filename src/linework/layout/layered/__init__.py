"""The layered layout of one connected drawing.

Nothing can collide, because everything owns its room: nodes, labels and vertical lines own
stretches of their rows, horizontal runs lie in the channels between, and walls enclose only
members. No later phase moves anything out of the room that an earlier one gave it.
"""

from __future__ import annotations

from math import inf

from linework.layout.layered.cycles import orient
from linework.layout.layered.heights import set_heights
from linework.layout.layered.model import Sheet
from linework.layout.layered.order import order_blocks
from linework.layout.layered.place import place_blocks
from linework.layout.layered.ports import choose_ports
from linework.layout.layered.ranks import Ranking, choose_faces
from linework.layout.layered.rows import build_rows
from linework.layout.layered.sizes import match_peers, size_blocks


def rank(sheet: Sheet, strict: bool) -> Ranking:
    """The part that needs no sizes."""
    ranking = Ranking(sheet, orient(sheet, strict))
    choose_faces(sheet)
    return ranking


def arrange(sheet: Sheet, limit: float) -> None:
    """The rest. `limit` is the width on the page to stay within, if that can be done."""
    match_peers(sheet)
    build_rows(sheet)
    order_blocks(sheet)
    size_blocks(sheet)
    zones = place_blocks(sheet, inf if sheet.sideways else limit)
    choose_ports(sheet, zones)
    set_heights(sheet)
