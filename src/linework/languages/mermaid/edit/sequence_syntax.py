"""A sequence's statements in their parts, as the sequence reader finds them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from itertools import pairwise

from linework.languages.mermaid.draft import Fields, MermaidDraft
from linework.languages.mermaid.edit.statements import Statement
from linework.languages.mermaid.sequence import MESSAGE, PARTICIPANT, SequenceReader

_ROLE = re.compile(r"(create[ \t]++)?(participant|actor)", re.IGNORECASE)
_NAMING = re.compile(
    r"(note[ \t]++(?:(?:left|right)[ \t]++of|over)|(?:de)?activate|destroy|links?|properties"
    r"|details)[ \t]++((?>[#&]#?\w++;|[^:;\n])++)",
    re.IGNORECASE,
)


@dataclass(eq=False, kw_only=True)
class ParticipantStatement(Statement):
    """A statement that names participants."""

    parts: list[str] = field(default_factory=list)
    """Its text. Every second part is a participant's id."""

    @property
    def names(self) -> list[str]:
        return self.parts[1::2]

    @property
    def keyword(self) -> str:
        return "".join(self.parts[0].lower().split()[:1])

    def written(self) -> str:
        return "".join(self.parts)


class Declaration(ParticipantStatement):
    """Its parts: any `create` and the role, the id, then any `@{ ... }` and `as` with the label."""


@dataclass(eq=False, kw_only=True)
class MessageStatement(ParticipantStatement):
    """Its parts: nothing, the sender, the arrow, the receiver, then the colon and the text."""

    events: list[ParticipantStatement] = field(default_factory=list)
    """The `create` and `destroy` statements that it completes."""
    activation: tuple[ParticipantStatement, str] | None = None
    """The statement that its `+` or `-` stands for, and the arrow with that sign."""


@dataclass(eq=False, kw_only=True)
class Box(Statement):
    name: str = ""
    end: Statement = field(default_factory=lambda: Statement(text="end"))


class SyntaxReader(SequenceReader):
    """Reads as usual, and notes the parts of each statement and the steps that it makes."""

    def __init__(self, draft: MermaidDraft, text: str) -> None:
        super().__init__(draft)
        self.text = text
        self.steps: list[Statement] = []
        """One for each step of the diagram's outline."""
        self._added: list[Fields] = []
        self._events: list[ParticipantStatement] = []
        self._box = Box()

    def add(self, step: Fields) -> None:
        super().add(step)
        self._added.append(step)

    def next_statement(self) -> Statement:
        start, depth, box = self.scanner.start, len(self.open), self.box
        self._added = []
        self.statement()
        if self.box != box:
            self._box = Box(name=self.box) if self.box else self._box
            return self._box if self.box else self._box.end
        is_message = bool(self._added) and "source" in self._added[0]
        statement = self._message(start) if is_message else self._other(start)
        if not is_message and (self._added or len(self.open) < depth):
            self.steps.append(statement)
        if isinstance(statement, ParticipantStatement) and statement.keyword in (
            "create",
            "destroy",
        ):
            self._events.append(statement)
        return statement

    def _parts(self, start: int, names: list[tuple[int, int]], end: int) -> list[str]:
        cuts = [start]
        for left, right in names:
            name = self.scanner.text[left:right]
            cuts += [right - len(name.lstrip()), left + len(name.rstrip())]
        cuts.append(max(cuts[-1], start + len(self.scanner.text[start:end].rstrip())))
        return [self.text[left:right] for left, right in pairwise(cuts)]

    def _message(self, start: int) -> MessageStatement:
        found = MESSAGE.match(self.scanner.text, start)
        assert found
        parts = self._parts(start, [found.span("source"), found.span("target")], self.scanner.at)
        message = MessageStatement(parts=parts, events=self._events)
        self._events = []
        self.steps.append(message)
        for step in self._added[1:]:
            ((word, name),) = step.items()
            message.activation = ParticipantStatement(parts=[f"{word} ", name, ""]), parts[2]
            parts[2] = "".join(parts[2].rsplit(found["bar"], 1))
            self.steps.append(message.activation[0])
        return message

    def _other(self, start: int) -> Statement:
        text = self.scanner.text
        role = _ROLE.match(text, start)
        if role and (declared := PARTICIPANT.match(text, role.end())):
            return Declaration(parts=self._parts(start, [declared.span("name")], declared.end()))
        if found := _NAMING.match(text, start):
            names = [x.span() for x in re.compile(r"[^,]+").finditer(text, *found.span(2))]
            return ParticipantStatement(parts=self._parts(start, names, self.scanner.at))
        return Statement()
