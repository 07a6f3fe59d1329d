"""`c4-beta`: `container api "API" "Serves orders" "Kotlin"`, and `web --> api : "Calls"`."""

from __future__ import annotations

import re

from linework import limits
from linework.languages.mermaid import styling
from linework.languages.mermaid.c4 import notation
from linework.languages.mermaid.draft import Fields, MermaidDraft
from linework.languages.mermaid.labels import unquoted
from linework.languages.mermaid.preamble import read_title
from linework.languages.mermaid.scanner import Mistake

_TYPES = {
    "person": "Person", "softwareSystem": "Software System", "container": "Container",
    "component": "Component", "infrastructureNode": "Infrastructure Node",
    "deploymentNode": "Deployment Node", "group": "",
}  # fmt: skip
_ID = r"\w++(?>[.-]\w++)*+"
_TEXTS = r'(?P<texts>(?>[ \t]*+"[^"]*+")*+)'
_TAGS = r"(?P<tags>(?>[ \t]*+:::[\w-]++)*+)"
_HEADER = re.compile(r"[ \t]++(context|container|component|dynamic|deployment)\b")
_ELEMENT = re.compile(
    rf"(?P<type>{'|'.join(_TYPES)})[ \t]++(?P<id>{_ID}){_TEXTS}"
    rf'(?:[ \t]*+instances[ \t]++"(?P<instances>[^"\n]*+)")?{_TAGS}(?P<body>[ \t]*+\{{)?'
)
_RELATION = re.compile(
    rf"(?:(?P<step>\d{{1,9}}+)[ \t]*+:[ \t]*+)?(?P<a>{_ID})[ \t]*+(?P<arrow><-->|-->|<--|---)"
    rf"[ \t]*+(?P<b>{_ID})(?:[ \t]*+:(?!:))?{_TEXTS}{_TAGS}"
)
_STYLE = re.compile(r"style[ \t]++([\w-]++)[ \t]++(\w++[ \t]*+:.*+)")
_PROPERTY = re.compile(r"([\w-]++)[ \t]*+:[ \t]*+((?>[^,;(%]++|\([^()]*+\))*+)")
_LEGEND = re.compile(r"legend[ \t]++(on|off)\b")
_CLOSING = re.compile(r"\}")
_QUOTED = re.compile(r'"[^"]*+"')
_COLOR_KEYS = {"fill": "fill", "stroke": "stroke", "color": "text_color"}
_ARROWS = {"<-->": {"tail": "arrow"}, "---": {"head": "none"}}


def read(draft: MermaidDraft) -> None:
    draft.fields["kind"] = "architecture"
    header = draft.scanner.take(_HEADER)
    reader = _Beta(draft, is_numbered=bool(header and header[1] == "dynamic"))
    draft.scanner.statements(reader.statement)
    reader.finish()


class _Beta:
    def __init__(self, draft: MermaidDraft, *, is_numbered: bool) -> None:
        self.draft, self.scanner, self.is_numbered = draft, draft.scanner, is_numbered
        self.open: list[tuple[str, int]] = []
        self.relations: list[tuple[Fields, int]] = []
        self.styles: dict[str, Fields] = {}
        self.tagged: list[tuple[Fields, list[str]]] = []
        self.last_step = 0

    def statement(self) -> None:
        draft, scanner = self.draft, self.scanner
        if relation := scanner.take(_RELATION):
            self.relation(relation)
        elif read_title(draft) or styling.read_direction(draft, None):
            pass
        elif style := scanner.take(_STYLE):
            self.style(*style.groups())
        elif legend := scanner.take(_LEGEND):
            draft.fields["legend"] = legend[1] == "on" or {}
        elif not scanner.take(_CLOSING):
            self.element(scanner.expect(_ELEMENT, 'an element such as container id "Name"'))
        elif self.open:
            self.open.pop()
        else:
            raise Mistake('"}" has no element to close', scanner.start)

    def texts(self, found: re.Match[str], most: int) -> list[str]:
        texts = [self.draft.markup(unquoted(text)) for text in _QUOTED.findall(found["texts"])]
        if len(texts) > most:
            raise Mistake(f"more than {most} texts", found.start("texts"))
        return texts + [""] * (most - len(texts))

    def element(self, found: re.Match[str]) -> None:
        draft, name, what = self.draft, found["id"], _TYPES[found["type"]]
        tags = found["tags"].replace(":::", " ").split()
        is_taken = name in draft.nodes or name in draft.groups
        is_frame = found["body"] or found["type"] in ("deploymentNode", "group")
        item = draft.group(name) if is_frame else draft.node(name)
        if self.open:
            draft.put(name, self.open[-1][0])
        if found["body"]:
            self.open.append((name, self.scanner.start))
            self.scanner.require(len(self.open), limits.NESTING, "levels of nesting")
        if is_taken:
            raise Mistake(f'the id "{name[:60]}" is already in use', found.start("id"))
        label, description, technology = self.texts(found, 3)
        if found["instances"]:
            label = f"{label or name} \N{MULTIPLICATION SIGN}{draft.markup(found['instances'])}"
        item.update(label=label or None, description=description)
        if not is_frame:
            item |= notation.element_fields(what, technology, is_external="external" in tags)
        else:
            item["technology"] = notation.with_type(what, technology)
            item["kind"] = "container" if found["type"] == "deploymentNode" else "cluster"
        self.tagged.append((item, [found["type"], *tags]))

    def relation(self, found: re.Match[str]) -> None:
        label, technology = self.texts(found, 2)
        fields = {"label": label, "technology": technology, **_ARROWS.get(found["arrow"], {})}
        if self.is_numbered:
            step = int(found["step"] or self.last_step + 1)
            fields["number"], self.last_step = str(step), max(step, self.last_step)
        elif found["step"]:
            self.scanner.ignore("the number of a step, in a diagram that is not dynamic")
        ends = ("b", "a") if found["arrow"] == "<--" else ("a", "b")
        edge = self.draft.edge(found[ends[0]], found[ends[1]], fields)
        self.relations.append((edge, self.scanner.start))
        self.tagged.append((edge, found["tags"].replace(":::", " ").split()))

    def style(self, tag: str, properties: str) -> None:
        draft, look = self.draft, self.styles.setdefault(tag, {})
        for key, written in _PROPERTY.findall(properties):
            value = written.strip()
            if key in _COLOR_KEYS:
                look |= notation.color_fields(draft, {_COLOR_KEYS[key]: value})
            elif key == "shape":
                look |= notation.shape_fields(draft, value)
            elif key == "line" and value in ("solid", "dashed", "dotted"):
                look["line"] = value
            else:
                self.scanner.ignore(f'the style "{key[:40]}"')

    def finish(self) -> None:
        for _, at in self.open:
            self.scanner.error('this element has no "}"', at)
        notation.check_ends(self.draft, self.relations)
        for item, tags in self.tagged:
            for tag in tags:
                item |= self.styles.get(tag, {})
            if "source" in item:
                item.pop("shape", None)
            elif "fill" in item:
                item.pop("color", None)
