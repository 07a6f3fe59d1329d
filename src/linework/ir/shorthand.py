"""Expand DiagramIR's terse forms into the long form that the models describe.

    nodes:  id: Label | id: [items] | id: {...}     or a list of ids, or of mappings with `id`
    groups: id: [members] | id: {...}
    edges:  a -> b | a <-> b | a -- b | a <- b | a -> b -> c, each alone, with a label or {...}
            loop|alt|opt|par|critical|break|highlight|else|and|option: label, with `edges`
            note: text, with `over`, `left_of` or `right_of`
    notes:  text | {...}          legend: true | [flows] | {flow: meaning}

A node's list holds what its diagram's kind needs: members, attributes, cells, events, or in a
mind map its branches. Whatever has the wrong type is left as it is, for the models to report.
"""

from __future__ import annotations

import re
from itertools import pairwise
from typing import Any, get_args

from linework import limits
from linework.ir import vocabulary as words
from linework.ir.document import Document, Path
from linework.ir.expanded import Expanded
from linework.ir.markup import plain
from linework.ir.naming import Namer
from linework.ir.spelling import literal, quoted

ARROW = re.compile(r"(?<=\s)(<->|->|<-|--)(?=\s)")
ARROW_ENDS = {"<->": {"tail": "arrow"}, "--": {"head": "none"}}
LIST_KEYS = {
    "class": "members", "er-diagram": "attributes", "comparison": "cells", "timeline": "events"
}  # fmt: skip
DIRECTIONS = {"tb": "down", "td": "down", "lr": "right", "bt": "up", "rl": "left"}

_FRAMES = frozenset(get_args(words.FrameKind))
_WORD_KEYS = frozenset(
    "kind direction style flow shape line head tail from_port to_port routing frame side".split()  # noqa: SIM905
)
_TEXT_KEYS = frozenset(["label", "description", "title", "subtitle", "text", "note"])
_LIST_KEYS = frozenset(["class", "over"])
_LOOSE_ARROW = re.compile(r"<?[-=.]+>+|→")
_KEY = re.compile(r"[PFU]K", re.IGNORECASE)


def fits_beside_arrow(name: str) -> bool:
    """Whether `name -> other` would be read as an edge from just that name."""
    return name == name.strip() and not ARROW.search(f" {name} ")


def expand(document: Document) -> Expanded:
    """Requires the document to be a mapping."""
    out = Expanded(document)
    data = out.data = _options(document.data)
    if isinstance(data.get("numbered"), str | bool):
        flag = str(data["numbered"]).lower()
        data["numbered"] = {"true": 1, "yes": 1, "false": None, "no": None}.get(flag, flag)
    if "edges" in data:
        data["edges"] = _steps(out, data["edges"], ("edges",), ("edges",))
    if "nodes" in data:
        written, data["nodes"] = data["nodes"], {}
        _nodes(out, written)
    if "groups" in data:
        data["groups"] = {
            name: _item(value, "nodes") for name, value in _entries(out, data["groups"], "groups")
        }
    if isinstance(data.get("classes"), dict):
        data["classes"] = {name: _item(look, "", "color") for name, look in data["classes"].items()}
    if isinstance(data.get("notes"), list):
        data["notes"] = [_item(note, "", "text") for note in data["notes"]]
    if "legend" in data:
        data["legend"] = _legend(data["legend"], data.get("edges"))
    return out


def escaped(value: Any, key: str = "") -> Any:
    """Data in the long form, such that expanding it again takes no more of its words as markup."""
    if isinstance(value, dict):
        return {inner: escaped(each, inner) for inner, each in value.items()}
    if isinstance(value, list):
        return [escaped(each) for each in value]
    return literal(value) if isinstance(value, str) and key in _TEXT_KEYS else value


def _options(written: dict[str, Any]) -> dict[str, Any]:
    """Keys and closed words in any letter case; one name in place of a list; markup as words."""
    options = {}
    for typed, value in written.items():
        if value is None:
            continue
        key = typed.lower()
        if key in written and key != typed:
            key = typed  # given twice: let the models refuse this one
        if type(value) is str:
            if key in _TEXT_KEYS:
                value = plain(value.rstrip("\n"))  # `label: |` ends in a line break
            elif key in _WORD_KEYS:
                value = value.lower()
                value = DIRECTIONS.get(value, value) if key == "direction" else value
            elif key in _LIST_KEYS:
                value = [value]
        elif key == "position":
            value = _point(value)
        elif key == "via" and type(value) is list:
            value = [_point(point) for point in value]
        elif key == "size" and type(value) is list and len(value) == 2:
            value = {"width": value[0], "height": value[1]}
        options[key] = value
    return options


def _point(value: Any) -> Any:
    is_mapping = type(value) is dict and value.keys() == {"x", "y"}
    return [value["x"], value["y"]] if is_mapping else value


def _item(value: Any, list_key: str, text_key: str = "label") -> Any:
    if value is None:
        return {}
    if type(value) is dict:
        return _options(value)
    return _options({list_key if type(value) is list and list_key else text_key: value})


def _entries(out: Expanded, written: Any, key: str) -> list[tuple[str, Any]]:
    """The ids and values of `nodes` or `groups`."""
    entries: dict[str, Any] = {}
    for name, value, source in _named(out, written, (key,)):
        if name in entries:
            out.report(source, "reference.duplicate_id", f'"{name}" is declared twice')
        entries[name] = value
        out.origins[key, name] = source
    return list(entries.items())


def _named(out: Expanded, written: Any, source: Path) -> list[tuple[str, Any, Path]]:
    if type(written) is dict:
        return [(name, value, (*source, name)) for name, value in written.items()]
    if type(written) is not list:
        out.report(source, "ir.invalid_value", f'"{source[-1]}" must be a mapping or a list')
        return []
    named: list[tuple[str, Any, Path]] = []
    for index, entry in enumerate(written):
        if type(entry) is str:
            named.append((entry, None, (*source, index)))
        elif type(entry) is dict and type(entry.get("id")) is str:
            rest = {key: value for key, value in entry.items() if key != "id"}
            named.append((entry["id"], rest, (*source, index)))
        elif type(entry) is dict and len(entry) == 1:
            named += _named(out, entry, (*source, index))
        else:
            out.report((*source, index), "ir.invalid_value", "this entry has no id", "add id:")
    return named


def _nodes(out: Expanded, written: Any) -> None:
    kind, nodes = out.data.get("kind"), out.data["nodes"]
    if kind == "mind-map":
        _branches(out, Namer(nodes), written, ("nodes",), None, 0)
        return
    list_key = LIST_KEYS.get(kind, "") if type(kind) is str else ""
    for name, value in _entries(out, written, "nodes"):
        node = nodes[name] = _item(value, list_key)
        if type(node.get("attributes")) is list:
            node["attributes"] = [attribute(row) for row in node["attributes"]]


def _branches(
    out: Expanded, namer: Namer, written: Any, source: Path, trunk: str | None, depth: int
) -> None:
    nodes = out.data["nodes"]
    limits.require(depth, limits.NESTING, "levels of nesting", *out.document.position(source))
    for text, value, origin in _named(out, written, source):
        node = _item(value, "branches")
        name = text
        if name in nodes:  # the same words may grow on several branches
            name = namer.unused(f"{trunk}/{text}" if trunk else text)
            node.setdefault("label", text)
        nodes[name] = node
        out.origins["nodes", name] = origin
        limits.require(len(nodes), limits.NODES, "nodes", *out.document.position(origin))
        if trunk is not None and type(edges := out.data.setdefault("edges", [])) is list:
            out.origins["edges", len(edges)] = origin
            edges.append({"from": trunk, "to": name})
        if "branches" in node:
            below = (*origin, "branches") if type(value) is dict else origin
            _branches(out, namer, node.pop("branches"), below, name, depth + 1)


def attribute(row: Any) -> Any:
    """`name type PK, FK "comment"`, or the same with a colon after the name."""
    if type(row) is dict and len(row) == 1:
        [(name, rest)] = row.items()
        return attribute(f"_ {rest or ''}") | {"name": name} if type(rest) is not dict else row
    if type(row) is not str or not row.strip():
        return row
    head, _, comment = row.partition('"')
    name, *rest = head.split() or [""]
    keys: list[str] = []
    while rest and all(_KEY.fullmatch(key) for key in rest[-1].rstrip(",").split(",")):
        keys[:0] = rest.pop().rstrip(",").upper().split(",")
    kind, comment = " ".join(rest), comment.removesuffix('"')
    return {"name": name.removesuffix(":"), "type": kind, "keys": keys, "comment": comment}


def _steps(out: Expanded, written: Any, source: Path, target: Path) -> Any:
    entries: list[tuple[Any, Path]]
    if type(written) is dict:
        entries = [({key: value}, source) for key, value in written.items()]
    elif type(written) is list:
        entries = [(entry, (*source, index)) for index, entry in enumerate(written)]
    else:
        return written
    steps: list[Any] = []
    for entry, origin in entries:
        if type(entry) is str:
            entry = _quoted_edge(entry, out.data.get("nodes"))
        if type(entry) is not dict or not entry:
            out.report(origin, "ir.invalid_edge", "this is not an edge", "write a -> b")
            continue
        first = next(iter(entry))
        if len(parts := ARROW.split(first)) > 1:
            made = _edges(out, entry, parts, origin)
            origin = (*origin, first) if len(entry) == 1 else origin
        elif len(entry) == 1 and first.lower() not in ("activate", "deactivate", "note", *_FRAMES):
            spaced = _LOOSE_ARROW.sub(" -> ", first, count=1) if len(first) < 200 else first
            spaced = " ".join(spaced.split())
            hint = f"write {spaced if ARROW.search(spaced) else 'a -> b'}"
            out.report((*origin, first), "ir.invalid_edge", f'"{first}" is not an edge', hint)
            continue
        else:
            made = [_step(out, entry, origin, (*target, len(steps)))]
        for step in made:
            out.origins[*target, len(steps)] = origin
            steps.append(step)
    return steps


def _quoted_edge(text: str, declared: Any) -> dict[str, Any]:
    """`"a -> b: label"` as one string, as JSON invites, unless `b: label` is a node's id."""
    ends, colon, label = text.partition(": ")
    is_an_id = type(declared) is dict and ARROW.split(text)[-1].strip() in declared
    return {ends: label} if colon and ARROW.search(ends) and not is_an_id else {text: None}


def _edges(out: Expanded, entry: dict[str, Any], parts: list[str], origin: Path) -> list[Any]:
    (key, value), *beside = entry.items()
    if type(value) is list:
        text = f"[{', '.join(map(str, value))}]"
        message = 'YAML reads "[" as the start of a list'
        out.report((*origin, key), "yaml.needs_quotes", message, f"write {key}: {quoted(text)}")
        value = text
    options = _item(value, "") | _options(dict(beside))
    for end in ("from", "to"):
        if options.pop(end, None) is not None:
            out.report((*origin, key), "ir.invalid_edge", f'the arrow already gives "{end}"')
    ends = [end.strip() for end in parts[::2]]
    return [
        {"from": b if arrow == "<-" else a, "to": a if arrow == "<-" else b}
        | ARROW_ENDS.get(arrow, {})
        | options
        for (a, b), arrow in zip(pairwise(ends), parts[1::2], strict=True)
    ]


def _step(out: Expanded, entry: dict[str, Any], origin: Path, target: Path) -> dict[str, Any]:
    step = _options(entry)
    if word := next((key.lower() for key in entry if key.lower() in _FRAMES), None):
        label = step.pop(word, "")
        step = {"frame": word, "edges" if type(label) is list else "label": label} | step
    for side in ("left", "right"):
        if "note" in step and f"{side}_of" in step:
            step |= {"side": side, "over": [step.pop(f"{side}_of")]}
    if "frame" in step and "edges" in step:
        depth = len(target) // 2
        limits.require(depth, limits.NESTING, "levels of nesting", *out.document.position(origin))
        step["edges"] = _steps(out, step["edges"], (*origin, "edges"), (*target, "edges"))
    return step


def _legend(written: Any, edges: Any) -> Any:
    if str(written).lower() in ("true", "yes"):
        used = [edge.get("flow") for edge in edges] if type(edges) is list else []
        written = [flow for flow in used if flow in get_args(words.Flow)]
    elif str(written).lower() in ("false", "no"):
        return {}
    if type(written) is list and all(type(flow) is str for flow in written):
        written = dict.fromkeys(written)
    if type(written) is not dict:
        return written
    return {flow.lower(): meaning or flow.capitalize() for flow, meaning in written.items()}
