"""The statements that several types share: `classDef`, `class`, `style` and `click`."""

from __future__ import annotations

import re
from typing import NamedTuple

from linework.languages import css
from linework.languages.mermaid.draft import DIRECTIONS, Fields, MermaidDraft, apply_effects
from linework.scene.colors import parse_color

_NAME = r'(?:"[^"\n]++"|[^\s,;]++)'
NAMES = re.compile(rf"[ \t]*+({_NAME}(?>[ \t]*+,[ \t]*+{_NAME})*+)")
_DECLARATION = r"(?>[^;\n%]++|%(?!%))*+"
_CSS = re.compile(rf"{_DECLARATION}(?>;(?=[ \t]*+[a-z-]++[ \t]*+:(?!:)){_DECLARATION})*+")
_PROPERTY = re.compile(r"(?>[^,;(]++|\([^()]*+\)?)++")
_WIDTH = re.compile(r"(\d{1,4}(?:\.\d++)?|\.\d++) ?(?:px|pt)?")
_HIDDEN_BY_ZERO = {
    "width": ("fill", "stroke"), "height": ("fill", "stroke"), "fill-opacity": ("fill",),
    "stroke-opacity": ("stroke",), "font-size": ("text_color",),
}  # fmt: skip
_COLOURS = {"fill": "fill", "stroke": "stroke", "color": "text_color"}
_CLICK = re.compile(
    r'[ \t]++(?:href[ \t]++)?"(?P<url>[^"\n]*+)"(?P<tip>[ \t]++"[^"]*+")?(?:[ \t]++_\w++)?'
    r'|[ \t]++(?>[^;"\n]++|"[^"]*+")++'
)
_DIRECTION = re.compile(r"direction[ \t]++(TB|TD|BT|LR|RL)\b[,.]?")
SHORT_CLASS = re.compile(r":::[ \t]*+((?>[\w,]|-(?=\w))++)")


def read_direction(draft: MermaidDraft, group: str | None) -> bool:
    match = draft.scanner.take(_DIRECTION)
    if match:
        (draft.groups[group] if group else draft.fields)["direction"] = DIRECTIONS[match[1]]
    return bool(match)


def read_names(draft: MermaidDraft, what: str) -> list[str]:
    """Take `a, b, c`."""
    names = (name.strip(' \t"') for name in draft.scanner.expect(NAMES, what)[1].split(","))
    return [name for name in names if name]


class Css(NamedTuple):
    look: Fields
    """The fields of a `Look`."""
    effects: Fields
    """What a `Look` has no field for; see `apply_effects`."""


def read_css(draft: MermaidDraft) -> Css:
    """Take `fill:#f9f,stroke:#333`."""
    scanner = draft.scanner
    look: Fields = {}
    unseen: set[str] = set()
    effects: Fields = {}
    for declaration in _PROPERTY.findall(scanner.expect(_CSS, "a style")[0]):
        key, _, written = declaration.replace("!important", "").partition(":")
        key, written = key.strip().lower(), written.strip(" \t\\\"'")
        value = written.lower()
        if css.hides_all(key, value):
            effects["hidden"] = True
            unseen.update(_COLOURS.values())
        elif key in _HIDDEN_BY_ZERO and css.is_zero(value):
            unseen.update(_HIDDEN_BY_ZERO[key])
        elif key in _COLOURS and value:
            if css.is_unseen(value):
                look[_COLOURS[key]] = "transparent"
            elif parse_color(value):
                look[_COLOURS[key]] = written
            else:  # as a browser does
                scanner.ignore(f'the {key} "{written[:40]}", which is not a colour')
        elif key == "stroke-width" and (width := _WIDTH.fullmatch(value)):
            look["stroke_width"] = min(float(width[1]), 20)
        elif key == "stroke-dasharray":
            look["line"] = "dashed" if value.strip("0 px") not in ("", "none") else "solid"
        elif key == "text-align" and value in css.ALIGNMENTS:
            look["align"] = css.ALIGNMENTS[value]
        elif font := css.font_style(key, value):
            effects |= font
        elif key[:1].isalpha():  # a number is the rest of a dash pattern
            scanner.ignore(f'the style "{key[:40]}"')
    return Css(look | dict.fromkeys(sorted(unseen), "transparent"), effects)


def read_look(draft: MermaidDraft) -> Fields:
    """Take a style, and give the fields of a `Look`."""
    return read_css(draft).look


def style_link(edge: Fields, default: Css, own: list[Css]) -> None:
    """The default yields to what the link's own form says, and nothing shows a `~~~`."""
    if not (own or default.look or default.effects):
        return
    is_invisible = edge.get("line") == "invisible"
    edge.update(default.look | edge)
    effects = dict(default.effects)
    for style in own:
        edge.update(style.look)
        effects |= style.effects
    apply_effects(edge, "", effects)
    edge.pop("fill", None)
    if is_invisible:
        edge["line"] = "invisible"


def read_class_definition(draft: MermaidDraft) -> None:
    names, style = read_names(draft, "the name of a class"), read_css(draft)
    for name in names:
        draft.classes.setdefault(name, {}).update(style.look)
        draft.class_effects.setdefault(name, {}).update(style.effects)


def read_class_use(draft: MermaidDraft) -> None:
    names = read_names(draft, "the id of a node")
    _add_classes(draft, names, read_names(draft, "the name of a class"))


def read_short_class(draft: MermaidDraft, name: str) -> None:
    """Take `:::class` after a node, if it is there."""
    while match := draft.scanner.take(SHORT_CLASS):
        _add_classes(draft, [name], match[1].split(","))


def _add_classes(draft: MermaidDraft, names: list[str], classes: list[str]) -> None:
    draft.scanner.require(len(classes), 32, "classes in one statement")
    for name in names:
        for added in filter(None, classes):
            draft.change(name, {"class": added})


def read_style(draft: MermaidDraft) -> list[str]:
    """Read a `style` statement, and give the ids that it names."""
    names, style = read_names(draft, "the id of a node"), read_css(draft)
    for name in names:
        draft.change(name, style.look)
        draft.effects.setdefault(name, {}).update(style.effects)
    return names


def read_click(draft: MermaidDraft) -> None:
    names = read_names(draft, "the id of a node")
    click = draft.scanner.expect(_CLICK, "an address in quotes")
    if click["url"] is None:
        draft.scanner.ignore("a callback", hint="a picture runs no script")
    if click["tip"]:
        draft.scanner.ignore("the tooltip of a link")
    for name in names if click["url"] else ():
        draft.change(name.strip("`"), {"link": click["url"]})
