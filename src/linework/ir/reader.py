"""From a document to a diagram, with every problem reported together at its own place."""

from __future__ import annotations

import re

from linework import limits
from linework.diagnostics import Diagnostic, DiagramError, did_you_mean
from linework.ir.document import Document
from linework.ir.expanded import Expanded
from linework.ir.explain import validated
from linework.ir.models import Diagram
from linework.ir.reading import Position, Reading
from linework.ir.references import References
from linework.ir.shorthand import expand

_MERMAID = re.compile(r"%%|(?:flowchart|graph|mindmap|timeline|\w+Diagram)\b(?! *[<-])")


def read_diagram(document: Document) -> Reading:
    if not isinstance(document.data, dict):
        raise DiagramError(*(document.problems or [_no_keys(document.data)]))
    expanded = expand(document)
    References(expanded).check()
    diagram = validated(Diagram, expanded)
    if not (diagram.nodes or diagram.groups):
        raise DiagramError(Diagnostic("ir.empty", "nothing to draw", hint="add nodes or edges"))
    if unknown := _unknown_targets(diagram, document):
        raise DiagramError(*unknown)
    return Reading(diagram, _positions(diagram, expanded))


def _no_keys(data: object) -> Diagnostic:
    """Text with no key is mostly Mermaid in the wrong fence, or edges without their heading."""
    hint = 'list its edges under "edges:", each as "- a -> b"'
    if isinstance(data, str) and _MERMAID.match(data):
        hint = 'Mermaid goes in a "mermaid" fence (with the option mermaid: true) or an .mmd file'
    what = "is empty" if data is None else 'has no "nodes:" or "edges:"'
    return Diagnostic("ir.empty", f"the diagram {what}", hint=hint)


def _positions(diagram: Diagram, expanded: Expanded) -> dict[str, Position]:
    def at(*path: str | int) -> Position:
        return expanded.document.position(expanded.source_of(path))

    edges = zip(diagram.edges, expanded.edge_paths(), strict=True)
    return (
        {f"({key})": at(key) for key in expanded.data}
        | {f"(note {index + 1})": at("notes", index) for index in range(len(diagram.notes))}
        | {name: at(*path) for name, path in edges}
        | {name: at("groups", name) for name in diagram.groups}
        | {name: at("nodes", name) for name in diagram.nodes}
    )


def _unknown_targets(diagram: Diagram, document: Document) -> list[Diagnostic]:
    found: list[Diagnostic] = []
    for index, note in enumerate(diagram.notes):
        if len(found) == limits.PROBLEMS:
            break
        if note.target is not None and diagram.find(note.target) is None:
            where = document.position(("notes", index, "target"), of_value=True)
            hint = did_you_mean(note.target, [*diagram.nodes, *diagram.groups, *diagram.edges])
            message = f'no node, group or edge "{note.target}"'
            found.append(
                Diagnostic("reference.unknown_target", message, "error", *where, hint=hint)
            )
    return found
