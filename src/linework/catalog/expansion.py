"""Expand a document that names a `template` into a plain diagram."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from linework.catalog.parameters import BadValue, ParamReader
from linework.catalog.registry import Catalog
from linework.diagnostics import Diagnostic, DiagramError
from linework.files import Files
from linework.ir import Document, Position
from linework.ir.document import Path
from linework.ir.expanded import Expanded
from linework.kinds.reader import model_of


def expand(document: Document, files: Files) -> Document:
    """Guarantees: no `template` or `params` is left, and each position is in the author's text.

    The document's own settings replace the template's. Its nodes, groups and classes are added or
    merged by id, and its edges and notes follow the template's.
    """
    typed = {key.lower(): key for key in document.data}
    own = dict(document.data)
    template_key, params_key = typed.get("template", ""), typed.get("params", "params")
    name, given = own.pop(template_key, None), own.pop(params_key, None)
    here = document.position((template_key or params_key,), of_value=bool(template_key))
    reader = ParamReader(document)
    try:
        built = _build(name, params_key, given, reader, files)
    except BadValue as bad:
        where = reader.places.get(bad.value, here)
        found = Diagnostic("template.invalid_value", bad.message, "error", *where, hint=bad.hint)
        raise DiagramError(*document.problems, found) from None
    except DiagramError as error:
        known = {*document.problems, *reader.problems}
        placed = [
            found if found.file or found in known else replace(found, line=here[0], column=here[1])
            for found in error.diagnostics
        ]
        raise DiagramError(*dict.fromkeys([*document.problems, *placed])) from None

    filled = Document(built, {(): here})
    model = model_of(filled)
    base = model.expand(filled)
    model.resolve(base)
    result = Document(base.data, {(): here}, problems=document.problems + base.problems)
    _place_at_labels(result, reader.places)
    # The terse forms depend on the kind.
    kind = {"kind": base.data["kind"]} if "kind" in base.data and "kind" not in typed else {}
    added = replace(document, data=kind | own)
    _merge(result, model_of(added).expand(added))
    return result


def _build(name: Any, params_key: str, given: Any, reader: ParamReader, files: Files) -> Any:
    if not isinstance(name, str):
        hint = "`linework templates` lists them"
        raise DiagramError(Diagnostic("template.unknown", "no template is named", hint=hint))
    template = Catalog(files.options, files).get(name)
    try:
        built = template.build(template.read_params(reader, params_key, given))
        return dict(built)
    except (BadValue, DiagramError):
        raise
    except Exception as error:  # A package's builder must not take the build down.
        message = f'the template "{template.key}" failed: {type(error).__name__}: {error}'
        raise DiagramError(Diagnostic("template.failed", message)) from None


def _place_at_labels(result: Document, places: dict[str, Position]) -> None:
    """A node or group that a parameter named is at that parameter."""
    for section in "nodes", "groups":
        for name, item in result.data.get(section, {}).items():
            if where := places.get(str(item.get("label", name))):
                result.positions[section, name] = where


def _merge(result: Document, own: Expanded) -> None:
    result.problems += own.problems
    for key, value in own.data.items():
        present, shift = result.data.get(key), 0
        if key in ("edges", "notes") and isinstance(value, list) and present:
            shift, result.data[key] = len(present), present + value
        elif key in ("nodes", "groups", "classes") and isinstance(value, dict) and present:
            for name, item in value.items():
                present[name] = _merged_item(present.get(name, {}), item)
        else:
            result.data[key] = value
        for path in _paths(value, (key,)):
            moved = (key, int(path[1]) + shift, *path[2:]) if shift and path[1:] else path
            if path[1:] or result.data[key] is value:
                source = own.source_of(path)
                result.positions[moved] = own.document.position(source)
                result.values[moved] = own.document.position(source, of_value=True)


def _merged_item(built: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """A group keeps its members, and gains those that the author lists."""
    if isinstance(members := own.get("nodes"), list):
        own = own | {"nodes": [m for m in built.get("nodes", []) if m not in members] + members}
    return built | own


def _paths(value: Any, path: Path) -> Iterator[Path]:
    waiting = [(value, path)]
    while waiting:
        value, path = waiting.pop()
        yield path
        if isinstance(value, dict | list):
            entries = value.items() if isinstance(value, dict) else enumerate(value)
            waiting += [(inner, (*path, key)) for key, inner in entries]
