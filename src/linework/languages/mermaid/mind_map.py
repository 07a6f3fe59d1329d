"""`mindmap`: one node a line, under the last one that is indented less."""

from __future__ import annotations

import re

from linework import limits
from linework.ir.markup import plain
from linework.languages.mermaid import styling
from linework.languages.mermaid.draft import Fields, MermaidDraft
from linework.languages.mermaid.labels import MARKDOWN, icon_of_classes, unquoted
from linework.languages.mermaid.preamble import read_title
from linework.languages.mermaid.scanner import Mistake

_SHAPES = {
    "((": ("))", "circle"),
    "))": ("((", "cloud"),
    "{{": ("}}", "hexagon"),
    "(-": ("-)", "cloud"),
    "(": (")", "rounded"),
    ")": ("(", "cloud"),
    "[": ("]", "rectangle"),
}
_OPENING = "|".join(map(re.escape, _SHAPES))
# Only before brackets that no sentence has may an id be several words.
_ID = r'[^\n\[(){"]++(?=\(\(|\{\{|\["|(?<! )\[[A-Z][a-z])|[^\s\[(){"]*+(?![ \t]++\((?!\())'
_SHAPED = re.compile(rf"({_ID})[ \t]*+({_OPENING})")
_TEXT = re.compile(r'[ \t]*+"[^"]*+"[ \t]*+|[^\]()}]*+')
_LINE_END = re.compile(r"[ \t]*+(?::::.*+|%%.*+)?$", re.M)
_DECORATION = re.compile(r"::icon\(([^)\n]*+)\)|:::(.*+)|classDef(?=[ \t])")


def read(draft: MermaidDraft) -> None:
    draft.fields["kind"] = "mind-map"
    draft.scanner.statements(_Tree(draft).statement)
    if not draft.nodes:  # a mind map is drawn from its root
        del draft.fields["kind"]


class _Tree:
    def __init__(self, draft: MermaidDraft) -> None:
        self.draft, self.scanner = draft, draft.scanner
        self.header_end = self.scanner.at
        self.header_line = self.scanner.position(self.header_end)[0]
        self.path: list[tuple[int, str]] = []
        """The indentation and id of the latest node and of those above it."""

    def statement(self) -> None:
        draft, scanner = self.draft, self.scanner
        decoration = scanner.take(_DECORATION)
        if not decoration:
            if not (scanner.text.startswith("acc", scanner.at) and read_title(draft)):
                self.branch()
        elif decoration[1] is not None:
            icon = draft.icon(icon_of_classes(decoration[1]) or decoration[1].strip())
            if icon and self.path:
                draft.nodes[self.path[-1][1]]["icon"] = icon
        elif decoration[2] is None:
            styling.read_class_definition(draft)
        elif self.path:
            for name in decoration[2].split():
                draft.change(self.path[-1][1], {"class": name})

    def branch(self) -> None:
        draft, scanner, path = self.draft, self.scanner, self.path
        line, indent = scanner.position(scanner.start)
        if line == self.header_line:  # Mermaid counts the spaces after `mindmap`
            indent = scanner.start - self.header_end + 1
        written, label, shape = self.node()
        if path and indent <= path[0][0]:
            hint = "indent it further than the first node"
            raise Mistake("a mind map has one root, and this is a second", scanner.start, hint)
        name = draft.unused_name(written or plain(label["label"]))
        draft.node(name).update({} if label == {"label": name} else label, shape=shape)
        while path and path[-1][0] >= indent:
            path.pop()
        if path:
            draft.edge(path[-1][1], name, {})
        path.append((indent, name))
        scanner.require(len(path), limits.NESTING, "levels of nesting")

    def node(self) -> tuple[str, Fields, str | None]:
        """Take `id[label]` or plain words, and give the id, the label and the shape."""
        scanner = self.scanner
        if shaped := scanner.take(_SHAPED):
            closing, shape = _SHAPES[shaped[2]]
            text = scanner.expect(_TEXT, "a label")[0]
            if closing == "-)" and text.endswith("-"):
                text, closing = text[:-1], ")"
            if scanner.text.startswith(closing, scanner.at):
                scanner.at += len(closing)
                if _LINE_END.match(scanner.text, scanner.at):
                    return shaped[1], self.draft.label(unquoted(text), MARKDOWN), shape
            elif "\n" in text or scanner.at == len(scanner.text):
                raise Mistake(f'"{shaped[2]}" is never closed with "{closing}"', shaped.start(2))
            scanner.at = scanner.start  # brackets within a sentence are part of it
        return "", self.draft.label(scanner.words(), MARKDOWN), None
