"""Applies `collapse`, `show`, `hide` and `around`, in that order.

Guarantees: every edge that is left stands for at least one of the model's, and no edge between
two items that are left is lost, unless `hide` names it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import chain

from linework.views import collapsing
from linework.views.mentions import drop_mentions
from linework.views.model import Data, ModelItem, SharedModel, edges_in, ids_in
from linework.views.request import Term, ViewRequest
from linework.views.selecting import Selection, Selector

_ENDS = ("from", "to")


def narrowed(selector: Selector, request: ViewRequest, *, is_sequence: bool) -> SharedModel:
    """Mistakes in the request go to the selector's diagnostics."""
    whole = selector.model
    model = whole.copy()
    asked = [term for term in request["show"] + request["around"] if term.text != "*"]
    if unasked := whole.hidden and whole.hidden.difference(*map(selector.names, asked)):
        _keep(model, _without(model, set(unasked)))

    collapsed = _groups_to_collapse(selector, request["collapse"]) & model.groups.keys()
    into = selector.collapsed_into = collapsing.members_of(model, collapsed)
    show, hide = selector.select(request["show"]), selector.select(request["hide"])
    if collapsed:
        collapsing.collapse_items(model, collapsed, into)
    if collapsed or hide.edge_tests:
        _change_steps(model, lambda step: _lifted(step, into, hide))
    _warn_of_hiding_inside(selector, request["hide"])

    names = {into.get(name, name) for name in show.names} | _ends_named(model, request, selector)
    if names and not names <= whole.hidden:  # Naming only what is hidden adds it to the rest.
        shown = model.with_members(names)
        _bypass(model, model.relays - shown, hide)
        _keep(model, model.with_ancestors(shown))
    hidden: set[str] = set()
    if hide.names:
        hidden = _with_attached(whole, hide.names, names)
        _bypass(model, model.with_members(hide.names), hide)
        _keep(model, _without(model, _with_attached(model, hide.names, names), spared=names))
    if request["around"]:
        _keep(model, model.with_ancestors(_around(model, selector, request)))
    if collapsed and not is_sequence:
        model.edges = collapsing.merge_parallel(model.edges, collapsed)
    if model.mentions:
        drop_mentions(model, selector, hidden)
    return model


def _bypass(model: SharedModel, names: Iterable[str], hide: Selection) -> None:
    model.edges += [edge for edge in model.bypasses(names) if not hide.has_edge(edge.keys)]


def _with_attached(model: SharedModel, hidden: set[str], shown: set[str]) -> set[str]:
    """An attached item belongs to those that it leads to, or else to those that lead to it."""
    targets: dict[str, set[str]] = {}
    sources: dict[str, set[str]] = {}
    for edge in edges_in([edge.keys for edge in model.edges]):
        targets.setdefault(edge["from"], set()).add(edge["to"])
        sources.setdefault(edge["to"], set()).add(edge["from"])
    owners = {name: targets.get(name) or sources.get(name) for name in model.attached - shown}
    gone = model.with_members(hidden)
    while more := {name for name, own in owners.items() if own and own <= gone} - gone:
        gone |= more
    return gone


def _groups_to_collapse(selector: Selector, terms: list[Term]) -> set[str]:
    found: set[str] = set()
    for term in terms:
        selection = selector.select([term])
        found |= (groups := selection.names & selector.model.groups.keys())
        if selection.names and not groups:
            outer = selector.model.parents.get(term.text)
            hint = f'it is in the group "{outer}"' if outer else ""
            message = f'"{term.text}" is not a group, so it cannot be collapsed'
            selector.diagnostics.append(term.diagnostic("view.not_a_group", message, hint))
    return found


def _lifted(edge: Data, into: dict[str, str], hide: Selection) -> Data | None:
    result = collapsing.lifted(edge, into)
    is_hidden = result and hide.edge_tests and (hide.has_edge(edge) or hide.has_edge(result))
    return None if is_hidden else result


def _warn_of_hiding_inside(selector: Selector, terms: list[Term]) -> None:
    for term in terms:
        if group := selector.collapsed_into.get(term.text):
            message = f'"{term.text}" is in the collapsed group "{group}", which keeps its edges'
            hint = f'to leave those out, hide "{term.text} -> *" or "* -> {term.text}"'
            selector.diagnostics.append(term.diagnostic("view.no_effect", message, hint, "warning"))


def _ends_named(model: SharedModel, request: ViewRequest, selector: Selector) -> set[str]:
    """A term of `show` that names only edges stands for their ends."""
    terms = [term for term in request["show"] if not selector.names(term)]
    if not terms:
        return set()
    selection = Selector(selector.model, []).select(terms)
    edges = edges_in([edge.keys for edge in selector.model.edges + model.edges])
    ends = (edge[end] for edge in edges if selection.has_edge(edge) for end in _ENDS)
    return {selector.collapsed_into.get(name, name) for name in ends}


def _without(model: SharedModel, names: set[str], spared: set[str] | None = None) -> set[str]:
    """What is left. A group that loses all of its members goes too, unless it is `spared`."""
    gone, holders = model.with_members(names), set(model.parents.values()) - (spared or set())
    left = {name for name in chain(model.nodes, model.groups) if name not in gone}
    return (left - holders) | {x for name in left - holders for x in model.ancestors(name)}


def _around(model: SharedModel, selector: Selector, request: ViewRequest) -> set[str]:
    """An edge is a step in either direction. One to a group reaches all that is in it.

    Passing through a relay takes no further step.
    """
    start: set[str] = set()
    for term in request["around"]:
        count = len(selector.diagnostics)
        names = {selector.collapsed_into.get(x, x) for x in selector.select([term]).names}
        start |= (shown := {name for name in names if name in model})
        if not shown and len(selector.diagnostics) == count:
            message = f'"{term.text}" is not among the nodes and groups that this view shows'
            selector.diagnostics.append(term.diagnostic("view.not_shown", message))
    edges = edges_in([edge.keys for edge in model.edges + model.bypasses(model.relays)])
    pairs = [(x["from"], x["to"]) for x in edges if x.get("line") != "invisible"]
    neighbours: dict[str, list[str]] = {}
    for a, b in pairs:
        neighbours.setdefault(a, []).append(b)
        neighbours.setdefault(b, []).append(a)
    reached = frontier = model.with_members(start)
    for _ in range(request.depth):
        near = (x for name in model.with_ancestors(frontier) for x in neighbours.get(name, ()))
        if not (frontier := model.with_members(near) - reached):
            break
        reached = reached | frontier
    return reached


def _keep(model: SharedModel, names: set[str]) -> None:
    """Requires that the groups around each of `names` are among them."""
    model.nodes = {name: item for name, item in model.nodes.items() if name in names}
    model.groups = {name: item for name, item in model.groups.items() if name in names}
    model.parents = {name: group for name, group in model.parents.items() if name in names}
    _change_steps(model, lambda x: x if x["from"] in names and x["to"] in names else None)
    model.settings = _with_spaces(model.settings, names)
    for name, group in model.groups.items():
        model.groups[name] = group.with_keys(_with_spaces(group.keys, names))


def _with_spaces(holder: Data, names: set[str]) -> Data:
    """In a block diagram's rows, a block that is not shown leaves its cells empty."""
    if "rows" not in holder:
        return holder
    return holder | {"rows": [[x if x in names else "." for x in row] for row in holder["rows"]]}


def _change_steps(model: SharedModel, change: Callable[[Data], Data | None]) -> None:
    """Change or drop each edge. A sequence's other steps follow the items that are left."""

    def changed(steps: list[ModelItem]) -> list[ModelItem]:
        kept: list[ModelItem] = []
        for step in reversed(steps):
            keys = step.keys
            if "from" in keys:
                result = change(keys)
            elif keys.get("edges"):
                inside = [each.keys for each in changed([ModelItem(x) for x in keys["edges"]])]
                is_continued = kept and kept[-1].keys.get("frame") in ("else", "and", "option")
                result = keys | {"edges": inside} if inside or is_continued else None
            else:
                result = keys if all(name in model for name in ids_in([keys])) else None
            if result:
                kept.append(step if result is keys else step.with_keys(result))
        return kept[::-1]

    model.edges = changed(model.edges)
