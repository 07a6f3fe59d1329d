"""DiagramIR as a source language, with its templates and Xpert's dialect of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from linework.diagnostics import DiagramError
from linework.files import Files, decode
from linework.languages.base import DiagramLanguage, PathChange
from linework.languages.diagramir import keys
from linework.source import DIAGRAMIR_SUFFIXES, Source

if TYPE_CHECKING:
    from linework.ir import Diagram, ParsedDiagram
    from linework.ir.edit import Edit

_XPERT = "Xpert's JSON"


class DiagramIR(DiagramLanguage):
    name = "diagram"
    title = "DiagramIR"
    suffixes = DIAGRAMIR_SUFFIXES
    fence = "diagram"
    keywords = frozenset(
        """id title nodes edges groups classes notes label kind from to direction template params
        true false null yes no other container orthogonal curved solid dashed dotted right down
        left up language en zh highlight""".split()  # noqa: SIM905
    )

    def starter(self, file_name: str) -> str:
        if file_name.lower().endswith(".json"):
            return '{\n  "edges": ["start -> finish"]\n}\n'
        return "nodes:\n  start: Start\n  finish: Finish\nedges:\n  - start -> finish\n"

    def read(self, source: Source, files: Files) -> ParsedDiagram:
        from linework.ir import parse_document
        from linework.kinds.reader import read_diagram
        from linework.languages.xpert import is_xpert, read_xpert
        from linework.views.request import has_view_keys

        document = parse_document(decode(source.content))
        if is_xpert(document.data):
            if document.problems:
                raise DiagramError(*document.problems)
            return read_xpert(document.data, document.positions)
        if document.uses_template:
            from linework import catalog  # It is slow to import, and seldom needed.

            document = catalog.expand(document, files)
        if has_view_keys(document.data):
            from linework.languages.models import load_models
            from linework.views.resolving import read_view

            return read_view(document, files, load_models)
        return read_diagram(document)

    def edit(self, source: Source, files: Files, edits: Sequence[Edit]) -> str:
        from linework.ir.edit import NeedsConversion
        from linework.languages.diagramir.editing import apply_edits

        def read(text: str) -> Diagram:
            return self.read(replace(source, content=text.encode()), files).diagram

        if self.dialect(decode(source.content)) == _XPERT:
            raise NeedsConversion(f"{_XPERT} cannot be edited in place")
        return apply_edits(source.content.decode(), edits, read)

    def following_rename(self, source: Source, view: Diagram, old: str, new: str) -> str:
        from linework.ir.graph.models import graph_of
        from linework.views.editing import following_rename

        return following_rename(source.content.decode(), graph_of(view), old, new)

    def is_view(self, text: str) -> bool:
        return keys.has_any(text, ("from", "collapse", "show", "hide", "around"))

    def meaning(self, source: Source) -> object:
        from linework.ir import parse_document

        data = parse_document(decode(source.content)).data
        if not isinstance(data, dict):
            return data
        return {key: data[key] for key in sorted(data) if key.lower() not in ("id", "scene")}

    def dialect(self, text: str) -> str | None:
        from linework.ir import parse_document
        from linework.languages.xpert import is_xpert

        document = parse_document(text)
        if is_xpert(document.data):
            return _XPERT
        return "a template" if document.uses_template else None

    def read_key(self, text: str, key: str) -> str | None:
        return keys.read(text, key)

    def write_key(self, text: str, key: str, value: str | None) -> str:
        return keys.write(text, key, value)

    def rewrite_paths(self, text: str, change: PathChange) -> str:
        from linework.languages.diagramir import paths

        return paths.rewrite(super().rewrite_paths(text, change), change)

    def published_source(self, source: Source) -> bytes:
        from linework.languages.diagramir.comments import without_comments

        return without_comments(decode(source.content)).encode()
