"""Mermaid to DiagramIR.

Each type of diagram has a module whose `read(draft)` takes statements from a `Scanner` and
records them in a `MermaidDraft`. Items keep their Mermaid ids. Whatever is not drawn is reported.
"""

from __future__ import annotations

import re
from difflib import get_close_matches
from importlib import import_module

from linework import limits
from linework.diagnostics import Diagnostic, DiagramError, Severity, Unsupported
from linework.files import Files
from linework.ir.parsed import ParsedDiagram
from linework.languages.mermaid.draft import MermaidDraft
from linework.languages.mermaid.preamble import read_preamble
from linework.languages.mermaid.scanner import Scanner

# A type's module is imported on first use, since compiling its patterns takes a while.
_READERS = {
    "flowchart": "flowchart", "flowchart-elk": "flowchart", "flowchart-v2": "flowchart",
    "graph": "flowchart",
    "swimlane-beta": "flowchart.swimlanes",
    "sequenceDiagram": "sequence",
    "stateDiagram": "state", "stateDiagram-v2": "state",
    "classDiagram": "classes", "classDiagram-v2": "classes",
    "erDiagram": "entities",
    "C4Context": "c4.macros", "C4Container": "c4.macros", "C4Component": "c4.macros",
    "C4Dynamic": "c4.macros", "C4Deployment": "c4.macros", "c4-beta": "c4.beta",
    "architecture": "architecture", "architecture-beta": "architecture",
    "block": "block", "block-beta": "block",
    "gitGraph": "git_graph",
    "mindmap": "mind_map",
    "timeline": "timeline",
    "gantt": "charts.gantt", "pie": "charts.pie", "journey": "charts.journey",
    "xychart": "charts.xy", "xychart-beta": "charts.xy", "quadrantChart": "charts.quadrant",
    "sankey": "charts.sankey", "sankey-beta": "charts.sankey",
}  # fmt: skip
_EDGE = re.compile(r"(?:[\[({][^\n]*?)?[ \t]*+(?:--|-?>|==>|-\.)")
_TYPE = re.compile(r"\s*+([\w-]*+)")


def read_mermaid(text: str, files: Files | None = None) -> ParsedDiagram:
    """Read one diagram, or raise a `DiagramError` with all of its mistakes.

    Its icons and pictures are looked for in `files`, or without that among Linework's own.
    """
    limits.require(len(text.encode(errors="replace")), limits.DIAGRAM_BYTES, "bytes of text")
    draft = MermaidDraft(Scanner(text), files)
    read_preamble(draft)
    import_module(f"{__package__}.{reader_of(draft.scanner)}").read(draft)
    return draft.finish()


def reader_of(scanner: Scanner) -> str:
    """Takes the word that names the type of diagram, and gives the module that reads it."""
    header = scanner.expect(_TYPE, "a type of diagram")
    word = header[1]
    if word in _READERS:
        return _READERS[word]
    line, column = scanner.position(header.start(1) if word else 0)
    if not word or _EDGE.match(scanner.text, header.end()) or word.endswith("--"):
        message, hint = "no type of diagram is named", 'start with one, such as "flowchart"'
        raise DiagramError(Diagnostic("mermaid.syntax", message, "error", line, column, hint=hint))
    # Mermaid gains types all the time, so only a near miss is taken for a slip of the finger.
    names = {name.lower(): name for name in _READERS}
    near = get_close_matches(word[:40].lower(), names, n=1, cutoff=0.85)
    hint = f'did you mean "{names[near[0]]}"?' if near and "-" not in word else ""
    message = f'Linework does not draw "{word[:40]}" diagrams'
    severity: Severity = "warning" if hint else "info"
    raise Unsupported(Diagnostic("mermaid.unsupported", message, severity, line, column, hint=hint))
