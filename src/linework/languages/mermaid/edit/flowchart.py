"""Changes a flowchart's text from what it says to what is wanted: labels, shapes and styles."""

from __future__ import annotations

import re

from linework.ir.edit import NeedsConversion
from linework.ir.markup import literal
from linework.languages.mermaid import shapes
from linework.languages.mermaid.draft import DIRECTIONS, Fields
from linework.languages.mermaid.edit import links
from linework.languages.mermaid.edit.flowchart_nesting import FlowchartNesting
from linework.languages.mermaid.edit.flowchart_syntax import Mention, Styling, declaration
from linework.languages.mermaid.edit.outline import DiagramFacts, changed_keys, pair_steps
from linework.languages.mermaid.edit.settings import change_captions
from linework.languages.mermaid.edit.spelling import (
    checked_id,
    flowchart_label,
    get_property,
    quoted_address,
    with_css,
    with_property,
)
from linework.languages.mermaid.edit.statements import Statement
from linework.languages.mermaid.styling import SHORT_CLASS

_BRACKETS = {
    shape: (opening, closing)
    for opening, closings in shapes.BRACKETS.items()
    for closing, shape in closings.items()
    if shape != "ellipse"  # Mermaid reads its brackets, and then fails to draw it
}
_SHAPE_NAMES = {shape: name for name, shape in reversed(shapes.NAMED.items())}
_SHAPE_OF_KIND = {kind: shape for shape, kind in shapes.KINDS.items()}
_DIRECTION_WORDS: dict[str | None, str] = {
    DIRECTIONS[word]: word for word in ("TB", "BT", "LR", "RL")
}
_HEADER_DIRECTION = re.compile(r"(?:[ \t]+\S{1,2})?\Z")


class FlowchartEditor(FlowchartNesting):
    def change(self, old: DiagramFacts, new: DiagramFacts) -> None:
        gone = (old.nodes.keys() - new.nodes.keys()) | (old.groups.keys() - new.groups.keys())
        for name in new.nodes.keys() - old.nodes.keys():
            checked_id(name)
        edges = self._change_ends(old, new, gone)
        for name in gone:
            self.remove_item(name)
        for name in new.order:
            if name in new.groups and name not in old.groups:
                self.add_subgraph(name, new)
        self._place_nodes(old, new)
        for name in sorted(new.reordered.intersection(new.order)):
            self.reorder(name, new)
            self.regroup(new, new)

        for name, look in (old.classes | new.classes).items():
            self._change_class(name, old.classes.get(name), look if name in new.classes else None)
        for name, node in new.nodes.items():
            self._change_node(name, old.nodes.get(name, {}), node)
        for name, group in new.groups.items():
            self._change_group(name, old.groups.get(name, {}), group)
        for key, before, after in edges:
            self._change_edge(key, before, after)
        change_captions(self.source, old.settings, new.settings)
        if old.settings.get("direction") != (direction := new.settings.get("direction")):
            self._set_direction(None, direction)

    def _change_ends(
        self, old: DiagramFacts, new: DiagramFacts, gone: set[str]
    ) -> list[tuple[int, Fields, Fields]]:
        """Adds, removes and reconnects edges. Gives each one's key, and its fields then and now."""
        for edge in new.steps:
            edge.update({key: x for key, x in self.link_look.items() if x != "solid"} | edge)
        origins, moved = pair_steps(old.steps, new.steps)
        origins = {index: key for index, key in origins.items() if index not in moved}
        edges: list[tuple[int, Fields, Fields]] = []
        for index, edge in enumerate(new.steps):
            if (key := origins.get(index)) is None:
                following = next(
                    (origins[n] for n in range(index, len(new.steps)) if n in origins), None
                )
                key = self.add_edge(edge["source"], edge["target"], following)
                edges.append((key, self.link_look, edge))
                continue
            for side, end in enumerate(("source", "target")):
                if old.steps[key][end] != edge[end]:
                    self.connect(key, side, edge[end], gone)
            edges.append((key, old.steps[key], edge))
        for key in sorted(set(range(len(old.steps))) - set(origins.values())):
            self.remove_edge(key, gone)
        for name in {x.get("id") for x in old.steps} - {x.get("id") for x in new.steps} - {None}:
            self.remove_item(str(name))
        return edges

    def _place_nodes(self, old: DiagramFacts, new: DiagramFacts) -> None:
        self.regroup(old, new)
        named = {mention.name for chain in self.chains() for mention in chain.mentions()}
        for name, node in new.nodes.items():
            # A `style` alone makes a node too, which stays as it is until it changes.
            if name not in named and (
                old.nodes.get(name) != node or not self.stylings("style", name)
            ):
                self.add([declaration(Mention(name))], None, declares=True)

    def _change_node(self, name: str, old: Fields, new: Fields) -> None:
        if not (changed := set(changed_keys(old, new))):
            return
        found = sorted(self.mentions(name), key=lambda pair: not pair[0].is_declaration)
        mentions = [x for _, x in found if x.opening or "@{" in x.suffix] or [found[0][1]]
        if changed & {"label", "icon", "icon_position"}:
            _set_label(mentions, new, changed)
        if changed & {"kind", "shape"}:
            _set_shape(mentions, new)
        for mention in mentions:
            if mention.opening + mention.label == f"[{name}" and not mention.suffix:
                mention.opening = mention.label = mention.closing = ""
        self._change_look(name, old, new)

    def _change_group(self, name: str, old: Fields, new: Fields) -> None:
        if not (changed := set(changed_keys(old, new))):
            return
        for block in self.subgraphs(name)[:1] if changed & {"label", "icon"} else ():
            title, label = block.title, new.get("label", literal(name))
            if not block.is_named and re.fullmatch(r"\w+(?: \w+)+", label) and "icon" not in new:
                title.name = f'"{label}"' if title.name.startswith('"') else label
                continue
            block.give_id()
            title = block.title
            title.label = flowchart_label(label, new.get("icon"), quoted='"' in title.label)
            title.opening, title.closing = title.opening or " [", "]"
        if "direction" in changed:
            self._set_direction(name, new.get("direction"))
        self._change_look(name, old, new)

    def _change_edge(self, key: int, old: Fields, new: Fields) -> None:
        if not (changed := set(changed_keys(old, new)) - {"source", "target"}):
            return
        if changed & links.KEYS:
            link = self.own_link(key)
            link.text = links.rewritten(link.text, new, changed)
        self._set_css("linkStyle", str(key), {x: links.styled_value(new, x) for x in changed})
        if "id" in new:
            self._change_uses(new["id"], old if "id" not in changed else {}, new)

    def _change_class(self, name: str, old: Fields | None, new: Fields | None) -> None:
        if new is None:
            for styling in self.stylings("classDef", name):
                self.drop_name(styling, name)
        elif old != new:
            changed = changed_keys(old or {}, new)
            self._set_css("classDef", name, {key: new.get(key) for key in changed})

    def _change_look(self, name: str, old: Fields, new: Fields) -> None:
        self._set_css("style", name, {key: new.get(key) for key in changed_keys(old, new)})
        self._change_uses(name, old, new)

    def _change_uses(self, name: str, old: Fields, new: Fields) -> None:
        """The item's classes and link."""
        had, has = old.get("classes", []), new.get("classes", [])
        for unused in (each for each in had if each not in has):
            self._remove_class(name, unused)
        for added in (each for each in has if each not in had):
            if alike := [x for x in self.stylings("class") if x.rest.strip() == added]:
                alike[-1].rename([*alike[-1].names, name])
            else:
                self._append(Styling(keyword="class", names=[name], rest=f" {added}"))
        if old.get("link") != (link := new.get("link")):
            own = self._own_stylings("click", name)
            for extra in own[:-1] if link else own:
                self.source.take(extra)
            if link and own and (found := re.match(r'(\s+(?:href\s+)?)"[^"]*"', own[-1].rest)):
                own[-1].rest = found[1] + quoted_address(link) + own[-1].rest[found.end() :]
            elif link:
                self._append(
                    Styling(keyword="click", names=[name], rest=f" {quoted_address(link)}")
                )

    def _remove_class(self, name: str, unused: str) -> None:
        def others(names: str) -> str:
            return ",".join(x.strip() for x in names.split(",") if x.strip() != unused)

        def short(found: re.Match[str]) -> str:
            return (rest := others(found[1])) and f":::{rest}"

        titles = [block.title for block in self.subgraphs(name)]
        for mention in [*titles, *(mention for _, mention in self.mentions(name))]:
            mention.suffix = SHORT_CLASS.sub(short, mention.suffix)
        for styling in self.stylings("class", name):
            if unused in re.split(r"[\s,]+", styling.rest):
                if rest := others(styling.rest):
                    own = Styling(keyword="class", names=[name], rest=f" {rest}")
                    self.source.insert_after(styling, [own])
                self.drop_name(styling, name)

    def _own_stylings(self, keyword: str, name: str) -> list[Styling]:
        """The statements about an item, none of which names another from now on."""
        for shared in self.stylings(keyword, name):
            if set(shared.names) != {name}:
                own = Styling(keyword=keyword, names=[name], rest=shared.rest)
                self.source.insert_after(shared, [own])
                self.drop_name(shared, name)
        return self.stylings(keyword, name)

    def _set_css(self, keyword: str, name: str, values: Fields) -> None:
        said = "".join(f",{each.rest}" for each in self.stylings(keyword, name))
        if with_css(said, values) == with_css(said, {}):
            return
        own = self._own_stylings(keyword, name)
        if not own and with_css("", values):
            self._append(Styling(keyword=keyword, names=[name], rest=""))
            own = self.stylings(keyword, name)
        for styling in own:
            css = with_css(styling.rest, values if styling is own[-1] else dict.fromkeys(values))
            styling.rest = css and f" {css}"
            if not css:
                self.source.take(styling)

    def _append(self, styling: Styling) -> None:
        """Beside the others of its keyword, if no node or edge follows those."""
        alike, chains = self.stylings(styling.keyword), self.chains()
        at = self.source.all.index
        is_late = alike and (not chains or at(alike[-1]) > at(chains[-1]))
        self.source.insert_after(alike[-1] if is_late else self.source.last(), [styling])

    def _set_direction(self, group: str | None, direction: str | None) -> None:
        word = _DIRECTION_WORDS.get(direction, "")
        block = self.subgraphs(group)[0] if group else None
        own = self.own_statements(block)
        found = [x for x in own if type(x) is Statement and x.text.startswith("direction")]
        for extra in found[bool(word and block) :]:
            self.source.take(extra)
        if not block:
            header = self.source.header
            header.text = _HEADER_DIRECTION.sub(word and f" {word}", header.text, count=1)
        elif word and found:
            found[0].text = f"direction {word}"
        elif word:
            indent = self.source.indent_of(block) + self.source.step
            self.source.insert_after(block, [Statement(text=f"direction {word}")], indent)


def _set_label(mentions: list[Mention], node: Fields, changed: set[str]) -> None:
    """A node may be described several times, and all of those descriptions keep agreeing."""
    label, icon = node.get("label", literal(mentions[0].name)), node.get("icon")
    picture = icon if node.get("icon_position") == "top" else None
    labelled = [x for x in mentions if x.opening or get_property(x.suffix, "label")]
    for mention in labelled or mentions[:1]:
        in_data = bool(get_property(mention.suffix, "label")) or (
            not mention.opening and "@{" in mention.suffix
        )
        quoted = mention.label.lstrip().startswith('"')
        if in_data:
            text = flowchart_label(label, None if picture else icon, quoted=True)
            mention.suffix = with_property(mention.suffix, "label", text.replace("\\", "#92;"))
        if mention.opening or not in_data:
            mention.label = flowchart_label(label, None if picture else icon, quoted=quoted)
            mention.opening, mention.closing = mention.opening or "[", mention.closing or "]"
    if changed & {"icon", "icon_position"}:
        for mention in mentions:
            for key in "icon", "img":
                mention.suffix = with_property(mention.suffix, key, None)
        if picture:
            key, value = ("img", picture) if "." in picture else ("icon", picture.replace("/", ":"))
            mentions[-1].suffix = with_property(mentions[-1].suffix, key, quoted_address(value))


def _set_shape(mentions: list[Mention], node: Fields) -> None:
    shape = node.get("shape") or _SHAPE_OF_KIND.get(node.get("kind", ""), "box")
    if shape not in _BRACKETS and shape not in _SHAPE_NAMES:
        raise NeedsConversion(f'Mermaid has no shape "{shape}"')
    in_data = shape not in _BRACKETS or any("@{" in x.suffix and not x.opening for x in mentions)
    opening, closing = _BRACKETS["box" if in_data else shape]
    for mention in mentions:
        mention.suffix = with_property(mention.suffix, "form", None)
        has_own = in_data and (mention is mentions[-1] or get_property(mention.suffix, "shape"))
        name = _SHAPE_NAMES[shape] if has_own else None
        mention.suffix = with_property(mention.suffix, "shape", name)
        if not (mention.opening or in_data):
            mention.label = flowchart_label(node.get("label", literal(mention.name)), None)
        if mention.label:
            if mention.label.strip()[:1] in "/\\-" or mention.label.strip()[-1:] in "/\\-":
                mention.label = f'"{mention.label.strip() or " "}"'  # or it would join the bracket
            mention.opening, mention.closing = opening, closing
