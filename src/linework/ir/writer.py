"""A diagram as the terse YAML that a person would write. It reads back as the same diagram."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from linework.ir.models import Diagram
from linework.ir.shorthand import ARROW_ENDS, LIST_KEYS, attribute, escaped, fits_beside_arrow
from linework.ir.spelling import scalar

Data = dict[str, Any]

_WIDTH = 100
_LONGEST_KEY = 250  # YAML looks no further than 1,024 bytes for the colon after a key
_FIRST_KEYS = ("label", "text", "kind", "shape", "stereotype", "description")
_ONE_A_LINE = frozenset(["edges", "notes", "members", "attributes", "branches"])
_SECTIONS = frozenset(["classes", "nodes", "groups", "legend"])


def to_data(diagram: Diagram) -> Data:
    """The long form, for JSON."""
    data: Data = escaped(diagram.model_dump(mode="json", by_alias=True, exclude_defaults=True))
    return data


def to_yaml(diagram: Diagram) -> str:
    data = to_data(diagram)
    nodes, edges = data.get("nodes", {}), data.get("edges", [])
    list_key = LIST_KEYS.get(diagram.kind, "")
    if diagram.kind == "mind-map" and (tree := _tree(nodes, edges)):
        data["nodes"] = tree
        data.pop("edges", None)
    elif _edges_declare_the_nodes(diagram, nodes):
        del data["nodes"]
    elif any(nodes.values()):
        data["nodes"] = {name: _item(node, list_key) for name, node in nodes.items()}
    elif nodes:
        data["nodes"] = list(nodes)
    if "groups" in data:
        data["groups"] = {name: _item(group, "nodes") for name, group in data["groups"].items()}
    if "edges" in data:
        data["edges"] = [_step(step) for step in edges]
    if "notes" in data:
        data["notes"] = [note if len(note) > 1 else note["text"] for note in data["notes"]]
    if data.get("numbered") == 1:
        data["numbered"] = True
    return "".join(f"{line}\n" for line in _block(data, "", list_key))


def _edges_declare_the_nodes(diagram: Diagram, nodes: Data) -> bool:
    if not nodes or diagram.groups or any(nodes.values()):
        return False
    ends = [end for edge in diagram.edges.values() for end in (edge.source, edge.target)]
    is_plain = len(diagram.edges) == len(diagram.steps) and not re.search("[:(]", "".join(nodes))
    return is_plain and list(dict.fromkeys(ends)) == list(nodes)


def _item(item: Data, list_key: str = "") -> Any:
    """A label alone, or a list alone, stands for the item."""
    item = {key: item[key] for key in _FIRST_KEYS if key in item} | item
    if "attributes" in item:
        item["attributes"] = [_attribute(row) for row in item["attributes"]]
    if len(item.get("class", ())) == 1:
        item["class"] = item["class"][0]
    if len(item) == 1 and (key := next(iter(item))) in ("label", list_key):
        return item[key]
    return item or None


def _attribute(row: Data) -> Any:
    comment = row.get("comment", "")
    parts = [
        row["name"],
        row.get("type"),
        ", ".join(row.get("keys", ())),
        comment and f'"{comment}"',
    ]
    terse = " ".join(filter(None, parts))
    if attribute(terse) == {"type": "", "keys": [], "comment": ""} | row:
        return terse
    return row | {"type": row.get("type", "")}  # `name: x` alone would be a row called "name"


def _step(step: Data) -> Any:
    if "frame" in step:
        frame = {step.pop("frame"): step.pop("label", None)} | step
        return frame | {"edges": [_step(inner) for inner in step.get("edges", ())]}
    if "note" in step and len(step["over"]) == 1:
        place = f"{step['side']}_of" if "side" in step else "over"
        return {"note": step["note"], place: step["over"][0]}
    if "from" not in step:
        return step
    ends = step["from"], step["to"]
    if not all(map(fits_beside_arrow, ends)):
        return step
    arrow = next((a for a, sets in ARROW_ENDS.items() if sets.items() <= step.items()), "->")
    said = {"from", "to", *ARROW_ENDS.get(arrow, ())}
    options = _item({key: value for key, value in step.items() if key not in said})
    written = f" {arrow} ".join(ends)
    return written if options is None and ": " not in written else {written: options}


def _tree(nodes: Data, edges: list[Data]) -> Data | None:
    """A mind map as nested branches, if that gives back the same nodes and edges, in order."""
    names = list(nodes)
    if not names or len(edges) != len(names) - 1:
        return None
    children: dict[str, list[str]] = {name: [] for name in names}
    path = names[:1]
    for name, edge in zip(names[1:], edges, strict=True):
        if len(edge) > 2 or edge.get("to") != name or edge["from"] not in path or len(path) > 30:
            return None
        path[path.index(edge["from"]) + 1 :] = [name]
        children[edge["from"]].append(name)

    def branch(name: str) -> Any:
        below = [branch(child) for child in children[name]]
        value = _item(nodes[name] | ({"branches": below} if below else {}), "branches")
        if name == "id" and isinstance(value, str):  # `id: x` would declare the node x
            value = {"label": value}
        return name if value is None else {name: value}

    root = branch(names[0])
    return root if isinstance(root, dict) else {root: None}


def _block(data: Data, indent: str, list_key: str) -> Iterator[str]:
    for key, value in data.items():
        name = scalar(key)
        head = f"{indent}{name}:" if len(name) < _LONGEST_KEY else f"{indent}? {name}\n{indent}:"
        if value is None:
            yield head
        elif not isinstance(value, dict | list):
            yield f"{head} {scalar(value)}"
        elif _fits(key, value, indent, list_key) and len(head) + len(_flow(value)) < _WIDTH:
            yield f"{head} {_flow(value)}"
        elif isinstance(value, dict):
            yield head
            yield from _block(value, indent + "  ", list_key)
        else:
            yield head
            for entry in value:
                if isinstance(entry, dict) and entry:
                    first, *others = _block(entry, indent + "    ", list_key)
                    yield from (f"{indent}  - {first.lstrip(' ')}", *others)
                else:
                    yield f"{indent}  - {(_flow if isinstance(entry, list) else scalar)(entry)}"


def _fits(key: str, value: Data | list[Any], indent: str, list_key: str) -> bool:
    """Whether the value reads well between brackets."""
    if not value:
        return True
    if isinstance(value, dict):
        return bool(indent or key not in _SECTIONS) and not value.keys() & _ONE_A_LINE
    is_rows = key in _ONE_A_LINE or (list_key in _ONE_A_LINE and key not in ("nodes", "class"))
    return not is_rows and not any(isinstance(entry, dict) for entry in value)


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    return scalar(value, in_brackets=True)
