"""`journey`: steps with a score and their actors, in sections."""

from __future__ import annotations

import re

from linework.languages.mermaid.charts.common import (
    NUMBER,
    Items,
    read_chart_title,
    start_chart,
    without_comment,
)
from linework.languages.mermaid.draft import Fields, MermaidDraft

_SECTION = re.compile(r"section[ \t]", re.IGNORECASE)
_STEP = re.compile(
    rf"(?P<label>[^\n]*?):[ \t]*+(?P<score>{NUMBER})[ \t]*+"
    r"(?::(?P<actors>(?>[#&]\w++;|#(?=\S)|[^\n;#])*+))?(?=[;#\n]|%%|\Z)(?:#.*+)?"
)
_UNSCORED = re.compile(r"(?P<label>[^\n:]*+):(?P<score>[^\n:]*+)(?::(?P<actors>.*+))?")


def read(draft: MermaidDraft) -> None:
    start_chart(draft, "journey")
    scanner, steps, section = draft.scanner, Items(draft, "steps"), ""

    def statement() -> None:
        nonlocal section
        if read_chart_title(draft):
            return
        if scanner.take(_SECTION):
            section = draft.markup(without_comment(scanner.rest()))
            return
        if scanner.text.startswith("#", scanner.at):
            scanner.rest()
            return
        step: Fields = {"section": section}
        if found := scanner.take(_STEP):
            step["score"] = found["score"]
        else:
            found = scanner.expect(_UNSCORED, "a step", 'write it like "Make tea: 5: Me, You"')
            scanner.ignore(f'the score "{found["score"].strip()[:40]}", which is not a number')
        actors = map(draft.markup, without_comment(found["actors"] or "").split(","))
        step["actors"] = list(dict.fromkeys(filter(None, actors)))
        steps.add(draft.markup(found["label"]), step)

    scanner.statements(statement)
