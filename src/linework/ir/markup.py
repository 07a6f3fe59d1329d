"""Reduce inline markup to its plain words, since Excalidraw has no rich text."""

import re

_SIGN = re.compile(r"[`*\[<]")
_MARKUP = (
    r"`(?P<code>[^`\n]+)`"
    r"|(?<![\w*/])\*\*(?P<strong>[^\s*/](?:[^*\n]*[^\s*/,])?)\*\*(?![\w*/])"
    r"|(?<![\w*/.])\*(?P<em>\w(?:[^*\n]*\w)?)\*(?![\w*/.])"
    r"|(?<![\w\]])\[(?P<link>[^\[\]\n]+)\]\([^()\s./#]*+[./#][^()\s]*+\)"
    r"|<(?P<tag>b|i|em|strong|code)>(?P<inner>[^<]*)</(?P=tag)>"
    r"|(?P<br><br ?/?>)"
)


def plain(text: str) -> str:
    """Only what is plainly markup goes: `*args`, `**/*.py` and `List<T>` stay as typed."""
    return re.sub(_MARKUP, _words, text, flags=re.IGNORECASE) if _SIGN.search(text) else text


def _words(match: re.Match[str]) -> str:
    return "\n" if match["br"] else match[match.lastgroup or 0]
