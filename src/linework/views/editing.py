"""Edits a view's own text. What it takes from its model is overridden or hidden, never changed."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from linework.diagnostics import DiagramError
from linework.ir.document import parse_document
from linework.ir.edit import Edit, EditError, edited
from linework.ir.graph.models import Edge, GraphDiagram, graph_of
from linework.ir.markup import plain
from linework.ir.models import Diagram
from linework.ir.spelling import ARROW
from linework.kinds.reader import validate_keys
from linework.views.model import SECTIONS, Data, ids_in
from linework.views.request import ViewRequest, read_request

_SELECTING_KEYS = ("collapse", "show", "hide", "around", "highlight")
_NAMING_KEYS = ("from", "to", "from_column", "to_column", "id", "label")
"""Those by which an edge of a view finds the one of the model's that it changes."""


def edited_view(text: str, edits: Iterable[Edit], read: Callable[[str], Diagram]) -> str:
    """As `edited`, for a text that has one of the keys of a view."""
    edits, view = list(edits), read(text)
    for edit, following in zip_longest(edits, edits[1:]):
        if not isinstance(view, GraphDiagram):
            text = edited(text, [edit], read)
        elif edit.target == "edge":
            text = _with_edge_edited(text, view, edit, read)
        else:
            text = _with_item_edited(text, view, edit, is_last=following is None)
        # A node that the model lacks is a mistake until the edge that follows has connected it.
        if not (following and following.op == edit.op == "add" and edit.target == "node"):
            view = read(text)
    if isinstance(view, GraphDiagram) and (len(edits) == 1 or {x.op for x in edits} == {"add"}):
        _require_shown(view, edits)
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


def _with_item_edited(text: str, view: GraphDiagram, edit: Edit, *, is_last: bool) -> str:
    request = read_request(parse_document(text))
    name = view.find(edit.id) if edit.target in ("node", "group") else None
    if edit.op == "add" and edit.target in ("node", "group"):
        name = edit.id or str(edit.values.get("id"))
        if request["from"] and is_last and edit.target == "node" and not view.has_ordered_edges:
            # Only a label tells a new, unconnected node from one that has gone from the model.
            edit = edit._replace(values={"label": name} | edit.values)
        shown = [_with_term(request, "show", name)] if request["show"] else []
        return _edited_own(text, view, [edit, *shown])
    if edit.op == "remove" and [term.text for term in request["around"]] == [name]:
        raise EditError(f'this view is drawn around "{name}"; change its "around" first')
    if name and name in view.inherited:
        if edit.op == "remove" and name in view.nodes:
            return _edited_own(text, view, [_with_term(request, "hide", name)])
        if edit.op == "remove" or "id" in edit.values:
            raise EditError(f'"{name}" comes from the model; change it there, or hide it')
        if edit.values.keys() & {"before", "after"} or edit.values.get("in", "") is None:
            raise EditError(f'the place of "{name}" comes from the model; change it there')
    text = _edited_own(text, view, [edit])
    if edit.op == "remove" and name:
        return _without_terms(text, view, _SELECTING_KEYS, lambda term: name in _ids_of(term))
    if (new := edit.values.get("id")) and edit.op == "set":
        return _with_terms_renamed(text, view, edit.id, str(new))
    return text


def _with_edge_edited(
    text: str, view: GraphDiagram, edit: Edit, read: Callable[[str], Diagram]
) -> str:
    name = None if edit.op == "add" else view.find(edit.id)
    edge = view.edges.get(name or "")
    if edit.op == "add" or edit.values.keys() & {"from", "to"}:
        text = _without_hiding(text, view, (_keys_of(edge) if edge else {}) | edit.values)
    if not (name and edge):
        return _edited_own(text, view, [edit])
    request, own = read_request(parse_document(text)), _own_diagram(text, view, ())
    written = own.find(name) or own.find(edge.ends)
    if name not in view.inherited:
        result = _edited_own(text, view, [edit._replace(id=written or name)])
        if edit.values.keys() & {"from", "to"} and _lost_an_edge(view, graph_of(read(result))):
            raise EditError('the model has an edge there already; undo, or take one out of "hide"')
        return result
    # What a view's words name depends on its model, so each way is tried on the model itself.
    for way in _ways_to_edit(request, edge, written, edit):
        result = _edited_own(text, view, way)
        try:
            after = graph_of(read(result))
        except DiagramError as error:
            if any(found.code != "view.unknown_id" for found in error.diagnostics):
                raise
        else:
            if _is_only_change(view, after, edge, edit):
                return result
    raise EditError("this view would change other edges too, or hide this one; edit the model")


def _lost_an_edge(before: GraphDiagram, after: GraphDiagram) -> bool:
    """Whether a moved edge now only overrides the model's, or is hidden with them."""
    return len(after.edges) < len(before.edges) and after.nodes.keys() == before.nodes.keys()


def _ways_to_edit(
    request: ViewRequest, edge: Edge, written: str | None, edit: Edit
) -> Iterator[list[Edit]]:
    """For an edge of the model: to override it, or else to hide it and draw one in its place."""
    keys, own = _keys_of(edge), [edit._replace(id=written)] if written else []
    if edit.op == "set":
        # Only an empty label overrides the model's.
        values = edit.values | ({"label": ""} if edit.values.get("label", "") is None else {})
        if not values.keys() & {"from", "to"}:
            naming = {key: x for key, x in keys.items() if key in _NAMING_KEYS}
            yield [
                Edit("set", "edge", written, values)
                if written
                else Edit("add", "edge", "", naming | values)
            ]
        moved = tuple(f"{x}_" for x in ("from", "to") if values.get(x, keys[x]) != keys[x])
        look = {key: x for key, x in keys.items() if not key.startswith(("id", "via", *moved))}
        own = own or [Edit("add", "edge", "", look | edit.values)]
    ends, label = f"{edge.source} -> {edge.target}", plain(edge.label)
    for term in filter(None, [edge.id, ends, edge.ends, label and f"{edge.ends}: {label}"]):
        yield [_with_term(request, "hide", term), *own]


def _keys_of(edge: Edge) -> Data:
    return edge.model_dump(mode="json", by_alias=True, exclude_defaults=True)


def _is_only_change(before: GraphDiagram, after: GraphDiagram, edge: Edge, edit: Edit) -> bool:
    """Whether the edit was made, and the other edges between the same items are as they were."""
    wanted = _keys_of(edge) | edit.values
    pairs = {(edge.source, edge.target), (wanted["from"], wanted["to"])}
    left = [x for x in after.edges.values() if (x.source, x.target) in pairs]
    for other in before.edges.values():
        if other is not edge and (other.source, other.target) in pairs:
            if other not in left:
                return False
            left.remove(other)
    return [x.label for x in left] == ([str(wanted.get("label") or "")] if edit.op == "set" else [])


def _require_shown(view: GraphDiagram, edits: list[Edit]) -> None:
    """An edit whose result is left out would change the file, and seem to have done nothing."""
    items = view.nodes.keys() | view.groups.keys()
    pairs = {(edge.source, edge.target) for edge in view.edges.values()}
    for edit in edits:
        ends = str(edit.values.get("from")), str(edit.values.get("to"))
        is_new = edit.op == "add" and edit.target == "node" and edit.id
        if (is_new and edit.id not in items) or (items.issuperset(ends) and ends not in pairs):
            raise EditError(f'this view would leave that {edit.target} out; see "hide" or "around"')


def _with_term(request: ViewRequest, key: str, term: str) -> Edit:
    return Edit("set", "diagram", "", {key: [*(each.text for each in request[key]), term]})


def _without_hiding(text: str, view: GraphDiagram, edge: Data) -> str:
    """Drawing an edge again takes back its removal, which would hide the new edge too."""
    ends, label = f"{edge.get('from')} -> {edge.get('to')}", plain(str(edge.get("label") or ""))

    def hides(term: str) -> bool:
        start, _, words = term.partition(": ")
        return start == ends and (not label or words in ("", label))

    return _without_terms(text, view, ["hide"], hides)


def _without_terms(
    text: str, view: GraphDiagram, keys: Iterable[str], is_unwanted: Callable[[str], bool]
) -> str:
    request, values = read_request(parse_document(text)), dict[str, Any]()
    for key in keys:
        kept = [term.text for term in request[key] if not is_unwanted(term.text)]
        # Without its last term, `show` or `around` would show all that it has kept out.
        if len(kept) < len(request[key]) and (kept or key not in ("show", "around")):
            values[key] = kept or None
    return _edited_own(text, view, [Edit("set", "diagram", "", values)], ()) if values else text


def _ids_of(term: str) -> list[str]:
    """The term itself, and the ends of the edge that it may name."""
    return [term, *(end.strip() for end in ARROW.split(term.partition(": ")[0])[::2])]


def _with_terms_renamed(text: str, view: GraphDiagram, old: str, new: str) -> str:
    def renamed(term: str) -> str:
        if not ARROW.search(term):
            return new if term == old else term
        ends, colon, label = term.partition(": ")
        parts = (x.replace(old, new) if x.strip() == old else x for x in ARROW.split(ends))
        return "".join(parts) + colon + label

    document = parse_document(text)
    request, values = read_request(document), dict[str, Any]()
    lists = {key.lower() for key, value in document.data.items() if isinstance(value, list)}
    for key in _SELECTING_KEYS:
        before = [term.text for term in request[key]]
        if (after := [*map(renamed, before)]) != before:
            values[key] = after if key in lists else after[0]
    return _edited_own(text, view, [Edit("set", "diagram", "", values)], ()) if values else text
