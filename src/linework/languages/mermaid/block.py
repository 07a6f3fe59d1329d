"""`block` and `block-beta`: blocks fill the rows of a grid in the order of their first mention."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from linework import limits
from linework.kinds.block.model import MOST_CELLS, SPACE
from linework.languages.mermaid import shapes, styling
from linework.languages.mermaid.draft import Fields, MermaidDraft
from linework.languages.mermaid.flowchart.links import read_link
from linework.languages.mermaid.labels import HTML, unquoted
from linework.languages.mermaid.preamble import read_title
from linework.languages.mermaid.scanner import Mistake

_KEYWORD = re.compile(
    r"(?:columns|classDef|class|style)(?=[ \t]++[^-=\s])|(?:block|space|end)(?![^\s;:%])"
)
_OPENING = "|".join(map(re.escape, shapes.BRACKETS))
_BLOCK = re.compile(rf'((?>[^\s\[\](){{}}<>:;=%"~-]++|-(?=\w))++)(?:[ \t]*+(<\[|{_OPENING}))?')
_ARROW = re.compile(r'((?>"[^"]*+"|[^"\]]++)*+)\]>[ \t]*+\(([^()\n]*+)\)')
_SPAN = re.compile(r"[ \t]*+:[ \t]*+(\d++)")
_COLUMNS = re.compile(r"[ \t]++(\d++|auto)\b")
_COLON = re.compile(r":[ \t]*+(?=\S)")
_WAYS = {
    "right": ["right"], "left": ["left"], "up": ["up"], "down": ["down"],
    "x": ["left", "right"], "y": ["up", "down"],
}  # fmt: skip


@dataclass(slots=True)
class _Grid:
    at: int = 0
    columns: int = 0
    """0 puts everything in one row."""
    blocks: list[tuple[str, int]] = field(default_factory=list)
    """Each with the columns that it spans."""

    def rows(self) -> list[list[str]]:
        """A block that is wider than the rest of its row keeps its width, and ends the row."""
        rows: list[list[str]] = []
        for name, span in self.blocks:
            if not rows or 0 < self.columns <= len(rows[-1]):
                rows.append([])
            rows[-1] += [name] * span
        return rows


def read(draft: MermaidDraft) -> None:
    draft.fields["kind"] = "block"
    reader = _Blocks(draft)
    draft.scanner.statements(reader.statement)
    reader.finish()


class _Blocks:
    def __init__(self, draft: MermaidDraft) -> None:
        self.draft, self.scanner = draft, draft.scanner
        self.grids: dict[str | None, _Grid] = {None: _Grid()}
        self.open: list[str | None] = [None]
        self.cells = 0

    def statement(self) -> None:
        draft, scanner = self.draft, self.scanner
        keyword = scanner.take(_KEYWORD)
        match keyword and keyword[0]:
            case "columns":
                count = scanner.expect(_COLUMNS, 'a number of columns, or "auto"')[1]
                self.grids[self.open[-1]].columns = 0 if count == "auto" else int(count[:9])
            case "space":
                self.grids[self.open[-1]].blocks += [(SPACE, 1)] * self.span()
            case "block":
                self.begin()
            case "end" if len(self.open) == 1:
                raise Mistake('"end" has no block to close', scanner.start)
            case "end":
                self.open.pop()
            case "classDef":
                styling.read_class_definition(draft)
            case "class":
                styling.read_class_use(draft)
            case "style":
                styling.read_style(draft)
            case _ if not (scanner.text.startswith("acc", scanner.at) and read_title(draft)):
                self.links(self.block())

    def span(self) -> int:
        found = self.scanner.take(_SPAN)
        span = max(1, int(found[1][:9])) if found else 1
        self.cells += span
        self.scanner.require(self.cells, MOST_CELLS, "cells")
        return span

    def place(self, name: str, span: int) -> None:
        self.grids[self.open[-1]].blocks.append((name, span))
        if (group := self.open[-1]) is not None:
            self.draft.put(name, group)

    def begin(self) -> None:
        draft, scanner = self.draft, self.scanner
        if not scanner.text.startswith(":", scanner.at):
            name = draft.unused_name("group")
            self.place(name, 1)
        else:
            scanner.expect(_COLON, "an id")
            name = self.block()
        if name in self.open:
            raise Mistake(f'the block "{name[:60]}" is inside itself', scanner.start)
        # Mermaid shows only a label that is given, and never the id of a composite block.
        label = {key: x for key, x in draft.nodes.pop(name, {}).items() if key in ("label", "icon")}
        written_at, group = draft.written_at.get(name, scanner.start), draft.groups.get(name, {})
        draft.group(name, written_at).update({"label": ""} | group | label)
        self.links(name)
        self.grids.setdefault(name, _Grid()).at = scanner.start
        self.open.append(name)
        scanner.require(len(self.open) - 1, limits.NESTING, "levels of nesting")

    def block(self) -> str:
        """Take a block. Only its first mention takes a cell."""
        draft, scanner = self.draft, self.scanner
        found = scanner.expect(_BLOCK, "a block")
        name, opening = "(.)" if found[1] == SPACE else found[1], found[2]
        fields: Fields = {"label": SPACE} if found[1] == SPACE else {}
        if opening == "<[":
            fields = self.arrow()
        elif opening:
            label, shape = shapes.read_bracketed(draft, opening)
            fields = shapes.shaped(shape) | label
        styling.read_short_class(draft, name)
        span = self.span()
        if name in draft.groups:
            draft.groups[name].update({"label": fields["label"]} if opening else {})
            return name
        if name not in draft.nodes:
            draft.node(name, found.start())
            self.place(name, span)
        draft.nodes[name].update(fields)
        return name

    def arrow(self) -> Fields:
        found = self.scanner.expect(_ARROW, 'a label, "]>" and a direction in brackets')
        words = [word.strip() for word in found[2].split(",")]
        if not _WAYS.keys() >= set(words):
            raise Mistake(f"an arrow points {', '.join(_WAYS)}, or several of them", found.start(2))
        ways = list(dict.fromkeys(way for word in words for way in _WAYS[word]))
        return self.draft.label(unquoted(found[1]), HTML) | {"arrow": ways}

    def links(self, source: str) -> None:
        while link := read_link(self.draft):
            fields, at = link
            target = self.block()
            self.draft.edge(source, target, {k: x for k, x in fields.items() if k != "length"}, at)
            source = target

    def finish(self) -> None:
        for name in self.open[1:]:
            self.scanner.error('this block has no "end"', self.grids[name].at)
        for name, grid in self.grids.items():
            holder = self.draft.fields if name is None else self.draft.groups[name]
            holder["rows"] = grid.rows()
