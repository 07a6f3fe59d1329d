"""Check that every id names something, and declare the nodes that edges imply.

Works on the long form before the models see it, so that a misspelt id is reported together with
a wrong value elsewhere. Guarantees: groups form a tree of bounded depth, and every end and member
exists.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from linework import limits
from linework.diagnostics import did_you_mean
from linework.ir import typos
from linework.ir.document import Path
from linework.ir.expanded import Expanded
from linework.ir.markup import plain
from linework.ir.spelling import quoted

PSEUDO_STATES = {"(start)": "initial", "(end)": "final"}
_MAX_SUGGESTIONS = 20  # each one compares against every id


class References:
    def __init__(self, expanded: Expanded) -> None:
        self.out = expanded
        data = expanded.data
        self.declared = "nodes" in data
        self.nodes: dict[str, Any] = data.setdefault("nodes", {})
        self.groups: dict[str, Any] = data.get("groups", {})
        self.steps = list(_walk(data.get("edges"), ("edges",)))
        self._folded: dict[str, str] = {}

    def check(self) -> None:
        limits.require(len(self.steps), limits.EDGES, "edges")
        limits.require(len(_list(self.out.data.get("notes"))), limits.NODES, "notes")
        for name in self.groups:
            if name in self.nodes:
                message = f'"{name}" is both a node and a group'
                self._report(("groups", name), "reference.duplicate_id", message, "rename one")
        self._steps()
        self._groups()
        limits.require(len(self.nodes), limits.NODES, "nodes")
        limits.require(len(self.groups), limits.NODES, "groups")

    def _report(self, path: Path, code: str, message: str, hint: str = "") -> None:
        self.out.report(self.out.source_of(path), code, message, hint)

    def _suggest(self, name: str, *known: Any) -> str:
        if len(self.out.problems) >= _MAX_SUGGESTIONS:
            return ""
        return did_you_mean(name, [word for each in known for word in each])

    def _require(self, name: Any, path: Path) -> None:
        if type(name) is not str or name in self.nodes or name in self.groups:
            return
        if name in PSEUDO_STATES:
            self.nodes[name] = {"label": "", "shape": PSEUDO_STATES[name]}
        elif self.declared:
            hint = self._suggest(name, self.nodes, self.groups, self.out.inherited_ids)
            message = f'no node "{name}"'
            self._report(path, "reference.unknown_node", message, hint or "declare it under nodes")
            return
        else:
            self.nodes[name] = {}
            self._doubt(name, path)
        self.out.origins["nodes", name] = self.out.source_of(path)

    def _doubt(self, name: str, path: Path) -> None:
        """Warn of an id that nothing declares, if it looks like a slip."""
        source = self.out.source_of(path)
        written = source[-1] if path[0] == "edges" and type(source[-1]) is str else ""
        if doubt := typos.doubt_about(name, written, self._folded):
            hint = f"write {doubt[1]}, or declare {quoted(name)} under nodes"
            self.out.warn(source, "ir.doubtful_node", f'"{name}" {doubt[0]}', hint)
        self._folded.setdefault(typos.folded(name), name)

    def _steps(self) -> None:
        ids: set[str] = set()
        for path, step, before in self.steps:
            if "from" in step or "to" in step:
                self._edge(path, step, ids)
            else:
                self._other_step(path, step, before)

    def _other_step(self, path: Path, step: dict[str, Any], before: dict[str, Any]) -> None:
        """For a kind whose `edges` also holds entries that are not edges."""

    def _edge(self, path: Path, edge: dict[str, Any], ids: set[str]) -> None:
        for end in "from", "to":
            self._column(path, edge, end)
        source, target = edge.get("from"), edge.get("to")
        written = self.out.source_of(path)[-1]
        is_terse = type(written) is str and type(target) is str and written.endswith(target)
        self._require(source, path)
        is_known = is_terse and (target in self.nodes or target in self.groups)
        if is_terse and not is_known and ":" in str(target):
            end, _, label = str(target).partition(":")
            if not self.declared or end.strip() in self.nodes:
                form = f"{str(written).removesuffix(label)} {quoted(label)}"
                hint = f"write {form}, or declare {quoted(str(target))} under nodes"
                self._report(path, "yaml.needs_quotes", "no space after the colon", hint)
                return
        self._require(target, path)
        if type(name := edge.get("id")) is str:
            if name in ids or name in self.nodes or name in self.groups:
                self._report((*path, "id"), "reference.duplicate_id", f'id "{name}" is taken')
            ids.add(name)

    def _column(self, path: Path, edge: dict[str, Any], end: str) -> None:
        """Split `table.column`, unless that is itself an id, and check that the column exists."""
        name, key = edge.get(end), f"{end}_column"
        if type(name) is not str:
            return
        if key not in edge and name not in self.nodes and name not in self.groups:
            tables = (name[:at] for at in range(len(name) - 2, 0, -1) if name[at] == ".")
            if table := next((each for each in tables if self._columns(each)), None):
                name, edge[end], edge[key] = table, table, name[len(table) + 1 :]
        column = edge.get(key)
        if type(column) is str and column not in (columns := self._columns(name)):
            hint = self._suggest(column, columns) or "list it under the node's attributes"
            message = f'"{name}" has no column "{column}"'
            self._report(path, "reference.unknown_column", message, hint)

    def _columns(self, name: str) -> list[str]:
        node = self.nodes.get(name)
        rows = _list(node.get("attributes")) if type(node) is dict else []
        names = (row.get("name") for row in rows if type(row) is dict)
        return [plain(each) for each in names if type(each) is str]

    def _groups(self) -> None:
        parents: dict[str, str] = {}
        for name, group in self.groups.items():
            for index, member in enumerate(_list(group.get("nodes"))):
                path = ("groups", name, "nodes", index)
                self._require(member, path)
                if type(member) is not str:
                    continue
                if member in parents:
                    message = f'"{member}" is already in group "{parents[member]}"'
                    self._report(path, "reference.two_groups", message, "nest the groups instead")
                parents.setdefault(member, name)
        for name in self.groups:
            chain = [name]
            while (above := parents.get(chain[-1])) is not None and above not in chain:
                chain.append(above)
                where = self.out.document.position(self.out.source_of(("groups", name)))
                limits.require(len(chain), limits.NESTING, "levels of nesting", *where)
            if above == name and name == min(chain):
                message = f'group "{name}" is inside itself'
                self._report(("groups", name), "reference.group_cycle", message)


def dotted(table: str, column: str | None) -> str:
    return f"{table}.{column}" if column else table


def edge_paths(expanded: Expanded) -> list[Path]:
    """Where each edge is in the long form, in order."""
    steps = _walk(expanded.data.get("edges"), ("edges",))
    return [path for path, step, _ in steps if "from" in step]


def _walk(steps: Any, path: Path) -> Iterator[tuple[Path, dict[str, Any], dict[str, Any]]]:
    """Each entry of `edges` at any depth, with its path and the entry before it."""
    before: dict[str, Any] = {}
    for index, step in enumerate(steps if type(steps) is list else ()):
        yield (*path, index), step, before
        before = step
        if "frame" in step and "from" not in step:
            yield from _walk(step.get("edges"), (*path, index, "edges"))


def _list(value: Any) -> list[Any]:
    return value if type(value) is list else []
