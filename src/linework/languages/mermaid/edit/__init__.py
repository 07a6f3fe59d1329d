"""Edits Mermaid flowcharts and sequences in place, keeping their comments and formatting.

The edits are first made on the diagram's DiagramIR, so they mean the same in both languages. The
Mermaid is then changed only where it differs from that result, and is read back to check it.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from linework.diagnostics import DiagramError
from linework.files import Files
from linework.ir.edit import Edit, NeedsConversion
from linework.ir.graph.models import GraphDiagram, Node, graph_of
from linework.ir.models import Diagram
from linework.ir.writer import to_yaml
from linework.kinds.reader import parse_diagram
from linework.languages.diagramir.editing import apply_edits
from linework.languages.mermaid.edit.flowchart import FlowchartEditor
from linework.languages.mermaid.edit.outline import DiagramFacts, first_difference, outline_of
from linework.languages.mermaid.edit.sequence import SequenceEditor
from linework.languages.mermaid.edit.statements import opened
from linework.languages.mermaid.reader import read_mermaid, reader_of
from linework.source import with_line_feeds

Editor = type[FlowchartEditor] | type[SequenceEditor]

_EDITORS: dict[str, Editor] = {"flowchart": FlowchartEditor, "sequence": SequenceEditor}
_PLACEHOLDER = "(placeholder)"
"""DiagramIR refuses an empty diagram, which Mermaid allows."""
_ROUNDS = 2
"""One change may undo something else, such as an alignment that the old label held."""


def edit_mermaid(text: str, edits: Sequence[Edit], files: Files | None = None) -> str:
    """All of the edits, or `EditError`; `DiagramError` if the text or an edit has a mistake."""
    mark = "\ufeff" * text.startswith("\ufeff")
    line_end = "\r\n" if "\r\n" in text else "\n"
    text = with_line_feeds(text.removeprefix(mark))
    diagram = graph_of(read_mermaid(text, files).diagram)
    if not (editor := _EDITORS.get(reader_of(opened(text, files).scanner))):
        raise NeedsConversion("of Mermaid, only flowcharts and sequences can be edited in place")
    edits = [_in_mermaid_terms(edit, diagram.kind, files) for edit in edits]
    wanted = outline_of(_edited_as_diagramir(diagram, edits), edits)
    try:
        text = _rewritten(editor, text, outline_of(diagram, edits), wanted, edits, files)
    except DiagramError:
        raise NeedsConversion("this change cannot be written in Mermaid") from None
    return mark + text.replace("\n", line_end)


def _in_mermaid_terms(edit: Edit, kind: str, files: Files | None) -> Edit:
    """Mermaid has an outline's colour for `color`, and one word for both kind and shape."""
    values = {key.lower(): value for key, value in edit.values.items()}
    implied: dict[str, Any] = {}
    if edit.target in ("node", "group", "edge") and "color" in values:
        implied = {"stroke": values.pop("color"), "fill": None}
    if edit.target == "node" and kind == "flowchart" and values.keys() & {"kind", "shape"}:
        implied |= {"kind": None, "shape": None}
    if isinstance(icon := values.get("icon"), str):
        values["icon"] = opened("", files).icon(icon) or icon
    return edit._replace(values=implied | values)


def _edited_as_diagramir(diagram: GraphDiagram, edits: Sequence[Edit]) -> GraphDiagram:
    if not diagram.nodes or any(edit.op == "remove" and edit.target == "node" for edit in edits):
        diagram = diagram.model_copy(update={"nodes": diagram.nodes | {_PLACEHOLDER: Node()}})
    start = to_yaml(diagram)
    known: dict[str, Diagram] = {start: diagram}

    def read(text: str) -> Diagram:
        if text not in known:
            known[text] = parse_diagram(text)
        return known[text]

    result = graph_of(read(apply_edits(start, edits, read)))
    result.nodes.pop(_PLACEHOLDER, None)
    return result


def _rewritten(
    editor: Editor,
    text: str,
    current: DiagramFacts,
    wanted: DiagramFacts,
    edits: Sequence[Edit],
    files: Files | None,
) -> str:
    def outline(text: str) -> DiagramFacts:
        return outline_of(graph_of(read_mermaid(text, files).diagram), edits)

    if renames := list(_renames(edits)):
        source = editor(text, files)
        for old, new in renames:
            source.rename(old, new)
        current = outline(text := source.text())
    for _ in range(_ROUNDS):
        source = editor(text, files)
        source.change(current, wanted)
        current = outline(text := source.text())
        if not (missing := first_difference(current, wanted)):
            return text
    raise NeedsConversion(f"Mermaid cannot hold {missing}")


def _renames(edits: Sequence[Edit]) -> Iterable[tuple[str, str]]:
    for edit in edits:
        if edit.op == "set" and edit.target in ("node", "group") and edit.values.get("id"):
            yield edit.id, str(edit.values["id"])
