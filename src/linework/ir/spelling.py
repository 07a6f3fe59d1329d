"""Write values as YAML scalars, quoted only where they would not read back the same."""

from __future__ import annotations

import json
import re
from typing import Any

ARROW = re.compile(r"(?<=\s)(<->|->|<-|--)(?=\s)")
"""What parts the ends of a terse edge."""

_NEEDS_QUOTES = re.compile(r"""^[-?:](?: |$)|^[\s,\[\]{}#&*!|>'"%@`]|[:\s]$|: | #|^$|^<<$""")
_NEEDS_QUOTES_IN_BRACKETS = re.compile(r"[,\[\]{}?:]")
_ESCAPED = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


def scalar(value: Any, *, in_brackets: bool = False) -> str:
    if not isinstance(value, str):
        return "" if value is None else json.dumps(value).removesuffix(".0")
    is_cut = in_brackets and _NEEDS_QUOTES_IN_BRACKETS.search(value)
    return (
        quoted(value) if is_cut or _NEEDS_QUOTES.search(value) or _ESCAPED.search(value) else value
    )


def quoted(text: str) -> str:
    """In the form that both YAML and JSON read."""
    written = json.dumps(text, ensure_ascii=False)
    return _ESCAPED.sub(lambda match: f"\\u{ord(match[0]):04x}", written)
