"""`architecture-beta`: services are captioned icons, and an edge's sides say where they lie."""

from __future__ import annotations

import re
from collections import defaultdict
from itertools import pairwise

from linework.diagnostics import did_you_mean
from linework.languages.mermaid.draft import Fields, MermaidDraft
from linework.languages.mermaid.labels import TEXT, unquoted
from linework.languages.mermaid.preamble import read_title
from linework.languages.mermaid.scanner import Mistake

_ID = r"\w++(?>-++\w++)*+"
_LABEL = r"""\[(?P<label>[ \t]*+"(?>[^"\\]|\\.)*+"[ \t]*+|[^\[\]\n]*+)\]"""
_KEYWORD = re.compile(r"(group|service|junction|align)[ \t]++(?=\w)")
_ITEM = re.compile(
    rf"(?P<id>{_ID})[ \t]*+"
    r"""(?:\((?P<icon>[^()\n]*+)\)|"(?P<text>(?>[^"\\\n]|\\.)*+)"|'(?P<other>[^'\n]*+)')?"""
    rf"[ \t]*+(?:{_LABEL})?(?:[ \t]*+in[ \t]++(?P<parent>{_ID}))?"
)
_START = re.compile(rf"({_ID})[ \t]*+(\{{group\}})?[ \t]*+:[ \t]*+([LRTB])")
_LINE = re.compile(rf"[ \t]*+(?P<tail>[<>])?[ \t]*+(?:--|-{_LABEL}-)[ \t]*+(?P<head>[<>])?")
_END = re.compile(rf"[ \t]*+([LRTB])[ \t]*+:[ \t]*+({_ID})(?:[ \t]*+(\{{group\}}))?")
_ALIGNED = re.compile(rf"(row|column)((?>[ \t]++{_ID}){{2,}}+)")
_LEAVING = {"L": "left", "R": "right", "T": "up", "B": "down"}
_ARRIVING = {"L": "right", "R": "left", "T": "down", "B": "up"}
_EDGE_HINT = "write an edge as a:R --> L:b, with the sides L, R, T and B"


def read(draft: MermaidDraft) -> None:
    draft.fields["kind"] = "architecture"
    reader = _Architecture(draft)
    draft.scanner.statements(reader.statement)
    reader.finish()


class _Architecture:
    def __init__(self, draft: MermaidDraft) -> None:
        self.draft, self.scanner = draft, draft.scanner
        self.members: list[tuple[str, str, int]] = []
        """An item, its group, and where that was named. Statements may come in any order."""
        self.junctions: list[str] = []
        self.ends: list[tuple[Fields, str, bool, int]] = []
        """An edge, one of its keys, whether the end's group is meant, and where it was named."""

    def statement(self) -> None:
        if read_title(self.draft):
            return
        keyword = self.scanner.take(_KEYWORD)
        if not keyword:
            self.edge()
        elif keyword[1] == "align":
            self.align()
        else:
            self.item(keyword[1])
        self.scanner.end()

    def item(self, keyword: str) -> None:
        draft = self.draft
        found = self.scanner.expect(_ITEM, "an id")
        name = found["id"]
        if name in draft.nodes or name in draft.groups:
            raise Mistake(f'the id "{name[:60]}" is already in use', found.start())
        if found["parent"]:
            self.members.append((name, found["parent"], found.start("parent")))
        label = self.label(found["label"] or "")
        icon = found["icon"] and (draft.icon(found["icon"].strip()) or "box")
        if keyword == "group":
            draft.group(name).update(label, **({"icon": icon} if icon else {}))
        elif keyword == "junction":
            draft.node(name).update(label="", shape="text")
            self.junctions.append(name)
        elif icon:
            draft.node(name).update(label, icon=icon, icon_position="top")
        elif text := found["text"] or found["other"]:
            draft.node(name).update(self.label(f'"{text}"'), description=label["label"])
        else:
            draft.node(name).update(label if found["label"] else {})

    def label(self, written: str) -> Fields:
        if len(written) > 1 and written[0] == written[-1] == "'":
            written = written[1:-1]
        return self.draft.label(unquoted(written.replace('\\"', "#quot;")), TEXT)

    def edge(self) -> None:
        scanner = self.scanner
        start = scanner.expect(_START, "a service, group, junction or edge", _EDGE_HINT)
        line = scanner.expect(_LINE, '"--" or "-->"', _EDGE_HINT)
        end = scanner.expect(_END, "a side and a service", _EDGE_HINT)
        fields = self.label(line["label"]) if line["label"] else {}
        fields["toward"] = list(dict.fromkeys([_LEAVING[start[3]], _ARRIVING[end[1]]]))
        if line["tail"]:
            fields["tail"] = "arrow"
        if not line["head"]:
            fields["head"] = "none"
        edge = self.draft.edge(start[1], end[2], fields)
        self.ends.append((edge, "source", bool(start[2]), start.start()))
        self.ends.append((edge, "target", bool(end[3]), end.start(2)))

    def align(self) -> None:
        found = self.scanner.expect(_ALIGNED, '"row" or "column", and two services or more')
        toward = "right" if found[1] == "row" else "down"
        for source, target in pairwise(found[2].split()):
            edge = self.draft.edge(source, target, {"line": "invisible", "toward": [toward]})
            self.ends += [(edge, key, False, found.start(2)) for key in ("source", "target")]

    def finish(self) -> None:
        draft, scanner = self.draft, self.scanner
        for name, group, at in self.members:
            if group not in draft.groups:
                scanner.error(f'no group "{group[:60]}"', at, did_you_mean(group, draft.groups))
            elif name in draft.ancestry(group):
                scanner.error(f'the group "{name[:60]}" is inside itself', at)
            else:
                draft.put(name, group)
        for edge, key, means_group, at in self.ends:
            name = edge[key]
            if name not in draft.nodes and name not in draft.groups:
                scanner.error(f'no service "{name[:60]}"', at, did_you_mean(name, draft.nodes))
            elif means_group and name not in draft.parents:
                scanner.error(f'"{name[:60]}" is in no group', at, 'leave out "{group}"')
            elif means_group:
                edge[key] = draft.parents[name]
        self.adopt_junctions()

    def adopt_junctions(self) -> None:
        """A junction cannot be seen, so authors leave it out of the group that its lines are in."""
        draft = self.draft
        loose = {name for name in self.junctions if name not in draft.parents}
        neighbours: dict[str, list[str]] = defaultdict(list)
        for edge in draft.edges if loose else ():
            neighbours[edge["source"]].append(edge["target"])
            neighbours[edge["target"]].append(edge["source"])
        for first in self.junctions:
            joined, ends = [first] * (first in loose), set[str]()
            loose.discard(first)
            for name in joined:
                for other in neighbours[name]:
                    if other in loose:
                        joined.append(other)
                        loose.remove(other)
                    else:
                        ends.add(other)
            around = [draft.ancestry(end)[1:] for end in ends.difference(joined)]
            shared = [x for x in around[0] if all(x in each for each in around)] if around else []
            for name in joined if shared else ():
                draft.put(name, shared[0])
