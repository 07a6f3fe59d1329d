"""Put pydantic's errors in the author's words, at the author's line."""

from __future__ import annotations

from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from linework import limits
from linework.diagnostics import Diagnostic, DiagramError, did_you_mean
from linework.ir import models
from linework.ir.document import Path
from linework.ir.expanded import Expanded
from linework.ir.models import Edge
from linework.ir.spelling import quoted

M = TypeVar("M", bound=models.Model)

_STEP_MODELS = {
    model.__name__: model
    for model in (Edge, models.Frame, models.Remark, models.Activate, models.Deactivate)
}
_MODELS: dict[str | int, type[models.Model]] = {
    "nodes": models.Node, "groups": models.Group, "classes": models.Look, "notes": models.Note,
    "attributes": models.Attribute, "size": models.Size, "gaps": models.Gaps,
}  # fmt: skip
_KEYED_BY: dict[str | int, str] = {"legend": "flow", "flows": "flow", "kinds": "kind"}
_CALLED_HERE = {
    "type": "kind", "source": "from", "target": "to", "name": "label", "text": "label",
    "title": "label", "url": "link", "href": "link", "children": "nodes", "links": "edges",
    "connections": "edges", "subgraphs": "groups", "db": "database", "person": "user",
    "box": "rectangle",
}  # fmt: skip
"""The words of other diagram languages, which no likeness of spelling leads from."""
_EXPECTED = {
    "string_type": "text", "list_type": "a list", "dict_type": "a mapping",
    "model_type": "a mapping", "tuple_type": "[x, y]", "int_parsing": "a whole number",
    "int_type": "a whole number", "float_parsing": "a number", "float_type": "a number",
}  # fmt: skip


def validated(model: type[M], expanded: Expanded) -> M:
    """The model, or else every problem met so far, in the order of the source."""
    problems = expanded.document.problems + expanded.problems
    try:
        result = model.model_validate(expanded.data, by_name=False)
    except ValidationError as error:
        first = error.errors(include_url=False)[: limits.PROBLEMS]
        problems += [_explain(model, expanded, each) for each in first]
    if problems:
        problems.sort(key=lambda found: (found.line, found.column))
        raise DiagramError(*problems[: limits.PROBLEMS])
    return result


def _explain(root: type[models.Model], expanded: Expanded, error: ErrorDetails) -> Diagnostic:
    path, model = _follow(root, error["loc"])
    key = next((part for part in reversed(path) if isinstance(part, str)), "the file")
    kind, value = error["type"], error["input"]
    code, hint = "ir.invalid_value", ""
    if kind == "extra_forbidden":
        known = [field.alias or name for name, field in model.model_fields.items()]
        code, message = "ir.unknown_key", f'unknown key "{key}"'
        hint = _suggestion(key, known) or f"the keys here are {', '.join(known)}"
    elif kind == "missing":
        message = f'"{key}" needs [x, y]' if isinstance(path[-1], int) else f'"{key}" is missing'
    elif kind == "literal_error":
        choices = error["ctx"]["expected"].replace("'", "")
        message = f"unknown {_KEYED_BY.get(path[0], key)} {quoted(str(value)[:60])}"
        hint = _suggestion(str(value), choices.replace(" or ", ", ").split(", "))
        hint = hint or f"use {choices}"
    elif kind in _EXPECTED:
        message = f'"{key}" must be {_EXPECTED[kind]}'
        if kind == "string_type" and type(value) in (list, dict):
            hint = f"if that is the text, write it in quotes: {quoted(_as_typed(value)[:80])}"
    elif kind == "value_error":
        message = str(error["ctx"]["error"])
    else:
        message = f'"{key}": {error["msg"][0].lower()}{error["msg"][1:]}'
    where = expanded.document.position(expanded.source_of(path), of_value=code != "ir.unknown_key")
    return Diagnostic(code, message, "error", *where, hint=hint)


def _suggestion(word: str, known: list[str]) -> str:
    ours = _CALLED_HERE.get(word)
    return did_you_mean(ours if ours in known else word, known)


def _as_typed(value: Any) -> str:
    if type(value) is list:
        return f"[{', '.join(map(str, value))}]"
    return ", ".join(f"{key}: {each}" for key, each in value.items())


def _follow(
    model: type[models.Model], location: tuple[int | str, ...]
) -> tuple[Path, type[models.Model]]:
    """The path without pydantic's own markers, and the model that its last key belongs to."""
    path: list[str | int] = []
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
