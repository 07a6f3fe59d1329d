"""Reduces a Mermaid label to its words and line breaks, since Excalidraw has no rich text."""

from __future__ import annotations

import html
import re
from collections.abc import Callable

from linework.ir import markup

_SPECIAL = re.compile(r'[<&#\\*`"\n\t]|fa[a-z]?:|  ')
_TAG = re.compile(r"</?([a-zA-Z][\w:-]*+)(?:[\s/,][^<>]*+)?>")
_ICON = re.compile(r"\bfa[bklrs]?:fa-[\w-]++")
_ENTITY = re.compile(r"&#?\w++;|#(\w++);|&nbsp\b")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}+|_{1,3}+)(?=\S)([^*_\n]++)(?<=\S)\1(?![\w*])")
_GENERIC_OPENING = re.compile(r"~(?=[\w?])")
_BLOCK_TAGS = re.compile(r"div|p|li|ul|ol|tr|table|hr|h[1-6]|pre|center|blockquote")
_INLINE_TAGS = re.compile(
    r"a|abbr|b|big|code|del|em|font|i|ins|kbd|label|mark|nobr|s|small|span|strike|strong|sub|sup"
    r"|tbody|td|th|thead|tt|u|wbr"
)
_SOFT_BREAK = "\0"
"""Ends a line unless it has just ended."""


def plain(label: str, ignore: Callable[[str], None], *, is_html: bool = False) -> str:
    """The text that Mermaid shows for `label`.

    Where Mermaid takes a label as HTML (`is_html`), a tag that it does not know shows nothing.
    Elsewhere `List<Item>` is text.
    """
    label = label.strip()
    if not _SPECIAL.search(label):
        return label
    if len(label) > 1 and label[0] == label[-1] == '"' and label.count('"') == 2:
        label = label[1:-1]
        if len(label) > 1 and label[0] == label[-1] == "`":
            label = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", label[1:-1]))

    def untag(tag: re.Match[str]) -> str:
        name = tag[1].lower()
        if name == "br":
            return "\n"
        if not is_html and name != tag[1]:
            return tag[0]
        if _BLOCK_TAGS.fullmatch(name):
            return _SOFT_BREAK + ("• " if tag[0].lower().startswith("<li") else "")
        if _INLINE_TAGS.fullmatch(name):
            if "href" in tag[0]:
                ignore("a link inside a label")
            return " " if name in ("td", "th") else ""
        if not is_html and name != "img":
            return tag[0]
        ignore(f"the HTML tag <{tag[1][:40]}>")
        return ""

    def unicon(icon: re.Match[str]) -> str:
        ignore(f'the icon "{icon[0][:60]}"')
        return ""

    if "$$" in label:
        ignore("the typesetting of a formula")
    else:
        label = label.replace("\\n", "\n")
    label = _TAG.sub(untag, label.replace("\n", _SOFT_BREAK) if "<br" in label else label)
    if "fa-" in label:
        label = _ICON.sub(unicon, label)
    if "*" in label or "`" in label:
        label = markup.plain(label)
    lines = []
    for line in _ENTITY.sub(_character, label).split("\n"):
        parts = [" ".join(part.split()) for part in line.split(_SOFT_BREAK)]
        lines.append("\n".join(filter(None, parts)))
    return "\n".join(lines).strip()


def _character(entity: re.Match[str]) -> str:
    """Mermaid writes `&quot;` as `#quot;`, and `&#35;` as `#35;`."""
    code = entity[1]
    if len(entity[0]) > 34:
        return entity[0]
    if not code:
        return html.unescape(entity[0])
    written = f"&#{code};" if code.isdigit() else f"&{code};"
    character = html.unescape(written)
    return entity[0] if len(character) > 2 else character


def with_generics(text: str) -> str:
    """`Map~K, List~V~~` as `Map<K, List<V>>`. A leading tilde is UML's package visibility."""
    if text.count("~", 1) < 2:
        return text
    return text[0] + _GENERIC_OPENING.sub("<", text[1:]).replace("~", ">")
