"""Compose's `${VARIABLES}`, as they come out when none is set. The environment is never read."""

from __future__ import annotations

import re

from linework import limits

_INNERMOST = re.compile(r"\$\{(\w+)(?::?([-?+])((?:[^${}]|\$(?!\{))*))?\}")


def interpolated(text: str) -> str:
    """A variable without a fallback stays, as `$NAME`."""
    if "$" not in text:
        return text
    text = text.replace("$$", "\0")
    for _ in range(limits.NESTING):
        text, count = _INNERMOST.subn(_value, text)
        if not count:
            break
    # What follows a brace that is never closed is no part of a name.
    return text.partition("${")[0].replace("\1", "").replace("\0", "$")


def _value(found: re.Match[str]) -> str:
    name, operator, word = found.groups()
    return {"-": word, "+": ""}.get(operator, f"${name}\1")
