"""`swimlane-beta`: a flowchart whose outermost subgraphs are lanes."""

from __future__ import annotations

from linework.languages.mermaid import flowchart
from linework.languages.mermaid.draft import MermaidDraft


def read(draft: MermaidDraft) -> None:
    flowchart.read(draft)
    for name, group in draft.groups.items():
        if name not in draft.parents:
            group["kind"] = "lane"
