"""Find the tags of a label that are surely HTML, and pair them. All others are text."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass

_VALUE = r"""(?:"[^"<>]*+"|'[^'<>]*+'|[^\s<>]++)"""
_TAG = re.compile(
    r"(?P<comment><!--(?>[^-<]++|-(?!->)|<(?!!--))*+-->)|</>"
    r"|</?br\s*+[/\\]?\s*+>"
    r"|</(?P<closed>[a-z][a-z0-9]*+)\s*+>"
    rf"|<(?P<name>[a-z][a-z0-9]*+)(?P<attributes>(?:=(?:left|right|center))?"
    rf"(?>[\s,]++(?:[\w:-]++\s*+=\s*+{_VALUE};?|hidden\b|nowrap\b))*+)\s*+/?>",
    re.IGNORECASE,
)
_ATTRIBUTE = re.compile(rf"([\w:-]++)(?:\s*+=\s*+({_VALUE}))?")

BLOCKS = frozenset(
    """div p li ul ol dl dt dd table thead tbody tr h1 h2 h3 h4 h5 h6 pre center blockquote
    align""".split()  # noqa: SIM905
)
_STYLES = frozenset("b strong i em u ins s del strike sub sup small big code tt kbd mark".split())  # noqa: SIM905
_KNOWN = BLOCKS | _STYLES | {"a", "abbr", "font", "label", "nobr", "span", "td", "th", "cite"}
_OFTEN_LEFT_OPEN = frozenset("b strong i em u small big center p li ul ol h1 h2 h3 h4".split())  # noqa: SIM905
_DEEPEST = 64


@dataclass(slots=True)
class HtmlTag:
    name: str
    start: int
    end: int
    attributes: dict[str, str]
    is_closing: bool = False
    is_markup: bool = False
    opening: HtmlTag | None = None
    """What a closing tag closes."""


def markup_tags(label: str, *, is_html: bool) -> list[HtmlTag]:
    """In their order. Outside HTML, `<div>x</div>` is what a message is about, and so is text."""
    tags: list[HtmlTag] = []
    opened: list[HtmlTag] = []
    counts: Counter[str] = Counter()
    for found in _TAG.finditer(label):
        tags.append(tag := _tag(found))
        follows_word = tag.start > 0 and label[tag.start - 1] != " "
        if tag.name == "br":
            tag.is_markup = True
        elif tag.name == "img":
            tag.is_markup = is_html and "src" in tag.attributes
        elif tag.name in ("hr", "wbr", "!"):
            tag.is_markup = is_html
        elif tag.name and not (
            tag.name in _KNOWN
            and (is_html or tag.attributes or tag.name in _STYLES or counts[tag.name])
        ):
            continue
        elif tag.is_closing or _is_mistyped_end(tag, opened, label):
            if counts[tag.name] or (opened and not tag.name):
                _close(tag, opened, counts)
            else:
                tag.is_markup = is_html and follows_word
        elif len(opened) < _DEEPEST:
            tag.is_markup = is_html and (bool(tag.attributes) or _may_stay_open(tag, label))
            if tag.name == "li" and opened and opened[-1].name == "li":
                counts[opened.pop().name] -= 1
            opened.append(tag)
            counts[tag.name] += 1
    return [tag for tag in tags if tag.is_markup]


def _tag(found: re.Match[str]) -> HtmlTag:
    if found["comment"]:
        return HtmlTag("!", *found.span(), {})
    name = (found["name"] or found["closed"] or "br" * (found[0] != "</>")).lower()
    written = found["attributes"] or ""
    if written.startswith("="):  # `<align=left>`
        written = name + written
    attributes = {key.lower(): value.strip("\"'") for key, value in _ATTRIBUTE.findall(written)}
    return HtmlTag(name, *found.span(), attributes, is_closing=found[0][1] == "/")


def _close(tag: HtmlTag, opened: list[HtmlTag], counts: Counter[str]) -> None:
    index = max(at for at, each in enumerate(opened) if tag.name in (each.name, ""))
    tag.opening = opening = opened.pop(index)
    counts[opening.name] -= 1
    tag.name, tag.is_closing = opening.name, True
    tag.is_markup = opening.is_markup = True


def _may_stay_open(tag: HtmlTag, label: str) -> bool:
    """`<b>Title` starts a style. `List<B>`, `a<b>c` and `use <b> here` do not."""
    if tag.name not in _OFTEN_LEFT_OPEN or not label[tag.start + 1].islower():
        return False
    before, after = label[max(0, tag.start - 1) : tag.start], label[tag.end : tag.end + 1]
    if tag.name == "li" or before in ("", ">", "\n"):
        return bool(after) and (tag.name == "li" or not after.isspace())
    return after.isalnum() and (tag.name in BLOCKS or before.isspace())


def _is_mistyped_end(tag: HtmlTag, opened: list[HtmlTag], label: str) -> bool:
    """The second tag of `<b>Title<b>` or `<b>Title<b/>`."""
    if not opened or opened[-1].name != tag.name or tag.name not in _STYLES or tag.attributes:
        return False
    return opened[-1].is_markup and not label[tag.end : tag.end + 1].isalnum()
