"""Reads the keys that make a diagram a view: `from`, `collapse`, `show` and the others."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from linework.diagnostics import Diagnostic, Severity
from linework.ir.document import Document
from linework.ir.position import Position
from linework.ir.vocabulary import VIEW_KEYS

_NARROWING = ("collapse", "show", "hide", "around")


class Term(NamedTuple):
    """One entry under a view's key: a path, an id, a glob, `class:NAME` or `kind:NAME`."""

    text: str
    position: Position

    def diagnostic(
        self, code: str, message: str, hint: str = "", severity: Severity = "error"
    ) -> Diagnostic:
        return Diagnostic(code, message, severity, *self.position, hint=hint)


@dataclass(slots=True)
class ViewRequest:
    terms: dict[str, list[Term]] = field(default_factory=dict)
    depth: int = 1
    position: Position = (1, 1)
    """Of the first of its keys, where whatever has no better place is reported."""
    diagnostics: list[Diagnostic] = field(default_factory=list)

    def __getitem__(self, key: str) -> list[Term]:
        return self.terms.get(key, [])

    @property
    def narrows(self) -> bool:
        return any(self[key] for key in _NARROWING)


def has_view_keys(data: object) -> bool:
    return isinstance(data, dict) and any(key.lower() in VIEW_KEYS for key in data)


def read_request(document: Document) -> ViewRequest:
    """Requires that the document has one of the keys."""
    typed = [key for key in document.data if key.lower() in VIEW_KEYS]
    request = ViewRequest(position=document.position((typed[0],)))
    for key in typed:
        name, value = key.lower(), document.data[key]
        entries = enumerate(value) if isinstance(value, list) else [(None, value)]
        for index, entry in entries:
            path = (key,) if index is None else (key, index)
            position = document.position(path, of_value=True)
            if isinstance(entry, dict) and len(entry) == 1 and name != "from":
                [(word, rest)] = entry.items()  # YAML reads `class: x` as a mapping
                gap = "" if word.lower() in ("class", "kind") else " "
                entry = f"{word}:{gap}{rest}" if isinstance(rest, str) else entry
            if isinstance(entry, str):
                request.terms.setdefault(name, []).append(Term(entry.strip(), position))
            elif entry is not None or name == "from":
                what = {"from": "a path or a list of paths", "depth": "a whole number"}
                message = f'"{name}" must be {what.get(name, "an id or a list of ids")}'
                request.diagnostics.append(
                    Term("", position).diagnostic("ir.invalid_value", message)
                )
    for term in request["depth"]:
        if not (term.text.isdecimal() and len(term.text) < 10 and len(request["depth"]) == 1):
            message = '"depth" must be a whole number'
            request.diagnostics.append(term.diagnostic("ir.invalid_value", message))
        elif not request["around"]:
            message, hint = '"depth" counts steps from an item', 'name that item with "around"'
            request.diagnostics.append(term.diagnostic("ir.invalid_value", message, hint))
        else:
            request.depth = int(term.text)
    return request
