"""A template's parameters, and the reader of the values that an author gives them."""

from __future__ import annotations

from typing import Any, Literal, get_args

from pydantic import Field

from linework.diagnostics import Diagnostic, did_you_mean
from linework.ir import Document, Position
from linework.ir.document import Path
from linework.ir.models import Diagram, Model
from linework.ir.schema import ANY_TEXT
from linework.ir.vocabulary import NodeKind
from linework.kinds import kinds_with_key

Params = dict[str, Any]
"""Checked values. Every parameter is present, and so is every field of every item."""

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class BadValue(Exception):
    """Raised by a builder. It is reported where the author wrote `value`."""

    def __init__(self, value: str, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.value, self.message, self.hint = value, message, hint


class Parameter(Model):
    type: Literal["text", "flag", "choice", "list", "items", "nodes"] = "text"
    """`list` holds text. `items` each have a label and `fields`; `nodes` add a node's options."""
    required: bool = False
    """It may not be empty."""
    choices: list[str] = Field([])
    fields: dict[str, Parameter] = Field({})
    nested: str = ""
    """The field of an item that holds more items like it."""
    per: str = ""
    """For a `list` with one entry for each entry of another: the name of that parameter."""

    def item_fields(self) -> dict[str, Parameter]:
        nested = {self.nested: self.model_copy(update={"required": False})} if self.nested else {}
        return nested | self.fields | (_NODE_FIELDS if self.type == "nodes" else {})

    def json_schema(self, definitions: dict[str, Any], name: str) -> dict[str, Any]:
        """As JSON Schema. The shape of an item goes into `definitions`, since it may nest."""
        if self.type in ("text", "flag", "choice"):
            simple: dict[str, dict[str, Any]] = {
                "text": ANY_TEXT,
                "flag": {"type": "boolean"},
                "choice": {"enum": self.choices},
            }
            return simple[self.type]
        least = {"minItems": 1} if self.required else {}
        if self.type == "list":
            per = {"x-per": self.per} if self.per else {}
            return {"anyOf": [{"type": "array", "items": ANY_TEXT, **least, **per}, ANY_TEXT]}
        item = {"$ref": f"#/$defs/{name}"}
        if name not in definitions:
            definitions[name] = {}
            fields = {
                key: field.json_schema(definitions, name if key == self.nested else f"{name}.{key}")
                for key, field in self.item_fields().items()
            }
            properties = {"label": ANY_TEXT, **fields}
            definitions[name] = {
                "type": "object", "properties": properties, "additionalProperties": False
            }  # fmt: skip
        values = {"anyOf": [ANY_TEXT, {"type": "array"}, item]}
        by_label = {"type": "object", "additionalProperties": values}
        entry = {"anyOf": [ANY_TEXT, item, by_label | {"maxProperties": 1}]}
        return {"anyOf": [{"type": "array", "items": entry, **least}, by_label, ANY_TEXT]}


_TEXT = Parameter()
_NODE_FIELDS = {
    "description": _TEXT,
    "kind": Parameter(type="choice", choices=list(get_args(NodeKind))),
    **dict.fromkeys(("id", "technology", "count", "icon", "link", "color", "class"), _TEXT),
}


class ParamReader:
    """Checks values and writes out their short forms, collecting every problem."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.problems: list[Diagnostic] = []
        self.places: dict[str, Position] = {}
        """Where each text was first written."""

    def fields(self, known: dict[str, Parameter], given: dict[str, Any], path: Path) -> Params:
        """The fields that were given."""
        values = {}
        for typed, value in given.items():
            name = typed if typed in known else typed.lower()
            if name in known:
                values[name] = self.value(known[name], value, (*path, typed))
                continue
            hint = did_you_mean(name, known) or f"there are {', '.join(known) or 'none'}"
            if path == ("params",) and kinds_with_key(Diagram, name):
                hint = "write it beside `template`, not under `params`"
            self.report((*path, typed), f'no parameter "{typed}"', hint, code="unknown_parameter")
        return values

    def value(self, parameter: Parameter, value: Any, path: Path) -> Any:
        if parameter.type in ("items", "nodes"):
            result: Any = self._items(parameter, value, path)
        elif parameter.type == "list":
            result = [self.text(each, place) for each, place in _listed(value, path)]
        else:
            result = self._word(parameter, self.text(value, path), path)
        if parameter.required and not value:
            self.report(path, f'"{path[-1]}" may not be empty')
        return result

    def text(self, value: Any, path: Path) -> str:
        if isinstance(value, list | dict):
            self.report(path, "this must be text", "if it is, write it in quotes")
            return ""
        text = str(value or "").strip()
        self.places.setdefault(text, self.document.position(path))
        return text

    def _word(self, parameter: Parameter, text: str, path: Path) -> str | bool:
        if parameter.type == "text":
            return text
        flag = parameter.type == "flag"
        words = _FLAGS if flag else {choice.lower(): choice for choice in parameter.choices}
        if text and text.lower() not in words:
            hint = did_you_mean(text, words) or f"use {', '.join(words)}"
            hint = "use true or false" if flag else hint
            self.report(path, f'"{path[-1]}" cannot be "{text[:60]}"', hint)
        return words.get(text.lower(), False if flag else "")

    def _items(self, parameter: Parameter, value: Any, path: Path) -> list[Params]:
        """`Label`, `Label: value`, `Label: {fields}` or `{label: Label, fields}`."""
        known = {"label": _TEXT} | parameter.item_fields()
        if isinstance(value, dict) and "label" not in value:
            entries = [({label: rest}, path) for label, rest in value.items()]
        else:
            entries = _listed(value, path)
        items = []
        for entry, place in entries:
            if not isinstance(entry, dict):
                item = {"label": self.text(entry, place)}
            elif "label" in entry or len(entry) != 1:
                item = self.fields(known, entry, place)
            else:
                [(label, rest)] = entry.items()
                place = (*place, label)
                item = {"label": self.text(label, place)} | self._rest(known, rest, place)
            if not item.get("label") and not isinstance(entry, list):
                self.report(place, "this item has no label", "write Label: {its fields}")
            for name in (name for name in known if known[name].required and name not in item):
                self.report(place, f'this item needs "{name}"')
            items.append({name: empty(field) for name, field in known.items()} | item)
        return items

    def _rest(self, known: dict[str, Parameter], rest: Any, path: Path) -> Params:
        """A bare value after the label goes to the first field that takes its type."""
        if isinstance(rest, dict):
            return self.fields(known, rest, path)
        fitting = ("list", "items", "nodes") if isinstance(rest, list) else ("text",)
        names = [name for name in known if name != "label"]
        name = next((each for each in names if known[each].type in fitting), None)
        if name is None and not isinstance(rest, list):
            name = next(iter(names), None)
        if rest is not None and name is None:
            self.report(path, "this item takes no such value", "write Label: {its fields}")
        return {name: self.value(known[name], rest, path)} if name and rest is not None else {}

    def report(self, path: Path, message: str, hint: str = "", code: str = "invalid_value") -> None:
        where = self.document.position(path)
        self.problems.append(Diagnostic(f"template.{code}", message, "error", *where, hint=hint))


def empty(parameter: Parameter) -> Any:
    return {"text": "", "choice": "", "flag": False}.get(parameter.type, [])


def _listed(value: Any, path: Path) -> list[tuple[Any, Path]]:
    """One value stands for a list of one."""
    if isinstance(value, list):
        return [(each, (*path, index)) for index, each in enumerate(value)]
    return [(value, path)] if value else []
