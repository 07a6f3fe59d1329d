"""Find the best way to draw one part: try other styles and tighter wrapping while it has faults."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from math import inf
from typing import Any, Final, NamedTuple

from linework.layout.layered import Style, order, position, rank
from linework.layout.layered.drawing import Contents, draw
from linework.layout.layered.model import Box, Sheet
from linework.layout.layered.ranks import choose_faces
from linework.layout.layered.rows import LINK_WEIGHT
from linework.layout.layered.wrapping import extent, wrap
from linework.layout.picture import Picture

_WORK: Final = 330
"""Divided by the number of links, how many drawings may be made."""
_MOST_LINKS: Final = 80
"""A larger part needs zoom however it is drawn, so it is drawn once."""
_TIGHTER: Final = 0.87
_CLEARLY: Final = 0.1
_WIDE: Final = 1.3
_NARROW: Final = 0.8
_NEARLY: Final = 1.1
_KNOTTED: Final = 5


class TooWide(Exception):
    """The part is wider than it was allowed to be without wrapping."""


class Page(NamedTuple):
    column: float
    limit: float
    """The width that a part is wrapped to."""
    unwrapped: float = inf
    """The estimated width past which to give up, since narrower text should be tried first."""


class Search:
    def __init__(
        self,
        make_sheet: Callable[[], Sheet],
        seal: Callable[[Sheet], Mapping[Box, Contents]],
        page: Page,
    ) -> None:
        self._make_sheet, self._seal, self._page = make_sheet, seal, page
        self._seen: set[Hashable] = set()
        self._style, self._target = Style(), page.limit
        self._cost = inf
        self._best: Picture
        self._sheet: Sheet

    def best(self) -> Picture:
        limit = self._page.limit
        estimate = self._try(self._style, limit)
        if self._page.unwrapped < inf and not self._fits():
            raise TooWide
        sheet = self._sheet
        if len(sheet.links) > _MOST_LINKS:
            return self._best
        squeezed = estimate > limit or not self._fits()
        if len(sheet.frames) > 1:
            if squeezed or self._is_tangled():
                self._vary(strict=True)
            if any(leg.segments[0].minor for leg in self._sheet.legs):
                self._vary(tiers=False)
            if estimate > limit and not sheet.sideways:
                self._vary(whole=False)
        if (squeezed or self._best.crossings) and any(box.aside for box in self._sheet.nodes):
            self._vary(branches=False)
        if not self._fits() and any(
            leg.link.label and leg.segments[0].minor for leg in self._sheet.legs
        ):
            self._vary(trunks="all")
        target = min(limit, extent(self._sheet))
        for turn in range(4):
            settled = self._fits() and (self._best.crossings <= _KNOTTED or sheet.sideways)
            if not squeezed or (settled and (turn or sheet.sideways)):
                break
            target *= _TIGHTER
            self._try(self._style, target)
        if not (squeezed or sheet.sideways) and self._best.width > _WIDE * self._page.column:
            self._try(self._style, _NARROW * extent(self._sheet))
        if self._best.crossings and any(block.weight > LINK_WEIGHT for block in self._sheet.blocks):
            self._vary(trunks="none")
        if estimate > limit and (estimate < _NEARLY * limit or self._best.crossings > _KNOTTED):
            self._try(self._style, inf)
        return self._best

    def _vary(self, **choices: Any) -> None:
        self._try(self._style._replace(**choices), self._target)

    def _fits(self) -> bool:
        """A drawing exactly as wide as the limit was pressed into it."""
        return self._best.width < self._page.limit

    def _is_tangled(self) -> bool:
        return bool(self._best.crossings) or self._best.bends > len(self._sheet.links)

    def _try(self, style: Style, target: float) -> float:
        """Draw the part, wrapped to `target`, and return its estimated width before wrapping."""
        sheet = self._make_sheet()
        ranking = rank(sheet, style)
        contents = self._seal(sheet)
        estimate = extent(sheet)
        if estimate > self._page.unwrapped and not self._seen:
            raise TooWide
        if estimate > target:
            wrap(sheet, ranking, target, style.whole)
            choose_faces(sheet)
            contents = self._seal(sheet)
        ranks = style.trunks, *(box.first - sheet.root.first for box in sheet.nodes)
        if ranks in self._seen or (self._seen and len(self._seen) * len(sheet.links) >= _WORK):
            return estimate
        order(sheet, style, {box.id: box.x for box in self._sheet.nodes} if self._seen else {})
        hopeless = bool(self._seen) and self._fits() and sheet.crossings > self._best.crossings + 2
        self._seen.add(ranks)
        if hopeless:
            return estimate
        position(sheet, self._page.limit)
        picture = draw(sheet, contents)
        if picture.crossings and len(sheet.links) <= _MOST_LINKS:
            picture.crossings = max(picture.crossings, picture.count_crossings())
        cost = picture.cost(self._page.column, self._page.limit)
        # The plainer drawing stands unless another is clearly better.
        if cost < self._cost - _CLEARLY * (len(sheet.links) + 4):
            self._best, self._sheet, self._cost = picture, sheet, cost
            self._style, self._target = style, target
        return estimate
