"""Mermaid to DiagramIR.

Each type of diagram has a module whose `read(draft)` takes statements from a `Scanner` and
records them in a `MermaidDraft`. Items keep their Mermaid ids. Whatever is not drawn is reported.
"""

from __future__ import annotations

import re
from importlib import import_module

from linework import limits
from linework.diagnostics import Diagnostic, DiagramError, Unsupported, did_you_mean
from linework.ir.parsed import ParsedDiagram
from linework.languages.mermaid.draft import MermaidDraft
from linework.languages.mermaid.preamble import read_preamble
from linework.languages.mermaid.scanner import Scanner

# A type's module is imported on first use, since compiling its patterns takes a while.
_READERS = {
    "flowchart": "flowchart", "flowchart-elk": "flowchart", "graph": "flowchart",
    "swimlane-beta": "swimlanes",
    "sequenceDiagram": "sequence",
    "stateDiagram": "state", "stateDiagram-v2": "state",
    "classDiagram": "classes", "classDiagram-v2": "classes",
    "erDiagram": "entities",
    "mindmap": "mind_map",
    "timeline": "timeline",
}  # fmt: skip
_OTHER_TYPES = re.compile(
    r"architecture|block|C4\w+|gantt|gitGraph|info|ishikawa|journey|kanban|packet|pie"
    r"|quadrantChart|radar|requirement(?:Diagram)?|sankey|treemap|venn|xychart|zenuml"
    r"|agentflow|eventmodeling|[\w-]+-beta"
)
_TYPE = re.compile(r"\s*+([\w-]*+)")


def read_mermaid(text: str) -> ParsedDiagram:
    """Read one diagram, or raise a `DiagramError` with all of its mistakes."""
    limits.require(len(text.encode(errors="replace")), limits.DIAGRAM_BYTES, "bytes of text")
    draft = MermaidDraft(Scanner(text))
    read_preamble(draft)
    import_module(f"{__package__}.{_reader(draft.scanner)}").read(draft)
    return draft.finish()


def _reader(scanner: Scanner) -> str:
    header = scanner.expect(_TYPE, "a type of diagram")
    word = header[1]
    if word in _READERS:
        return _READERS[word]
    line, column = scanner.position(header.start(1) if word else 0)
    if _OTHER_TYPES.fullmatch(word):
        message = f'Linework does not draw "{word}" diagrams'
        raise Unsupported(Diagnostic("mermaid.unsupported", message, "info", line, column))
    message = f'"{word[:40]}" is not a type of diagram' if word else "no type of diagram is named"
    hint = did_you_mean(word, _READERS) or 'start with one, such as "flowchart"'
    raise DiagramError(Diagnostic("mermaid.syntax", message, line=line, column=column, hint=hint))
