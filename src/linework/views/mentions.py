"""Takes what a view leaves out from the texts and ids in which a model's reader has named it."""

from __future__ import annotations

from itertools import count

from linework.ir.parsed import Mention
from linework.views.model import ModelItem, SharedModel
from linework.views.selecting import Selector


def drop_mentions(view: SharedModel, selector: Selector, hidden: set[str]) -> None:
    """`hidden` is the part of what the view leaves out that `hide` takes away."""
    whole = selector.model
    left_out = {name for name in (*whole.nodes, *whole.groups) if name not in view}
    kept, telling = [], []
    for mention in view.mentions:
        gone = hidden if mention.needs_hiding else left_out
        parts = {text: ids for text, ids in mention.parts.items() if not (ids and ids <= gone)}
        if parts != mention.parts:
            _rewrite(view, mention, [*parts])
            telling += [mention.item] if mention.is_in_id else []
        kept.append(mention._replace(parts=parts))
    for old in telling:
        # An id that the view writes itself is its author's to publish.
        if (item := view.nodes.get(old) or view.groups.get(old)) and not item.own_path:
            new = next(x for n in count(1) if (x := f"group-{n}") not in view and x not in whole)
            _rename(view, old, new, selector)
            kept = [x._replace(item=new) if x.item == old else x for x in kept]
    view.mentions = tuple(kept)


def _rewrite(view: SharedModel, mention: Mention, texts: list[str]) -> None:
    """A text that the view has replaced stays as the view wrote it."""
    old, new = mention.text([*mention.parts]), mention.text(texts)

    def changed(item: ModelItem) -> ModelItem:
        if old not in item.keys.get(mention.key, ""):
            return item
        lines = item.keys[mention.key].replace(old, new, 1).split("\n")
        return item.with_keys(item.keys | {mention.key: "\n".join(filter(None, lines))})

    if mention.source:
        for index, edge in enumerate(view.edges):
            written = ((x.keys.get("from"), x.keys.get("to")) for x in edge.origins)
            if (mention.source, mention.item) in written:
                view.edges[index] = changed(edge)
    elif mention.key and mention.item in view:
        items = view.nodes if mention.item in view.nodes else view.groups
        items[mention.item] = changed(items[mention.item])


def _rename(view: SharedModel, old: str, new: str, selector: Selector) -> None:
    """The request still finds the group by its old id, as it finds what is collapsed."""

    def named(name: str) -> str:
        return new if name == old else name

    view.nodes = {named(name): item for name, item in view.nodes.items()}
    view.groups = {named(name): item for name, item in view.groups.items()}
    view.parents = {named(name): named(group) for name, group in view.parents.items()}
    for index, edge in enumerate(view.edges):
        ends = {end: new for end in ("from", "to") if edge.keys.get(end) == old}
        view.edges[index] = edge.with_keys(edge.keys | ends)
    into = selector.collapsed_into
    selector.collapsed_into = {name: named(group) for name, group in into.items()} | {old: new}
