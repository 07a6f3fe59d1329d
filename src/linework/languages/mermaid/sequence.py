"""`sequenceDiagram`."""

from __future__ import annotations

import re
from collections import Counter
from decimal import Decimal
from typing import NamedTuple

from linework import limits
from linework.kinds.sequence.model import CONTINUES
from linework.languages.mermaid.draft import Fields, MermaidDraft
from linework.languages.mermaid.labels import unquoted
from linework.languages.mermaid.mappings import read_properties
from linework.languages.mermaid.preamble import read_title
from linework.languages.mermaid.scanner import Mistake
from linework.scene.colors import parse_color

_KEYWORD = re.compile(
    r"(?:(?:participant|actor|create|destroy|box|rect|end|note|activate|deactivate|autonumber"
    r"|links?|properties|details)(?![^\s;])"
    # A condition may follow its keyword at once, as in `else[late]` and `alt成功`.
    r"|(?:loop|alt|opt|par_over|par|critical|break|else|and|option)"
    r"(?:(?![^\s;])|(?![a-z0-9_-]|[^\n:;]*?->)))"
    r"(?![ \t]*+(?:<<)?--?(?:>|[x)]))|#",
    re.IGNORECASE,
)
_CODE = r"[#&]#?\w++;"
_SIGN_IN_NAME = r"[#&]|-(?![->x)|/\\])|\((?!\))|(?<!\()\)|[/\\](?![|/\\]-)"
_NAME = rf"(?>{_CODE}|[^-+<>:,;\n()/\\#&]++|{_SIGN_IN_NAME})++"
_ARROW = r"(?P<tail><<|[/\\][|/\\])?(?P<line>--?)(?P<head>>>|>|[xX)]|[|/\\][/\\])?"
_TEXT = rf"(?: *+:?(?:no)?wrap:)?(?P<text>(?>{_CODE}|[^;\n#&]++|[#&])*+)"
MESSAGE = re.compile(
    rf"(?P<source>{_NAME})(?P<centre>\(\))?[ \t]*+{_ARROW}[ \t]*+(?P<other_centre>\(\))?"
    rf"(?P<bar>[+-]?)[ \t]*+(?P<target>{_NAME})?"
)
_SAYING = re.compile(rf"[ \t]*+:{_TEXT}")
_LABEL = re.compile(rf"[ \t]*+{_TEXT}")
PARTICIPANT = re.compile(
    rf"[ \t]++(?P<name>(?>{_CODE}|[#&]|[^\s<>:,;@#&]++|[ \t]++(?!as\s))++)"
    r"(?:@\{(?P<data>[^}]*+)\})?"
    rf"(?:[ \t]++as[ \t]{_TEXT})?",
    re.IGNORECASE,
)
_ROLE = re.compile(r"[ \t]++(participant|actor)\b", re.IGNORECASE)
_WHO = re.compile(rf"[ \t]++((?>{_CODE}|[^:;\n])++)")
_PLACE = re.compile(r"[ \t]++(?:(left|right)[ \t]++of|over)(?=[ \t])", re.IGNORECASE)
_NUMBER = r"\d{1,9}(?:\.\d{1,9})?|\.\d{1,9}"
_NUMBERING = re.compile(rf"(?:[ \t]++(off|{_NUMBER}))?(?:[ \t]++({_NUMBER}))?")
_COLOUR = re.compile(r"(?:rgb|hsl)a?[ \t]*+\([^()]*+\)|#[0-9a-f]{3,8}\b|[a-z]++\b", re.IGNORECASE)
_ADDRESS = re.compile(r'@[ \t]*+(\S++)|":[ \t]*+"([^"]++)"')

_HEADS = {">": "none", "x": "cross", "X": "cross", None: "none"}
_KINDS = ("database", "queue")


class _Block(NamedTuple):
    word: str
    at: int
    steps: list[Fields]


def read(draft: MermaidDraft) -> None:
    reader = SequenceReader(draft)
    draft.fields.update(kind="sequence", steps=reader.open[0].steps)
    draft.scanner.statements(reader.statement)
    reader.life_events()
    for name, node in draft.nodes.items():
        if "label" not in node and (label := draft.markup(unquoted(name))) != name:
            node["label"] = label
    _simplify_numbers(draft)
    if any(edge.get("line") == "dashed" for edge in draft.edges):
        for edge in draft.edges:  # UML's reply would look just like `--)`
            if edge.get("kind") == "reply":
                edge.setdefault("head", "arrow")
    for block in reader.open[1:]:
        draft.scanner.error(f'this "{block.word}" has no "end"', block.at)


def _simplify_numbers(draft: MermaidDraft) -> None:
    """A plain count of all messages is said once, for the diagram."""
    numbers = [edge.get("number", "") for edge in draft.edges]
    first = int(numbers[0]) if numbers and numbers[0].isdecimal() else None
    if first is not None and all(own == str(n) for n, own in enumerate(numbers, first)):
        draft.fields["numbered"] = first
        for edge in draft.edges:
            del edge["number"]


class SequenceReader:
    def __init__(self, draft: MermaidDraft) -> None:
        self.draft, self.scanner = draft, draft.scanner
        self.open = [_Block("", 0, [])]
        self.box: str | None = None
        self.active: Counter[str] = Counter()
        self.count = self.frames = 0
        self.is_numbered = bool(draft.fields.pop("numbered", None))
        self.number = self.number_step = Decimal(1)
        self.awaited: list[tuple[str, str, int]] = []
        """Each `create` and `destroy` that waits for its message: the word, of whom and where."""

    def add(self, step: Fields) -> None:
        self.open[-1].steps.append(step)
        self.count += 1
        self.scanner.require(self.count - len(self.draft.edges), limits.EDGES, "notes and frames")

    def statement(self) -> None:
        keyword = self.scanner.take(_KEYWORD)
        match word := keyword[0].lower() if keyword else "":
            case "":
                if not read_title(self.draft, any_case=True):
                    self.message()
            case "#":
                self.scanner.rest()
            case "participant" | "actor":
                self.participant(word)
            case "create":
                role = self.scanner.expect(_ROLE, '"participant" or "actor"')[1]
                self.awaited.append((word, self.participant(role.lower()), self.scanner.start))
            case "destroy":
                self.awaited.append((word, self.someone(), self.scanner.start))
            case "activate" | "deactivate":
                self.activation(word, self.someone())
            case "note":
                self.note()
            case "autonumber":
                self.numbering()
            case "link" | "links" | "properties" | "details":
                self.menu(word)
            case "box":
                self.begin_box()
            case "end":
                self.end()
            case _:
                self.begin_frame(word)

    def message(self) -> None:
        scanner = self.scanner
        hint = 'a message reads "A->>B: text", and ";" in its text is written #59;'
        message = scanner.take(MESSAGE)
        if not message or not (message["head"] or message["tail"]):
            scanner.at = scanner.start
            raise scanner.expected("a message or a keyword", hint)
        source, target = message["source"].strip(), (message["target"] or "").strip()
        if not target:
            raise scanner.expected("who gets the message")
        fields = _drawn_as(message["tail"], message["line"], message["head"])
        fields["label"] = self.draft.markup(scanner.expect(_SAYING, '":" and a text', hint)["text"])
        if self.is_numbered:
            fields["number"] = f"{self.number.normalize():f}"
        self.number += self.number_step  # as in Mermaid, unnumbered messages count too
        if message["centre"] or message["other_centre"]:
            scanner.ignore("the circle of a central connection")
        self.draft.node(source)
        self.draft.node(target, message.start("target"))
        self.add(self.draft.edge(source, target, fields | self.life_events(source, target)))
        if message["bar"] == "+":
            self.activation("activate", target)
        elif message["bar"] == "-":
            self.activation("deactivate", source)

    def life_events(self, source: str = "", target: str = "") -> Fields:
        """What the `create` and `destroy` statements before a message make of it."""
        fields: Fields = {}
        for word, name, at in self.awaited:
            if word == "create" and name == target:
                fields["creates"] = True
            elif word == "destroy" and name in (source, target) and "destroys" not in fields:
                fields["destroys"] = "to" if name == target else "from"
            else:
                self.scanner.ignore(f'"{word} {name[:60]}": no message to it follows', at)
        self.awaited.clear()
        return fields

    def participant(self, role: str) -> str:
        declared = self.scanner.expect(PARTICIPANT, "a name")
        name = declared["name"].strip()
        node = self.draft.node(name)
        written = declared["data"]
        data = read_properties(self.scanner, written, declared.start("data")) if written else {}
        alias = data.pop("alias", None)
        if label := declared["text"] or alias:
            node.update(self.draft.label(unquoted(label)))
        role = data.pop("type", role)
        if role == "actor" or role in _KINDS:
            node["kind"] = role
        elif role != "participant":
            node["stereotype"] = role
        for key in data:
            self.scanner.ignore(f'the "{key[:40]}" of a participant')
        if self.box:
            self.draft.put(name, self.box)
        self.scanner.end()
        return name

    def everyone(self) -> list[str]:
        who = self.scanner.expect(_WHO, "a participant")
        names = [name.strip() for name in who[1].split(",")]
        if not all(names):
            raise Mistake("expected a participant on each side of the comma", who.start(1))
        for name in names:
            self.draft.node(name)
        return names

    def someone(self) -> str:
        name, *others = self.everyone()
        if others:
            raise Mistake("expected one participant, found several", self.scanner.start)
        return name

    def activation(self, word: str, name: str) -> None:
        if word == "deactivate" and not self.active[name]:
            self.scanner.ignore(f'the deactivation of "{name[:60]}", which is not active')
            return
        self.active[name] += 1 if word == "activate" else -1
        self.add({word: name})

    def note(self) -> None:
        side = self.scanner.expect(_PLACE, '"over", "left of" or "right of"')[1]
        over = self.everyone()
        text = self.draft.markup(self.scanner.expect(_SAYING, '":" and a text')["text"])
        self.add({"note": text, "over": over, "side": side and side.lower()})

    def numbering(self) -> None:
        start, step = self.scanner.expect(_NUMBERING, "a number").groups()
        self.scanner.end("a number")
        self.is_numbered = start != "off"
        if start and self.is_numbered:
            self.number, self.number_step = Decimal(start), Decimal(step or 1)

    def menu(self, word: str) -> None:
        """A participant has one link, where Mermaid gives it a menu."""
        node = self.draft.nodes[self.someone()]
        rest = self.scanner.rest()
        found = _ADDRESS.findall(rest) if word.startswith("link") else []
        if found and "link" not in node:
            node["link"] = "".join(found.pop(0))
            if not found:
                return
        self.scanner.ignore("a participant's menu, but for its first link")

    def begin(self, word: str, steps: list[Fields]) -> None:
        self.open.append(_Block(word, self.scanner.start, steps))
        self.scanner.require(len(self.open) - 1, limits.NESTING, "levels of nesting")

    def begin_box(self) -> None:
        title = self.scanner.expect(_LABEL, "a title")["text"]
        self.box = self.draft.unused_name(f"box{len(self.draft.groups)}")
        group = self.draft.group(self.box)
        colour, title = _coloured(title)
        if colour not in (None, "transparent"):
            group["fill"] = colour
        group["label"] = self.draft.markup(title)
        self.begin("box", self.open[-1].steps)

    def begin_frame(self, word: str) -> None:
        text = self.scanner.expect(_LABEL, "a condition")["text"].strip()
        frame: Fields = {"frame": word.removesuffix("_over")}
        if word == "rect":
            frame["frame"], (frame["color"], text) = "highlight", _coloured(text)
        frame["label"] = self.draft.markup(text)
        opener = CONTINUES.get(frame["frame"])
        if opener and self.open[-1].word != opener:
            raise Mistake(f'"{word}" belongs directly inside "{opener}"', self.scanner.start)
        if opener:
            self.open.pop()
        else:
            self.frames += 1
            self.draft.written_at[f"(frame {self.frames})"] = self.scanner.start
        self.add(frame)
        self.begin(opener or word.removesuffix("_over"), frame.setdefault("steps", []))

    def end(self) -> None:
        if len(self.open) == 1:
            raise Mistake('"end" has nothing to close', self.scanner.start)
        if self.open.pop().word == "box":
            self.box = None


def _coloured(text: str) -> tuple[str | None, str]:
    """The colour that the text begins with, and the rest. A faulty `rgb(...)` is neither."""
    found = _COLOUR.match(text)
    colour = found[0].lower() if found and parse_color(found[0]) else None
    return colour, text[found.end() :] if found and (colour or "(" in found[0]) else text


def _drawn_as(tail: str | None, line: str, head: str | None) -> Fields:
    """Half arrowheads are drawn whole."""
    fields: Fields = {}
    if head == ")":
        fields["kind"] = "async"
        if line == "--":
            fields["line"] = "dashed"
    elif line == "--":
        fields["kind"] = "reply"
    if head in _HEADS:
        fields["head"] = _HEADS[head]
    if tail:
        fields["tail"] = "open" if line == "--" else "arrow"
    return fields
