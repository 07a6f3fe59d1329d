"""Write nodes, groups and edges in the terse forms that `shorthand` expands."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from linework.ir import typos
from linework.ir.graph.references import dotted
from linework.ir.graph.shorthand import ARROW_ENDS, attribute, fits_beside_arrow

if TYPE_CHECKING:
    from linework.ir.graph.models import GraphDiagram

Data = dict[str, Any]

_FIRST_KEYS = ("label", "text", "kind", "shape", "stereotype", "technology", "description")


def shorten_graph(diagram: GraphDiagram, data: Data) -> None:
    nodes = data.get("nodes", {})
    if _edges_declare_the_nodes(diagram, nodes):
        del data["nodes"]
    elif any(nodes.values()):
        data["nodes"] = {name: terse_item(node, diagram.list_key) for name, node in nodes.items()}
    elif nodes:
        data["nodes"] = list(nodes)
    if "groups" in data:
        data["groups"] = {
            name: terse_item(group, "nodes") for name, group in data["groups"].items()
        }
    if "edges" in data:
        data["edges"] = [terse_edge(_with_dots(diagram, step)) for step in data["edges"]]
    if diagram.numbered == 1:
        data["numbered"] = True
    if isinstance(diagram.legend, dict) and diagram.legend and not any(diagram.legend.values()):
        data["legend"] = list(diagram.legend)
    if "notes" in data:
        data["notes"] = [note if len(note) > 1 else note["text"] for note in data["notes"]]


def _edges_declare_the_nodes(diagram: GraphDiagram, nodes: Data) -> bool:
    if not nodes or diagram.groups or any(nodes.values()):
        return False
    ends = [end for edge in diagram.edges.values() for end in (edge.source, edge.target)]
    is_plain = len(diagram.edges) == len(diagram.steps) and not re.search("[:(]", "".join(nodes))
    # As the only mention of a node, an id that looks like a typo would be taken for one.
    is_plain = is_plain and not any(typos.doubt_about(name, f"_ -> {name}", {}) for name in nodes)
    is_plain = is_plain and len({*map(typos.folded, nodes)}) == len(nodes)
    return is_plain and list(dict.fromkeys(ends)) == list(nodes)


def terse_item(item: Data, list_key: str = "") -> Any:
    """A label alone, or a list alone, stands for the item."""
    item = {key: item[key] for key in _FIRST_KEYS if key in item} | item
    if "attributes" in item:
        item["attributes"] = [_attribute(row) for row in item["attributes"]]
    for listed in "class", "toward":
        if len(item.get(listed, ())) == 1:
            item[listed] = item[listed][0]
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


def _with_dots(diagram: GraphDiagram, step: Data) -> Data:
    """The edge with `table.column` for an end, wherever that reads back as the same."""
    for end in "from", "to":
        if (column := step.get(f"{end}_column")) and not re.search(r"[.:]", column):
            name = dotted(step[end], column)
            if name not in diagram.nodes and name not in diagram.groups:
                step = {key: x for key, x in step.items() if key != f"{end}_column"} | {end: name}
    return step


def terse_edge(step: Data) -> Any:
    """Anything but an edge is left as it is."""
    if "from" not in step:
        return step
    ends = step["from"], step["to"]
    if not all(map(fits_beside_arrow, ends)):
        return step
    arrow = next((a for a, sets in ARROW_ENDS.items() if sets.items() <= step.items()), "->")
    said = {"from", "to", *ARROW_ENDS.get(arrow, ())}
    options = terse_item({key: value for key, value in step.items() if key not in said})
    written = f" {arrow} ".join(ends)
    return written if options is None and ": " not in written else {written: options}
