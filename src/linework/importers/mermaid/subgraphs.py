"""`subgraph ... end`, in flowcharts and entity diagrams."""

from __future__ import annotations

import re
from typing import NamedTuple

from linework import limits
from linework.importers.mermaid.draft import Draft
from linework.importers.mermaid.scanner import Mistake
from linework.importers.mermaid.shapes import read_label
from linework.importers.mermaid.styling import read_short_class

_HEADER = re.compile(r'[ \t]*+((?:"[^"]*+"|[^"\[;\n%:]++|%(?!%)|:(?!::))*+)(\[)?')


class _Open(NamedTuple):
    name: str
    at: int
    mentioned: list[str]


class Subgraphs:
    """As in Mermaid, an item belongs to the first subgraph to end that mentions it."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.open: list[_Open] = []
        self.untitled = 0

    @property
    def innermost(self) -> str | None:
        return self.open[-1].name if self.open else None

    def mention(self, name: str) -> None:
        if self.open:
            self.open[-1].mentioned.append(name)

    def begin(self) -> None:
        draft, scanner = self.draft, self.draft.scanner
        written, bracket = scanner.expect(_HEADER, "a title").groups()
        name = written.strip().strip('"')
        if not name or (not bracket and len(name.split()) > 1):
            name = draft.unused_name(f"subGraph{self.untitled}")
            self.untitled += 1
        group = draft.group(name)
        self.open.append(_Open(name, scanner.start, []))
        scanner.require(len(self.open), limits.NESTING, "levels of nesting")
        label = read_label(draft, "[")[0] if bracket else draft.words(written, is_html=True)
        if label != name:
            group["label"] = label
        read_short_class(draft, name)
        scanner.end()

    def end(self) -> None:
        if not self.open:
            raise Mistake('"end" has no subgraph to close', self.draft.scanner.start)
        closed = self.open.pop()
        around = {outer.name for outer in self.open}
        for member in closed.mentioned:
            if member not in self.draft.parents and member not in around:
                self.draft.put(member, closed.name)
        self.mention(closed.name)

    def finish(self) -> None:
        for unclosed in self.open:
            self.draft.scanner.error('this subgraph has no "end"', unclosed.at)
