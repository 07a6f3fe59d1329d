"""`classDiagram`."""

from __future__ import annotations

import re

from linework.languages.mermaid import styling
from linework.languages.mermaid.draft import Fields, MermaidDraft
from linework.languages.mermaid.labels import HTML, unquoted, with_generics
from linework.languages.mermaid.preamble import read_title
from linework.languages.mermaid.scanner import Mistake, without_comment

_KEYWORD = re.compile(
    r"(?:classDef|class|namespace|note|cssClass|style|click|link|callback)(?=[ \t]++[\w`\"])"
    r"|\}|(?=<<)"
)
_NAME = re.compile(
    r"[ \t]*+(?:`(?P<quoted>[^`\n]++)`|(?P<name>(?>[\w\x80-\U0010ffff]++|[.-](?=\w))++))"
    r"(?:[ \t]*+(?P<generic>~[^~\n]*+(?>~(?=\w)[^~\n]*+)*+~++))?"
)
_BEFORE_LOLLIPOP = re.compile(_NAME.pattern + r"[ \t]*+\(\)")
_DECLARED = re.compile(r"class[ \t]++`?([\w.]++)")
_LABEL = re.compile(r'[ \t]*+\[[ \t]*+("[^"]*+")[ \t]*+\]')
_STEREOTYPE = re.compile(r"[ \t]*+<<([^<>\n]*+)>>")
_OPENING = re.compile(r"\s*+\{")
_BODY = re.compile(r"((?>[^{}]++|\{[^{}\n]*+\})*+)\}")
_RELATION = re.compile(
    r'[ \t]*+(?:"(?P<from_label>[^"]*+)")?[ \t]*+(?P<tail><\||[<*o]|\(\))?[ \t]*+(?P<line>--|\.\.)'
    r'[ \t]*+(?P<head>\|>|[>*]|o\b|\(\))?[ \t]*+(?:"(?P<to_label>[^"]*+)")?'
)
_TEXT = re.compile(r"[ \t]*+:((?>[#&]#?\w++;|[^;\n])*+)")
_FOR = re.compile(r"[ \t]++for(?=[ \t])")
_NOTE = re.compile(r'\s*+("[^"]*+")')

_HEADS = {
    "<|": "triangle", "|>": "triangle", "<": "open", ">": "open",
    "*": "diamond", "o": "hollow-diamond", "()": "hollow-circle",
}  # fmt: skip
_CLASSIFIERS = {"$": "u", "*": "i"}
"""UML underlines a static member, and slants an abstract one."""
_CLASSIFIER = re.compile(r"(?<=\))[$*]|(?<=\S)[$*]$")
_RETURNS = re.compile(r"\) ?:? ?(?=[^\s():=<-][^()]*+$)")


def read(draft: MermaidDraft) -> None:
    draft.fields["kind"] = "class"
    reader = _Classes(draft)
    draft.scanner.statements(reader.statement)
    for _, at in reader.open:
        draft.scanner.error('this namespace has no closing "}"', at)


class _Classes:
    def __init__(self, draft: MermaidDraft) -> None:
        self.draft, self.scanner = draft, draft.scanner
        self.open: list[tuple[str, int]] = []
        self.declared = set(_DECLARED.findall(self.scanner.text))
        self.lollipops = 0

    def statement(self) -> None:
        draft = self.draft
        keyword = self.scanner.take(_KEYWORD)
        match keyword and keyword[0]:
            case None:
                group = self.open[-1][0] if self.open else None
                if not (styling.read_direction(draft, group) or read_title(draft)):
                    self.relation_or_member()
            case "class":
                self.declaration()
            case "namespace":
                self.namespace()
            case "}":
                if not self.open:
                    raise Mistake('"}" has nothing to close', self.scanner.start)
                self.open.pop()
            case "note":
                target = self.name() if self.scanner.take(_FOR) else None
                text = unquoted(self.scanner.expect(_NOTE, "a text in quotes")[1])
                draft.note(draft.markup(text, HTML), target)
            case "classDef":
                styling.read_class_definition(draft)
            case "cssClass":
                styling.read_class_use(draft)
            case "style":
                styling.read_style(draft)
            case "click" | "link":
                styling.read_click(draft)
            case "callback":
                self.scanner.rest()
                self.scanner.ignore("a callback", hint="a picture runs no script")
            case _:
                stereotype = self.scanner.expect(_STEREOTYPE, "<<a stereotype>>")[0]
                self.add_member(self.name(), stereotype)

    def name(self) -> str:
        match = self.scanner.expect(_NAME, "the name of a class")
        name = match["quoted"] or match["name"]
        node = self.draft.node(name, match.start("quoted" if match["quoted"] else "name"))
        if match["generic"]:
            node.setdefault("label", self.draft.markup(with_generics(name + match["generic"])))
        styling.read_short_class(self.draft, name)
        return name

    def lollipop(self) -> str:
        """The name beside a lollipop is no class: each one stands alone."""
        match = self.scanner.expect(_NAME, "the name of an interface")
        name = self.draft.unused_name(f"interface{self.lollipops}")
        self.lollipops += 1
        label = self.draft.markup(with_generics(match[0].strip(" \t`")))
        self.draft.node(name).update(label=label, shape="text")
        return name

    def declaration(self) -> None:
        draft, scanner = self.draft, self.scanner
        name = self.name()
        if self.open:
            draft.put(name, self.open[-1][0])
        if label := scanner.take(_LABEL):
            draft.nodes[name].update(draft.label(unquoted(label[1]), HTML))
        while stereotype := scanner.take(_STEREOTYPE):
            self.add_member(name, stereotype[0])
        styling.read_short_class(draft, name)
        if opening := scanner.take(_OPENING):
            body = scanner.take(_BODY)
            if not body:
                scanner.at = len(scanner.text)
                raise Mistake('"{" is never closed with "}"', opening.end() - 1)
            for member in body[1].split("\n"):
                self.add_member(name, member)

    def add_member(self, name: str, written: str) -> None:
        node = self.draft.nodes[name]
        if stereotype := _STEREOTYPE.fullmatch(written.strip()):
            words = (node.get("stereotype"), self.draft.markup(stereotype[1]))
            node["stereotype"] = ", ".join(filter(None, words))
            self.scanner.require(len(node["stereotype"]), 1000, "characters of stereotypes")
        elif member := " ".join(without_comment(written).split()):
            tags = [_CLASSIFIERS[mark] for mark in _CLASSIFIER.findall(member)[:1]]
            member = with_generics(_CLASSIFIER.sub("", member, count=1))
            member = _RETURNS.sub("): ", member)
            for tag in tags:
                member = f"<{tag}>{member}</{tag}>"
            node.setdefault("members", []).append(self.draft.markup(member))

    def relation_or_member(self) -> None:
        draft, scanner = self.draft, self.scanner
        source = (
            self.lollipop() if _BEFORE_LOLLIPOP.match(scanner.text, scanner.at) else self.name()
        )
        relation = scanner.take(_RELATION)
        if not relation:
            if text := scanner.take(_TEXT):
                self.add_member(source, text[1])
            scanner.end('a relation such as <|--, or ":" and a member')
            return
        target = self.lollipop() if relation["head"] == "()" else self.name()
        fields: Fields = {"head": _HEADS.get(relation["head"], "none")}
        if relation["tail"]:
            fields["tail"] = _HEADS[relation["tail"]]
        if relation["line"] == "..":
            fields["line"] = "dashed"
        for key in ("from_label", "to_label"):
            fields[key] = draft.markup(relation[key] or "", HTML)
        if text := scanner.take(_TEXT):
            fields |= draft.label(text[1], HTML)
        draft.edge(source, target, fields)
        scanner.end('":" and a label')

    def namespace(self) -> None:
        """`namespace a.b` is `b` inside `a`."""
        draft, scanner = self.draft, self.scanner
        match = scanner.expect(_NAME, "the name of a namespace")
        label = scanner.take(_LABEL)
        scanner.expect(_OPENING, '"{"')
        outer = self.open[-1][0] if self.open else ""
        for part in match["name"].split(".") if match["name"] else [match["quoted"]]:
            name = f"{outer}.{part}" if outer else part
            if name in self.declared:  # a class and a group cannot share an id
                name = f"namespace {name}"
            draft.group(name).setdefault("label", None if name == part else part)
            if outer:
                draft.put(name, outer)
            outer = name
        if label:
            draft.groups[outer].update(draft.label(unquoted(label[1]), HTML))
        self.open.append((outer, scanner.start))
