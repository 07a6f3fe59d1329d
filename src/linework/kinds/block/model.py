"""A block diagram's model: a graph whose `rows` say where each node and group stands.

rows:
  - web web web      # an id that is repeated spans those cells, across and down
  - api . cache      # a dot is an empty cell
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from linework import limits
from linework.ir import vocabulary as words
from linework.ir.document import Document, Path
from linework.ir.expanded import Expanded
from linework.ir.graph.models import GraphDiagram, Group, Node
from linework.ir.graph.references import References
from linework.ir.markup import plain
from linework.ir.models import Id, ValueTable, empty_dict, empty_list
from linework.ir.schema import ANY_TEXT, Schema, any_of
from linework.notation.paint import has_hidden_text

SPACE = "."
MOST_CELLS = 20_000

Rows = Annotated[
    list[list[Id]],
    Field(description="The id in each cell. One that is repeated spans them, and `.` is a space."),
]


class GridPlace(NamedTuple):
    """Where a block stands in its grid, and how many columns and rows it spans."""

    column: int
    row: int
    columns: int
    rows: int


class Grid(NamedTuple):
    cells: dict[str, GridPlace]
    columns: int
    rows: int


class BlockNode(Node):
    arrow: list[words.Direction] = Field(
        default_factory=empty_list, description="Draws it as a broad arrow that points these ways."
    )


class BlockGroup(Group):
    rows: Rows = Field(default_factory=empty_list)


class BlockDiagram(GraphDiagram):
    """Blocks on a grid. Those that `rows` leaves out follow it, `columns` to a row."""

    can_pin = False
    undrawn = {  # noqa: RUF012
        "diagram": {"direction", "routing", "gaps"},
        "node": {"layer", "position"},
        "group": {"direction", "layer"},
        "edge": {"via", "length", "toward", "from_column", "to_column"},
        "note": {"position"},
    }

    columns: Annotated[int, Field(ge=1, le=100)] | None = Field(
        default=None, description="For the blocks that `rows` does not place. Absent: one row."
    )
    rows: Rows = Field(default_factory=empty_list)
    nodes: dict[Id, BlockNode] = Field(default_factory=empty_dict)  # type: ignore[assignment]
    groups: dict[Id, BlockGroup] = Field(default_factory=empty_dict)  # type: ignore[assignment]

    @cached_property
    def grids(self) -> dict[str | None, Grid]:
        """Of each group, and under None of the whole diagram."""
        top = [name for name in (*self.nodes, *self.groups) if name not in self.parents]
        grids: dict[str | None, Grid] = {None: _grid(self.rows, top, self.columns)}
        return grids | {name: _grid(x.rows, x.nodes, x.columns) for name, x in self.groups.items()}

    @classmethod
    def expand(cls, document: Document) -> Expanded:
        out = super().expand(document)
        for path, holder in _holders(out.data):
            if type(rows := holder.get("rows")) is str:
                rows = holder["rows"] = [line for line in rows.split("\n") if line.strip()]
            if type(rows) is list:
                holder["rows"] = [row.split() if type(row) is str else row for row in rows]
            if path and type(holder.setdefault("nodes", [])) is list:
                listed = {name for name in holder["nodes"] if type(name) is str}
                for name, where in _placed(path, holder).items():
                    if name not in listed:
                        out.origins[*path, "nodes", len(holder["nodes"])] = out.source_of(where)
                        holder["nodes"] = [*holder["nodes"], name]
        for node in out.data.get("nodes", {}).values():
            if type(node) is dict and type(node.get("arrow")) is str:
                node["arrow"] = [node["arrow"].lower()]
        return out

    @classmethod
    def resolve(cls, expanded: Expanded) -> None:
        _BlockReferences(expanded).check()

    def check(self, expanded: Expanded) -> None:
        super().check(expanded)
        rows = {None: self.rows} | {name: group.rows for name, group in self.groups.items()}
        limits.require(sum(len(row) for each in rows.values() for row in each), MOST_CELLS, "cells")
        for scope, own in rows.items():
            path = ("rows",) if scope is None else ("groups", scope, "rows")
            for name, places in _places(own).items():
                cell, where = _around(places), (*path, places[-1][1])
                if self.parents.get(name) != scope:
                    message = f'"{name}" is already in group "{self.parents[name]}"'
                    expanded.report_value(where, "reference.two_groups", message)
                elif cell.columns * cell.rows != len(places):
                    message = f'the cells of "{name}" do not form a rectangle'
                    hint = "two blocks with one label need two ids"
                    expanded.report_value(where, "ir.invalid_value", message, hint)

    def value_table(self) -> ValueTable:
        """Where a block stands is a part of what the diagram says."""
        items: dict[str, Node | Group] = {**self.nodes, **self.groups}
        said = {name: " ".join(plain(x.label or "").split()) or name for name, x in items.items()}
        rows: dict[str, tuple[str, ...]] = {
            name: (said[name], _range(x.row, x.rows), _range(x.column, x.columns))
            for grid in self.grids.values()
            for name, x in grid.cells.items()
            if (items[name].label != "" or name in self.groups)
            and not has_hidden_text(items[name], self.classes)
        }
        return ValueTable(("Block", "Row", "Column"), rows)

    def shorten(self, data: dict[str, Any]) -> None:
        for path, holder in _holders(data):
            if path and list(_placed(path, holder)) == holder.get("nodes"):
                del holder["nodes"]
            if "rows" in holder:
                holder["rows"] = [
                    " ".join(row) if row and " ".join(row).split() == row else row
                    for row in holder["rows"]
                ]
        for node in data.get("nodes", {}).values():
            if len(node.get("arrow", ())) == 1:
                node["arrow"] = node["arrow"][0]
        nodes = list(data.get("nodes", ()))
        super().shorten(data)
        if nodes:  # without this list, the rows would declare them, perhaps in another order
            data.setdefault("nodes", nodes)

    @classmethod
    def extend_schema(cls, keys: Schema, definitions: dict[str, Schema]) -> None:
        super().extend_schema(keys, definitions)
        for holder in keys, definitions["BlockGroup"]["properties"]:
            holder["rows"]["items"] = any_of(ANY_TEXT, holder["rows"]["items"])
            holder["rows"]["type"] = ["array", "string"]
        node = definitions["BlockNode"]["properties"]
        node["arrow"] = any_of(node["arrow"]["items"], node["arrow"])


class _BlockReferences(References):
    """A cell declares its node, as the end of an edge does."""

    def _steps(self) -> None:
        for name, where in _placed((), self.out.data).items():
            self._require(name, where)
        super()._steps()


def _range(first: int, count: int) -> str:
    return f"{first + 1} to {first + count}" if count > 1 else str(first + 1)


def _holders(data: dict[str, Any]) -> Iterator[tuple[Path, dict[str, Any]]]:
    """The diagram and its groups, in the long form, each with its path."""
    yield (), data
    for name, group in data.get("groups", {}).items():
        if type(group) is dict:
            yield ("groups", name), group


def _placed(path: Path, holder: dict[str, Any]) -> dict[str, Path]:
    """The ids in a holder's rows, which no model has checked yet, each with its first row."""
    rows, found = holder.get("rows"), dict[str, Path]()
    for index, row in enumerate(rows if type(rows) is list else ()):
        for name in row if type(row) is list else ():
            if type(name) is str and name != SPACE:
                found.setdefault(name, (*path, "rows", index))
    return found


def _places(rows: list[list[str]]) -> dict[str, list[tuple[int, int]]]:
    places: dict[str, list[tuple[int, int]]] = {}
    for y, row in enumerate(rows):
        for x, name in enumerate(row):
            if name != SPACE:
                places.setdefault(name, []).append((x, y))
    return places


def _around(places: list[tuple[int, int]]) -> GridPlace:
    xs, ys = zip(*places, strict=True)
    return GridPlace(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


def _grid(rows: list[list[str]], members: list[str], columns: int | None) -> Grid:
    places = _places(rows)
    cells = {name: _around(places[name]) for name in members if name in places}
    rest = [name for name in members if name not in places]
    widest = max(map(len, rows), default=0)
    count = columns or widest or len(rest) or 1
    for index, name in enumerate(rest):
        cells[name] = GridPlace(index % count, len(rows) + index // count, 1, 1)
    return Grid(cells, max(widest, min(count, len(rest))), len(rows) - (-len(rest) // count))
