"""Find a good way to draw one part: try other styles, and tighter wrapping, while it has faults.

A draft is ranked and ordered, which already tells its crossings and roughly its size. Only the
most promising drafts are finished, since that is half of the work.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from math import inf
from typing import Any, Final, NamedTuple

from linework.layout.fragment import Fragment, Measures
from linework.layout.layered import Style, assign_coordinates, assign_ranks, order_rows
from linework.layout.layered.forecast import at_best, forecast
from linework.layout.layered.model import LayeredGraph, Vertex
from linework.layout.layered.normalize.dummies import ARC_WEIGHT
from linework.layout.layered.normalize.rows import build_rows
from linework.layout.layered.rank.ranking import choose_faces
from linework.layout.layered.rank.wrapping import extent, wrap
from linework.layout.layered.route.export import Contents, draw

_WORK: Final = 200
"""Divided by the number of links, how many drafts may be made."""
_MOST_LINKS: Final = 80
"""A larger part needs zoom however it is drawn, so it is drawn once."""
_CLEARLY: Final = 0.1
"""For each link, how much less a later draft must cost to replace the plainer one."""
_TIGHTER: Final = 0.85
_WIDE: Final = 1.3
"""In columns, the width at which stacking is worth a try although the part fits."""
_LOPSIDED: Final = 1.1
"""A drawing this many times as wide as its widest row may do better with its branches elsewhere."""
_SMALLER: Final = 0.92
_KNOTTED: Final = 5
"""Crossings, past which stacking may have done more harm than good."""


class TooWide(Exception):
    """The part is wider than it was allowed to be without wrapping."""


class Page(NamedTuple):
    column: float
    limit: float
    """The width that a part is wrapped to."""
    unwrapped: float = inf
    """The estimated width past which to give up, since narrower text should be tried first."""


class _Draft(NamedTuple):
    style: Style
    target: float
    """The width that it was wrapped to."""
    wrapped: bool
    graph: LayeredGraph
    contents: Mapping[Vertex, Contents]
    measures: Measures


class Search:
    def __init__(
        self,
        build_layered: Callable[[], LayeredGraph],
        seal: Callable[[LayeredGraph], Mapping[Vertex, Contents]],
        page: Page,
    ) -> None:
        self._build, self._seal, self._page = build_layered, seal, page
        self._seen: set[Hashable] = set()
        first = self._draft(Style(), page.limit)
        assert first
        self._best = first

    def best(self) -> Fragment:
        page, graph = self._page, self._best.graph
        if len(graph.arcs) > _MOST_LINKS:
            return self._finish(self._best)
        if page.unwrapped < inf and not self._fits():
            raise TooWide
        self._choose_style()
        self._choose_wrapping()
        fragment = self._finish(self._best)
        # The forecast can be short of the true width.
        for _ in range(2):
            if fragment.width <= page.limit or not self._fits():
                break
            if page.unwrapped < inf:
                raise TooWide
            target = min(self._best.target, extent(self._best.graph)) * _TIGHTER
            if not (draft := self._draft(self._best.style, target)):
                break
            self._best = draft
            fragment = min(fragment, self._finish(draft), key=lambda p: self._cost(p.measures()))
        return self._least_lopsided(fragment)

    def _least_lopsided(self, fragment: Fragment) -> Fragment:
        """A straight main path with branches on both sides is wider than any of its rows."""
        best = self._best
        graph = best.graph
        if graph.sideways or graph.crossings or not any(vertex.aside for vertex in graph.vertices):
            return fragment
        for branches in -1, 0:
            if fragment.width < _LOPSIDED * best.measures.width:
                break
            draft = self._draft(best.style._replace(branches=branches), best.target)
            if draft and not draft.graph.crossings:
                other = self._finish(draft)
                smaller = other.width * other.height < _SMALLER * fragment.width * fragment.height
                if smaller and self._cost(other.measures()) < self._cost(fragment.measures()):
                    fragment = other
        return fragment

    def _choose_style(self) -> None:
        graph = self._best.graph
        squeezed = self._best.wrapped or not self._fits()
        if len(graph.clusters) > 1:
            if graph.interlocked and (squeezed or graph.crossings):
                self._vary(strict=True)
            if self._best.graph.stretched:
                self._vary(tiers=False)
            if self._best.wrapped and not graph.sideways:
                self._vary(whole=False)
        graph = self._best.graph
        tangled = graph.crossings and len(graph.clusters) == 1
        if (tangled or not (graph.sideways or self._fits())) and any(
            vertex.aside for vertex in graph.vertices
        ):
            self._vary(branches=0)
        broad = not (graph.sideways or self._fits())
        if broad and any(leg.arc.label and leg.segments[0].minor for leg in graph.legs):
            self._vary(trunks="all")

    def _choose_wrapping(self) -> None:
        best = self._best
        target = min(best.target, extent(best.graph))
        wide = not best.graph.sideways and best.measures.width > _WIDE * self._page.column
        for turn in range(3):
            if self._fits() and (turn or not wide):
                break
            target *= _TIGHTER
            draft = self._consider(best.style, target)
            if draft and draft.measures.width <= self._page.limit:
                break  # if that was not worth it, tighter is not either
        graph = self._best.graph
        if graph.crossings and any(node.weight > ARC_WEIGHT for node in graph.nodes):
            self._vary(trunks="none")
        if self._best.wrapped and self._best.graph.crossings > (0 if graph.sideways else _KNOTTED):
            self._consider(self._best.style, inf)

    def _fits(self) -> bool:
        return self._best.measures.width <= self._page.limit

    def _cost(self, measures: Measures) -> float:
        return measures.cost(self._page.column, self._page.limit)

    def _vary(self, **choices: Any) -> None:
        self._consider(self._best.style._replace(**choices), self._best.target)

    def _consider(self, style: Style, target: float) -> _Draft | None:
        to_beat = self._cost(self._best.measures) - _CLEARLY * (len(self._best.graph.arcs) + 4)
        draft = self._draft(style, target, to_beat)
        if draft and self._cost(draft.measures) < to_beat:
            self._best = draft
        return draft

    def _draft(self, style: Style, target: float, to_beat: float = inf) -> _Draft | None:
        """None if it would repeat an earlier one or can't beat that cost, or work is used up."""
        first = not self._seen
        if not first and len(self._seen) * len(self._best.graph.arcs) >= _WORK:
            return None
        graph = self._build()
        ranking = assign_ranks(graph, style)
        contents = self._seal(graph)
        estimate = extent(graph)
        if first and estimate > self._page.unwrapped:
            raise TooWide
        if estimate > target:
            wrap(graph, ranking, target, style.whole)
            choose_faces(graph)
            contents = self._seal(graph)
        ranks = (
            style.trunks,
            *((vertex.first - graph.root.first, vertex.aside) for vertex in graph.vertices),
        )
        if ranks in self._seen:
            return None
        self._seen.add(ranks)
        build_rows(graph, style.trunks)
        if to_beat < inf and self._cost(at_best(graph)) >= to_beat:
            return None
        order_rows(graph)
        return _Draft(style, target, estimate > target, graph, contents, forecast(graph))

    def _finish(self, draft: _Draft) -> Fragment:
        assign_coordinates(draft.graph, self._page.limit)
        return draw(draft.graph, draft.contents)
