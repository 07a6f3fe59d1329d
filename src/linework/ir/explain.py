"""Validate a model, and turn pydantic's errors into diagnostics at the author's line."""

from __future__ import annotations

from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from linework import limits
from linework.diagnostics import Diagnostic, did_you_mean
from linework.ir import models
from linework.ir.document import Path
from linework.ir.expanded import Expanded
from linework.ir.spelling import quoted

M = TypeVar("M", bound=models.Model)

_KEYED_BY: dict[str | int, str] = {"flows": "flow", "kinds": "kind"}
_CALLED_HERE = {
    "type": "kind", "source": "from", "target": "to", "name": "label", "text": "label",
    "title": "label", "url": "link", "href": "link", "children": "nodes", "links": "edges",
    "connections": "edges", "subgraphs": "groups", "db": "database", "person": "user",
    "box": "rectangle", "tech": "technology", "replicas": "count", "instances": "count",
}  # fmt: skip
"""The words of other diagram languages, which no likeness of spelling leads from."""
_EXPECTED = {
    "string_type": "text", "list_type": "a list", "dict_type": "a mapping",
    "model_type": "a mapping", "tuple_type": "[x, y]", "int_parsing": "a whole number",
    "int_type": "a whole number", "float_parsing": "a number", "float_type": "a number",
    "finite_number": "a number",
}  # fmt: skip


def validated(model: type[M], expanded: Expanded) -> M:
    """The model, or else every problem met so far, in the order of the source."""
    try:
        result = model.model_validate(expanded.data, by_name=False)
    except ValidationError as error:
        first = error.errors(include_url=False)[: limits.PROBLEMS]
        expanded.problems += [_explain(model, expanded, each) for each in first]
    expanded.raise_problems()
    return result


def _explain(root: type[models.Model], expanded: Expanded, error: ErrorDetails) -> Diagnostic:
    path, model = follow(root, error["loc"])
    key = next((part for part in reversed(path) if isinstance(part, str)), "the file")
    kind, value = error["type"], error["input"]
    code, hint = "ir.invalid_value", ""
    if kind == "extra_forbidden":
        known = list(keys_of(model))
        code, message = "ir.unknown_key", f'unknown key "{key}"'
        hint = _suggestion(key, known) or f"the keys here are {', '.join(known)}"
    elif kind == "missing":
        message = f'"{key}" needs [x, y]' if isinstance(path[-1], int) else f'"{key}" is missing'
    elif kind == "literal_error":
        choices = error["ctx"]["expected"].replace("'", "")
        words = choices.replace(" or ", ", ").split(", ")
        message, hint = unknown_word(_KEYED_BY.get(path[0], key), value, words)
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


def unknown_word(what: str, value: object, known: list[str]) -> tuple[str, str]:
    """The message and the hint for a value that is not one of a closed set of words."""
    choices = " or ".join(filter(None, (", ".join(known[:-1]), known[-1])))
    hint = _suggestion(str(value), known) or f"use {choices}"
    return f"unknown {what} {quoted(str(value)[:60])}", hint


def _suggestion(word: str, known: list[str]) -> str:
    ours = _CALLED_HERE.get(word)
    return did_you_mean(ours if ours in known else word, known)


def _as_typed(value: Any) -> str:
    if type(value) is list:
        return f"[{', '.join(map(str, value))}]"
    return ", ".join(f"{key}: {each}" for key, each in value.items())


def keys_of(model: type[models.Model]) -> dict[str, Any]:
    """The type of each field, by the key that an author writes."""
    model.model_rebuild()  # a model that holds itself has unresolved types until it is built
    return {field.alias or name: field.annotation for name, field in model.model_fields.items()}


def follow(
    model: type[models.Model], location: tuple[int | str, ...]
) -> tuple[Path, type[models.Model]]:
    """The path without pydantic's own markers, and the model that its last key belongs to."""
    path: list[str | int] = []
    held: Any = model
    for part in location:
        choices = _choices(held)
        if len(choices) > 1:  # pydantic names the member of a union: by its class, if it has one
            names = {getattr(each, "__name__", ""): each for each in choices}
            held = names.get(str(part).partition("[")[0], Any)
        elif part != "[key]":
            path.append(part)
            [held] = choices
            if isinstance(held, type) and issubclass(held, models.Model):
                model, held = held, keys_of(held).get(str(part), Any)
            else:
                held = (get_args(held) or [Any])[-1 if get_origin(held) is dict else 0]
    return tuple(path), model


def _choices(annotation: Any) -> list[Any]:
    """The types that a value may have, without `None` and without constraints."""
    if get_origin(annotation) is Annotated:
        return _choices(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        members = (each for each in get_args(annotation) if each is not NoneType)
        return [choice for each in members for choice in _choices(each)]
    return [annotation]
