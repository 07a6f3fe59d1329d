"""`C4Context`, `C4Container`, `C4Component`, `C4Dynamic` and `C4Deployment`, which are macros."""

from __future__ import annotations

import re
from collections import defaultdict

from linework import limits
from linework.diagnostics import did_you_mean
from linework.languages.mermaid import styling
from linework.languages.mermaid.c4 import notation
from linework.languages.mermaid.draft import Fields, MermaidDraft
from linework.languages.mermaid.labels import is_markdown_string
from linework.languages.mermaid.preamble import read_title
from linework.languages.mermaid.scanner import Mistake

Arguments = defaultdict[str, str]
"""By the names of a macro's parameters. One that is not given is empty."""

_MACRO = re.compile(r"(\w++)[ \t]*+\(")
_ARGUMENT = re.compile(
    r"\s*+(?:\$(?P<name>\w++)[ \t]*+=[ \t]*+)?"
    r'(?P<value>"[^"]*+"|(?>[^,()"\n]++|\(\))*+)\s*+(?P<end>[,)])'
)
_OPENING, _CLOSING = re.compile(r"\s*+\{"), re.compile(r"\}")
_DESCRIPTION = re.compile(r"accDescription[ \t]++(.*+)")

_TYPES = {
    "Person": "Person", "System": "Software System", "Container": "Container",
    "Component": "Component",
}  # fmt: skip
_ELEMENTS = {
    f"{base}{shape}{external}": (what, shape, bool(external))
    for base, what in _TYPES.items()
    for shape in (("",) if base == "Person" else ("", "Db", "Queue"))
    for external in ("", "_Ext")
}
_BOUNDARIES = {
    "Boundary": "", "Enterprise_Boundary": "Enterprise", "System_Boundary": "Software System",
    "Container_Boundary": "Container",
}  # fmt: skip
_NODES = ("Deployment_Node", "Node", "Node_L", "Node_R")
_TOWARD = {
    f"Rel_{word}": way
    for way in ("up", "down", "left", "right")
    for word in (way.title(), way[0].upper())
}
_RELATIONS = ("Rel", "BiRel", "Rel_Back", "RelIndex", *_TOWARD)
_UPDATES = ("UpdateElementStyle", "UpdateRelStyle", "UpdateLayoutConfig")
_MACROS = (*_ELEMENTS, *_BOUNDARIES, *_NODES, *_RELATIONS, *_UPDATES)


def read(draft: MermaidDraft) -> None:
    draft.fields["kind"] = "architecture"
    reader = _Macros(draft, draft.scanner.text.endswith("C4Dynamic", 0, draft.scanner.at))
    draft.scanner.statements(reader.statement)
    reader.finish()


class _Macros:
    def __init__(self, draft: MermaidDraft, is_numbered: bool) -> None:
        self.draft, self.scanner, self.is_numbered = draft, draft.scanner, is_numbered
        self.open: list[tuple[str, int]] = []
        self.elements: dict[str, str] = {}
        self.boundaries: dict[str, str] = {}
        """Ids by alias. An element and a boundary may share one, which then means the element."""
        self.types: dict[str, tuple[str, bool]] = {}
        self.relations: list[tuple[Fields, int]] = []
        self.by_ends: dict[tuple[str, str], Fields] = {}

    def statement(self) -> None:
        draft, scanner = self.draft, self.scanner
        if read_title(draft) or styling.read_direction(
            draft, self.open[-1][0] if self.open else None
        ):
            return
        if described := scanner.take(_DESCRIPTION):
            draft.fields["description"] = draft.markup(described[1])
        elif scanner.take(_CLOSING):
            if not self.open:
                raise Mistake('"}" has no boundary to close', scanner.start)
            self.open.pop()
        else:
            self.macro(scanner.expect(_MACRO, 'an element such as System(id, "Label")')[1])

    def macro(self, macro: str) -> None:
        if macro in _ELEMENTS:
            self.element(*_ELEMENTS[macro])
        elif macro in _BOUNDARIES or macro in _NODES:
            self.boundary(macro)
        elif macro in _RELATIONS:
            self.relation(macro)
        elif macro == "UpdateElementStyle":
            self.element_style()
        elif macro == "UpdateRelStyle":
            self.relation_style()
        elif macro == "UpdateLayoutConfig":
            self.arguments("", 0)
            self.scanner.ignore("UpdateLayoutConfig", hint="the relations decide the layout")
        else:
            message = f'Mermaid has no C4 macro "{macro[:40]}"'
            raise Mistake(message, self.scanner.start, did_you_mean(macro, _MACROS))

    def arguments(self, parameters: str, required: int) -> Arguments:
        """Take all up to the closing bracket. The first `required` must not be empty."""
        scanner, names = self.scanner, parameters.split()
        given: Arguments = defaultdict(str)
        place, end = 0, ","
        while end == ",":
            hint = "put a text with commas or brackets in double quotes"
            name, value, end = scanner.expect(
                _ARGUMENT, 'an argument and then "," or ")"', hint
            ).groups()
            value = value if is_markdown_string(value) else value.strip().strip('"')
            if name or place < len(names):
                given[name or names[place]] = value
            place += 1
        for name in names[:required]:
            if not given[name].strip():
                raise Mistake(f'the argument "{name}" is missing', scanner.start)
        return given

    def declare(self, ids: dict[str, str], given: Arguments) -> tuple[str, Fields]:
        """The id and the fields of an element or a boundary. A second mention changes the first."""
        draft, alias = self.draft, given["alias"]
        is_new = alias not in ids
        name = ids[alias] = draft.unused_name(alias) if is_new else ids[alias]
        item = draft.node(name) if ids is self.elements else draft.group(name)
        if "label" in given:
            item.update(draft.label(given["label"]))
        if given["descr"]:
            item["description"] = draft.markup(given["descr"])
        if given["link"]:
            item["link"] = given["link"]
        if self.open:
            draft.put(name, self.open[-1][0])
        return name, item

    def element(self, what: str, shape: str, is_external: bool) -> None:
        technology = "techn" if what in ("Container", "Component") else ""
        given = self.arguments(f"alias label {technology} descr sprite tags link", 1)
        name, node = self.declare(self.elements, given)
        self.types[name] = what, is_external
        node |= notation.element_fields(
            what, self.draft.markup(given["techn"]), is_external=is_external
        )
        node |= notation.shape_fields(self.draft, shape)
        self.restyle(node, given)

    def boundary(self, macro: str) -> None:
        scanner, is_node = self.scanner, macro in _NODES
        own = "type descr sprite" if is_node else "type" if macro == "Boundary" else ""
        try:
            given = self.arguments(f"alias label {own} tags link", 1)
        except Mistake:  # its closing brace is then no second error
            self.open.append((self.draft.unused_name("boundary"), scanner.start))
            self.draft.group(self.open[-1][0])
            raise
        name, group = self.declare(self.boundaries, given)
        if technology := self.draft.markup(given["type"]) or _BOUNDARIES.get(macro):
            group["technology"] = technology
        if not is_node:
            group["kind"] = "cluster"
        self.restyle(group, given)
        if scanner.take(_OPENING):
            self.open.append((name, scanner.start))
            scanner.require(len(self.open), limits.NESTING, "levels of nesting")

    def restyle(self, item: Fields, given: Arguments) -> None:
        draft = self.draft
        colors = {"fill": "bgColor", "text_color": "fontColor", "stroke": "borderColor"}
        look = notation.color_fields(draft, {key: given[name] for key, name in colors.items()})
        if "fill" in look:
            item.pop("color", None)
        item |= look | notation.shape_fields(draft, given["shape"])
        if given["sprite"] and (icon := draft.icon(given["sprite"])):
            item["icon"] = icon
        for name in "legendText", "legendSprite", "shadowing":
            if given[name]:
                self.scanner.ignore(f"the {name} of an element")

    def relation(self, macro: str) -> None:
        draft, index = self.draft, "index" if macro == "RelIndex" else ""
        given = self.arguments(
            f"{index} from to label techn descr sprite tags link", 2 + bool(index)
        )
        fields = draft.label(given["label"])
        if given["techn"]:
            fields["technology"] = draft.markup(given["techn"])
        if given["link"]:
            fields["link"] = given["link"]
        if given["descr"]:
            self.scanner.ignore("the description of a relation, which Mermaid does not show either")
        if macro in _TOWARD:
            fields["toward"] = [_TOWARD[macro]]
        if macro == "BiRel":
            fields["tail"] = "arrow"
        if self.is_numbered:
            fields["number"] = str(len(draft.edges) + 1)
        ends = given["from"], given["to"]
        edge = draft.edge(*(ends[::-1] if macro == "Rel_Back" else ends), fields)
        self.relations.append((edge, self.scanner.start))
        self.by_ends[ends] = edge

    def element_style(self) -> None:
        looks = "bgColor fontColor borderColor shadowing shape sprite techn legendText legendSprite"
        draft, given = self.draft, self.arguments(f"elementName {looks}", 1)
        alias = given["elementName"]
        if name := self.elements.get(alias):
            self.restyle(draft.nodes[name], given)
            if given["techn"]:
                (what, is_external), technology = self.types[name], draft.markup(given["techn"])
                fields = notation.element_fields(what, technology, is_external=is_external)
                draft.nodes[name]["technology"] = fields["technology"]
        elif name := self.boundaries.get(alias):
            self.restyle(draft.groups[name], given)
        else:
            self.scanner.ignore(f'the style of "{alias[:60]}", which is not declared before it')

    def relation_style(self) -> None:
        given = self.arguments("from to textColor lineColor offsetX offsetY", 2)
        colors = {"text_color": given["textColor"], "stroke": given["lineColor"]}
        if edge := self.by_ends.get((given["from"], given["to"])):
            edge |= notation.color_fields(self.draft, colors)
        else:
            self.scanner.ignore("the style of a relation that is not declared before it")
        if given["offsetX"] or given["offsetY"]:
            self.scanner.ignore("the offset of a label", hint="each label gets room of its own")

    def finish(self) -> None:
        for _, at in self.open:
            self.scanner.error('this boundary has no "}"', at)
        ids = self.boundaries | self.elements
        for edge, _ in self.relations:
            edge.update({end: ids.get(edge[end], edge[end]) for end in ("source", "target")})
        notation.check_ends(self.draft, self.relations)
