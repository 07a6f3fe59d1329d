"""Collects the model that is extracted from files which are not diagrams."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from linework import limits
from linework.diagnostics import Diagnostic, Severity
from linework.files import Files
from linework.icons import IconLibrary
from linework.ir.markup import literal
from linework.ir.parsed import Mention, Origin
from linework.languages.base import ExtractedModel

_TEXT_KEYS = ("label", "technology", "description")


class ModelBuilder:
    """Texts are shown as they are, never as markup. A key with an empty value is left out."""

    def __init__(self, files: Files, **settings: Any) -> None:
        self.settings = settings
        self.nodes: dict[str, dict[str, Any]] = {}
        self.groups: dict[str, dict[str, Any]] = {}
        self.edges: dict[tuple[str, ...], dict[str, Any]] = {}
        self.classes: dict[str, dict[str, Any]] = {}
        self.origins: dict[str, Origin] = {}
        self.hidden: set[str] = set()
        self.attached: set[str] = set()
        self.relays: set[str] = set()
        self.mentions: list[Mention] = []
        self.diagnostics: list[Diagnostic] = []
        self.icons = IconLibrary(files)

    def add_node(self, id: str, place: Origin, keys: dict[str, Any]) -> None:
        limits.require(len(self.nodes) + 1, limits.NODES, "nodes")
        self.nodes[id], self.origins[id] = _item(id, keys), place

    def add_group(self, id: str, place: Origin, keys: dict[str, Any]) -> None:
        self.groups[id], self.origins[id] = _item(id, keys), place

    def describe(self, id: str, line: str) -> None:
        """Adds a line to a node's description."""
        node = self.nodes[id]
        node["description"] = "\n".join(filter(None, [node.get("description"), literal(line)]))

    def add_edge(self, source: str, target: str, keys: dict[str, Any] | None = None) -> None:
        """Of several between the same nodes and columns, the first is kept."""
        edge = {"from": source, "to": target} | _item("", keys or {})
        columns = edge.get("from_column", ""), edge.get("to_column", "")
        self.edges.setdefault((source, target, *columns), edge)
        limits.require(len(self.edges), limits.EDGES, "edges")

    def unused_id(self, wanted: str, prefix: str) -> str:
        while wanted in self.nodes or wanted in self.groups:
            wanted = f"{prefix}/{wanted}"
        return wanted

    def report(
        self, place: Origin, severity: Severity, code: str, message: str, hint: str = ""
    ) -> None:
        if len(self.diagnostics) < limits.PROBLEMS:
            found = diagnostic_at(place, code, message, hint)
            self.diagnostics.append(replace(found, severity=severity))

    def build(self) -> ExtractedModel:
        sections = {"classes": self.classes, "nodes": self.nodes, "groups": self.groups}
        data = self.settings | sections | {"edges": list(self.edges.values())}
        return ExtractedModel(
            {key: value for key, value in data.items() if value},
            origins=self.origins,
            hidden=self.hidden,
            attached=self.attached,
            relays=self.relays,
            mentions=self.mentions,
            diagnostics=self.diagnostics,
        )


def _item(id: str, keys: dict[str, Any]) -> dict[str, Any]:
    item = {key: value for key, value in ({"label": id} | keys).items() if value}
    item |= {key: literal(item[key]) for key in _TEXT_KEYS if key in item}
    if item.get("label") == id:
        del item["label"]
    return item


def diagnostic_at(place: Origin, code: str, message: str, hint: str = "") -> Diagnostic:
    return Diagnostic(code, message, "error", place.line, place.column, place.file, hint=hint)


def listed(texts: list[str], separator: str = ", ", most: int = 4) -> str:
    """The distinct texts. Past `most` of them, the rest are counted."""
    texts = [text for text in dict.fromkeys(texts) if text]
    if len(texts) > most:
        texts[most - 1 :] = [f"and {len(texts) - most + 1} more"]
    return separator.join(texts)
