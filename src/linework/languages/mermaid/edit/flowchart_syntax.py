"""A flowchart's statements in their parts, as the flowchart reader finds them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count, product

from linework.languages.mermaid.draft import MermaidDraft
from linework.languages.mermaid.edit.statements import RecordingScanner, Statement
from linework.languages.mermaid.flowchart import NODE, FlowchartReader
from linework.languages.mermaid.shapes import read_bracketed
from linework.languages.mermaid.styling import NAMES
from linework.languages.mermaid.subgraphs import HEADER

_STYLING = re.compile(r"(classDef|class|style|linkStyle|click)[ \t]++")
LINK_ID = re.compile(r'(?<!\S)[^\s"@|]++@(?=[xo<]?[-=.~])')


@dataclass(eq=False)
class Mention:
    """A node's id in a chain, with what is said about it there."""

    name: str
    opening: str = ""
    label: str = ""
    closing: str = ""
    suffix: str = ""
    """Any `:::class` and `@{ ... }`."""
    joiner: str = " & "
    """What stands before it, unless it is the first of its list."""

    @property
    def is_bare(self) -> bool:
        return not (self.opening or self.suffix)

    def written(self) -> str:
        return f"{self.name}{self.opening}{self.label}{self.closing}{self.suffix}"


@dataclass(eq=False)
class WrittenLink:
    text: str
    """With the spaces around it."""
    edges: list[int]
    """A key for each edge that it makes. An edge that was read has its index as its key."""


@dataclass(eq=False, kw_only=True)
class Chain(Statement):
    """`a & b --> c -.-> d`: lists of nodes, with a link between each two."""

    lists: list[list[Mention]] = field(default_factory=list)
    links: list[WrittenLink] = field(default_factory=list)

    def mentions(self) -> Iterator[Mention]:
        return (mention for mentions in self.lists for mention in mentions)

    @property
    def is_declaration(self) -> bool:
        return not self.links and len(self.lists[0]) == 1

    def ends(self, hop: int) -> dict[int, tuple[Mention, Mention]]:
        """Of each edge that one link makes, by its key."""
        pairs = product(self.lists[hop], self.lists[hop + 1])
        return dict(zip(self.links[hop].edges, pairs, strict=True))

    def written(self) -> str:
        parts = []
        for link, (first, *others) in zip(
            ["", *(x.text for x in self.links)], self.lists, strict=True
        ):
            # Without a space, `a---ok` would be a link with a circle, to "k".
            parts += [link, " " * (link[-1:] in ("-", "=") and first.name[0] in "ox")]
            parts += [first.written(), *(each.joiner + each.written() for each in others)]
        return "".join(parts)

    def split(self, hop: int, key: int) -> list[Chain]:
        """Chains that say the same in the same order, one of which is this edge alone."""
        link, sources, targets = self.links[hop], self.lists[hop], self.lists[hop + 1]
        row, column = divmod(link.edges.index(key), len(targets))
        source, keys = sources[row : row + 1], iter(link.edges)
        blocks = [
            (sources[:row], targets),
            (source, targets[:column]),
            (source, targets[column : column + 1]),
            (source, targets[column + 1 :]),
            (sources[row + 1 :], targets),
        ]
        pieces = [Chain(lists=self.lists[: hop + 1], links=self.links[:hop])] if hop else []
        for starts, ends in blocks:
            if edges := [next(keys) for _ in product(starts, ends)]:
                has_id = link.edges[-len(targets)] in edges  # as in Mermaid, one edge has it
                text = link.text if has_id else LINK_ID.sub("", link.text, count=1)
                text = re.sub(r"\s*\n\s*\Z", " ", text)
                pieces.append(Chain(lists=[starts, ends], links=[WrittenLink(text, edges)]))
        if self.links[hop + 1 :]:
            pieces.append(Chain(lists=self.lists[hop + 1 :], links=self.links[hop + 1 :]))
        seen: set[Mention] = set()
        for piece in pieces:  # a node is described once
            piece.lists = [
                [Mention(x.name, joiner=x.joiner) if x in seen else x for x in mentions]
                for mentions in piece.lists
            ]
            seen.update(piece.mentions())
        return pieces


def declaration(mention: Mention) -> Chain:
    return Chain(lists=[[replace(mention)]])


@dataclass(eq=False, kw_only=True)
class Subgraph(Statement):
    name: str = ""
    title: Mention = field(default_factory=lambda: Mention(""))
    """Its id and bracketed label. For a subgraph with no id, all of its title is the `name`."""
    is_named: bool = True
    end: Statement = field(default_factory=lambda: Statement(text="end"))
    keyword: str = "subgraph "

    def written(self) -> str:
        return self.keyword + self.title.written()

    def give_id(self) -> None:
        """Writes the id that Mermaid numbers it by, which would change with the other subgraphs."""
        if not self.is_named:
            label, suffix = self.title.name.strip() or '" "', self.title.suffix
            self.title = Mention(self.name, " [", label, "]", suffix)
            self.is_named, self.keyword = True, "subgraph "


@dataclass(eq=False, kw_only=True)
class Styling(Statement):
    """A `style`, `linkStyle`, `classDef`, `class` or `click`, and the items that it names."""

    keyword: str
    names: list[str]
    rest: str
    """With the space before it."""
    start: str = ""
    """The keyword and names as they were typed, which stand for as long as the names do."""

    def rename(self, names: list[str]) -> None:
        if names != self.names:
            self.names, self.start = names, ""

    def written(self) -> str:
        return (self.start or f"{self.keyword} {','.join(self.names)}") + self.rest


class SyntaxReader(FlowchartReader):
    """Reads as usual, and notes where each part of a statement begins and ends."""

    def __init__(self, draft: MermaidDraft, text: str) -> None:
        super().__init__(draft)
        self.text = text
        self._keys = count()
        self._open: list[Subgraph] = []
        self._chain = Chain()
        self._done = 0

    def next_statement(self) -> Statement:
        start, depth = self.scanner.start, len(self._open)
        self._chain = Chain()
        self.statement()
        if self._chain.lists:
            return self._chain
        if len(self.subgraphs.open) > depth:
            self._open.append(self._subgraph(start + len("subgraph")))
            return self._open[-1]
        if len(self.subgraphs.open) < depth:
            closed = self._open.pop()
            if not closed.is_named:
                closed.name = next(reversed(self.draft.groups))
            return closed.end
        keyword = _STYLING.match(self.scanner.text, start)
        if keyword and (names := NAMES.match(self.scanner.text, keyword.end())):
            return Styling(
                keyword=keyword[1],
                names=[name.strip(' \t"') for name in names[1].split(",")],
                start=self.text[start : names.end()],
                rest=self.text[names.end() : self.scanner.at].rstrip(),
            )
        return Statement()

    def nodes(self) -> list[str]:
        chain = self._chain
        link = self.text[self._done : self.scanner.at]
        chain.lists.append([])
        names = super().nodes()
        if chain.lists[:-1]:
            edges = [next(self._keys) for _ in product(chain.lists[-2], names)]
            chain.links.append(WrittenLink(link, edges))
        return names

    def node(self) -> str:
        found = NODE.match(self.scanner.text, start := self.scanner.at)
        name = super().node()
        assert found
        lead = self.text[start : found.start(1)]
        mention = self._mention(found, self.scanner.at)
        if self._chain.lists[-1]:
            mention.joiner = self.text[self._done : start] + lead
        self._chain.lists[-1].append(mention)
        self._done = self.scanner.at
        return name

    def _subgraph(self, at: int) -> Subgraph:
        found = HEADER.match(self.scanner.text, at)
        assert found and isinstance(self.scanner, RecordingScanner)
        opened = self.subgraphs.open[-1]
        title = self._mention(found, self.scanner.ended_at)
        keyword = self.text[self.scanner.start : found.start(1)]
        return Subgraph(name=opened.name, title=title, is_named=opened.is_named, keyword=keyword)

    def _mention(self, found: re.Match[str], end: int) -> Mention:
        """`found` holds the id and any opening bracket."""
        scanner, name = self.scanner, found[1].rstrip()
        at = found.start(1) + len(name)
        mention = Mention(self.text[found.start(1) : at])
        if bracket := found[2]:
            resume, scanner.at = scanner.at, found.end()
            read_bracketed(self.draft, bracket)
            stop, scanner.at = scanner.at, resume
            mention.opening, inner = self.text[at : found.end()], stop - len(bracket)
            mention.label, mention.closing = self.text[found.end() : inner], self.text[inner:stop]
            at = stop
        mention.suffix = self.text[at:end].rstrip()
        return mention
