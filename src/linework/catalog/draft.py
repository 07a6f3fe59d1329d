"""The diagram that a template's builder function fills with nodes, groups and edges."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from linework import limits
from linework.catalog.parameters import BadValue, Params
from linework.diagnostics import did_you_mean
from linework.ir.naming import Namer

_NODE_OPTIONS = ("description", "technology", "count", "kind", "icon", "link", "color", "class")


class Draft:
    """An item's id is its label, so that authors can refer to what they see.

    A repeated label gets the id "Label (2)". Empty options are left out.
    """

    def __init__(self, kind: str, **settings: Any) -> None:
        self.nodes: dict[str, dict[str, Any]] = {}
        self.groups: dict[str, dict[str, Any]] = {}
        self.edges: list[dict[str, Any]] = []
        self.data = {"kind": kind, **_given(settings)}
        self.data |= {"nodes": self.nodes, "groups": self.groups, "edges": self.edges}
        """The DiagramIR so far."""
        self._namer = Namer(self.nodes, self.groups)

    def node(self, item: Params | str, kind: str | None = None, **options: Any) -> str:
        """Add a label, or an item of a `nodes` parameter, whose own options win. Gives its id."""
        fields = {"label": item} if isinstance(item, str) else item
        own = {key: fields.get(key) for key in _NODE_OPTIONS}
        name = self._namer.unused(fields.get("id") or fields["label"])
        self.nodes[name] = (
            {"label": fields["label"]} | _given({"kind": kind, **options}) | _given(own)
        )
        limits.require(len(self.nodes), limits.NODES, "nodes")
        return name

    def add(self, items: Iterable[Params | str], kind: str | None = None) -> list[str]:
        return [self.node(item, kind) for item in items]

    def shared(self, item: Params | str, kind: str | None = None, **options: Any) -> str:
        """The node with this label, which is added at its first mention."""
        name = item if isinstance(item, str) else item.get("id") or item["label"]
        return name if name in self.nodes else self.node(item, kind, **options)

    def group(self, label: str, members: list[str], **options: Any) -> str:
        name = self._namer.unused(label)
        self.groups[name] = {"label": label, "nodes": members} | _given(options)
        return name

    def gather(self, label: str, members: list[str], **options: Any) -> str:
        """A group of several members, or the only one itself: something for one edge to end on."""
        return members[0] if len(members) == 1 else self.group(label, members, **options)

    def edge(self, source: str, target: str, label: str = "", **options: Any) -> None:
        self.edges.append({"from": source, "to": target} | _given({"label": label, **options}))
        limits.require(len(self.edges), limits.EDGES, "edges")

    def chain(self, names: Iterable[str], **options: Any) -> None:
        for source, target in pairwise(names):
            self.edge(source, target, **options)

    def find(self, name: str, others: Iterable[str] = ()) -> str:
        """The id that an author's reference means. `others` are further names to suggest."""
        if name not in self.nodes and name not in self.groups:
            hint = did_you_mean(name, [*self.nodes, *self.groups, *others])
            raise BadValue(name, f'nothing here is called "{name}"', hint)
        return name


def _given(options: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in options.items() if value}
