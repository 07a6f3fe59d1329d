"""Tidies a narrowed model: what belongs only to items that were left out goes with them."""

from __future__ import annotations

from typing import get_args

from linework.files import Files
from linework.ir.explain import keys_of
from linework.ir.graph.models import GraphDiagram
from linework.ir.markup import plain
from linework.views.model import Data, ModelItem, SharedModel, edges_in
from linework.views.paths import rebased
from linework.views.request import ViewRequest
from linework.views.selecting import Selection, Selector

_PLACES = ("position", "via")


def finish(
    view: SharedModel,
    kind: type[GraphDiagram],
    selector: Selector,
    request: ViewRequest,
    files: Files,
) -> None:
    fields = keys_of(kind)

    def tidied(item: ModelItem, role: str, known: dict[str, object] | None = None) -> ModelItem:
        """Without the model's keys that this kind does not show, or that suit another layout."""
        unwanted = {*kind.undrawn.get(role, ()), *(_PLACES if request.narrows else ())}
        own = item.origins[-1].keys if item.own_path else {}
        keys = {
            key: value
            for key, value in item.keys.items()
            if key in own or (key not in unwanted and (known is None or key in known))
        }
        return item.with_keys(rebased(keys, files))

    node_keys, group_keys = (keys_of(get_args(fields[key])[1]) for key in ("nodes", "groups"))
    view.nodes = {name: tidied(item, "node", node_keys) for name, item in view.nodes.items()}
    view.groups = {name: tidied(item, "group", group_keys) for name, item in view.groups.items()}
    view.edges = [tidied(edge, "edge") for edge in view.edges]
    view.notes = [tidied(note, "note") for note in _notes(view, selector, request)]
    view.settings = tidied(ModelItem(view.settings), "diagram", fields).keys

    shown = [item.keys for item in (view.nodes | view.groups).values()]
    shown += edges_in([edge.keys for edge in view.edges])
    used = {name for keys in shown for name in keys.get("class", ())}
    view.classes = {name: tidied(x, "class") for name, x in view.classes.items() if name in used}
    if isinstance(legend := view.settings.get("legend"), dict):
        shown += [look.keys for look in view.classes.values()]
        used |= {keys.get(key) for keys in shown for key in ("flow", "kind")}
        view.settings["legend"] = {name: text for name, text in legend.items() if name in used}


def _notes(view: SharedModel, selector: Selector, request: ViewRequest) -> list[ModelItem]:
    """A note goes with its target. The model's note on no item is about the whole model."""
    if not view.notes:
        return []
    shown, known = _edge_names(view), _edge_names(selector.model)
    kept = []
    for note in view.notes:
        target = note.keys.get("target")
        if target is None:
            is_kept = bool(note.own_path) or not request.narrows
        elif note.own_path and (group := selector.collapsed_into.get(target)):
            note, is_kept = note.with_keys(note.keys | {"target": group}), group in view
        else:
            is_unknown = note.own_path and target not in selector.model and target not in known
            is_kept = target in view or target in shown or bool(is_unknown)  # to be reported
        if is_kept:
            kept.append(note)
    return kept


def _edge_names(model: SharedModel) -> set[str]:
    names: set[str] = set()
    for edge in edges_in([each.keys for each in model.edges]):
        ends = f"{edge['from']} -> {edge['to']}"
        names |= {ends, edge.get("id") or f"{ends}: {plain(edge.get('label', ''))}"}
    return names


def bright_items(
    diagram: GraphDiagram,
    view: SharedModel,
    selector: Selector,
    selection: Selection,
    request: ViewRequest,
) -> list[str]:
    """The ids that `highlight` names in the view, with the members of the groups among them."""
    names = view.with_members(selector.collapsed_into.get(x, x) for x in selection.names)
    found = [name for name in (*view.nodes, *view.groups) if name in names]
    edges = ((step, keys) for step in view.edges for keys in edges_in([step.keys]))
    for name, (step, keys) in zip(diagram.edges, edges, strict=True):
        # An edge that was lifted is still named by the ends that it was written with.
        written: list[Data] = [dict(x.keys) for x in step.origins if "from" in x.keys]
        if any(map(selection.has_edge, (keys, *written))):
            found.append(name)
    if not found:
        message = "this view shows nothing that is highlighted"
        found_at = request["highlight"][0].diagnostic("view.no_effect", message, "", "warning")
        request.diagnostics.append(found_at)
    return found
