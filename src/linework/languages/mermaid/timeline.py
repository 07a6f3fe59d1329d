"""`timeline`: periods are nodes, and sections are groups."""

from __future__ import annotations

import re

from linework.ir.markup import plain
from linework.languages.mermaid.draft import DIRECTIONS, MermaidDraft
from linework.languages.mermaid.preamble import read_title
from linework.languages.mermaid.scanner import Mistake

_HEADER = re.compile(r"[ \t]++(LR|TD)\b")
_SECTION = re.compile(r"section[ \t]", re.IGNORECASE)
_SEPARATOR = re.compile(r":(?:\s|$)")


def read(draft: MermaidDraft) -> None:
    draft.fields["kind"] = "timeline"
    if header := draft.scanner.take(_HEADER):
        draft.fields["direction"] = DIRECTIONS[header[1]]
    draft.scanner.statements(_Timeline(draft).statement)


class _Timeline:
    def __init__(self, draft: MermaidDraft) -> None:
        self.draft, self.scanner = draft, draft.scanner
        self.section: str | None = None
        self.events: list[str] | None = None

    def statement(self) -> None:
        draft, scanner = self.draft, self.scanner
        if read_title(draft, any_case=True):
            return
        is_section = scanner.take(_SECTION)
        line = scanner.words()
        if is_section:
            self.section, label = self.named(line)
            draft.group(self.section)["label"] = label
        elif not line.startswith("# "):
            period, *events = _SEPARATOR.split(line)
            if period:
                self.period(period)
            if self.events is None:
                raise Mistake("this event has no period before it", scanner.start)
            self.events += filter(None, map(draft.markup, events))

    def named(self, text: str) -> tuple[str, str | None]:
        """An id for the text, and the label if that differs."""
        label = self.draft.markup(text)
        name = self.draft.unused_name(plain(label))
        return name, None if label == name else label

    def period(self, text: str) -> None:
        name, label = self.named(text)
        self.events = []
        self.draft.node(name).update(label=label, events=self.events)
        if self.section:
            self.draft.put(name, self.section)
