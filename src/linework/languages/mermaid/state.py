"""`stateDiagram` and `stateDiagram-v2`."""

from __future__ import annotations

import re
from dataclasses import dataclass

from linework import limits
from linework.languages.mermaid import styling
from linework.languages.mermaid.draft import Fields, MermaidDraft
from linework.languages.mermaid.labels import MARKDOWN, unquoted
from linework.languages.mermaid.preamble import read_title
from linework.languages.mermaid.scanner import Mistake

_KEYWORD = re.compile(
    r"(?:state|note|classDef|class|style|click|scale)(?=[ \t]++[^\s:-])|hide empty description"
    r"|--(?!>)-*+|[}#]",
    re.IGNORECASE,
)
_ID = r"(?>[^\s:;{}<>%-]++|<\w++>|-(?![->])|%(?!%))++"
_STATE = re.compile(rf"[ \t]*+({_ID})")
_ARROW = re.compile(r"[ \t]*+-->\s*+")
_COLON = re.compile(r"[ \t]*+:")
_LAST_SEMICOLON = re.compile(r"([#&]#?\w++;)|;$")
_DESCRIBED = re.compile(r'[ \t]*+"([^"]*+)"\s*+(?i:as)(?=\s)')
_NAMED = re.compile(r'[ \t]++as[ \t]++"([^"]*+)"')
_MARK = re.compile(r"[ \t]*+(?:<<|\[\[)(\w++)(?:>>|\]\])", re.IGNORECASE)
_MARKED_SHAPES = {"choice": "choice", "fork": "fork", "join": "fork"}
_OPENING = re.compile(r"\s*+\{")
_PLACE = re.compile(r"[ \t]++(?:left|right)[ \t]++of(?=[ \t])", re.IGNORECASE)
_NOTE_BODY = re.compile(r"((?>(?![ \t]*+end note\b).*+\n)*+)[ \t]*+end note\b", re.IGNORECASE)
_ANOTHER_WORD = re.compile(r"(?=[ \t]++\w)")


@dataclass(slots=True)
class _Composite:
    name: str
    at: int
    scope: str
    """Where its states go: the composite itself, or its latest region."""
    regions: int = 0


def read(draft: MermaidDraft) -> None:
    draft.fields["kind"] = "state-machine"
    reader = _Machine(draft)
    draft.scanner.statements(reader.statement)
    reader.finish()


class _Machine:
    def __init__(self, draft: MermaidDraft) -> None:
        self.draft, self.scanner = draft, draft.scanner
        self.open: list[_Composite] = []
        self.descriptions: dict[str, list[Fields]] = {}

    @property
    def scope(self) -> str | None:
        return self.open[-1].scope if self.open else None

    def statement(self) -> None:
        draft = self.draft
        keyword = self.scanner.take(_KEYWORD)
        match keyword[0].lower() if keyword else "":
            case "":
                if not (styling.read_direction(draft, self.scope) or read_title(draft)):
                    self.transition()
            case "state":
                self.declaration()
            case "note":
                self.note()
            case "classdef":
                styling.read_class_definition(draft)
            case "class":
                styling.read_class_use(draft)
            case "style":
                styling.read_style(draft)
            case "click":
                styling.read_click(draft)
            case "scale":
                self.scanner.rest()
                self.scanner.ignore("the scale")
            case "#" | "hide empty description":
                self.scanner.rest()
            case "}":
                if not self.open:
                    raise Mistake('"}" has no state to close', self.scanner.start)
                self.open.pop()
            case _:
                self.divide()

    def state(self, end: str = "start") -> str:
        """Take a state. As in Mermaid, it belongs to the last composite that mentions it."""
        match = self.scanner.expect(_STATE, "a state")
        name, scope = match[1], self.scope
        if name == "[*]":
            name = f"{scope or 'root'}_{end}"
            shape = "initial" if end == "start" else "final"
            self.draft.node(name, match.start(1)).update(shape=shape, label="")
        else:
            self.draft.node(name, match.start(1))
        if scope:
            self.draft.put(name, scope)
        styling.read_short_class(self.draft, name)
        return name

    def text(self) -> str:
        """What follows a colon, as it is written."""
        has_text = self.scanner.take(_COLON)
        return _LAST_SEMICOLON.sub(r"\1", self.scanner.words()) if has_text else ""

    def describe(self, name: str, text: str) -> None:
        if text:
            self.descriptions.setdefault(name, []).append(self.draft.label(text, MARKDOWN))

    def transition(self) -> None:
        source = self.state()
        if self.scanner.take(_ARROW):
            target = self.state("end")
            self.draft.edge(source, target, self.draft.label(self.text(), MARKDOWN))
        else:
            self.describe(source, self.text())
        if self.scanner.take(_ANOTHER_WORD):
            self.several_words()

    def several_words(self) -> None:
        hint = 'give a long name as: state "Long name" as id'
        self.scanner.inform("mermaid.stray_node", "each word here is a state", hint=hint)

    def declaration(self) -> None:
        draft, scanner = self.draft, self.scanner
        described = scanner.take(_DESCRIBED)
        name = self.state()
        if described := described or scanner.take(_NAMED):
            self.describe(name, unquoted(f'"{described[1]}"'))
        self.describe(name, self.text())
        if mark := scanner.take(_MARK):
            if shape := _MARKED_SHAPES.get(mark[1].lower()):
                draft.nodes[name].update(shape=shape, label="")
            else:
                scanner.ignore(f'"<<{mark[1][:40]}>>", as Mermaid does')
        elif scanner.take(_OPENING):
            draft.group(name)
            self.open.append(_Composite(name, scanner.start, name))
            scanner.require(len(self.open), limits.NESTING, "levels of nesting")
        elif scanner.take(_ANOTHER_WORD):
            self.several_words()
        elif not scanner.text.startswith("}", scanner.at):
            scanner.end('"{" or the end of the statement')

    def divide(self) -> None:
        """`--` starts a concurrent region. The first also makes one of what came before it."""
        if not self.open:
            raise Mistake('"--" belongs inside a composite state', self.scanner.start)
        composite, parents = self.open[-1], self.draft.parents
        if not composite.regions:
            members = [name for name, parent in parents.items() if parent == composite.name]
            self.add_region(composite, composite.at)
            parents.update(dict.fromkeys(members, composite.scope))
        self.add_region(composite, self.scanner.start)

    def add_region(self, composite: _Composite, at: int) -> None:
        composite.regions += 1
        composite.scope = self.draft.unused_name(f"{composite.name}_region{composite.regions}")
        self.draft.group(composite.scope, at).update(kind="region", label="")
        self.draft.put(composite.scope, composite.name)

    def note(self) -> None:
        draft, scanner = self.draft, self.scanner
        if floating := scanner.take(_DESCRIBED):
            scanner.rest()
            draft.note(draft.markup(floating[1], MARKDOWN), None)
            return
        scanner.expect(_PLACE, '"left of" or "right of"')
        name = scanner.expect(_STATE, "a state")[1]
        if name == "[*]":
            name = f"{self.scope or 'root'}_start"
            draft.node(name).update(shape="initial", label="")
        if name not in draft.nodes and self.scope:
            draft.put(name, self.scope)
        draft.node(name)
        if not (text := self.text()):
            body = scanner.take(_NOTE_BODY)
            if not body:
                raise Mistake('this note has no "end note"', scanner.start)
            text = body[1]
        draft.note(draft.markup(text, MARKDOWN), name)

    def finish(self) -> None:
        """A state's first description is shown in place of its id, and the others under it."""
        for composite in self.open:
            self.scanner.error('this state has no closing "}"', composite.at)
        for name, (first, *others) in self.descriptions.items():
            lines = [fields["label"] for fields in others]
            if name in self.draft.groups:
                self.draft.groups[name].update(first, label="\n".join([first["label"], *lines]))
            else:
                self.draft.nodes[name].update(first, description="\n".join(lines))
