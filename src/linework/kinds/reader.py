"""From a document to its kind's model, with every problem reported together at its own place."""

from __future__ import annotations

import re

from pydantic import ValidationError

from linework import limits
from linework.diagnostics import Diagnostic, DiagramError
from linework.ir.document import Document, Path, parse_document
from linework.ir.expanded import Expanded
from linework.ir.explain import follow, unknown_word, validated
from linework.ir.models import Diagram
from linework.ir.parsed import ParsedDiagram
from linework.ir.shorthand import normalised
from linework.kinds import DEFAULT_KIND, KINDS, kinds_with_key

_MERMAID = re.compile(r"%%|(?:flowchart|graph|mindmap|timeline|\w+Diagram)\b(?! *[<-])")


def read_diagram(document: Document) -> ParsedDiagram:
    if not isinstance(document.data, dict):
        raise DiagramError(*(document.problems or [_no_keys(document.data)]))
    model = model_of(document)
    expanded = model.expand(document)
    if isinstance(kind := expanded.data.get("kind"), str) and kind not in KINDS:
        expanded.report_value(("kind",), "ir.invalid_value", *unknown_word("kind", kind, [*KINDS]))
    model.resolve(expanded)
    diagram, foreign = validate_keys(model, expanded)
    diagram.check(expanded)
    paths = diagram.item_paths(expanded)
    undrawn = foreign | dict.fromkeys(diagram.undrawn_keys(expanded), "")
    notices = _undrawn_notices(diagram, expanded, undrawn, paths) if undrawn else []
    try:
        expanded.raise_problems()
    except DiagramError as error:  # a forgotten `kind` is why there is nothing to draw
        raise DiagramError(*error.diagnostics, *notices) from None
    paths = {f"({key})": (key,) for key in expanded.data} | paths
    positions = {name: document.position(expanded.source_of(path)) for name, path in paths.items()}
    return ParsedDiagram(diagram, positions, [*document.notices, *expanded.warnings, *notices])


def parse_diagram(text: str) -> Diagram:
    """The diagram of plain DiagramIR, which names no template."""
    return read_diagram(parse_document(text)).diagram


def model_of(document: Document) -> type[Diagram]:
    """The model of the kind that a mapping names. An unknown kind gets the default one's."""
    named = normalised({key: x for key, x in document.data.items() if key.lower() == "kind"})
    return KINDS.get(str(named.get("kind")), KINDS[DEFAULT_KIND]).model


def validate_keys(model: type[Diagram], expanded: Expanded) -> tuple[Diagram, dict[Path, str]]:
    """The diagram without the keys that belong to other kinds, and a hint for each of those."""
    try:
        diagram = model.model_validate(expanded.data, by_name=False)
    except ValidationError as error:
        extra = [each["loc"] for each in error.errors() if each["type"] == "extra_forbidden"]
    else:
        expanded.raise_problems()
        return diagram, {}
    foreign: dict[Path, str] = {}
    owners: dict[object, list[str]] = {}
    for location in extra:
        path, holder = follow(model, location)
        key = str(path[-1])
        if (holder, key) not in owners:
            if len(owners) > limits.PROBLEMS:
                break
            owners[holder, key] = kinds_with_key(holder, key)
        if kinds := owners[holder, key]:
            foreign[path] = f"it is for kind: {' or '.join(kinds[:3])}"
            expanded.remove(path)
    return validated(model, expanded), foreign


def _undrawn_notices(
    diagram: Diagram, expanded: Expanded, hints: dict[Path, str], items: dict[str, Path]
) -> list[Diagnostic]:
    """One for each key as it was written, although a chain repeats its keys on every edge."""
    names = {path: name for name, path in items.items()}
    found: dict[tuple[int, int, str], Diagnostic] = {}
    for path, hint in hints.items():
        line, column = expanded.document.position(expanded.source_of(path))
        message = f'kind: {diagram.kind} does not draw "{path[-1]}"'
        if "kind" not in diagram.model_fields_set:
            message = f'a diagram with no kind does not draw "{path[-1]}"'
        ids = (names[path[:-1]],) if path[:-1] in names else ()
        notice = Diagnostic("notation.undrawn", message, "info", line, column, ids=ids, hint=hint)
        found.setdefault((line, column, message), notice)
    return [found[place] for place in sorted(found)[: limits.PROBLEMS]]


def _no_keys(data: object) -> Diagnostic:
    """Text with no key is mostly Mermaid in the wrong fence, or edges without their heading."""
    hint = 'list its edges under "edges:", each as "- a -> b"'
    if isinstance(data, str) and _MERMAID.match(data):
        hint = 'Mermaid goes in a "mermaid" fence (with the option mermaid: true) or an .mmd file'
    what = "is empty" if data is None else 'has no "nodes:" or "edges:"'
    return Diagnostic("ir.empty", f"the diagram {what}", hint=hint)
