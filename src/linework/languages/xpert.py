"""The DiagramIR of Excalidraw for Xpert (`schemaVersion` 1).

It is renamed, key by key, into a document of Linework's own, whose entries keep their places in
the original. The ordinary reader then checks the values and references.
"""

from __future__ import annotations

from typing import Any

from linework.diagnostics import Diagnostic, DiagramError, did_you_mean
from linework.ir.document import Document, Path
from linework.ir.parsed import ParsedDiagram
from linework.ir.position import Position
from linework.kinds import KINDS, is_layered
from linework.kinds.reader import read_diagram

_KEYS = {
    "": "schemaVersion kind title subtitle canvas appearance layout groups nodes edges "
    "annotations legend",
    "appearance": "colorScheme rendering palette fontFamilyId",
    "layout": "strategy direction horizontalGap verticalGap seed",
    "groups": "id label kind order parentId",
    "nodes": "id kind label description groupId layer order size position tags",
    "edges": "id source target flow label directed order routing",
    "source": "nodeId port",
    "target": "nodeId port",
    "routing": "corridorX corridorY points",
    "annotations": "id text targetId position",
    "legend": "flow label",
}
_KIND_OF_STRATEGY = {"sequence": "sequence", "radial": "mind-map", "matrix": "comparison"}
_STRATEGIES = ("layered", "flow", "explicit", *_KIND_OF_STRATEGY)
_DIRECTIONS = {"top-to-bottom": "down", "left-to-right": "right"}

Entry = tuple[Path, dict[str, Any]]


def is_xpert(data: Any) -> bool:
    """Whether parsed data is Xpert's, bare or as its tools return it under `ir`."""
    return isinstance(data, dict) and any(
        isinstance(each, dict) and "schemaVersion" in each for each in (data, data.get("ir"))
    )


def read_xpert(data: dict[str, Any], positions: dict[Path, Position]) -> ParsedDiagram:
    """Requires what `parse_document` gives: every scalar is text, or None."""
    translation = _Translation(Document(data, positions))
    is_wrapped = "schemaVersion" not in data
    # The workbench writes these two into any source.
    bare = {key: value for key, value in data.items() if key not in ("id", "scene")}
    translation.diagram(("ir",) if is_wrapped else (), data.get("ir") if is_wrapped else bare)
    translation.copy(((), data), (), translation.out.data, scene="scene")
    parsed = read_diagram(translation.out)
    if translation.ignored:
        message = f"ignored {', '.join(translation.ignored)}"
        hint = "the layout and the site's theme decide these"
        where = min(translation.ignored.values())
        parsed.diagnostics.append(Diagnostic("xpert.ignored", message, "info", *where, hint=hint))
    return parsed


class _Translation:
    def __init__(self, source: Document) -> None:
        self.source = source
        self.out = Document({"nodes": {}, "groups": {}, "edges": [], "notes": []})
        self.ignored: dict[str, Position] = {}
        self.strategy = "layered"
        self.names: dict[tuple[str, str], str] = {}
        """The id that each list's ids go by here, where all lists share one set of names."""
        self.taken: set[str] = set()

    def diagram(self, path: Path, written: Any) -> None:
        root = self.mapping(path, written, "")
        if root.get("schemaVersion") not in ("1", "1.0"):
            self.report((*path, "schemaVersion"), "Linework reads schemaVersion 1 only")
            raise DiagramError(*self.out.problems)
        self.copy((path, root), (), self.out.data, kind="kind", title="title", subtitle="subtitle")
        self.settings(path, root)
        nodes, groups, edges = (self.items(path, root, key) for key in ("nodes", "groups", "edges"))
        if self.strategy == "radial":  # the centre comes first
            centre = next((n for n in nodes if n[1].get("layer") in ("0", None)), None)
            nodes.sort(key=lambda node: node is not centre)
        for entry in groups:
            self.item(entry, "groups", label="label", kind="kind")["nodes"] = []
        for entry in nodes:
            self.node(entry)
        for entry in groups:
            self.join(entry, "groups", "parentId")
        for entry in edges:
            self.edge(entry)
        for entry in self.entries(path, root, "annotations"):
            self.note(entry)
        legend = self.out.data["legend"] = {}
        for at, key in self.entries(path, root, "legend"):
            legend[flow := self.text(at, key, "flow")] = key.get("label")
            self.out.positions["legend", flow] = self.source.position(at)

    def settings(self, path: Path, root: dict[str, Any]) -> None:
        data = self.out.data
        layout = self.child((path, root), "layout")
        appearance = self.child((path, root), "appearance")
        self.strategy = str(layout[1].get("strategy") or "layered")
        if self.strategy not in _STRATEGIES:
            hint = did_you_mean(self.strategy, _STRATEGIES)
            self.report((*layout[0], "strategy"), f'unknown strategy "{self.strategy}"', hint)
        # Upstream, the strategy alone decides how a diagram looks.
        if self.strategy in _KIND_OF_STRATEGY:
            data["kind"] = _KIND_OF_STRATEGY[self.strategy]
        elif str(data.get("kind")) in KINDS and not is_layered(data["kind"]):
            data["kind"] = "other"
        if self.strategy in ("layered", "flow"):
            self.copy(layout, (), data, direction="direction")
            data["direction"] = _DIRECTIONS.get(str(data.get("direction")), data.get("direction"))
        if appearance[1].get("rendering") != "clean":
            self.copy(appearance, (), data, style="rendering")
        self.ignore((path, root), "canvas")
        self.ignore(appearance, "colorScheme", "palette", "fontFamilyId")
        self.ignore(layout, "horizontalGap", "verticalGap", "seed")

    def node(self, entry: Entry) -> None:
        keys = ["label", "kind", "description", "size"]
        if self.strategy == "explicit":
            keys.append("position")
        elif self.strategy in ("layered", "flow"):
            keys.append("layer")
        self.item(entry, "nodes", **{key: key for key in keys})
        self.ignore(entry, *(key for key in ("tags", "position") if key not in keys))
        self.join(entry, "nodes", "groupId")

    def edge(self, entry: Entry) -> None:
        path, written = entry
        to: Path = ("edges", len(self.out.data["edges"]))
        edge = {"id": self.names["edges", written["id"]]}
        self.out.data["edges"].append(edge)
        self.copy(entry, to, edge, label="label", flow="flow")
        for key, end in (("from", "source"), ("to", "target")):
            child = self.child(entry, end)
            edge[key] = self.text(*child, "nodeId")
            if self.strategy not in _KIND_OF_STRATEGY:
                self.copy(child, to, edge, **{f"{key}_port": "port"})
        if written.get("directed") == "false":
            edge["head"] = "none"
        routing = self.child(entry, "routing")
        self.ignore(routing, "corridorX", "corridorY")
        self.pin(routing, to, edge, "via", "points")
        self.out.positions[to] = self.source.position(path)

    def note(self, entry: Entry) -> None:
        to: Path = ("notes", len(self.out.data["notes"]))
        note: dict[str, Any] = {}
        self.out.data["notes"].append(note)
        self.copy(entry, to, note, text="text", target="targetId")
        self.pin(entry, to, note, "position", "position")
        self.out.positions[to] = self.source.position(entry[0])

    def pin(self, entry: Entry, to: Path, item: dict[str, Any], key: str, written: str) -> None:
        """Coordinates mean something only among nodes that are placed by hand."""
        if self.strategy == "explicit":
            self.copy(entry, to, item, **{key: written})
        else:
            self.ignore(entry, written)

    def item(self, entry: Entry, among: str, **keys: str) -> dict[str, Any]:
        name = self.names[among, entry[1]["id"]]
        item: dict[str, Any] = self.out.data[among].setdefault(name, {})
        self.out.positions[among, name] = self.source.position(entry[0])
        self.copy(entry, (among, name), item, **keys)
        return item

    def join(self, entry: Entry, among: str, key: str) -> None:
        path, written = entry
        if written.get(key) is None:
            return
        if group := self.names.get(("groups", str(written[key]))):
            self.out.data["groups"][group]["nodes"].append(self.names[among, written["id"]])
        else:
            self.report((*path, key), f'no group "{written[key]}"', code="reference.unknown_node")

    def items(self, path: Path, root: dict[str, Any], among: str) -> list[Entry]:
        """Upstream's order: by `order`, then by id, whatever the order of the list."""
        ranked = []
        for at, written in self.entries(path, root, among):
            name = own = written["id"] = self.text(at, written, "id")
            if (among, own) in self.names:
                self.report(at, f'id "{own}" is taken', code="reference.duplicate_id")
                continue
            while name in self.taken:
                name += f" ({among[:-1]})"
            self.taken.add(name)
            self.names[among, own] = name
            try:
                order = int(str(written.get("order") or 0))
            except ValueError:
                self.report((*at, "order"), '"order" must be a whole number')
                order = 0
            ranked.append(((order, own.casefold(), own.swapcase()), (at, written)))
        return [entry for _, entry in sorted(ranked, key=lambda pair: pair[0])]

    def entries(self, path: Path, root: dict[str, Any], key: str) -> list[Entry]:
        written = root.get(key) or []
        if not isinstance(written, list):
            self.report((*path, key), f'"{key}" must be a list')
            return []
        places = ((*path, key, index) for index in range(len(written)))
        return [(at, self.mapping(at, each, key)) for at, each in zip(places, written, strict=True)]

    def child(self, entry: Entry, key: str) -> Entry:
        path = (*entry[0], key)
        return path, self.mapping(path, entry[1].get(key) or {}, key)

    def mapping(self, path: Path, written: Any, what: str) -> dict[str, Any]:
        if not isinstance(written, dict):
            self.report(path, "this must be an object")
            return {}
        known = _KEYS[what].split()
        for key in written:
            if key not in known:
                hint = did_you_mean(key, known)
                self.report((*path, key), f'unknown key "{key}"', hint, "ir.unknown_key")
        return dict(written)

    def text(self, path: Path, written: dict[str, Any], key: str) -> str:
        if not isinstance(written.get(key), str):
            self.report((*path, key), f'"{key}" must be given, as text')
        return str(written.get(key))

    def copy(self, entry: Entry, to: Path, item: dict[str, Any], **keys: str) -> None:
        """Fill each of our `keys` from Xpert's key, and keep its place."""
        path, written = entry
        for ours, theirs in keys.items():
            if written.get(theirs) is not None:
                item[ours] = written[theirs]
                self.out.positions[*to, ours] = self.source.position((*path, theirs))

    def ignore(self, entry: Entry, *keys: str) -> None:
        for key in keys:
            if entry[1].get(key):
                self.ignored.setdefault(key, self.source.position((*entry[0], key)))

    def report(self, path: Path, text: str, hint: str = "", code: str = "ir.invalid_value") -> None:
        where = self.source.position(path)
        self.out.problems.append(Diagnostic(code, text, "error", *where, hint=hint))
