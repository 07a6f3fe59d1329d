"""Apply a batch of edits to the syntax tree, write it back, and read it again before accepting."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from linework.diagnostics import DiagramError
from linework.ir.document import parse_document
from linework.ir.edit.items import WrittenEdge
from linework.ir.edit.nodes import NodeEditor
from linework.ir.edit.operations import FROM_TEMPLATE, Edit, EditError, NeedsConversion
from linework.ir.edit.rows import blocks_in
from linework.ir.edit.settings import set_keys
from linework.ir.edit.text import text_of
from linework.ir.edit.tree import SyntaxTree, as_read
from linework.ir.graph.models import Edge, GraphDiagram, graph_of
from linework.ir.graph.references import PSEUDO_STATES
from linework.ir.models import Diagram

_TEXT_KEYS = frozenset(["id", "in", "label", "text", "target", "from", "to", "before", "after"])


def edited(text: str, edits: Iterable[Edit], read: Callable[[str], Diagram]) -> str:
    """All of the edits, or `EditError`; `DiagramError` if `read` refuses the text or the result.

    An edge or note goes by the name that it had before the batch, or that it was added with.
    """
    mark, text = "\ufeff" * text.startswith("\ufeff"), text.removeprefix("\ufeff")
    lead = "\r\n" if "\r\n" in text else "\n"
    diagram = read(text)
    document = parse_document(text)
    if document.corrected:
        document = parse_document(text := document.corrected)
    tree = SyntaxTree(lead + text)
    is_graph = isinstance(diagram, GraphDiagram)
    editor = _GraphEditor(tree, document, graph_of(diagram)) if is_graph else None
    for number, edit in enumerate(edits, 1):
        try:
            values = _values(edit)
            if editor:
                editor.apply(edit, values)
            elif edit.target == "diagram":
                set_keys(tree.root, edit.op, values)
            else:
                hint = 'set its keys with the target "diagram", or give the whole source'
                raise EditError(f"kind: {diagram.kind} has no {edit.target}s; {hint}")
        except EditError as error:
            raise type(error)(f"edit {number}: {error}") from None
    if editor:
        editor.finish()
    result = text_of(tree).removeprefix(lead)
    try:
        is_faithful = parse_document(result).data == as_read(tree.root)
    except DiagramError:
        is_faithful = False
    if not is_faithful:
        raise EditError("this cannot be changed in place; give the whole source instead")
    said = graph_of(read(result))
    for name in editor.gone if editor and editor.is_template else ():
        if name in said.nodes or name in said.groups:
            raise NeedsConversion(f'"{name}" {FROM_TEMPLATE}')
    return mark + result


def _values(edit: Edit) -> dict[str, Any]:
    values = {key.lower(): value for key, value in edit.values.items()}
    for key in _TEXT_KEYS.intersection(values):
        if isinstance(values[key], dict | list):
            raise EditError(f'"{key}" must be text')
        values[key] = as_read(values[key])
    return values


class _GraphEditor(NodeEditor):
    def apply(self, edit: Edit, values: dict[str, Any]) -> None:
        if edit.target == "diagram":
            if key := min(values.keys() & {"nodes", "groups", "edges", "notes"}, default=""):
                raise EditError(f'change {key} one by one, with the target "{key[:-1]}"')
            set_keys(self.root, edit.op, values)
        elif edit.target == "note":
            self._note(edit.op, edit.id, values)
        elif edit.target == "edge":
            self._edge(edit.op, edit.id, values)
        else:
            self._node_or_group(edit.op, edit.id, edit.target, values)

    def finish(self) -> None:
        """Keep the nodes that only a removed edge implied, and point notes at edges' new names."""
        if self._edges_declare:
            named = {*self.parents, *(end for x in self.order for end in (x.source, x.target))}
            named.update(blocks_in(self.root.get("rows")))
            if self.nodes.keys() - named - PSEUDO_STATES.keys():
                self._declare()
        if any(isinstance(target, WrittenEdge) for target in self.targets.values()):
            steps = [
                Edge(source=x.source, target=x.target, label=x.label, id=x.id) for x in self.order
            ]
            diagram = GraphDiagram(steps=steps)
            names = dict(zip(self.order, diagram.edges, strict=True))
            for note, target in self.targets.items():
                written = as_read(note.value.get("target").value)
                if isinstance(target, WrittenEdge) and diagram.find(written) != names[target]:
                    note.value.set("target", names[target])
