"""Loads the YAML of a reviews file in which a conflict was resolved by keeping both sides.

A YAML library keeps only the last of a repeated key, which would drop one side's reviews. Git also
writes the lines that both sides share only once, so a side may lack its first or last lines.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from yaml import MappingNode, Node, SequenceNode

_Pairs = Sequence[tuple[Node, Node]]


def load_merging_repeats(node: Node) -> Any:
    """Return dicts, lists and strings that hold everything under the node."""
    if isinstance(node, MappingNode):
        return _mapping(node.value)
    if isinstance(node, SequenceNode):
        return [item for child in node.value for item in _list_items(child)]
    return node.value


def _mapping(pairs: _Pairs) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, node in pairs:
        name, value = str(key.value), load_merging_repeats(node)
        data[name] = _merge(data[name], value) if name in data else value
    _repair_lists(data)
    return data


def _merge(first: Any, second: Any) -> Any:
    if isinstance(first, dict) and isinstance(second, dict):
        return first | {x: _merge(first[x], y) if x in first else y for x, y in second.items()}
    if isinstance(first, list) and isinstance(second, list):
        return first + second
    if isinstance(first, str) and isinstance(second, str):  # `format` or `rejections`
        return max(first, second, key=lambda number: (len(number), number))
    if first and second:
        raise ValueError("a key is repeated with values of different kinds")
    return first or second


def _list_items(node: Node) -> list[Any]:
    """An item with a repeated key is two items, which shared the lines above that key."""
    if not isinstance(node, MappingNode):
        return [load_merging_repeats(node)]
    items: list[list[tuple[Node, Node]]] = [[]]
    for key, value in node.value:
        names = [name.value for name, _ in items[-1]]
        if key.value in names:
            items.append(items[-1][: names.index(key.value)])
        items[-1].append((key, value))
    return [_mapping(pairs) for pairs in items]


def _repair_lists(record: dict[str, Any]) -> None:
    """Move decisions that landed under `comments`, and complete comments that lost their end."""
    comments = record.get("comments")
    if not (isinstance(comments, list) and all(isinstance(each, dict) for each in comments)):
        return
    if decisions := [each for each in comments if "decision" in each]:
        record["decisions"] = _merge(record.get("decisions"), decisions)
    record["comments"] = [each for each in comments if "decision" not in each]
    following: dict[str, Any] = {}
    for comment in reversed(record["comments"]):
        if "id" not in comment:  # it is given a free number later
            shared = {x: following[x] for x in ("by", "kind", "at", "ids") if x in following}
            comment |= {"id": "0", "ids": []} | shared | comment
        following = comment
