"""Change what DiagramIR says, and leave its comments, formatting and every other byte alone.

A batch is made on the syntax tree, written back, and read again before it is accepted.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from linework.diagnostics import DiagramError
from linework.ir.document import parse_document
from linework.ir.edit.boxes import BoxEditor
from linework.ir.edit.items import WrittenEdge
from linework.ir.edit.links import FROM_TEMPLATE, EditError, Op, Target
from linework.ir.edit.text import text_of
from linework.ir.edit.tree import Tree, as_read
from linework.ir.models import Diagram, Edge
from linework.ir.reader import read_diagram
from linework.ir.references import PSEUDO_STATES

__all__ = ["Edit", "EditError", "Op", "Target", "edited"]


_TEXT_KEYS = frozenset(["id", "in", "label", "text", "target", "from", "to", "before", "after"])


class Edit(NamedTuple):
    """`values` are DiagramIR's own keys, of which None removes one. There are three more.

    `id` renames a node or group wherever it is named. `in` puts it in a group, or on a mind map's
    branch. `after` or `before` names the edge beside which a new one goes.
    """

    op: Op
    target: Target
    id: str = ""
    values: dict[str, Any] = {}  # noqa: RUF012


def _read(text: str) -> Diagram:
    return read_diagram(parse_document(text)).diagram


def edited(text: str, edits: Iterable[Edit], read: Callable[[str], Diagram] = _read) -> str:
    """All of the edits, or `EditError`; `DiagramError` if `read` refuses the text or the result.

    An edge or note goes by the name that it had before the batch, or that it was added with.
    """
    mark, text = "\ufeff" * text.startswith("\ufeff"), text.removeprefix("\ufeff")
    lead = "\r\n" if "\r\n" in text else "\n"
    diagram = read(text)
    tree = Tree(lead + text)
    editor = _Editor(tree, parse_document(text), diagram)
    for number, edit in enumerate(edits, 1):
        try:
            editor.apply(edit)
        except EditError as error:
            raise EditError(f"edit {number}: {error}") from None
    editor.finish()
    result = text_of(tree).removeprefix(lead)
    try:
        is_faithful = parse_document(result).data == as_read(tree.root)
    except DiagramError:
        is_faithful = False
    if not is_faithful:
        raise EditError("this cannot be changed in place; give the whole source instead")
    said = read(result)
    for name in editor.gone if editor.is_template else ():
        if name in said.nodes or name in said.groups:
            raise EditError(f'"{name}" {FROM_TEMPLATE}')
    return mark + result


class _Editor(BoxEditor):
    def apply(self, edit: Edit) -> None:
        values = {key.lower(): value for key, value in edit.values.items()}
        for key in _TEXT_KEYS.intersection(values):
            if isinstance(values[key], dict | list):
                raise EditError(f'"{key}" must be text')
            values[key] = as_read(values[key])
        if edit.target == "diagram":
            self._diagram(edit.op, values)
        elif edit.target == "note":
            self._note(edit.op, edit.id, values)
        elif edit.target == "edge":
            self._edge(edit.op, edit.id, values)
        else:
            self._box(edit.op, edit.id, edit.target, values)

    def finish(self) -> None:
        """Keep the nodes that only a removed edge implied, and aim notes at edges' new names."""
        if self._edges_declare:
            named = {*self.parents, *(end for x in self.order for end in (x.source, x.target))}
            if self.nodes.keys() - named - PSEUDO_STATES.keys():
                self._declare()
        if any(isinstance(aim, WrittenEdge) for aim in self.aims.values()):
            steps = [
                Edge(source=x.source, target=x.target, label=x.label, id=x.id) for x in self.order
            ]
            diagram = Diagram(steps=[*steps])
            names = dict(zip(self.order, diagram.edges, strict=True))
            for note, aim in self.aims.items():
                written = as_read(note.value.get("target").value)
                if isinstance(aim, WrittenEdge) and diagram.find(written) != names[aim]:
                    note.value.set("target", names[aim])

    def _diagram(self, op: Op, values: dict[str, Any]) -> None:
        if op != "set":
            raise EditError('the diagram takes only "set"; a null value removes a key')
        if wrong := values.keys() & {"nodes", "groups", "edges", "notes"}:
            key = min(wrong)
            raise EditError(f'change {key} one by one, with the target "{key[:-1]}"')
        for key, value in values.items():
            if value is not None and not self.root.get(key):
                self._add_key(key)
            self.root.set(key, value)
