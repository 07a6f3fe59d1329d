"""A diagram as the terse YAML that a person would write. It reads back as the same diagram."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from linework.ir.graph.models import graph_of
from linework.ir.models import Diagram
from linework.ir.spelling import scalar

Data = dict[str, Any]

_WIDTH = 100
_LONGEST_KEY = 250  # YAML looks no further than 1,024 bytes for the colon after a key
_ROWS = ("members", "attributes")
_ONE_A_LINE = frozenset(["edges", "notes", "branches", "rows", "history", *_ROWS])
_ORDER = (
    "id", "title", "subtitle", "description", "kind", "direction", "style", "theme", "(others)",
    "classes", "nodes", "groups", "edges", "notes", "legend", "template", "params", "scene",
)  # fmt: skip


def to_data(diagram: Diagram) -> Data:
    """The long form, for JSON."""
    data: Data = diagram.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    order = sorted(data, key=lambda key: _ORDER.index(key if key in _ORDER else "(others)"))
    return {key: data[key] for key in order}


def to_yaml(diagram: Diagram) -> str:
    data = to_data(diagram)
    diagram.shorten(data)
    return "".join(f"{line}\n" for line in _block(data, "", diagram))


def _block(data: Data, indent: str, diagram: Diagram) -> Iterator[str]:
    for key, value in data.items():
        name = scalar(key)
        head = f"{indent}{name}:" if len(name) < _LONGEST_KEY else f"{indent}? {name}\n{indent}:"
        if value is None:
            yield head
        elif not isinstance(value, dict | list):
            yield f"{head} {scalar(value)}"
        elif _fits(key, value, indent, diagram) and len(head) + len(_flow(value)) < _WIDTH:
            yield f"{head} {_flow(value)}"
        elif isinstance(value, dict):
            yield head
            yield from _block(value, indent + "  ", diagram)
        else:
            yield head
            for entry in value:
                if isinstance(entry, dict) and entry:
                    first, *others = _block(entry, indent + "    ", diagram)
                    yield from (f"{indent}  - {first.lstrip(' ')}", *others)
                else:
                    yield f"{indent}  - {(_flow if isinstance(entry, list) else scalar)(entry)}"


def _fits(key: str, value: Data | list[Any], indent: str, diagram: Diagram) -> bool:
    """Whether the value reads well between brackets."""
    if not value:
        return True
    if isinstance(value, dict):
        is_section = not indent and isinstance(getattr(diagram, key, None), dict)
        return not is_section and not value.keys() & _ONE_A_LINE
    holds_rows = graph_of(diagram).list_key in _ROWS
    is_rows = key in _ONE_A_LINE or (holds_rows and key not in ("nodes", "class"))
    return not is_rows and not any(isinstance(entry, dict) for entry in value)


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    return scalar(value, in_brackets=True)
