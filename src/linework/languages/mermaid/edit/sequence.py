"""Changes a sequence's text from what it says to what is wanted."""

from __future__ import annotations

import re
from itertools import pairwise

from linework.files import Files
from linework.ir.edit import NeedsConversion
from linework.kinds.sequence.model import CONTINUES
from linework.languages.mermaid.draft import Fields
from linework.languages.mermaid.edit.outline import END, DiagramFacts, changed_keys, pair_steps
from linework.languages.mermaid.edit.sequence_syntax import (
    Box,
    Declaration,
    MessageStatement,
    ParticipantStatement,
    SyntaxReader,
)
from linework.languages.mermaid.edit.settings import change_captions, set_statement
from linework.languages.mermaid.edit.spelling import (
    checked_id,
    label_text,
    with_property,
)
from linework.languages.mermaid.edit.statements import Places, Statement, Statements, opened
from linework.languages.mermaid.labels import TEXT
from linework.languages.mermaid.reader import reader_of
from linework.scene.colors import parse_color

_KEYWORDS = re.compile(
    r"(?:participant|actor|box|loop|rect|opt|alt|else|par|and|critical|option|break|end|note|over"
    r"|links?|title|create|destroy|(?:de)?activate|autonumber|off|details|properties)\b",
    re.IGNORECASE,
)
_AUTONUMBER = re.compile(r"autonumber\b", re.IGNORECASE)
_LABEL = re.compile(r"(?P<data>\s*@\{[^}]*\})?(?P<alias>.*)", re.DOTALL)
_HEADS = {None: ">>", "none": ">", "cross": "x"}


class SequenceEditor:
    def __init__(self, text: str, files: Files | None) -> None:
        draft = opened(text, files)
        reader_of(draft.scanner)
        reader = SyntaxReader(draft, text)
        self.source = Statements(text, draft.scanner, reader.next_statement)
        self.steps = reader.steps
        # While it is edited, the `+` of a message is a statement of its own.
        self._signed = [x for x in self.steps if isinstance(x, MessageStatement) and x.activation]
        for message in self._signed:
            assert message.activation
            own = message.activation[0]
            own.indent, own.ending = self.source.indent_of(message), message.ending
            message.ending = "\n"
            self.source.all.insert(self.source.all.index(message) + 1, own)

    def text(self) -> str:
        """The result. Call it once."""
        following = dict(zip(self.source.all, self.source.all[1:], strict=False))
        for message in self._signed:
            assert message.activation
            own, arrow = message.activation
            sign, name = ("+", 1) if own.keyword == "activate" else ("-", 0)
            if following.get(message) is own and own.names == [message.names[name]]:
                is_same = "".join(arrow.rsplit(sign, 1)) == message.parts[2]
                message.parts[2] = arrow if is_same else message.parts[2].rstrip() + sign
                message.ending = own.ending
                self.source.all.remove(own)
        return self.source.text()

    def _namings(self, name: str | None = None) -> list[ParticipantStatement]:
        found = (each for each in self.source.all if isinstance(each, ParticipantStatement))
        return [each for each in found if name is None or name in each.names]

    def _declarations(self, name: str | None = None) -> list[Declaration]:
        return [each for each in self._namings(name) if isinstance(each, Declaration)]

    def rename(self, old: str, new: str) -> None:
        for naming in self._namings(old) if not self._namings(new) else ():
            naming.parts[1::2] = [_id(new) if name == old else name for name in naming.names]

    def change(self, old: DiagramFacts, new: DiagramFacts) -> None:
        for name in new.nodes.keys() - old.nodes.keys():
            _id(name)
        self._change_steps(old.steps, new.steps)
        for name in old.nodes.keys() - new.nodes.keys():
            for naming in self._namings(name):
                self.source.take(naming)
        for name, node in new.nodes.items():
            self._change_participant(name, old.nodes.get(name, {}), node)
        self._arrange(old, new)
        change_captions(self.source, old.settings, new.settings)
        if old.settings.get("numbered") != (first := new.settings.get("numbered")):
            text = "" if first is None else "autonumber" if first == 1 else f"autonumber {first}"
            set_statement(self.source, _AUTONUMBER, text)

    # Steps

    def _change_steps(self, old: list[Fields], new: list[Fields]) -> None:
        origins, moved = pair_steps(old, new)
        was_in = dict(zip(self.steps, _frames_around(old, self.steps), strict=True))
        steps = [
            self.steps[origins[index]] if index in origins else self._new_step(step)
            for index, step in enumerate(new)
        ]
        staying = {steps[index] for index in origins if index not in moved}
        previous = self._before_steps()
        for statement in (each for each in self.steps if each not in staying):
            self.source.take(statement)
            if isinstance(statement, MessageStatement) and statement not in steps:
                self._set_events(statement, {})
        frames = _frames_around(new, steps)
        for index, (statement, frame) in enumerate(zip(steps, frames, strict=True)):
            is_placed = statement in staying
            if not is_placed or was_in[statement] is not frame:
                indent = self._indent_in(frame, was_in)
                if not is_placed:
                    events = statement.events if isinstance(statement, MessageStatement) else []
                    block = [taken for event in events for taken in self.source.take(event)]
                    self.source.insert_after(previous, [*block, statement], indent)
                elif statement.indent:
                    statement.indent = indent
            if isinstance(statement, MessageStatement):
                self._change_message(
                    statement, old[origins[index]] if index in origins else {}, new[index]
                )
            previous = statement

    def _before_steps(self) -> Statement:
        """The last of the statements that lead up to the first step."""
        first = self._first_step()
        body = list(self.source.body())
        return [self.source.header, *body][body.index(first) if first else -1]

    def _first_step(self) -> Statement | None:
        steps = set(self.steps)
        for statement in self.source.body():
            is_event = isinstance(statement, ParticipantStatement) and statement.keyword in (
                "create",
                "destroy",
            )
            if statement in steps or is_event or isinstance(statement, MessageStatement):
                return statement
        return None

    def _indent_in(
        self,
        frame: Statement | None,
        was_in: dict[Statement, Statement | None],
    ) -> str:
        """As the steps that the frame held before."""
        if siblings := [step for step, around in was_in.items() if around is frame and step.indent]:
            return siblings[0].indent
        return self.source.indent_of(frame) + self.source.step if frame else self.source.margin

    def _new_step(self, step: Fields) -> Statement:
        if "source" in step:
            arrows = [each.parts[2] for each in self.steps if isinstance(each, MessageStatement)]
            arrow = " ->> " if arrows and arrows[-1].startswith(" ") else "->>"
            return MessageStatement(parts=["", step["source"], arrow, step["target"], ": "])
        if "note" in step:
            place = f"{step['side']} of" if "side" in step else "over"
            names = [part for name in step["over"] for part in (",", name)][1:]
            return ParticipantStatement(
                parts=[f"Note {place} ", *names, f": {label_text(step['note'], TEXT)}"]
            )
        for word in step.keys() & {"activate", "deactivate"}:
            return ParticipantStatement(parts=[f"{word} ", step[word], ""])
        raise NeedsConversion("Mermaid cannot hold this step")

    def _change_message(self, message: MessageStatement, old: Fields, new: Fields) -> None:
        if not (changed := set(changed_keys(old, new))):
            return
        parts = message.parts
        parts[1::2] = new["source"], new["target"]
        if changed & {"kind", "line", "head", "tail"}:
            parts[2] = re.sub(r"\S(?:.*\S)?", lambda _: _arrow(new), parts[2])
        if "label" in changed:
            colon = re.match(r"\s*:(?:(?:no)?wrap:)?\s*", parts[4])
            start = colon[0] if colon and colon[0] != parts[4] else ": "
            parts[4] = start + label_text(new.get("label", ""), TEXT)
        self._set_events(message, new)

    def _set_events(self, message: MessageStatement, step: Fields) -> None:
        ended = {"from": step.get("source"), "to": step.get("target")}.get(step.get("destroys", ""))
        wanted = {"create": step.get("target") if step.get("creates") else None, "destroy": ended}
        for event in message.events:
            if wanted.get(event.keyword) == event.names[0]:
                del wanted[event.keyword]
            elif isinstance(event, Declaration):
                event.parts[0] = event.parts[0].split(maxsplit=1)[1]
            else:
                self.source.take(event)
        if name := wanted.get("destroy"):
            self.source.insert_before(message, [ParticipantStatement(parts=["destroy ", name, ""])])
        if name := wanted.get("create"):
            if self._namings(name)[0] is not message:
                raise NeedsConversion(f'Mermaid cannot create "{name}" after it has been named')
            self.source.insert_before(
                message, [Declaration(parts=["create participant ", name, ""])]
            )

    # Participants

    def _declare(self, name: str) -> Declaration:
        """After the declarations that lead the diagram. `_arrange` gives it its place there."""
        new = Declaration(parts=["participant ", name, ""])
        first, body = self._first_step(), list(self.source.body())
        ends = {each.end for each in body if isinstance(each, Box)}
        lead = body[: body.index(first)] if first else body
        declared = [each for each in lead if isinstance(each, Declaration) or each in ends]
        self.source.insert_after((declared or lead or [self.source.header])[-1], [new])
        return new

    def _change_participant(self, name: str, old: Fields, new: Fields) -> None:
        changed = set(changed_keys(old, new))
        declarations = self._declarations(name)
        is_described = changed & {"label", "kind", "stereotype"}
        if not declarations and (is_described or not self._namings(name)):
            declarations = [self._declare(name)]
        for declaration in declarations if is_described else ():
            _describe(declaration, new, changed)
        if "link" in changed:
            for menu in [x for x in self._namings(name) if x.keyword in ("link", "links")]:
                self.source.take(menu)
            if "link" in new:
                link = ParticipantStatement(parts=["link ", name, f": Open @ {new['link']}"])
                self.source.insert_after(self.source.last(), [link])

    def _places(self) -> Places:
        found: Places = {}
        for index, statement in enumerate(self.source.all):
            for place, name in enumerate(
                statement.names if isinstance(statement, ParticipantStatement) else ()
            ):
                found.setdefault(name, (index, place))
        return found

    def _arrange(self, old: DiagramFacts, new: DiagramFacts) -> None:
        """Gives the participants their order and their boxes."""
        order = [name for name in new.order if name in new.nodes]
        boxes = {each.name: each for each in self.source.all if isinstance(each, Box)}
        regroups = (
            old.groups.keys() != new.groups.keys()
            or {x: box for x, box in old.parents.items() if x in new.nodes} != new.parents
            or list(self._places()) != order
        )
        for box in boxes.values() if regroups else ():
            _, *inner, _ = self.source.between(box, box.end)
            self.source.reindent(inner, self.source.indent_of(box))
            self.source.take(box)
            self.source.take(box.end)
        for name in order if regroups else ():
            if name in new.parents and not self._declarations(name):
                self._declare(name)
        self.source.arrange(order, self._places, self._declare_before, self._anchor_for)
        for name, fields in new.groups.items():
            box = boxes.get(name) or Box(name=name)
            if name not in boxes or fields != old.groups[name]:
                box.text = _box_text(fields)
            if regroups:
                self._put_around(box, new.members(name))

    def _anchor_for(self, statement: Statement) -> Statement:
        return min(statement, self._first_step() or statement, key=self.source.all.index)

    def _declare_before(self, name: str, anchor: Statement) -> None:
        own = self._declarations(name)
        if any(each.keyword == "create" for each in own):
            raise NeedsConversion(f'Mermaid places "{name}" where a message creates it')
        if anchor is self._first_step() and not own:
            self._declare(name)
        elif own and own[0] is not anchor:
            self.source.insert_before(anchor, self.source.take(own[0]))
        elif not own:
            self.source.insert_before(anchor, [Declaration(parts=["participant ", name, ""])])

    def _put_around(self, box: Box, members: list[str]) -> None:
        declared = [each for name in members for each in self._declarations(name)[:1]]
        if any(each.keyword == "create" for each in declared):
            raise NeedsConversion("Mermaid cannot put a participant that is created into a box")
        if not declared:
            self.source.insert_after(self._before_steps(), [box, box.end])
            return
        indent = self.source.indent_of(declared[0])
        self.source.insert_before(declared[0], [box])
        for before, declaration in pairwise(declared):
            if any(x in self.steps for x in self.source.between(before, declaration)):
                self.source.insert_after(before, self.source.take(declaration))
        self.source.insert_after(declared[-1], [box.end], indent)
        self.source.reindent(self.source.between(box, box.end)[1:-1], indent + self.source.step)


def _id(name: str) -> str:
    """A participant's id may be several words."""
    for word in name.split(" "):
        checked_id(word, _KEYWORDS)
    return name


def _frames_around(steps: list[Fields], statements: list[Statement]) -> list[Statement | None]:
    """For each step, the statement that opens the frame, or section of a frame, around it."""
    around: list[Statement | None] = [None]
    frames = []
    for step, statement in zip(steps, statements, strict=True):
        if step == END or step.get("frame") in CONTINUES:
            around.pop()
        frames.append(around[-1])
        if "frame" in step:
            around.append(statement)
    return frames


def _arrow(message: Fields) -> str:
    is_dashed = message.get("kind") == "reply" or message.get("line") == "dashed"
    head = ")" if message.get("kind") == "async" else _HEADS.get(message.get("head"), ">>")
    tail = "<<" if "tail" in message and head == ">>" else ""
    return tail + ("--" if is_dashed else "-") + head


def _describe(declaration: Declaration, node: Fields, changed: set[str]) -> None:
    found = _LABEL.match(declaration.parts[2])
    assert found
    data, alias = found["data"] or "", found["alias"]
    if "label" in changed:
        data = with_property(data, "alias", None)
        label = label_text(node.get("label", ""), TEXT).replace('"', "#quot;")
        alias = f" as {label or '#32;'}" if "label" in node else ""
    if changed & {"kind", "stereotype"}:
        kind = node.get("kind")
        role = "actor" if kind == "actor" else "participant"
        declaration.parts[0] = re.sub("(?i)participant|actor", role, declaration.parts[0])
        typed = kind if kind in ("database", "queue") else node.get("stereotype")
        data = with_property(data, "type", typed and f'"{typed}"')
    declaration.parts[2] = data + alias


def _box_text(box: Fields) -> str:
    label = label_text(box.get("label", ""), TEXT)
    # Without a colour of its own, a title such as "Blue team" would lose its first word.
    needs_colour = label and parse_color(label.split()[0].lower())
    colour = box.get("fill", "transparent" if needs_colour else "")
    return " ".join(filter(None, ["box", colour, label]))
