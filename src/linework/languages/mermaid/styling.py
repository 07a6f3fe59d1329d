"""The statements that several types share: `classDef`, `class`, `style` and `click`."""

from __future__ import annotations

import re

from linework.languages.mermaid.draft import DIRECTIONS, Fields, MermaidDraft
from linework.scene.colors import parse_color

_NAME = r'(?:"[^"\n]++"|[^\s,;]++)'
_NAMES = re.compile(rf"[ \t]*+({_NAME}(?>[ \t]*+,[ \t]*+{_NAME})*+)")
_DECLARATION = r"(?>[^;\n%]++|%(?!%))*+"
_CSS = re.compile(rf"{_DECLARATION}(?>;(?=[ \t]*+[a-z-]++[ \t]*+:(?!:)){_DECLARATION})*+")
_PROPERTY = re.compile(r"(?>[^,;(]++|\([^()]*+\)?)++")
_WIDTH = re.compile(r"(\d{1,4}(?:\.\d++)?|\.\d++) ?(?:px|pt)?")
_HIDING = re.compile(r"display:none|visibility:hidden|(?:opacity|height|width):0(?:px)?")
_COLOURS = {"fill": "fill", "stroke": "stroke", "color": "text_color"}
_CLICK = re.compile(
    r'[ \t]++(?:href[ \t]++)?"(?P<url>[^"\n]*+)"(?P<tip>[ \t]++"[^"]*+")?(?:[ \t]++_\w++)?'
    r'|[ \t]++(?>[^;"\n]++|"[^"]*+")++'
)
_DIRECTION = re.compile(r"direction[ \t]++(TB|TD|BT|LR|RL)\b")
_SHORT_CLASS = re.compile(r":::[ \t]*+((?>[\w,]|-(?=\w))++)")


def read_direction(draft: MermaidDraft, group: str | None) -> bool:
    match = draft.scanner.take(_DIRECTION)
    if match:
        (draft.groups[group] if group else draft.fields)["direction"] = DIRECTIONS[match[1]]
    return bool(match)


def read_names(draft: MermaidDraft, what: str) -> list[str]:
    """Take `a, b, c`."""
    names = (name.strip(' \t"') for name in draft.scanner.expect(_NAMES, what)[1].split(","))
    return [name for name in names if name]


def read_look(draft: MermaidDraft) -> Fields:
    """Take `fill:#f9f,stroke:#333` and give the fields of a `Look`."""
    scanner = draft.scanner
    look: Fields = {}
    for declaration in _PROPERTY.findall(scanner.expect(_CSS, "a style")[0]):
        key, _, value = declaration.replace("!important", "").partition(":")
        key, value = key.strip().lower(), value.strip(" \t\\\"'")
        if key in _COLOURS and value:
            if value == "none" or parse_color(value):
                look[_COLOURS[key]] = "transparent" if value == "none" else value
            else:  # as a browser does
                scanner.ignore(f'the {key} "{value[:40]}", which is not a colour')
        elif key == "stroke-width" and (width := _WIDTH.fullmatch(value)):
            look["stroke_width"] = min(float(width[1]), 20)
        elif key == "stroke-dasharray":
            look["line"] = "dashed" if value.strip("0 px") not in ("", "none") else "solid"
        elif _HIDING.fullmatch(f"{key}:{value}"):
            look |= {"fill": "transparent", "stroke": "transparent"}
            scanner.inform("mermaid.approximated", f'"{key}:{value}" hides a shape, not its words')
        elif key[:1].isalpha():  # a number is the rest of a dash pattern
            scanner.ignore(f'the style "{key[:40]}"')
    return look


def read_class_definition(draft: MermaidDraft) -> None:
    names, look = read_names(draft, "the name of a class"), read_look(draft)
    for name in names:
        draft.classes.setdefault(name, {}).update(look)


def read_class_use(draft: MermaidDraft) -> None:
    names = read_names(draft, "the id of a node")
    _add_classes(draft, names, read_names(draft, "the name of a class"))


def read_short_class(draft: MermaidDraft, name: str) -> None:
    """Take `:::class` after a node, if it is there."""
    while match := draft.scanner.take(_SHORT_CLASS):
        _add_classes(draft, [name], match[1].split(","))


def _add_classes(draft: MermaidDraft, names: list[str], classes: list[str]) -> None:
    draft.scanner.require(len(classes), 32, "classes in one statement")
    for name in names:
        for added in filter(None, classes):
            draft.change(name, {"class": added})


def read_style(draft: MermaidDraft) -> list[str]:
    """Read a `style` statement, and give the ids that it names."""
    names, look = read_names(draft, "the id of a node"), read_look(draft)
    for name in names:
        draft.change(name, look)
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
