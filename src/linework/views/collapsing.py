"""Draws groups as single nodes: their members' edges are lifted to them, and merged."""

from __future__ import annotations

from collections.abc import Iterable

from linework.ir.markup import plain
from linework.views.model import Data, ModelItem, SharedModel

_ONLY_FOR_GROUPS = ("kind", "direction", "columns")
_ENDS = ("from", "to")
_LABEL_LENGTH = 60
"""The characters of a merged label, past which further labels are only counted."""
_MOST_LABELS = 3


def members_of(model: SharedModel, groups: set[str]) -> dict[str, str]:
    """For each item inside one of the groups, the outermost of them that holds it."""
    members = model.members() if groups else {}
    into: dict[str, str] = {}
    for group in groups:
        if groups.isdisjoint(model.ancestors(group)):
            pending = list(members[group])
            while pending:
                into[name := pending.pop()] = group
                pending += members.get(name, ())
    return into


def as_node(group: ModelItem) -> ModelItem:
    return group.with_keys({k: x for k, x in group.keys.items() if k not in _ONLY_FOR_GROUPS})


def collapse_items(model: SharedModel, groups: set[str], into: dict[str, str]) -> None:
    """A collapsed group stands where its first member stood, since order guides the layout."""
    outermost = [name for name in model.groups if name in groups and name not in into]
    order = dict.fromkeys([*(into.get(name, name) for name in model.nodes), *outermost])
    model.nodes = {x: as_node(model.groups[x]) if x in groups else model.nodes[x] for x in order}
    model.groups = {x: item for x, item in model.groups.items() if not (x in groups or x in into)}
    model.parents = {name: group for name, group in model.parents.items() if name not in into}


def lifted(edge: Data, into: dict[str, str]) -> Data | None:
    """None for an edge that lies within one collapsed group."""
    moved = [end for end in _ENDS if edge[end] in into]
    if not moved:
        return edge
    ends = {end: into.get(edge[end], edge[end]) for end in _ENDS}
    if ends["from"] == ends["to"]:
        return None
    # A port, a row or a multiplicity belongs to the member.
    gone = tuple(f"{end}_" for end in moved)
    kept = {key: x for key, x in edge.items() if not key.startswith(gone)} | ends
    if kept.get("destroys") in moved:
        del kept["destroys"]
    if "to" in moved:
        kept.pop("creates", None)
    return kept


def merge_parallel(edges: list[ModelItem], collapsed: set[str]) -> list[ModelItem]:
    """Edges that share both ends become one, where an end is a collapsed group."""
    bundles: dict[object, list[ModelItem]] = {}
    for index, edge in enumerate(edges):
        ends = edge.keys["from"], edge.keys["to"]
        bundles.setdefault(index if collapsed.isdisjoint(ends) else ends, []).append(edge)
    return [bundle[0] if len(bundle) == 1 else _merged(bundle) for bundle in bundles.values()]


def _merged(bundle: list[ModelItem]) -> ModelItem:
    """It has what its edges agree on. One that the view draws to the group itself overrules."""
    ends = {end: bundle[0].keys[end] for end in _ENDS}
    own = [x for x in bundle if x.own_path and ends.items() <= x.origins[-1].keys.items()]
    others = [edge for edge in bundle if edge not in own] or own
    others = [edge for edge in others if edge.keys.get("line") != "invisible"] or others
    first, *rest = every = [edge.keys for edge in others]
    keys = {key: x for key, x in first.items() if all(other.get(key) == x for other in rest)}
    for key in ("label", "technology"):
        if text := joined_labels(each.get(key, "") for each in every):
            keys[key] = text
    if "tail" not in keys and any(each.get("tail") == "arrow" for each in every):
        keys["tail"] = "arrow"
    result = ModelItem(keys, tuple(edge.origins[0] for edge in others if edge.origins))
    for edge in own:
        result = result.changed_by(edge)
    return result


def joined_labels(labels: Iterable[str]) -> str:
    """The different labels, one a line, as far as they stay readable, and a count of the rest."""
    distinct: dict[str, str] = {}
    for label in filter(None, labels):
        distinct.setdefault(" ".join(plain(label).casefold().split()), label)
    shown: list[str] = []
    length = 0
    for words, label in distinct.items():
        length += len(words)
        if shown and (length > _LABEL_LENGTH or len(shown) == _MOST_LABELS):
            break
        shown.append(label)
    if left := len(distinct) - len(shown):
        return ",\n".join(shown) + f"\n+{left} more"
    return (", " if length <= _LABEL_LENGTH // 3 else ",\n").join(shown)
