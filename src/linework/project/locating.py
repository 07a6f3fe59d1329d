"""Finds where a diagram's text was typed, in a file that is not plain Markdown."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from html import escape
from pathlib import Path

from linework.source import LineOrigin

# What stands between two lines of a docstring, a comment, a quote or a notebook's JSON.
_BETWEEN_LINES = r'(?>\s|\\[nrt]|[",#>])*?'


@dataclass(frozen=True, slots=True)
class Docstring:
    path: Path
    line: int


def find_origins(content: str, file: str, text: str, first_line: int = 1) -> tuple[LineOrigin, ...]:
    """The place in `text` of each line of `content`, or nothing if they are not all there."""
    lines = content.splitlines()
    pattern = _BETWEEN_LINES.join(f"({_spellings(x.strip())})" for x in lines if x.strip())
    start = sum(map(len, text.splitlines(keepends=True)[: first_line - 1]))
    if not pattern or not (found := re.compile(pattern).search(text, start)):
        return ()
    origins, group, number, position = [], 0, 1, 0
    for line in lines:
        if line.strip():
            group += 1
            number += text.count("\n", position, found.start(group))
            position = found.start(group)
        column = position - text.rfind("\n", 0, position) - 1
        origins.append(LineOrigin(file, number, column - (len(line) - len(line.lstrip()))))
    return tuple(origins)


def _spellings(line: str) -> str:
    in_json = (json.dumps(line, ensure_ascii=only_ascii)[1:-1] for only_ascii in (False, True))
    return "|".join(map(re.escape, dict.fromkeys([line, *in_json, escape(line, quote=False)])))
