"""`sankey`: a source, a target and a value on each line, as CSV."""

from __future__ import annotations

import re

from linework.kinds.charts.sankey.model import MOST_FLOWS
from linework.languages.mermaid.charts.common import (
    NUMBER,
    Items,
    color_fields,
    read_chart_title,
    setting,
    setting_at,
    start_chart,
)
from linework.languages.mermaid.draft import Fields, MermaidDraft
from linework.languages.mermaid.scanner import Mistake

_FIELD = r'[ \t]*+("(?>[^"]|"")*+"|[^,\n]*+)[ \t]*+'
_FLOW = re.compile(rf'{_FIELD},{_FIELD},[ \t]*+"?+({NUMBER})"?+')


def read(draft: MermaidDraft) -> None:
    start_chart(draft, "sankey")
    scanner, nodes, ids = draft.scanner, Items(draft, "nodes"), dict[str, str]()
    flows = draft.fields["flows"] = []
    colors, every_flow = setting_at(draft, "sankey", "nodeColors"), _configure(draft)

    def node(written: str) -> str:
        text = written.strip()
        text = text[1:-1].replace('""', '"').strip() if re.fullmatch(r'(?s)".*"', text) else text
        if text not in ids:
            color = colors.get(text) if isinstance(colors, dict) else None
            draft.unused_settings.pop(text, None)
            fields = color_fields(draft, color) if isinstance(color, str) else {}
            ids[text] = nodes.add(draft.markup(text), fields)
        return ids[text]

    def statement() -> None:
        flow = scanner.take(_FLOW)
        if not flow:
            if read_chart_title(draft):
                return
            raise scanner.expected("a flow", 'write it like "Coal,Power,12"')
        scanner.end()
        if float(flow[3]) < 0:
            raise Mistake("a flow cannot be negative", flow.start(3))
        draft.places["flows", len(flows)] = scanner.start
        flows.append({"from": node(flow[1]), "to": node(flow[2]), "value": flow[3]} | every_flow)
        scanner.require(len(flows), MOST_FLOWS, "flows")

    scanner.statements(statement)
    draft.fields["nodes"] = {name: fields for name, fields in nodes.by_id.items() if fields}


def _configure(draft: MermaidDraft) -> Fields:
    """Gives the fields that every flow gets."""
    fields = draft.fields
    fields["show_values"] = setting(draft, "sankey", "showValues") != "false"
    for key in "prefix", "suffix":
        fields[key] = setting(draft, "sankey", key)
    if (align := setting(draft, "sankey", "nodeAlignment")) in ("left", "right", "center"):
        fields["align"] = align
    color = setting(draft, "sankey", "linkColor")
    if color in ("source", "target"):
        fields["color_by"] = color
    return {} if color in ("source", "target", "gradient") else color_fields(draft, color)
