"""`flowchart` and `graph`."""

from __future__ import annotations

import re

from linework.languages.mermaid import shapes, styling
from linework.languages.mermaid.draft import DIRECTIONS, MermaidDraft
from linework.languages.mermaid.flowchart.collapsed import collapse
from linework.languages.mermaid.flowchart.links import read_link
from linework.languages.mermaid.labels import HTML
from linework.languages.mermaid.mappings import read_properties
from linework.languages.mermaid.preamble import read_title
from linework.languages.mermaid.subgraphs import Subgraphs

_HEADER = re.compile(r"[ \t]++((?i:TB|TD|BT|LR|RL|BR)|[v^<>])(?![^\s;])")
_KEYWORD = re.compile(
    r"(?:subgraph|end)(?![^\s;\"])|(?:classDef|class|style|linkStyle|click)(?=[ \t]++[^-=&~\s])"
    r"|(?=direction[ \t]|acc[TD]|title[ \t])"
)
_ID = r'(?>[^\s\[\](){}<>|@;:"=~%^-]++|-(?![>.-])|=(?!=)|:(?!::)|%(?!%))++'
_OPENING = "|".join(map(re.escape, shapes.BRACKETS))
NODE = re.compile(rf"({_ID})(?:[ \t]*+({_OPENING}))?")
DATA = re.compile(r'@\{((?>"[^"]*+"|[^"}]++)*+)\}')
_AND = re.compile(r"[ \t]*+&\s*+")
_FORMS = {
    "square": {"shape": "rectangle"},
    "circle": {"shape": "circle"},
    "rounded": {"shape": "rounded"},
}
_CURVE = re.compile(r"[ \t]++interpolate[ \t]++\w++")


def read_header(draft: MermaidDraft) -> None:
    draft.fields["kind"] = "flowchart"
    if header := draft.scanner.take(_HEADER):
        draft.fields["direction"] = DIRECTIONS[header[1].upper()]


def read(draft: MermaidDraft) -> None:
    read_header(draft)
    reader = FlowchartReader(draft)
    draft.scanner.statements(reader.statement)
    reader.finish()


class FlowchartReader:
    def __init__(self, draft: MermaidDraft) -> None:
        self.draft, self.scanner = draft, draft.scanner
        self.subgraphs = Subgraphs(draft)
        self.edge_ids: set[str] = set()
        self.styled: dict[str, int] = {}
        self.edge_style = styling.Css({}, {})
        self.link_styles: dict[int, list[styling.Css]] = {}
        self.collapsed: set[str] = set()

    def statement(self) -> None:
        draft = self.draft
        keyword = self.scanner.take(_KEYWORD)
        match keyword and keyword[0]:
            case None:
                self.chain()
            case "subgraph":
                self.subgraphs.begin()
            case "end":
                self.subgraphs.end()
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
                group = self.subgraphs.innermost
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
        match = scanner.expect(NODE, "a node")
        name, opening = match.groups()
        if name in self.edge_ids and scanner.take(DATA):
            scanner.ignore("the animation or curve of a link")
            return name
        node = draft.node(name, match.start())
        if opening:
            label, shape = shapes.read_bracketed(draft, opening)
            node.update(shapes.shaped(shape) | label)
            if "." in label.get("icon", "") and not node["kind"]:
                # A picture is larger than an icon. With no shape named, it would lose its box.
                node.update(icon_position="top", shape=node["shape"] or "rounded")
        if scanner.text.startswith((":", "@"), scanner.at):
            styling.read_short_class(draft, name)
            if data := scanner.take(DATA):
                self.describe(name, read_properties(scanner, data[1], data.start(1)))
                styling.read_short_class(draft, name)
        self.subgraphs.mention(name)
        return name

    def describe(self, item: str, data: dict[str, str]) -> None:
        """`@{ shape: cyl, label: "Orders" }`"""
        node = self.draft.nodes[item]
        if (view := data.pop("view", None)) == "collapsed":
            self.collapsed.add(item)
        elif view:
            self.collapsed.discard(item)
        if "label" in data:
            label = data.pop("label")
            if data.pop("labelType", None) == "markdown":
                label = f"`{label.strip('`')}`"
            is_markdown = len(label) > 1 and label[0] == label[-1] == "`"
            node.update(self.draft.label(f'"{label}"' if is_markdown else label, HTML))
        if name := data.pop("shape", None):
            shape = shapes.NAMED.get(name)
            if not shape:
                shape = shapes.STAND_INS.get(name, "box")
                message = f'the shape "{name[:40]}" is drawn as a {shape}'
                self.scanner.inform("mermaid.approximated", message)
            node.update(shapes.shaped(shape))
            if shape in shapes.WORDLESS and node.setdefault("label", ""):
                self.scanner.ignore(f'the label of a "{name}", which shows none')
        if picture := data.pop("icon", None) or data.pop("img", None):
            node.update(_FORMS.get(data.pop("form", ""), {}), icon=self.draft.icon(picture))
            if node["icon"]:
                node["icon_position"] = "top"
                node.setdefault("label", "")  # the id of a picture is not shown
        for key in data:
            self.scanner.ignore(f'the "{key[:40]}" of a node')

    def link_style(self) -> None:
        draft = self.draft
        numbers = styling.read_names(draft, "the number of a link")
        if self.scanner.take(_CURVE):
            self.scanner.ignore("the animation or curve of a link")
        style = styling.read_css(draft)
        for number in numbers:
            if number == "default":
                self.edge_style.look.update(style.look)
                self.edge_style.effects.update(style.effects)
            elif number.isdecimal() and len(number) < 9 and int(number) < len(draft.edges):
                self.link_styles.setdefault(int(number), []).append(style)
            else:
                self.scanner.ignore(f'the style of link "{number[:20]}", which does not exist')

    def finish(self) -> None:
        draft = self.draft
        self.subgraphs.finish()
        for name, at in self.styled.items():
            if not (name in draft.nodes or name in draft.groups or name in self.edge_ids):
                draft.node(name, at)
                message = f'"{name[:60]}" is only named by a style, which makes it a node'
                self.scanner.inform("mermaid.stray_node", message, at)
        for number, edge in enumerate(draft.edges):
            styling.style_link(edge, self.edge_style, self.link_styles.get(number, []))
        for edge in draft.edges if self.edge_ids else ():
            if edge.get("id") in draft.nodes or edge.get("id") in draft.groups:
                self.scanner.ignore(f'the id "{edge.pop("id")[:60]}" of a link: it is taken')
        if self.collapsed:
            collapse(draft, self.collapsed & draft.groups.keys())
