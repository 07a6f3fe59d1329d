"""`flowchart` and `graph`."""

from __future__ import annotations

import re

from linework import limits
from linework.importers.mermaid import shapes, styling
from linework.importers.mermaid.draft import DIRECTIONS, Draft, Fields
from linework.importers.mermaid.links import read_link
from linework.importers.mermaid.preamble import pairs, read_title
from linework.importers.mermaid.scanner import Mistake

_HEADER = re.compile(r"[ \t]++(TB|TD|BT|LR|RL|[v^<>])(?![^\s;])")
_KEYWORD = re.compile(
    r"(?:subgraph|end)(?![^\s;\"])|(?:classDef|class|style|linkStyle|click)(?=[ \t]++[^-=&~\s])"
    r"|(?=direction[ \t]|acc[TD]|title[ \t])"
)
_ID = r'(?:[^\s\[\](){}<>|@;:"=~%^-]++|-(?![>.-])|=(?!=)|:(?!::)|%(?!%))++'
_OPENING = "|".join(map(re.escape, shapes.BRACKETS))
_NODE = re.compile(rf"({_ID})(?:[ \t]*+({_OPENING}))?")
_TEXT = re.compile(r'(?:"[^"]*+"|[^"\[\](){}]++)*+')
_DATA = re.compile(r'@\{((?:"[^"]*+"|[^"}]++)*+)\}')
_AND = re.compile(r"[ \t]*+&\s*+")
_SUBGRAPH = re.compile(r'[ \t]*+((?:"[^"]*+"|[^"\[;\n%]++|%(?!%))*+)(\[)?')
_CURVE = re.compile(r"[ \t]++interpolate[ \t]++\w++")


def read(draft: Draft) -> None:
    draft.fields["kind"] = "flowchart"
    if header := draft.scanner.take(_HEADER):
        draft.fields["direction"] = DIRECTIONS[header[1]]
    reader = _Flowchart(draft)
    draft.scanner.statements(reader.statement)
    reader.finish()


class _Flowchart:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.scanner = draft, draft.scanner
        self.open: list[tuple[str, int, list[str]]] = []
        """Each open subgraph's id and place, and the ids mentioned directly inside it."""
        self.untitled = 0
        self.edge_ids: set[str] = set()
        self.styled: dict[str, int] = {}
        self.edge_look: Fields = {}

    def statement(self) -> None:
        draft = self.draft
        keyword = self.scanner.take(_KEYWORD)
        match keyword and keyword[0]:
            case None:
                self.chain()
            case "subgraph":
                self.subgraph()
            case "end":
                self.end()
            case "classDef":
                styling.read_class_definition(draft)
            case "class":
                styling.read_class_use(draft)
            case "style":
                self.styled.update(dict.fromkeys(styling.read_style(draft), self.scanner.start))
            case "linkStyle":
                self.link_style()
            case "click":
                styling.read_click(draft)
            case _:
                group = self.open[-1][0] if self.open else None
                named = draft.fields.get("direction")
                if not (styling.read_direction(draft, group) or read_title(draft)):
                    self.chain()
                elif named and named != draft.fields["direction"]:
                    draft.fields["direction"] = named
                    self.scanner.ignore("a second direction for the whole flowchart")

    def chain(self) -> None:
        """`a & b --> c -.-> d`"""
        sources = self.nodes()
        while link := read_link(self.draft):
            fields, at = link
            name = fields.pop("id", None)
            targets = self.nodes()
            edges = [self.draft.edge(a, b, fields, at) for a in sources for b in targets]
            if name and name not in self.edge_ids:
                edges[-len(targets)]["id"] = name
                self.edge_ids.add(name)
            sources = targets
        self.scanner.end("a link such as -->")

    def nodes(self) -> list[str]:
        names = [self.node()]
        while self.scanner.take(_AND):
            names.append(self.node())
        return names

    def node(self) -> str:
        draft, scanner = self.draft, self.scanner
        match = scanner.expect(_NODE, "a node")
        name, opening = match.groups()
        if name in self.edge_ids and scanner.take(_DATA):
            scanner.ignore("the animation or curve of a link")
            return name
        node = draft.node(name, match.start())
        if opening:
            label, shape = self.label(opening)
            node.update(shapes.shaped(shape), label=label)
        if scanner.text.startswith((":", "@"), scanner.at):
            styling.read_short_class(draft, name)
            if data := scanner.take(_DATA):
                self.describe(node, dict(pairs(data[1])))
                styling.read_short_class(draft, name)
        if self.open:
            self.open[-1][2].append(name)
        return name

    def label(self, opening: str) -> tuple[str, str]:
        """The text after an opening bracket, and the shape that the closing bracket gives."""
        scanner = self.scanner
        start = scanner.at
        end = scanner.expect(_TEXT, "a label").end()
        for closing, shape in shapes.BRACKETS[opening].items():
            stop = end - (closing[0] in "/\\-")
            if stop >= start and scanner.text.startswith(closing, stop):
                scanner.at = stop + len(closing)
                return self.draft.words(scanner.text[start:stop], is_html=True), shape
        closing = next(iter(shapes.BRACKETS[opening]))
        if end == len(scanner.text) or "\n" in scanner.text[start:end]:
            raise Mistake(f'"{opening}" is never closed with "{closing}"', start - len(opening))
        raise scanner.expected(f'"{closing}"', "put a label with brackets in double quotes")

    def describe(self, node: Fields, data: dict[str, str]) -> None:
        """`@{ shape: cyl, label: "Orders" }`"""
        if "label" in data:
            node["label"] = self.draft.words(f'"{data.pop("label")}"', is_html=True)
        if name := data.pop("shape", None):
            shape = shapes.NAMED.get(name)
            if not shape:
                shape = shapes.STAND_INS.get(name, "box")
                message = f'the shape "{name[:40]}" is drawn as a {shape}'
                self.scanner.inform("mermaid.approximated", message)
            node.update(shapes.shaped(shape))
            if shape in shapes.WORDLESS:
                node.setdefault("label", "")
        for key in data:
            self.scanner.ignore(f'the "{key[:40]}" of a node')

    def subgraph(self) -> None:
        draft, scanner = self.draft, self.scanner
        header = scanner.expect(_SUBGRAPH, "a title")
        written, colons, added = header[1].strip().partition(":::")
        name = written.strip('"')
        if not name or (not header[2] and len(name.split()) > 1):
            name = draft.unused_name(f"subGraph{self.untitled}")
            self.untitled += 1
        group = draft.group(name)
        self.open.append((name, scanner.start, []))
        scanner.require(len(self.open), limits.NESTING, "levels of nesting")
        label = self.label("[")[0] if header[2] else draft.words(written, is_html=True)
        if label != name:
            group["label"] = label
        if colons:
            draft.change(name, {"class": added})
        styling.read_short_class(draft, name)
        scanner.end()

    def end(self) -> None:
        """As in Mermaid, a node belongs to the first subgraph to end that mentions it."""
        if not self.open:
            raise Mistake('"end" has no subgraph to close', self.scanner.start)
        name, _, mentioned = self.open.pop()
        around = {outer for outer, _, _ in self.open}
        for member in mentioned:
            if member not in self.draft.parents and member not in around:
                self.draft.put(member, name)
        if self.open:
            self.open[-1][2].append(name)

    def link_style(self) -> None:
        draft = self.draft
        numbers = styling.read_names(draft, "the number of a link")
        if self.scanner.take(_CURVE):
            self.scanner.ignore("the animation or curve of a link")
        look = styling.read_look(draft)
        look.pop("fill", None)
        for number in numbers:
            if number == "default":
                self.edge_look |= look
            elif number.isdecimal() and len(number) < 9 and int(number) < len(draft.edges):
                edge = draft.edges[int(number)]
                if edge.get("line") != "invisible":
                    edge.update(look)
            else:
                self.scanner.ignore(f'the style of link "{number[:20]}", which does not exist')

    def finish(self) -> None:
        draft = self.draft
        for _, at, _ in self.open:
            self.scanner.error('this subgraph has no "end"', at)
        for name, at in self.styled.items():
            if not (name in draft.nodes or name in draft.groups or name in self.edge_ids):
                draft.node(name, at)
                message = f'"{name[:60]}" is only named by a style, which makes it a node'
                self.scanner.inform("mermaid.stray_node", message, at)
        for edge in draft.edges if self.edge_look else ():
            edge.update(self.edge_look | edge)
