"""Lays one model over another: the files of a `from` in order, and last the view's own items."""

from __future__ import annotations

from linework.ir.graph.models import COLUMN_KEYS
from linework.views.model import ModelItem, SharedModel

_ONLY_FOR_NODES = (
    "kind",
    "size",
    "position",
    "count",
    "icon_position",
    "stereotype",
    "members",
    "attributes",
)


def merged(base: SharedModel, later: SharedModel) -> SharedModel:
    """Items with the same id become one, and `later` has the last word on each key."""
    model = base.copy()
    model.settings |= later.settings
    for name, item in later.classes.items():
        _put(model.classes, name, item)
    for name, item in later.groups.items():
        if name in model.nodes:  # One model names a system, and another opens it.
            model.groups[name] = as_group(model.nodes.pop(name))
        _put(model.groups, name, item)
    for name, item in later.nodes.items():
        if name in model.groups:
            _put(model.groups, name, as_group(item))
        else:
            _put(model.nodes, name, item)
    _regroup(model, base, later)
    _merge_edges(model, later.edges)
    model.notes += [note for note in later.notes if note not in base.notes]
    model.hidden |= later.hidden
    model.attached |= later.attached
    model.relays |= later.relays
    model.mentions += later.mentions
    model.is_extracted |= later.is_extracted
    model.diagnostics += later.diagnostics
    return model


def as_group(node: ModelItem) -> ModelItem:
    return node.with_keys({key: x for key, x in node.keys.items() if key not in _ONLY_FOR_NODES})


def _put(items: dict[str, ModelItem], name: str, item: ModelItem) -> None:
    items[name] = items[name].changed_by(item) if name in items else item


def _regroup(model: SharedModel, base: SharedModel, later: SharedModel) -> None:
    """Members move to their new groups. A new group stays inside the one that held its members."""
    for member in later.parents:
        model.parents.pop(member, None)
    for member, group in later.parents.items():
        # Where the two disagree on which group is the outer one, the earlier nesting ends.
        chain = [group, *model.ancestors(group)]
        if member in chain:
            del model.parents[next(x for x in chain if x not in later.parents)]
        model.parents[member] = group
    for group in later.groups:
        if group not in base and group not in model.parents:
            inside = later.with_members([group])
            chains = [[*base.ancestors(name)] for name in inside if name in base]
            common = (x for x in (chains or [[]])[0] if all(x in chain for chain in chains))
            if (outer := next(common, None)) and group not in model.with_ancestors([outer]):
                model.parents[group] = outer


def _merge_edges(model: SharedModel, edges: list[ModelItem]) -> None:
    if not edges:
        return
    by_id: dict[str, int] = {}
    by_ends: dict[tuple[str, str], list[int]] = {}
    for index, (keys, _, _) in enumerate(model.edges):
        if "from" in keys:
            by_ends.setdefault((keys["from"], keys["to"]), []).append(index)
            if "id" in keys:
                by_id[keys["id"]] = index
    for edge in edges:
        if edge.keys.get("id") in by_id:
            same = [by_id[edge.keys["id"]]]
        else:
            parallel = by_ends.get((edge.keys.get("from", ""), edge.keys.get("to", "")), [])
            same = _meant(edge, {index: model.edges[index] for index in parallel})
        for index in same:
            model.edges[index] = model.edges[index].changed_by(edge)
        if not same:
            model.edges.append(edge)


def _meant(edge: ModelItem, parallel: dict[int, ModelItem]) -> list[int]:
    """Of the edges that have the same ends, those that `edge` changes. None, if it is a new one."""
    label = edge.keys.get("label")
    if "id" in edge.keys:
        return []
    for key in edge.keys.keys() & COLUMN_KEYS:
        column = edge.keys[key]
        parallel = {at: x for at, x in parallel.items() if x.keys.get(key, column) == column}
    if not label:
        return list(parallel)
    same = [index for index, other in parallel.items() if other.keys.get("label") == label]
    return same or [index for index, other in parallel.items() if not other.keys.get("label")][:1]
