"""Find the best way to draw one part: try other styles and tighter wrapping while it has faults."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from math import inf
from typing import Final, NamedTuple

from linework.layout.layered import Style, arrange, rank
from linework.layout.layered.drawing import Contents, draw
from linework.layout.layered.model import Box, Sheet
from linework.layout.layered.ranks import choose_faces
from linework.layout.layered.wrapping import extent, wrap
from linework.layout.picture import Picture

_WORK: Final = 330
"""Divided by the number of links, how many drawings may be made."""
_MOST_LINKS: Final = 80
"""A larger part needs zoom however it is drawn, so it is drawn once."""
_TIGHTER: Final = 0.87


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
        self._try(self._style, limit)
        if self._page.unwrapped < inf and self._best.width >= limit:
            raise TooWide
        sheet = self._sheet
        if len(sheet.links) > _MOST_LINKS:
            return self._best
        squeezed = self._best.width >= limit or any(
            box.shelf or box.fold for box in sheet.nodes + sheet.frames
        )
        if len(sheet.frames) > 1:
            if squeezed or self._is_tangled():
                self._try(self._style._replace(strict=True), limit)
            if any(leg.segments[0].minor for leg in sheet.legs):
                self._try(self._style._replace(tiers=False), limit)
            if squeezed:
                self._try(self._style._replace(whole=False), limit)
        if squeezed or self._best.crossings:
            self._try(self._style._replace(branches=False), limit)
        if squeezed:
            target = min(limit, extent(self._sheet))
            for _ in range(4):
                target *= _TIGHTER
                self._try(self._style, target)
                if self._best.width < limit and not self._best.crossings:
                    break
        if self._is_tangled():
            self._try(self._style._replace(trunks=False), self._target)
        if squeezed:
            self._try(self._style, inf)
        return self._best

    def _is_tangled(self) -> bool:
        return bool(self._best.crossings) or self._best.bends > len(self._sheet.links)

    def _try(self, style: Style, target: float) -> None:
        sheet = self._make_sheet()
        if self._seen and len(self._seen) * len(sheet.links) >= _WORK:
            return
        ranking = rank(sheet, style)
        contents = self._seal(sheet)
        width = extent(sheet)
        if width > self._page.unwrapped and not self._seen:
            raise TooWide
        if width > target:
            wrap(sheet, ranking, target, style.whole)
            choose_faces(sheet)
            contents = self._seal(sheet)
        ranks = style.trunks, *(box.first - sheet.root.first for box in sheet.nodes)
        if ranks in self._seen:
            return
        self._seen.add(ranks)
        arrange(sheet, style, self._page.limit)
        picture = draw(sheet, contents)
        cost = picture.cost(self._page.column, self._page.limit)
        # The plainer drawing stands unless another is clearly better.
        if cost < self._cost - 1.5:
            self._best, self._sheet, self._cost = picture, sheet, cost
            self._style, self._target = style, target
