"""Mermaid's shapes, as the fields of a node."""

from __future__ import annotations

import re

from linework.languages.mermaid.draft import Fields, MermaidDraft
from linework.languages.mermaid.labels import HTML, unquoted
from linework.languages.mermaid.scanner import Mistake

_TEXT = re.compile(r'(?>"[^"]*+"|[^"\[\](){}]++)*+')
_BORDERS = re.compile(r"\|borders:\w++\|")
KINDS = {"diamond": "decision", "cylinder": "database", "person": "user"}

BRACKETS: dict[str, dict[str, str]] = {
    "(((": {")))": "double-circle"},
    "((": {"))": "circle"},
    "([": {"])": "stadium"},
    "(-": {"-)": "ellipse"},
    "(": {")": "rounded"},
    "[[": {"]]": "subroutine"},
    "[(": {")]": "cylinder"},
    "[/": {"/]": "parallelogram", "\\]": "trapezoid"},
    "[\\": {"\\]": "parallelogram-left", "/]": "trapezoid-down"},
    "[": {"]": "box"},
    "{{": {"}}": "hexagon"},
    "{": {"}": "diamond"},
    ">": {"]": "flag"},
}
"""For each opening bracket, longest first, the shape that each closing bracket gives."""

_SAME = {
    "box": "rect rectangle proc process square squareRect",
    "rounded": "rounded event roundedRect",
    "stadium": "stadium pill terminal",
    "subroutine": "fr-rect framed-rectangle subproc subprocess subroutine",
    "cylinder": "cyl cylinder database db",
    "tube": "h-cyl das horizontal-cylinder",
    "circle": "circle circ",
    "double-circle": "dbl-circ double-circle doublecircle",
    "diamond": "diam diamond decision question",
    "hexagon": "hex hexagon prepare",
    "parallelogram": "lean-r lean-right in-out",
    "parallelogram-left": "lean-l lean-left out-in",
    "trapezoid": "trap-b trapezoid trapezoid-bottom priority",
    "trapezoid-down": "trap-t inv-trapezoid trapezoid-top manual",
    "flag": "odd",
    "document": "doc document",
    "note": "note",
    "cloud": "cloud",
    "person": "person",
    "text": "text",
    "initial": "sm-circ small-circle start f-circ filled-circle junction",
    "final": "fr-circ framed-circle stop",
    "fork": "fork join",
    "choice": "choice",
}
_NEAREST = {
    "box": "st-rect procs processes stacked-rectangle tag-rect tag-proc tagged-rectangle "
    "tagged-process div-rect div-proc divided-rectangle divided-process notch-pent loop-limit "
    "notched-pentagon sl-rect manual-input sloped-rectangle folder directory console browser",
    "subroutine": "lin-rect lin-proc lined-rectangle lined-process shaded-process win-pane "
    "internal-storage window-pane",
    "stadium": "delay half-rounded-rectangle curv-trap curved-trapezoid display",
    "cylinder": "lin-cyl disk lined-cylinder datastore data-store bucket",
    "tube": "bow-rect bow-tie-rectangle stored-data",
    "document": "docs documents st-doc stacked-document lin-doc lined-document tag-doc "
    "tagged-document flag paper-tape",
    "note": "notch-rect card notched-rectangle brace brace-l brace-r braces comment",
    "trapezoid": "tri triangle extract",
    "trapezoid-down": "flip-tri flipped-triangle manual-file",
    "circle": "cross-circ crossed-circle summary",
    "diamond": "hourglass collate",
    "flag": "bolt com-link lightning-bolt",
    "cloud": "bang",
}
NAMED = {name: shape for shape, names in _SAME.items() for name in names.split()}
"""The names in `@{ shape: ... }` that Linework has a shape for."""
STAND_INS = {name: shape for shape, names in _NEAREST.items() for name in names.split()}
"""The other names, each with the nearest shape."""

WORDLESS = frozenset({"initial", "final", "fork", "choice"})


def shaped(shape: str) -> Fields:
    kind = KINDS.get(shape)
    return {"kind": kind, "shape": None if kind or shape == "box" else shape}


def read_bracketed(draft: MermaidDraft, opening: str) -> tuple[Fields, str]:
    """Take the text after an opening bracket. Give its fields, and the shape of the brackets."""
    scanner = draft.scanner
    if opening == "[" and scanner.take(_BORDERS):
        scanner.ignore("the borders of a node")
    start = scanner.at
    end = scanner.expect(_TEXT, "a label").end()
    for closing, shape in BRACKETS[opening].items():
        stop = end - (closing[0] in "/\\-")
        if stop >= start and scanner.text.startswith(closing, stop):
            scanner.at = stop + len(closing)
            return draft.label(unquoted(scanner.text[start:stop]), HTML), shape
    closing = next(iter(BRACKETS[opening]))
    if end == len(scanner.text) or "\n" in scanner.text[start:end]:
        raise Mistake(f'"{opening}" is never closed with "{closing}"', start - len(opening))
    raise scanner.expected(f'"{closing}"', "put a label with brackets in double quotes")
