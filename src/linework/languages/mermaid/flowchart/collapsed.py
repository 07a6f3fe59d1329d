"""`view: collapsed`, which draws a subgraph as one node and nothing of what is in it."""

from __future__ import annotations

from linework.languages.mermaid.draft import Fields, MermaidDraft

_GROUP_KEYS = ("direction", "kind")


def collapse(draft: MermaidDraft, names: set[str]) -> None:
    """Links from outside end at the node. Those that then look the same are drawn once."""
    shown_as: dict[str, str] = {}
    for name in (*draft.nodes, *draft.groups):
        around = [group for group in draft.ancestry(name)[1:] if group in names]
        if around:
            shown_as[name] = around[-1]
    lifted: set[str] = set()

    def keeps(edge: Fields) -> bool:
        ends = edge["source"], edge["target"]
        edge["source"], edge["target"] = source, target = [shown_as.get(end, end) for end in ends]
        if (source, target) == ends:
            return True
        is_new = repr(edge) not in lifted
        lifted.add(repr(edge))
        return is_new and source != target

    draft.keep_edges(keeps)
    for name in shown_as:
        draft.remove(name)
    for name in [name for name in draft.groups if name in names]:
        group = draft.groups.pop(name)
        draft.nodes[name] = {k: v for k, v in group.items() if k not in _GROUP_KEYS}
        draft.nodes[name]["shape"] = "subroutine"
