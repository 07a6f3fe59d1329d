"""Entity codes, as HTML writes them (`&quot;`, `&#35;`) and as Mermaid does (`#quot;`, `#35;`)."""

from __future__ import annotations

import html
import re
from html.entities import html5

_CODE = re.compile(
    r"(?:&?#)(?P<number>\d{1,7}|[xX][\da-fA-F]{1,6});|[&#](?P<name>\w{2,32});|&nbsp\b"
)
_SIGN = re.compile(r"[!-/:-@\[-`{-~]")


def decoded(text: str) -> str:
    """A code that names no character that can be shown, as in `see #1;`, stays as typed."""
    return _CODE.sub(_character, text)


def protected(text: str) -> str:
    """With its signs as codes, so that no later step takes them for markup."""
    return _SIGN.sub(lambda sign: f"&#{ord(sign[0])};", decoded(text))


def _character(code: re.Match[str]) -> str:
    if not code["number"]:
        return html5.get(f"{code['name'] or 'nbsp'};", code[0])
    character = html.unescape(f"&#{code['number']};")
    is_shown = character in ("\n", "\t") or (character >= " " and character != "\ufffd")
    return character if is_shown else code[0]
