"""Recognise the structure of a connected component, and lay it out by the method that suits it."""

from __future__ import annotations

from linework.layout.fragment import Fragment, Widths
from linework.layout.methods.chain import lay_out_chain
from linework.layout.methods.general import Prepare, lay_out_general
from linework.layout.methods.tree import as_tree, lay_out_tree


def lay_out_component(prepare: Prepare, widths: Widths) -> Fragment:
    graph = prepare.build()
    tree = as_tree(graph)
    if tree is None:
        return lay_out_general(graph, prepare, widths)
    sealed = prepare.seal(graph, {})
    method = lay_out_chain if tree.is_chain() else lay_out_tree
    candidates = [flow.on_page(graph.sideways, sealed) for flow in method(graph, tree, widths)]
    if len(candidates) == 1:
        return candidates[0]
    return min(candidates, key=lambda fragment: fragment.cost(widths))
