"""`erDiagram`."""

from __future__ import annotations

import re

from linework.languages.mermaid import styling
from linework.languages.mermaid.draft import Fields, MermaidDraft
from linework.languages.mermaid.labels import MARKDOWN, unquoted, with_generics
from linework.languages.mermaid.preamble import read_title
from linework.languages.mermaid.scanner import Mistake
from linework.languages.mermaid.subgraphs import Subgraphs

_CARDINALITIES = {
    "zero-or-one": ("|o", "o|", "zero or one", "one or zero"),
    "zero-or-many": ("}o", "o{", "zero or more", "zero or many", "many(0)", "many", "0+"),
    "one-or-many": ("}|", "|{", "one or more", "one or many", "many(1)", "1+"),
    "one": ("||", "only one", "one", "1"),
    "diamond": ("u",),
}
_HEADS = {written: head for head, forms in _CARDINALITIES.items() for written in forms}
_END = "|".join(map(re.escape, sorted(_HEADS, key=len, reverse=True)))

_KEYWORD = re.compile(r"(?:classDef|class|style|subgraph)(?=[ \t]++[\w\"])|end(?=[ \t]*+$)", re.M)
_WORD = r"(?>[\w*\x80-\U0010ffff]++|[.-](?![.-]))++"
_NAME = re.compile(rf'[ \t]*+(?:"([^"\n]++)"|({_WORD}))')
_ALIAS = re.compile(r'[ \t]*+\[("[^"]*+"|[^\]\n]++)\]')
_RELATION = re.compile(
    rf"[ \t]*+({_END})[ \t]*+(--|\.\.|\.-|-\.|to\b|optionally to\b)[ \t]*+({_END})", re.IGNORECASE
)
_ROLE = re.compile(r'[ \t]*+:[ \t]*+("[^"]*+"|[^\s";%]*+(?>[ \t]++[^\s";%]++)*+)')
_OPENING = re.compile(r"\s*+\{")
_CLOSING = re.compile(r"(?>\s++|%%.*+)*+(\})?")
_TERM = r'`[^`\n]++`|(?>~[^~\n]*+~|\([^()\n]*+\)|[^\s"{}|])++'
_KEY = r"(?i:PK|FK|UK)\b"
_ATTRIBUTE = re.compile(
    rf"(?P<type>{_TERM})\s++(?P<name>{_TERM})"
    rf'(?:[ \t]++(?P<keys>{_KEY}(?>[ \t,]++{_KEY})*+))?(?:[ \t]*+"(?P<comment>[^"]*+)")?'
)


def read(draft: MermaidDraft) -> None:
    draft.fields["kind"] = "er-diagram"
    reader = _Entities(draft)
    draft.scanner.statements(reader.statement)
    reader.subgraphs.finish()


class _Entities:
    def __init__(self, draft: MermaidDraft) -> None:
        self.draft, self.scanner = draft, draft.scanner
        self.subgraphs = Subgraphs(draft)

    def statement(self) -> None:
        draft = self.draft
        keyword = self.scanner.take(_KEYWORD)
        match keyword and keyword[0]:
            case "classDef":
                styling.read_class_definition(draft)
            case "class":
                styling.read_class_use(draft)
            case "style":
                styling.read_style(draft)
            case "subgraph":
                self.subgraphs.begin()
            case "end":
                self.subgraphs.end()
            case _:
                group = self.subgraphs.innermost
                if not (styling.read_direction(draft, group) or read_title(draft)):
                    self.relation_or_entity()

    def entity(self) -> str:
        match = self.scanner.expect(_NAME, "an entity")
        name = match[1] or match[2]
        node = self.draft.node(name, match.start(1) - 1 if match[1] else match.start(2))
        if alias := self.scanner.take(_ALIAS):
            node.update(self.draft.label(unquoted(alias[1]), MARKDOWN))
        elif match[1] and (label := self.draft.markup(name, MARKDOWN)) != name:
            node.setdefault("label", label)
        styling.read_short_class(self.draft, name)
        self.subgraphs.mention(name)
        return name

    def relation_or_entity(self) -> None:
        scanner = self.scanner
        source = self.entity()
        if relation := scanner.take(_RELATION):
            tail, line, head = (part.lower() for part in relation.groups())
            fields: Fields = {"tail": _HEADS[tail], "head": _HEADS[head]}
            if line not in ("--", "to"):
                fields["line"] = "dashed"
            target = self.entity()
            role = unquoted(scanner.expect(_ROLE, '":" and a label')[1])
            self.draft.edge(source, target, fields | self.draft.label(role, MARKDOWN))
        elif opening := scanner.take(_OPENING):
            self.attributes(self.draft.nodes[source], opening.end() - 1)
        elif _NAME.match(scanner.text, scanner.at):
            hint = 'put a name of several words in "quotes"'
            scanner.inform("mermaid.stray_node", "each word here is an entity", hint=hint)
        else:
            scanner.end('a relation such as ||--o{, or "{"')

    def attributes(self, node: Fields, opened_at: int) -> None:
        scanner = self.scanner
        while not scanner.expect(_CLOSING, '"}"')[1]:
            if scanner.at == len(scanner.text):
                raise Mistake('"{" is never closed with "}"', opened_at)
            row = scanner.take(_ATTRIBUTE)
            if not row:
                mistake = scanner.expected("a type and a name")
                scanner.error(mistake.message, mistake.at)
                scanner.rest()
                continue
            node.setdefault("attributes", []).append(
                {
                    "name": self.draft.markup(row["name"].strip("`")),
                    "type": self.draft.markup(with_generics(row["type"].strip("`"))),
                    "keys": (row["keys"] or "").upper().replace(",", " ").split(),
                    "comment": self.draft.markup(row["comment"] or "", MARKDOWN),
                }
            )
