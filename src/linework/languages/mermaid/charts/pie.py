"""`pie`: a label and a value on each line."""

from __future__ import annotations

import re
from contextlib import suppress

from linework.languages.mermaid.charts.common import (
    NUMBER,
    Items,
    color_fields,
    read_chart_title,
    setting,
    start_chart,
)
from linework.languages.mermaid.draft import MermaidDraft
from linework.languages.mermaid.scanner import Mistake

_SHOW_DATA = re.compile(r"showData\b", re.IGNORECASE)
_LABEL = re.compile(r"""(?:"((?>[^"\\\n]|\\.)*+)"|'((?>[^'\\\n]|\\.)*+)')[ \t]*+:[ \t]*+""")
_VALUE = re.compile(NUMBER)


def read(draft: MermaidDraft) -> None:
    start_chart(draft, "pie")
    scanner, slices, seen = draft.scanner, Items(draft, "slices"), set()
    highlighted = setting(draft, "pie", "highlightSlice")
    with suppress(ValueError):
        if 0 < (hole := float(setting(draft, "pie", "donutHole"))) <= 0.9:
            draft.fields["hole"] = hole

    def statement() -> None:
        if scanner.take(_SHOW_DATA):
            draft.fields["show_values"] = True
            return
        if read_chart_title(draft):
            return
        found = scanner.expect(_LABEL, "a slice", "write it like '\"Dogs\" : 386'")
        label = re.sub(r"""\\(["'\\])""", r"\1", found[1] or found[2] or "")
        value = scanner.expect(_VALUE, "a number")
        scanner.end()
        if float(value[0]) < 0:
            raise Mistake("a slice cannot be negative", value.start())
        if label in seen:
            scanner.ignore(f'a second slice called "{label[:60]}"')
            return
        seen.add(label)
        color = color_fields(draft, setting(draft, "themeVariables", f"pie{len(seen)}"))
        fields = {"value": value[0], "highlight": bool(label) and label == highlighted}
        slices.add(draft.markup(label), fields | color)

    scanner.statements(statement)
