"""Moves the nodes and subgraphs of a flowchart's text into their wanted groups and order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from linework.languages.mermaid.edit.flowchart_structure import FlowchartStructure
from linework.languages.mermaid.edit.flowchart_syntax import (
    Chain,
    Mention,
    Subgraph,
    declaration,
)
from linework.languages.mermaid.edit.outline import DiagramFacts
from linework.languages.mermaid.edit.spelling import checked_id
from linework.languages.mermaid.edit.statements import Places, Statement


class FlowchartNesting(FlowchartStructure):
    def remove_item(self, name: str) -> None:
        """A node, a subgraph or an edge's id. Requires that no edge ends at it."""
        for chain, mention in self.mentions(name):
            chain.lists[0].remove(mention)
            if not chain.lists[0]:
                self.source.take(chain)
        for keyword in "style", "class", "click":
            for styling in self.stylings(keyword, name):
                self.drop_name(styling, name)
        for block in self.subgraphs(name):
            for own in self.own_statements(block):
                if type(own) is Statement and own.text.startswith("direction"):
                    self.source.take(own)
            _, *inner, _ = self.source.between(block, block.end)
            indent = self.source.indent_of(block)
            self.source.take(block)
            self.source.take(block.end)
            self.source.reindent(inner, indent)

    def add_subgraph(self, name: str, wanted: DiagramFacts) -> None:
        """In the place of its members' declarations, if they have any there."""
        block, parent = (
            Subgraph(name=checked_id(name), title=Mention(name)),
            wanted.parents.get(name),
        )
        owners, members = self.owners(), wanted.members(name)
        for chain in self.chains():
            owner = owners[chain]
            is_member = chain.is_declaration and chain.lists[0][0].name in members
            if is_member and (owner and owner.name) == parent:
                self.source.insert_before(chain, [block, block.end])
                return
        self.add([block, block.end], parent if parent and self.subgraphs(parent) else None)

    def _claims(self) -> Iterator[tuple[str, Subgraph, Statement]]:
        """Each naming of an item inside a subgraph, with the one that decides first."""
        owners, at = self.owners(), {each: n for n, each in enumerate(self.source.all)}
        claims: list[tuple[str, Subgraph, Statement]] = []
        for statement, owner in owners.items():
            if owner and isinstance(statement, Subgraph):
                claims.append((statement.name, owner, statement))
            elif owner and isinstance(statement, Chain):
                around = {each.name for each in self._around(owner, owners)}
                claims += [
                    (x.name, owner, statement) for x in statement.mentions() if x.name not in around
                ]
        return iter(sorted(claims, key=lambda claim: at[claim[1].end]))

    def _around(
        self, statement: Statement | None, owners: dict[Statement, Subgraph | None]
    ) -> Iterator[Subgraph]:
        while statement:
            if isinstance(statement, Subgraph):
                yield statement
            statement = owners[statement]

    def regroup(self, old: DiagramFacts, wanted: DiagramFacts) -> None:
        """An item belongs to the first subgraph to end that names it. Makes that the wanted one."""
        for name in wanted.order:  # outer groups come first, so none moves into itself
            parent = wanted.parents.get(name)
            for block in self.subgraphs(name) if old.parents.get(name) != parent else ():
                owner = self.owners()[block]
                if (owner and owner.name) != parent:
                    self.add(self.source.take(block, block.end), parent)
        for _ in range(
            sum(1 for chain in self.chains() for _ in chain.mentions()) + len(wanted.order)
        ):
            deciding: dict[str, tuple[Subgraph, Statement]] = {}
            for name, block, statement in self._claims():
                deciding.setdefault(name, (block, statement))
            for name in wanted.order:
                parent = wanted.parents.get(name)
                if name in deciding and deciding[name][0].name != parent:
                    self._move_out(name, deciding[name][1], parent)
                    break
                if parent and name not in deciding:
                    self._move_in(name, parent)
                    break
            else:
                return

    def _move_in(self, name: str, group: str) -> None:
        declared = next((x for x, _ in self.mentions(name) if x.is_declaration), None)
        moved: list[Statement] = (
            self.source.take(declared) if declared else [declaration(Mention(name))]
        )
        self.add(moved, group, declares=True)

    def _move_out(self, name: str, statement: Statement, group: str | None) -> None:
        if isinstance(statement, Subgraph):
            self.add(self.source.take(statement, statement.end), group)
            return
        assert isinstance(statement, Chain)
        mention = next(each for each in statement.mentions() if each.name == name)
        if statement.is_declaration:
            self.add(self.source.take(statement), group, declares=True)
        elif not statement.links:
            statement.lists[0].remove(mention)
            self.add([declaration(mention)], group, declares=True)
        else:
            ends = (statement.ends(hop).items() for hop in range(len(statement.links)))
            self._lift(next(key for hop in ends for key, pair in hop if mention in pair), name)

    def _lift(self, key: int, leaving: str) -> None:
        """Moves an edge to just after the outermost subgraph around it. Its other end stays."""
        chain = self.isolate(key)
        *_, outermost = self._around(chain, self.owners())
        lists, chain.lists = chain.lists, []
        for mentions in lists:
            if (end := mentions[0]).name != leaving and self._is_needed(chain, end):
                self.source.insert_before(chain, [declaration(end)])
                mentions[0] = Mention(end.name)
        chain.lists = lists
        self.source.insert_after(outermost.end, self.source.take(chain))

    def reorder(self, name: str, wanted: DiagramFacts) -> None:
        """Gives the item and its siblings their wanted order."""
        siblings, parent = wanted.siblings(name), wanted.parents.get(name)
        sibling_of = {each: each for each in siblings}
        for each in wanted.order:
            if wanted.parents.get(each) in sibling_of:
                sibling_of[each] = sibling_of[wanted.parents[each]]
        block = self.subgraphs(parent)[0] if parent else None

        def places() -> Places:
            found: Places = {}
            for index, statement in enumerate(self.source.all):
                mentions = statement.mentions() if isinstance(statement, Chain) else ()
                for place, mention in enumerate(mentions):
                    if mention.name in wanted.nodes and mention.name in sibling_of:
                        found.setdefault(sibling_of[mention.name], (index, place))
            return dict.fromkeys(siblings, (len(self.source.all) - 1, 0)) | found

        def anchor_for(statement: Statement) -> Statement:
            owners = self.owners()
            allowed = {None, *self._around(block, owners)}
            while (owner := owners[statement]) not in allowed:
                assert owner
                statement = owner
            return statement

        def declare_before(sibling: str, anchor: Statement) -> None:
            owners = self.owners()
            own = [
                *self.subgraphs(sibling),
                *(x for x, _ in self.mentions(sibling) if x.is_declaration),
            ]
            moved = next((x for x in own if x is not anchor and owners[x] is owners[anchor]), None)
            if moved and self.source.all.index(moved) > self.source.all.index(anchor):
                last = moved.end if isinstance(moved, Subgraph) else moved
                self.source.insert_before(anchor, self.source.take(moved, last))
            elif nodes := [
                x for x, top in sibling_of.items() if top == sibling and x in wanted.nodes
            ]:
                self.source.insert_before(anchor, [declaration(Mention(nodes[0]))])

        filled = Counter(top for each, top in sibling_of.items() if each in wanted.nodes)
        self.source.arrange([x for x in siblings if filled[x]], places, declare_before, anchor_for)
