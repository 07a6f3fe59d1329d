"""Lay out any graph in layers, and fit it to the page without parting siblings or groups.

The plain layout is the first candidate. Each remedy for a fault that it has makes one more, which
replaces it if it costs clearly less.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from math import inf
from typing import Final, NamedTuple

from linework.layout.fragment import Fragment, Widths
from linework.layout.layered import assign_ranks, lay_out_ordered, order_ranked
from linework.layout.layered.model import Arc, LayeredGraph, Vertex
from linework.layout.layered.normalize.dummies import ARC_WEIGHT
from linework.layout.methods.folding import choose_folds, lay_out_folded, lengths
from linework.layout.methods.narrowing import MOST_ARCS, Estimate, Stacked, choose_stacks
from linework.layout.methods.shelves import share_room, shelve_groups
from linework.layout.sealed import SealedGroup

_CLEARLY: Final = 0.1
"""For each arc, how much less a later candidate must cost."""


class Prepare(NamedTuple):
    build: Callable[[], LayeredGraph]
    """Makes a fresh graph, since laying one out uses it up."""
    seal: Callable[[LayeredGraph, Mapping[Vertex, float]], dict[Vertex, SealedGroup]]
    """Lays out and sizes its sealed groups, some of them within a given width."""


class _Plan(NamedTuple):
    strict: bool = False
    branches: bool = True
    trunks: bool = True
    shelves: bool = False
    target: float = inf
    """The estimated width to reach by any means, and not only by stacking leaves."""


class _Candidate(NamedTuple):
    plan: _Plan
    graph: LayeredGraph
    fragment: Fragment
    estimate: float


def lay_out_general(graph: LayeredGraph, prepare: Prepare, widths: Widths) -> Fragment:
    arcs = len(graph.arcs)
    best = _draw(graph, _Plan(target=widths.limit, shelves=arcs > MOST_ARCS), prepare, widths, inf)
    assert best
    widths = widths._replace(give_up=inf)
    for remedy in _REMEDIES if arcs <= MOST_ARCS else ():
        if plan := remedy(best, widths):
            # Unless it is too wide, a remedy that saves no crossing is not worth finishing.
            fragment = best.fragment
            to_beat = inf if fragment.width > widths.comfortable else fragment.crossings
            to_beat = fragment.crossings if remedy is _without_trunks else to_beat
            other = _draw(prepare.build(), plan, prepare, widths, to_beat)
            if other and other.fragment.cost(widths) < fragment.cost(widths) - _CLEARLY * arcs:
                best = other
    return best.fragment


def _draw(
    graph: LayeredGraph, plan: _Plan, prepare: Prepare, widths: Widths, to_beat: float
) -> _Candidate | None:
    """None if it would have `to_beat` crossings or more."""
    ranking = assign_ranks(graph, strict=plan.strict, branches=plan.branches)
    graph.arcs = [arc for arc in graph.arcs if not _only_orders(arc)]
    sealed = prepare.seal(graph, {})
    estimate = sum(lengths(graph)) if graph.sideways else Estimate(graph).width()
    widths.check(estimate)
    stacked, disorder = None, 0.0
    if graph.sideways:
        if (
            estimate > plan.target
            and graph.may_fold
            and (folds := choose_folds(graph, plan.target))
        ):
            return _Candidate(
                plan, graph, lay_out_folded(graph, folds).on_page(True, sealed), plan.target
            )
    elif estimate > (lists_to := min(widths.comfortable, plan.target)):
        if rooms := share_room(graph, lists_to):
            sealed = prepare.seal(graph, rooms)
        options = choose_stacks(graph, lists_to, plan.target)
        estimate = Estimate(graph).width(options)
        if plan.shelves and (disorder := shelve_groups(graph, ranking, options, plan.target)):
            sealed = prepare.seal(graph, rooms)
            options = choose_stacks(graph, lists_to, plan.target)
            estimate = Estimate(graph).width(options)
        stacked = Stacked(graph, options) if options else None
    order_ranked(graph, trunks=plan.trunks)
    if graph.crossings >= to_beat:
        return None
    flow = lay_out_ordered(graph, widths.limit)
    if stacked:
        stacked.expand(flow)
    flow.disorder += disorder
    return _Candidate(plan, graph, flow.on_page(graph.sideways, sealed), estimate)


def _only_orders(arc: Arc) -> bool:
    """An invisible arc lines up neighbours. Any other has done its work once ranks are known."""
    if not arc.invisible or arc.label or any(e.inner or e.margin for e in (arc.source, arc.target)):
        return False
    a, b = arc.source.vertex, arc.target.vertex
    return a.parent is not b.parent or max(a.first - b.last, b.first - a.last) > 1


def _in_tiers(best: _Candidate, widths: Widths) -> _Plan | None:
    """Clusters that the flow leaves and enters again lie side by side, which may be too wide."""
    is_poor = best.fragment.width > widths.comfortable or best.fragment.crossings
    return best.plan._replace(strict=True) if best.graph.interlocked and is_poor else None


def _without_side_branches(best: _Candidate, widths: Widths) -> _Plan | None:
    is_wide = best.fragment.width > widths.limit and not best.graph.sideways
    is_poor = best.fragment.crossings or is_wide
    has_any = any(vertex.aside for vertex in best.graph.vertices)
    return best.plan._replace(branches=False) if is_poor and has_any else None


def _without_trunks(best: _Candidate, widths: Widths) -> _Plan | None:
    """Arcs on a trunk cannot pass on both sides of what is in their way."""
    has_any = any(node.weight > ARC_WEIGHT for node in best.graph.nodes)
    return best.plan._replace(trunks=False) if has_any and best.fragment.crossings else None


def _on_shelves(best: _Candidate, widths: Widths) -> _Plan | None:
    graph = best.graph
    groups = len(graph.clusters) - 1 + sum(vertex.sealed for vertex in graph.vertices)
    is_wide = best.fragment.width > widths.limit and not graph.sideways
    target = widths.limit * min(1, best.estimate / best.fragment.width)
    return best.plan._replace(shelves=True, target=target) if is_wide and groups > 1 else None


def _tighter(best: _Candidate, widths: Widths) -> _Plan | None:
    """The estimate knows nothing of long arcs, so it can fall short of the true width."""
    if best.fragment.width <= widths.limit or best.estimate > best.plan.target:
        return None
    return best.plan._replace(target=0.95 * best.estimate * widths.limit / best.fragment.width)


_REMEDIES: Final = _in_tiers, _without_side_branches, _without_trunks, _tighter, _on_shelves
