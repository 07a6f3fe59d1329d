"""Edits a view's own text. What it takes from its model is overridden or hidden, never changed."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from typing import Any

from linework.ir.document import parse_document
from linework.ir.edit import Edit, EditError, edited
from linework.ir.graph.models import GraphDiagram
from linework.ir.markup import plain
from linework.ir.models import Diagram
from linework.kinds.reader import validate_keys
from linework.views.model import SECTIONS, ids_in
from linework.views.request import ViewRequest, read_request

_SELECTING_KEYS = ("collapse", "show", "hide", "around", "highlight")


def edited_view(text: str, edits: Iterable[Edit], read: Callable[[str], Diagram]) -> str:
    """As `edited`, for a text that has one of the keys of a view."""
    for edit in edits:
        view = read(text)
        if not isinstance(view, GraphDiagram):
            text = edited(text, [edit], read)
            continue
        text = _edited_own(text, view, _as_own_edits(text, view, edit))
        if (new := edit.values.get("id")) and edit.op == "set" and edit.target != "edge":
            text = _with_terms_renamed(text, view, edit.id, str(new))
    read(text)
    return text


def following_rename(text: str, view: GraphDiagram, old: str, new: str) -> str:
    """The text once the model calls a node or group `new`. `view` is what it drew before."""
    own = _own_diagram(text, view, ())
    if old in own.nodes or old in own.groups:
        rename = Edit("set", "node" if old in own.nodes else "group", old, {"id": new})
        text = _edited_own(text, view, [rename], visible=())
    return _with_terms_renamed(text, view, old, new)


def _edited_own(
    text: str, view: GraphDiagram, edits: Iterable[Edit], visible: Collection[str] | None = None
) -> str:
    """The editor sees the view's own items, and a bare id for each of the model's in `visible`."""
    names = [*view.nodes, *view.groups] if visible is None else visible
    before = text.removeprefix("\ufeff")
    return edited(text, edits, lambda x: _own_diagram(x, view, names if x == before else ()))


def _own_diagram(text: str, view: GraphDiagram, inherited: Collection[str]) -> GraphDiagram:
    kind, document = type(view), parse_document(text)
    written = {key: x for key, x in document.data.items() if key.lower() in SECTIONS}
    own = kind.expand(replace(document, data=written))
    if read_request(document)["from"]:
        nodes, groups = own.data.setdefault("nodes", {}), own.data.setdefault("groups", {})
        members = (name for group in list(groups.values()) for name in group.get("nodes") or ())
        for name in (*inherited, *members, *ids_in(own.data.get("edges"))):
            table = view.nodes.get(name.rpartition(".")[0]) if name not in view.nodes else None
            if table and table.attributes:
                rows = [{"name": row.name, "type": row.type} for row in table.attributes]
                nodes.setdefault(name.rpartition(".")[0], {}).setdefault("attributes", rows)
            elif name not in nodes and name not in groups:
                (groups if name in view.groups else nodes)[name] = {}
    kind.resolve(own)
    diagram = validate_keys(kind, own)[0]
    assert isinstance(diagram, GraphDiagram)
    return diagram


def _as_own_edits(text: str, view: GraphDiagram, edit: Edit) -> Iterator[Edit]:
    request = read_request(parse_document(text))
    name = view.find(edit.id) if edit.target in ("node", "group", "edge") else None
    if edit.op == "add" and edit.target in ("node", "group") and request["show"]:
        yield from (edit, _with_term(request, "show", edit.id or str(edit.values.get("id"))))
    elif edit.op == "add" or name is None or not request["from"]:
        yield edit
    elif edit.target == "edge":
        yield from _edge_edits(_own_diagram(text, view, ()), view, request, name, edit)
    elif name not in view.inherited:
        yield edit
    elif edit.op == "remove" and name in view.nodes:
        yield _with_term(request, "hide", name)
    elif edit.op == "remove" or "id" in edit.values:
        raise EditError(f'"{name}" comes from the model; change it there, or hide it')
    elif edit.values.keys() & {"before", "after"} or edit.values.get("in", "") is None:
        raise EditError(f'the place of "{name}" comes from the model; change it there')
    else:
        yield edit


def _edge_edits(
    own: GraphDiagram, view: GraphDiagram, request: ViewRequest, name: str, edit: Edit
) -> Iterator[Edit]:
    edge = view.edges[name]
    written = own.find(name) or own.find(edge.ends)
    if name not in view.inherited:
        yield edit._replace(id=written or name)
        return
    label = edit.values.get("label", edge.label)
    is_moved = edit.op == "set" and bool(edit.values.keys() & {"from", "to"})
    # An edge of the view's changes the model's that has its ends, and its label or none.
    is_relabelled = edge.label and label != edge.label and not request["collapse"]
    if edit.op == "remove" or is_moved or is_relabelled:
        term = f"{edge.source} -> {edge.target}"
        yield _with_term(request, "hide", f"{term}: {plain(edge.label)}" if edge.label else term)
    if written:
        yield edit._replace(id=written)
    elif edit.op == "set":
        source, _, target = edge.ends.partition(" -> ")
        yield Edit(
            "add", "edge", "", {"from": source, "to": target, "label": label or None} | edit.values
        )


def _with_term(request: ViewRequest, key: str, term: str) -> Edit:
    return Edit("set", "diagram", "", {key: [*(each.text for each in request[key]), term]})


def _with_terms_renamed(text: str, view: GraphDiagram, old: str, new: str) -> str:
    def renamed(term: str) -> str:
        if " -> " not in term:
            return new if term == old else term
        ends, colon, label = term.partition(": ")
        return " -> ".join(new if x == old else x for x in ends.split(" -> ")) + colon + label

    document = parse_document(text)
    request, values = read_request(document), dict[str, Any]()
    lists = {key.lower() for key, value in document.data.items() if isinstance(value, list)}
    for key in _SELECTING_KEYS:
        before = [term.text for term in request[key]]
        if (after := [*map(renamed, before)]) != before:
            values[key] = after if key in lists else after[0]
    return _edited_own(text, view, [Edit("set", "diagram", "", values)], ()) if values else text
