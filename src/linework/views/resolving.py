"""From a view's text and its models to the plain diagram that is drawn.

Guarantees: the result holds nothing of the items that the view leaves out, nor the classes and
legend entries that only they use, so it can be published, hashed and compared as it is.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from linework import limits
from linework.diagnostics import Diagnostic, DiagramError, has_errors
from linework.files import Files
from linework.ir.document import Document, Path
from linework.ir.expanded import Expanded
from linework.ir.graph.models import GraphDiagram, graph_of, note_name
from linework.ir.parsed import ParsedDiagram
from linework.ir.position import Position
from linework.ir.vocabulary import VIEW_KEYS
from linework.kinds.reader import model_of, read_diagram
from linework.views import collapsing
from linework.views.finishing import bright_items, finish
from linework.views.merging import merged
from linework.views.model import SECTIONS, Data, ModelItem, SharedModel, edges_in, ids_in
from linework.views.narrowing import narrowed
from linework.views.own_items import own_items
from linework.views.paths import rebased
from linework.views.request import Term, ViewRequest, read_request
from linework.views.selecting import Selector

LoadModels = Callable[[list[Term], Files], SharedModel]

_MAX_READABLE = 40


def read_view(document: Document, files: Files, load: LoadModels) -> ParsedDiagram:
    """Requires that the document has one of the keys of a view. Raises `DiagramError`."""
    request = read_request(document)
    if document.problems or request.diagnostics:
        raise DiagramError(*document.problems, *request.diagnostics)
    base = load(request["from"], files) if request["from"] else SharedModel()
    written = {key: x for key, x in document.data.items() if key.lower() not in VIEW_KEYS}
    typed = {key.lower() for key in written}
    inherited = {key: x for key, x in base.settings.items() if key not in typed}
    kind = model_of(Document(inherited | written))
    if not issubclass(kind, GraphDiagram):
        return _without_items(document, rebased(inherited, files) | written, request)

    sections = {key: x for key, x in written.items() if key.lower() in (*SECTIONS, "kind")}
    expanded = kind.expand(replace(document, data=sections))
    own = own_items(kind, expanded, base, request)
    if kind.has_ordered_edges and "kind" in typed and request["from"]:
        whole = _participants(base, own)
    else:
        whole = merged(base if kind.has_ordered_edges else _without_frames(base), own)

    selector = Selector(whole, request.diagnostics)
    view = narrowed(selector, request, is_sequence=kind.has_ordered_edges)
    for name in own.nodes.keys() & base.groups.keys() & view.nodes.keys():
        view.nodes[name] = view.nodes[name].with_keys(view.nodes[name].keys | own.nodes[name].keys)
    view.settings = {key: view.settings.get(key, x) for key, x in inherited.items()}
    finish(view, kind, selector, request, files)
    request.diagnostics += _too_large(view, request) if whole.is_extracted else []
    highlighted = selector.select(request["highlight"])
    if not (view.nodes or view.groups or has_errors(request.diagnostics)) and request.narrows:
        message = "this view leaves nothing to draw"
        request.diagnostics.append(Term("", request.position).diagnostic("ir.empty", message))
    if has_errors(request.diagnostics):
        found = sorted(request.diagnostics, key=lambda each: (each.line, each.column))
        raise DiagramError(*found[: limits.PROBLEMS])

    settings = {key: x for key, x in written.items() if key.lower() not in SECTIONS}
    parsed = _read(view, settings, expanded, request)
    if request["highlight"]:
        graph = graph_of(parsed.diagram)
        graph.highlight = bright_items(graph, view, selector, highlighted, request)
    parsed.diagnostics += [*request.diagnostics, *whole.diagnostics]
    return parsed


def _too_large(view: SharedModel, request: ViewRequest) -> list[Diagnostic]:
    """Nobody chose the size of a schema or a cluster, so its author may not know how to cut it."""
    if len(view.nodes) <= _MAX_READABLE or request["around"]:
        return []
    ends = (edge[end] for edge in edges_in([x.keys for x in view.edges]) for end in ("from", "to"))
    busiest = Counter(end for end in ends if end not in view.attached).most_common(1)
    hint = 'choose some by their ids or by a glob, as in "show: [order*]"'
    if busiest:
        hint = f'draw one with its neighbours, as in "around: {busiest[0][0]}", or use "show"'
    message = f"{len(view.nodes)} items are too many to read in one picture"
    return [Term("", request.position).diagnostic("view.too_large", message, hint, "info")]


def _without_items(document: Document, data: Data, request: ViewRequest) -> ParsedDiagram:
    """A chart has no nodes to choose from, so its view can only replace whole keys."""
    if key := next((key for key in request.terms if key != "from"), None):
        message = f'"{key}" needs a kind of diagram that has nodes and edges'
        raise DiagramError(request[key][0].diagnostic("ir.unknown_key", message))
    positions = document.positions | {(): request.position}
    return replace(read_diagram(replace(document, data=data, positions=positions)), is_view=True)


def _without_frames(model: SharedModel) -> SharedModel:
    """A sequence's messages as plain edges."""
    if all("from" in edge.keys for edge in model.edges):
        return model
    return replace(model, edges=[x.with_keys(e) for x in model.edges for e in edges_in([x.keys])])


def _participants(base: SharedModel, own: SharedModel) -> SharedModel:
    """The items that a sequence names, in the order of its messages, and only its own steps.

    Those that it lists under `nodes` keep that order among themselves.
    """
    named = [*ids_in([step.keys for step in own.edges]), *own.nodes, *own.parents]
    order = [name for name in dict.fromkeys(named) if name not in own.groups]
    listed = iter(own.nodes)
    model = SharedModel(classes=base.classes, diagnostics=base.diagnostics)
    for name in (next(listed) if each in own.nodes else each for each in order):
        if name in base.groups:
            model.nodes[name] = collapsing.as_node(base.groups[name])
        else:
            model.nodes[name] = base.nodes.get(name, ModelItem({}))
    model.groups = {name: base.groups[name] for name in own.groups if name in base.groups}
    return merged(model, own)


def _read(view: SharedModel, settings: Data, own: Expanded, request: ViewRequest) -> ParsedDiagram:
    members = view.members()
    data = view.settings | settings
    data["nodes"] = {name: item.keys for name, item in view.nodes.items()}
    data["groups"] = {name: x.keys | {"nodes": members[name]} for name, x in view.groups.items()}
    data["classes"] = {name: item.keys for name, item in view.classes.items()}
    data["edges"], data["notes"] = ([x.keys for x in each] for each in (view.edges, view.notes))
    document = _ResolvedDocument(data, view, own, request.position)
    parsed = read_diagram(document)
    # What the view's kind does not draw of the model is no mistake of anybody's.
    parsed.diagnostics = [x for x in parsed.diagnostics if (x.line, x.column) != request.position]
    parsed.is_view, parsed.mentions = True, view.mentions
    if request["from"]:
        items = _by_id(view, graph_of(parsed.diagram))
        parsed.origins = {name: item.origins for name, item in items if item.origins}
        graph_of(parsed.diagram).inherited = frozenset(
            x for x, at in parsed.origins.items() if at[0].file
        )
    return parsed


def _by_id(view: SharedModel, diagram: GraphDiagram) -> Iterator[tuple[str, ModelItem]]:
    yield from (view.nodes | view.groups).items()
    yield from ((note_name(index), note) for index, note in enumerate(view.notes))
    steps = (step for step in view.edges for _ in edges_in([step.keys]))
    for name, step in zip(diagram.edges, steps, strict=True):
        if not step.own_path or "from" in step.keys:
            yield name, step


class _ResolvedDocument(Document):
    """What the view wrote has its own position, and all else has that of the view's `from`."""

    def __init__(self, data: Data, view: SharedModel, own: Expanded, fallback: Position) -> None:
        super().__init__(data)
        self.view, self.own, self.fallback = view, own, fallback

    def position(self, path: Path, *, of_value: bool = False) -> Position:
        document = self.own.document
        if len(path) > 1 and path[0] in SECTIONS:
            items: Any = getattr(self.view, str(path[0]))
            item: ModelItem = items[path[1]]
            if item.own_path and (len(path) == 2 or path[2] in item.origins[-1].keys):
                source = self.own.source_of(item.own_path + path[2:])
                return document.position(source, of_value=of_value)
        elif path and path[0] not in self.view.settings:
            return document.position(path, of_value=of_value)
        return self.fallback
