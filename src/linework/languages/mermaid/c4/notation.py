"""How the elements of the C4 model are drawn: each says what it is, and has its level's colour."""

from __future__ import annotations

from linework.diagnostics import did_you_mean
from linework.languages.mermaid.draft import Fields, MermaidDraft
from linework.scene.colors import parse_color

_COLORS = {"Software System": "blue", "Container": "teal", "Component": "indigo"}
_SHAPES = {
    "db": "cylinder", "cylinder": "cylinder", "database": "cylinder", "queue": "tube",
    "pipe": "tube", "roundedboxshape": "rounded", "rounded": "rounded",
    "eightsidedshape": "hexagon", "hexagon": "hexagon", "box": "rectangle", "rect": "rectangle",
}  # fmt: skip


def element_fields(what: str, technology: str, *, is_external: bool) -> Fields:
    """`what` is the name of the element's type, such as "Container"."""
    name = f"External {what.removeprefix('Software ')}" if is_external else what
    fields: Fields = {"technology": with_type(name, technology)}
    if what == "Person":
        return (
            fields | {"kind": "user"} | ({"color": "gray", "line": "dashed"} if is_external else {})
        )
    return fields | ({"kind": "external"} if is_external else {"color": _COLORS.get(what, "slate")})


def with_type(what: str, technology: str) -> str:
    return ": ".join(filter(None, (what, technology)))


def shape_fields(draft: MermaidDraft, written: str) -> Fields:
    name = written.lower().removesuffix("()")
    if name and name not in _SHAPES:
        draft.scanner.ignore(f'the shape "{written[:40]}"')
    return {"shape": _SHAPES[name]} if name in _SHAPES else {}


def color_fields(draft: MermaidDraft, colors: dict[str, str]) -> Fields:
    """Those of the colours that are given and valid. A browser ignores the others too."""
    for color in colors.values():
        if color and not parse_color(color):
            draft.scanner.ignore(f'"{color[:40]}", which is not a colour')
    return {key: color for key, color in colors.items() if color and parse_color(color)}


def check_ends(draft: MermaidDraft, relations: list[tuple[Fields, int]]) -> None:
    """Report each end of a relation that names nothing, where the relation was written."""
    known = draft.nodes | draft.groups
    for edge, at in relations:
        for name in dict.fromkeys((edge["source"], edge["target"])):
            if name not in known:
                message = f'no element or boundary "{name[:60]}"'
                draft.scanner.error(message, at, did_you_mean(name, known))
