"""Nodes and groups in the order of the source, for the kinds that draw them in a row or a list."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from linework.ir.graph.models import GraphDiagram
from linework.notation.builder import SceneBuilder


class OrderedItem(NamedTuple):
    """A node, or the start or the end of a group."""

    what: Literal["open", "node", "close"]
    name: str


def in_source_order(diagram: GraphDiagram) -> list[OrderedItem]:
    """The nodes in source order, but with each group's members together at its first one."""
    inside: dict[str | None, dict[str, None]] = {None: {}}
    for name in (*diagram.nodes, *diagram.groups):
        member: str | None = name
        while member is not None:
            parent = diagram.parents.get(member)
            inside.setdefault(parent, {})[member] = None
            member = parent

    def members(group: str | None) -> Iterator[OrderedItem]:
        for name in inside.get(group, ()):
            if name in diagram.nodes:
                yield OrderedItem("node", name)
            else:
                yield from (OrderedItem("open", name), *members(name), OrderedItem("close", name))

    return list(members(None))


def report_undrawn_edge(builder: SceneBuilder, name: str, hint: str) -> None:
    builder.report(name, "notation.undrawn", f'the edge "{name}" is not drawn', hint)
