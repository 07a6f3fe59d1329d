"""`subgraph ... end`, in flowcharts and entity diagrams."""

from __future__ import annotations

import re
from typing import NamedTuple

from linework import limits
from linework.languages.mermaid.draft import MermaidDraft
from linework.languages.mermaid.labels import HTML, unquoted
from linework.languages.mermaid.scanner import Mistake
from linework.languages.mermaid.shapes import read_bracketed
from linework.languages.mermaid.styling import read_short_class

HEADER = re.compile(r'[ \t]*+((?>"[^"]*+"|[^"\[;\n%:]++|%(?!%)|:(?!::))*+)(\[)?')


class _Open(NamedTuple):
    name: str
    at: int
    mentioned: list[str]
    is_named: bool


class Subgraphs:
    """As in Mermaid, an item belongs to the first subgraph to end that mentions it."""

    def __init__(self, draft: MermaidDraft) -> None:
        self.draft = draft
        self.open: list[_Open] = []
        self.ended = 0

    @property
    def innermost(self) -> str | None:
        return self.open[-1].name if self.open else None

    def mention(self, name: str) -> None:
        if self.open:
            self.open[-1].mentioned.append(name)

    def begin(self) -> None:
        draft, scanner = self.draft, self.draft.scanner
        written, bracket = scanner.expect(HEADER, "a title").groups()
        name = written.strip().strip('"').strip("`")
        is_named = bool(name) and (bool(bracket) or len(name.split()) == 1)
        name = name if is_named else f"open subgraph {len(self.open)}"
        group = draft.group(name)
        self.open.append(_Open(name, scanner.start, [], is_named))
        scanner.require(len(self.open), limits.NESTING, "levels of nesting")
        label = read_bracketed(draft, "[")[0] if bracket else draft.label(unquoted(written), HTML)
        if label != {"label": name}:
            group.update(label | group)  # as in Mermaid, the first of two titles stays
        read_short_class(draft, name)
        scanner.end()

    def end(self) -> None:
        if not self.open:
            raise Mistake('"end" has no subgraph to close', self.draft.scanner.start)
        draft = self.draft
        name, at, mentioned, is_named = self.open.pop()
        if not is_named:  # Mermaid numbers these as they end, and a `style` may rely on that
            del draft.written_at[name]
            fields, name = draft.groups.pop(name), draft.unused_name(f"subGraph{self.ended}")
            draft.group(name, at).update(fields)
        self.ended += 1
        around = {outer.name for outer in self.open}
        for member in mentioned:
            if member not in draft.parents and member not in around:
                draft.put(member, name)
        self.mention(name)

    def finish(self) -> None:
        for unclosed in self.open:
            self.draft.scanner.error('this subgraph has no "end"', unclosed.at)
