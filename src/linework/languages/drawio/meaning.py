"""What a draw.io file says, for sign-offs. They store its hash, so this must never change.

It leaves out what draw.io rewrites at each save, such as the time and the scroll position, whether
pages are compressed, and whatever is hidden. It does not depend on how Linework draws.
"""

from __future__ import annotations

from linework.languages.drawio.cells import Cell, read_cells
from linework.languages.drawio.pages import all_pages


def meaning_of(content: bytes) -> object:
    """Of all its pages. Raises `DiagramError`."""
    return [
        [page.name, page.model.get("background"), [*map(_said, read_cells(page))]]
        for page in all_pages(content)
    ]


def _said(cell: Cell) -> object:
    written = [cell.attributes.get(key) for key in ("style", "link", "vertex", "edge")]
    related = [each and each.id for each in (cell.parent, cell.source, cell.target)]
    points = [*sorted(cell.points.items()), *cell.waypoints]
    return [
        cell.id,
        cell.label,
        written,
        related,
        [*map(float, cell.geometry)],
        cell.is_relative,
        points,
    ]
