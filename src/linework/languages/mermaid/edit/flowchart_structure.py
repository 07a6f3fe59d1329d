"""Finds the statements of a flowchart's text, and adds, removes and reconnects its edges."""

from __future__ import annotations

from itertools import count

from linework.files import Files
from linework.ir.edit import NeedsConversion
from linework.languages.mermaid.edit.flowchart_syntax import (
    Chain,
    Mention,
    Styling,
    Subgraph,
    SyntaxReader,
    WrittenLink,
    declaration,
)
from linework.languages.mermaid.edit.spelling import checked_id
from linework.languages.mermaid.edit.statements import Statement, Statements, opened
from linework.languages.mermaid.flowchart import read_header
from linework.languages.mermaid.reader import reader_of


class FlowchartStructure:
    def __init__(self, text: str, files: Files | None) -> None:
        draft = opened(text, files)
        reader_of(draft.scanner)
        read_header(draft)
        reader = SyntaxReader(draft, text)
        self.source = Statements(text, draft.scanner, reader.next_statement)
        if reader.collapsed:
            raise NeedsConversion("a flowchart with a collapsed subgraph cannot be edited in place")
        self.link_look = {key: x for key, x in reader.edge_style.look.items() if key != "fill"}
        """What `linkStyle default` gives every edge."""
        self._new_keys = count(-1, -1)

    def text(self) -> str:
        """The result, with all that Mermaid counts by position counted again. Call it once."""
        keys = [key for chain in self.chains() for link in chain.links for key in link.edges]
        numbers = {str(key): str(number) for number, key in enumerate(keys)}
        for styling in self.stylings("linkStyle"):
            styling.rename([numbers.get(name, name) for name in styling.names])
        ends = {statement: n for n, statement in enumerate(self.source.all)}
        for number, block in enumerate(sorted(self.subgraphs(), key=lambda x: ends[x.end])):
            if block.name != f"subGraph{number}":
                block.give_id()
        return self.source.text()

    def chains(self) -> list[Chain]:
        return [each for each in self.source.all if isinstance(each, Chain)]

    def subgraphs(self, name: str | None = None) -> list[Subgraph]:
        blocks = (each for each in self.source.all if isinstance(each, Subgraph))
        return [each for each in blocks if name in (None, each.name)]

    def stylings(self, keyword: str, name: str | None = None) -> list[Styling]:
        found = (x for x in self.source.all if isinstance(x, Styling) and x.keyword == keyword)
        return [each for each in found if name is None or name in each.names]

    def mentions(self, name: str) -> list[tuple[Chain, Mention]]:
        return [(chain, x) for chain in self.chains() for x in chain.mentions() if x.name == name]

    def owners(self) -> dict[Statement, Subgraph | None]:
        """The subgraph directly around each statement."""
        owners: dict[Statement, Subgraph | None] = {}
        around: list[Subgraph] = []
        for statement in self.source.all:
            if around and statement is around[-1].end:
                around.pop()
            owners[statement] = around[-1] if around else None
            if isinstance(statement, Subgraph):
                around.append(statement)
        return owners

    def own_statements(self, block: Subgraph | None) -> list[Statement]:
        owners = self.owners()
        return [each for each in self.source.body() if owners[each] is block]

    def add(self, new: list[Statement], group: str | None, *, declares: bool = False) -> None:
        """After the group's last chain or subgraph; or after its last declaration, if one leads."""
        block = self.subgraphs(group)[0] if group else None
        own, ends = self.own_statements(block), {each.end for each in self.subgraphs()}
        drawn = [each for each in own if isinstance(each, Chain) or each in ends]
        declared = [each for each in drawn if isinstance(each, Chain) and each.is_declaration]
        if anchors := (declares and declared) or drawn or own:
            if isinstance(anchors[-1], Chain) and anchors[-1].ending.startswith(";"):
                new[0].ending = new[0].ending if new[1:] or new[0].ending != "\n" else ";\n"
            self.source.insert_after(anchors[-1], new)
        elif block:
            self.source.insert_after(block, new, self.source.indent_of(block) + self.source.step)
        else:
            self.source.insert_after(self.source.header, new)

    def drop_name(self, styling: Styling, name: str) -> None:
        styling.rename([each for each in styling.names if each != name])
        if not styling.names:
            self.source.take(styling)

    def rename(self, old: str, new: str) -> None:
        if self.mentions(new) or self.subgraphs(new):
            return  # The id is freed by the same batch, so the item is written anew.
        checked_id(new)
        for block in self.subgraphs(old):
            block.give_id()
            block.name = block.title.name = new
        for _, mention in self.mentions(old):
            mention.name = new
        for keyword in "style", "class", "click":
            for styling in self.stylings(keyword, old):
                styling.rename([new if name == old else name for name in styling.names])

    def find_edge(self, key: int) -> tuple[Chain, int]:
        hops = ((chain, hop) for chain in self.chains() for hop in range(len(chain.links)))
        return next((chain, hop) for chain, hop in hops if key in chain.links[hop].edges)

    def isolate(self, key: int) -> Chain:
        """Gives an edge a statement of its own."""
        chain, hop = self.find_edge(key)
        if len(chain.links) > 1 or len(chain.links[0].edges) > 1:
            self.source.replace(chain, [*chain.split(hop, key)])
        return self.find_edge(key)[0]

    def own_link(self, key: int) -> WrittenLink:
        """The edge's link, which from now on makes no other edge."""
        chain, hop = self.find_edge(key)
        return chain.links[hop] if len(chain.links[hop].edges) == 1 else self.isolate(key).links[0]

    def add_edge(self, source: str, target: str, before: int | None) -> int:
        key = next(self._new_keys)
        links = [link.text for chain in self.chains() for link in chain.links]
        arrow = "-->" if links and not links[-1][0].isspace() else " --> "
        new = Chain(lists=[[Mention(source)], [Mention(target)]], links=[WrittenLink(arrow, [key])])
        if before is None:
            self.add([new], None)
        else:
            chain, hop = self.find_edge(before)
            is_first = not hop and chain.links[0].edges[0] == before
            self.source.insert_before(chain if is_first else self.isolate(before), [new])
        return key

    def remove_edge(self, key: int, gone: set[str]) -> None:
        """Its nodes stay, with their labels and in their subgraphs, unless they are in `gone`."""
        for styling in self.stylings("linkStyle", str(key)):
            self.drop_name(styling, str(key))
        chain, hop = self.find_edge(key)
        link, (source, target) = chain.links[hop], chain.ends(hop)[key]
        for side, mention in (hop, source), (hop + 1, target):
            is_outer = side in (0, len(chain.links))
            if is_outer and len(chain.lists[side]) == len(link.edges) > 1 and "@" not in link.text:
                chain.lists[side].remove(mention)  # `a --> b & c`
                link.edges.remove(key)
                self._leave_behind(chain, mention, gone)
                return
        chain = self.isolate(key)
        ends = [*chain.mentions()]
        chain.lists, chain.links = [], []
        kept = [declaration(x) for x in ends if x.name not in gone and self._is_needed(chain, x)]
        if kept[1:] and ends[0].name == ends[1].name and ends[1].is_bare:
            kept.pop()
        self.source.replace(chain, [*kept])

    def connect(self, key: int, side: int, name: str, gone: set[str]) -> None:
        """Points an edge's source (side 0) or target (side 1) at another node."""
        chain, hop = self.find_edge(key)
        if len(chain.lists[hop + 1 - side]) > 1 or hop + side not in (0, len(chain.links)):
            chain, hop = self.isolate(key), 0
        old, mentions = chain.ends(hop)[key][side], chain.lists[hop + side]
        mentions[mentions.index(old)] = Mention(name, joiner=old.joiner)
        self._leave_behind(chain, old, gone)

    def _leave_behind(self, chain: Chain, mention: Mention, gone: set[str]) -> None:
        if mention.name not in gone and self._is_needed(chain, mention):
            self.source.insert_after(chain, [declaration(mention)])

    def _is_needed(self, chain: Chain, mention: Mention) -> bool:
        """Whether something would be lost with a mention that was just taken out of the chain."""
        if not mention.is_bare:
            return True
        owners, others = self.owners(), self.mentions(mention.name)
        if self.subgraphs(mention.name) or any(owners[x] is owners[chain] for x, _ in others):
            return False
        return not others or (bool(owners[chain]) and not any(owners[x] for x, _ in others))
