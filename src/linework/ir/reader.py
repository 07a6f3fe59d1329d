"""From a document to a diagram, with every problem reported together at its own place."""

from __future__ import annotations

import json
from dataclasses import replace
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from linework.diagnostics import Diagnostic, DiagramError, did_you_mean
from linework.ir import models
from linework.ir.document import Document, Path, parse_document
from linework.ir.models import Diagram, Edge
from linework.ir.pitfalls import quote
from linework.ir.reading import Position, Reading
from linework.ir.references import References
from linework.ir.shorthand import Expanded, expand

_STEP_MODELS = {
    model.__name__: model
    for model in (Edge, models.Frame, models.Remark, models.Activate, models.Deactivate)
}
_MODELS: dict[str | int, type[models.Model]] = {
    "nodes": models.Node, "groups": models.Group, "classes": models.Look, "notes": models.Note,
    "attributes": models.Attribute, "size": models.Size, "gaps": models.Gaps,
}  # fmt: skip
_EXPECTED = {
    "string_type": "text", "list_type": "a list", "dict_type": "a mapping",
    "model_type": "a mapping", "tuple_type": "[x, y]", "int_parsing": "a whole number",
    "int_type": "a whole number", "float_parsing": "a number", "float_type": "a number",
}  # fmt: skip


def read_diagram(document: Document) -> Reading:
    if not isinstance(document.data, dict):
        what = "empty" if document.data is None else "not a mapping"
        problem = Diagnostic("ir.empty", f"the diagram is {what}", hint="give it nodes or edges")
        raise DiagramError(*(document.problems or [problem]))
    expanded = expand(document)
    References(expanded).check()
    problems = document.problems + expanded.problems
    try:
        diagram = Diagram.model_validate(expanded.data, by_name=False)
    except ValidationError as error:
        problems += [_explain(expanded, each) for each in error.errors(include_url=False)]
    else:
        problems += _unknown_targets(diagram, document)
        if not (problems or diagram.nodes or diagram.groups):
            problems.append(Diagnostic("ir.empty", "nothing to draw", hint="add nodes or edges"))
    if problems:
        raise DiagramError(*sorted(problems, key=lambda found: (found.line, found.column)))
    return Reading(diagram, _positions(diagram, expanded))


def from_data(data: dict[str, Any]) -> Reading:
    """Read a diagram that is given as data, in its terse or long form."""
    try:
        return read_diagram(parse_document(json.dumps(data, ensure_ascii=False)))
    except DiagramError as error:
        raise DiagramError(*(replace(found, column=1) for found in error.diagnostics)) from None


def _positions(diagram: Diagram, expanded: Expanded) -> dict[str, Position]:
    def at(*path: str | int) -> Position:
        return expanded.document.position(expanded.source_of(path))

    def edge_paths(steps: list[models.Step], path: Path) -> list[Path]:
        paths: list[Path] = []
        for index, step in enumerate(steps):
            if isinstance(step, Edge):
                paths.append((*path, index))
            elif isinstance(step, models.Frame):
                paths += edge_paths(step.steps, (*path, index, "edges"))
        return paths

    edges = zip(diagram.edges, edge_paths(diagram.steps, ("edges",)), strict=True)
    return (
        {f"({key})": at(key) for key in expanded.data}
        | {f"(note {index + 1})": at("notes", index) for index in range(len(diagram.notes))}
        | {name: at(*path) for name, path in edges}
        | {name: at("groups", name) for name in diagram.groups}
        | {name: at("nodes", name) for name in diagram.nodes}
    )


def _unknown_targets(diagram: Diagram, document: Document) -> list[Diagnostic]:
    found = []
    for index, note in enumerate(diagram.notes):
        if note.target is not None and diagram.find(note.target) is None:
            where = document.position(("notes", index, "target"), of_value=True)
            hint = did_you_mean(note.target, [*diagram.nodes, *diagram.groups, *diagram.edges])
            message = f'no node, group or edge "{note.target}"'
            found.append(
                Diagnostic("reference.unknown_target", message, "error", *where, hint=hint)
            )
    return found


def _explain(expanded: Expanded, error: ErrorDetails) -> Diagnostic:
    """Put one of pydantic's errors in the author's words, at the author's line."""
    path, model = _follow(error["loc"])
    key = next((part for part in reversed(path) if isinstance(part, str)), "")
    kind, value = error["type"], error["input"]
    code, hint = "ir.invalid_value", ""
    if kind == "extra_forbidden":
        known = [field.alias or name for name, field in model.model_fields.items()]
        code, message = "ir.unknown_key", f'unknown key "{key}"'
        hint = did_you_mean(key, known) or f"the keys here are {', '.join(known)}"
    elif kind == "missing":
        message = f'"{key}" needs [x, y]' if isinstance(path[-1], int) else f'"{key}" is missing'
    elif kind == "literal_error":
        choices = error["ctx"]["expected"].replace("'", "")
        message = f"unknown {'flow' if 'legend' in path else key} {quote(str(value)[:60])}"
        hint = did_you_mean(str(value), choices.replace(" or ", ", ").split(", "))
        hint = hint or f"use {choices}"
    elif kind in _EXPECTED:
        message = f'"{key}" must be {_EXPECTED[kind]}'
        if kind == "string_type" and type(value) in (list, dict):
            hint = f"if that is the text, write it in quotes: {quote(_as_typed(value)[:80])}"
    else:
        message = f'"{key}": {error["msg"][0].lower()}{error["msg"][1:]}'
    where = expanded.document.position(expanded.source_of(path), of_value=code != "ir.unknown_key")
    return Diagnostic(code, message, "error", *where, hint=hint)


def _as_typed(value: Any) -> str:
    if type(value) is list:
        return f"[{', '.join(map(str, value))}]"
    return ", ".join(f"{key}: {each}" for key, each in value.items())


def _follow(location: tuple[int | str, ...]) -> tuple[Path, type[models.Model]]:
    """The path without pydantic's own markers, and the model that its last key belongs to."""
    path: list[str | int] = []
    model: type[models.Model] = Diagram
    is_id = False
    for index, part in enumerate(location):
        if (
            path[-2:-1] == ["edges"]
            and part in _STEP_MODELS
            and isinstance(location[index - 1], int)
        ):
            model = _STEP_MODELS[str(part)]
        elif part != "[key]":
            path.append(part)
            if not is_id and index < len(location) - 1:
                model = _MODELS.get(part, model)
            is_id = index == 0 and part in ("nodes", "groups", "classes")
    return tuple(path), model
