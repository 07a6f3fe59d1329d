"""Reads the nodes, groups, edges, notes and classes that a view writes itself.

They are checked before anything is merged, so a mistake is reported even in an item that the view
then hides, and the later steps can rely on every value's type.
"""

from __future__ import annotations

from typing import Any

from linework.diagnostics import Diagnostic, Severity, did_you_mean
from linework.ir.expanded import Expanded
from linework.ir.graph.models import GraphDiagram
from linework.ir.parsed import Origin
from linework.kinds.reader import validate_keys
from linework.views.model import Data, ModelItem, SharedModel, ids_in
from linework.views.request import ViewRequest

_BY_ID = ("nodes", "groups")


def own_items(
    kind: type[GraphDiagram], own: Expanded, base: SharedModel, request: ViewRequest
) -> SharedModel:
    """Raises `DiagramError` with the mistakes in them."""
    data = own.data
    _fill_in_ends(own, base)
    written = {key: {name: dict(x) for name, x in data.get(key, {}).items()} for key in _BY_ID}
    if request["from"]:
        _borrow_named_items(own, base)
    kind.resolve(own)
    notices = _check_additions(own, written, base) if request["from"] else []
    listed = {key: _copies(data.get(key)) for key in ("edges", "notes")}
    validate_keys(kind, own)

    def item(keys: Data, section: str, key: str | int) -> ModelItem:
        line, column = own.document.position(own.source_of((section, key)))
        return ModelItem(keys, (Origin("", line, column, str(key), keys),), (section, key))

    model = SharedModel(diagnostics=tuple(notices))
    model.classes = {name: item(x, "classes", name) for name, x in data.get("classes", {}).items()}
    for name, keys in data["nodes"].items():
        if name in written["nodes"] or name not in base:
            model.nodes[name] = item(written["nodes"].get(name, keys), "nodes", name)
    for name, keys in written["groups"].items():
        model.parents |= dict.fromkeys(keys.pop("nodes", ()), name)
        model.groups[name] = item(keys, "groups", name)
    model.edges = [item(keys, "edges", index) for index, keys in enumerate(listed["edges"])]
    model.notes = [item(keys, "notes", index) for index, keys in enumerate(listed["notes"])]
    return model


def _copies(entries: Any) -> list[Data]:
    return [dict(entry) for entry in entries] if isinstance(entries, list) else []


def _fill_in_ends(own: Expanded, base: SharedModel) -> None:
    """An entry with only an id changes the model's edge of that id."""
    edges = own.data.get("edges")
    for index, edge in enumerate(edges if isinstance(edges, list) else ()):
        if isinstance(name := edge.get("id"), str) and not edge.keys() & {"from", "to"}:
            known = {x.keys["id"]: x.keys for x in base.edges if "id" in x.keys}
            if name not in known:
                message, hint = f'the model has no edge "{name}"', did_you_mean(name, known)
                own.report_value(("edges", index, "id"), "view.unknown_id", message, hint)
                own.raise_problems()
            edge |= {end: known[name][end] for end in ("from", "to")}


def _borrow_named_items(own: Expanded, base: SharedModel) -> None:
    """Declare the model's items that the view's edges and groups name, for the reference check."""
    nodes, groups = own.data.setdefault("nodes", {}), own.data.get("groups", {})
    own.inherited_ids = [*base.nodes, *base.groups] if groups or "edges" in own.data else []
    for written in _named(own):
        # An entity's row is named as `entity.row`.
        name = written if written in base else written.rpartition(".")[0]
        if name in base and name not in groups:
            rows = base.nodes[name].keys.get("attributes") if name in base.nodes else None
            nodes[name] = ({"attributes": rows} if rows else {}) | nodes.get(name, {})


def _named(own: Expanded) -> list[str]:
    lists = (group.get("nodes") for group in own.data.get("groups", {}).values())
    members = [x for each in lists if isinstance(each, list) for x in each if isinstance(x, str)]
    return ids_in(own.data.get("edges")) + members


def _check_additions(
    own: Expanded, written: dict[str, dict[str, Data]], base: SharedModel
) -> list[Diagnostic]:
    """A new id that nothing connects is most likely a change to an item that has gone."""
    used, notices = set(_named(own)), list[Diagnostic]()
    for section, items in written.items():
        for name, keys in items.items():
            if name in base or name in used or keys.get("nodes"):
                continue
            near = did_you_mean(name, [*base.nodes, *base.groups]) if len(notices) < 20 else ""
            severity: Severity = "error"
            message = f'the model has no "{name}"'
            if section == "nodes" and "label" in keys and not base.is_extracted:
                severity = "warning" if near else "info"
                message += ", so it is added, with nothing connected to it"
            how = "an edge or a group" if section == "nodes" else "members"
            adding = f"to add it, give it {how}" if severity == "error" else ""
            hint = f"{near} Or {adding}" if near and adding else near or adding
            where = own.document.position(own.source_of((section, name)))
            notices.append(Diagnostic("view.unknown_id", message, severity, *where, hint=hint))
    own.problems += [found for found in notices if found.severity == "error"]
    return notices
