"""The links of a flowchart: `-->`, `-. text .->`, `e1@<==>|text|` and the rest."""

from __future__ import annotations

import re

from linework.languages.mermaid.draft import Fields, MermaidDraft
from linework.languages.mermaid.labels import HTML, unquoted

THICK = 3.0

LINK = re.compile(
    r'\s*+(?:(?P<id>[^\s"@;\[({|]{1,100}+)@(?![{"]))?(?P<tail>[xo<]?)'
    r"(?:(?P<whole>-{2,}+[xo>]|-{3,}+|={2,}+[xo>]|={3,}+|-?\.++-[xo>]?|~{3,}+)"
    r"|(?P<opening>--|==|-\.))"
    r'(?(whole)\s*+(?:\|(?P<label>(?>"[^"]*+"|[^"|]++)*+)\|\s*+)?)'
)
TEXT_AND_CLOSING = {
    "--": re.compile(r'((?>"[^"]*+"|[^"-]++|-(?!-))*+)(-{2,}+[xo>]|-{3,}+)\s*+'),
    "==": re.compile(r'((?>"[^"]*+"|[^"=]++|=(?!=))*+)(={2,}+[xo>]|={3,}+)\s*+'),
    "-.": re.compile(r'((?>"[^"]*+"|[^".-]++|-(?!\.++-)|\.++(?!-))*+)(-?\.++-[xo>]?)\s*+'),
}
_CLOSINGS = {"--": "-->", "==": "==>", "-.": ".->"}
_HEADS = {">": "arrow", "<": "arrow", "x": "cross", "o": "circle"}


def read_link(draft: MermaidDraft) -> tuple[Fields, int] | None:
    """Take a link if one comes next, and give the fields of its edges and its place."""
    scanner = draft.scanner
    link = scanner.take(LINK)
    if not link:
        return None
    name, tail, stroke, opening, label = link.groups()
    if opening:
        wanted = f'a label and then "{_CLOSINGS[opening]}"'
        label, stroke = scanner.expect(TEXT_AND_CLOSING[opening], wanted).groups()
        # Mermaid takes the last letter of `--goes to-->` for a head. That is so in `o--go o--o`.
        if tail in ("o", "x") and label.endswith(f" {tail}"):
            label = label[:-1]
    fields: Fields = {}
    if name:
        fields["id"] = name
    if label:
        fields |= draft.label(unquoted(label), HTML)
    if tail:
        fields["tail"] = _HEADS[tail]
    if stroke != "-->":
        fields |= _drawn_as(stroke)
    return fields, link.start("tail")


def _drawn_as(stroke: str) -> Fields:
    fields: Fields = {"length": min(stroke.count(".") or len(stroke) - 2, 10)}
    if stroke[-1] != ">":
        fields["head"] = _HEADS.get(stroke[-1], "none")
    if "." in stroke:
        fields["line"] = "dashed"
    elif stroke[0] == "=":
        fields["stroke_width"] = THICK
    elif stroke[0] == "~":
        fields["line"] = "invisible"
    return fields
