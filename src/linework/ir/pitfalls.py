"""Find where YAML would drop part of an unquoted label, and suggest the quoted form."""

from __future__ import annotations

import re
from typing import Any

from linework.diagnostics import Diagnostic
from linework.ir.position import Position
from linework.ir.spelling import quoted

_TIGHT_HASH = re.compile(r"\s*#[^\s#]")
_END_OF_ITEM = re.compile(r"[,}\]]")
_COLON = re.compile(r"\s*:")
# A comment after one of these can have cut no text.
_CLOSED_KEYS = frozenset(
    ["kind", "direction", "style", "flow", "shape", "line", "head", "tail", "layer", "routing"]
)
_BEFORE_SLASHES = re.compile(r"""(?>"(?>[^"\\]|\\.)*+"|[^"'#/])*+(?<!:)(?=//)""")
LONGEST_LINE = 2000
SLASHES = 'a comment with "//"', 'start it with "#"'
_MEANING = {"!": "a type", "&": "an anchor", "*": "an alias"}


def start_of(event: Any) -> Position:
    return event.start_mark.line + 1, event.start_mark.column + 1


def needs_quotes(line: int, column: int, why: str, form: str) -> Diagnostic:
    form = form if len(form) <= LONGEST_LINE else "it in quotes"
    return Diagnostic("yaml.needs_quotes", why, "error", line, column, hint=f"write {form}")


def _quoted_form(line: str, start: int, end: int | None = None) -> str:
    """The entry whose value starts at `start`, with that value in quotes."""
    opened = max(line.rfind("{", 0, start), line.rfind("[", 0, start)) >= 0
    if end is None:
        close = _END_OF_ITEM.search(line, start) if opened else None
        end = len(line[: close.start()].rstrip(" ")) if close else len(line)
    head = line[:start].strip().removeprefix("- ")
    return f"{head} {quoted(line[start:end].strip())}{line[end:].rstrip()}".strip()


def eaten(lines: list[str], event: Any, sign: str) -> Diagnostic:
    form = _quoted_form(lines[event.start_mark.line], event.start_mark.column)
    return needs_quotes(*start_of(event), f'YAML reads "{sign}" as {_MEANING[sign]}', form)


def cut_short(lines: list[str], event: Any, key: Any) -> Diagnostic | None:
    """`retry #2` and `#f00`. A real comment has a space after its sign."""
    end = event.end_mark
    line = lines[end.line] if end.line < len(lines) else ""
    if not _TIGHT_HASH.match(line, end.column):
        return None
    if key is not None and key.value in _CLOSED_KEYS:
        return None
    start = event.start_mark.column if event.start_mark.line == end.line else 0
    form = f"{_quoted_form(line, start)}, or put a space after the # of a comment"
    column = line.index("#", end.column) + 1
    return needs_quotes(end.line + 1, column, 'YAML reads "#" as the start of a comment', form)


def slash_comment(lines: list[str]) -> Diagnostic | None:
    """In a JSON list, YAML would take `// why` for the start of the next item."""
    for number, line in enumerate(lines, 1):
        if "//" in line and (before := _BEFORE_SLASHES.match(line)):
            message, hint = SLASHES
            return Diagnostic("yaml.syntax", message, "error", number, before.end() + 1, hint=hint)
    return None


def lacks_colon(lines: list[str], key: Any) -> bool:
    if key is None:
        return False
    return not _COLON.match(lines[key.end_mark.line], key.end_mark.column)


def split(lines: list[str], text: Any, key: Any, mapping: Any) -> Diagnostic:
    """`{label: read, write}`, in which `write` became a key; and `{id}` meant as text."""
    line = lines[key.end_mark.line]
    if text is not None and text.start_mark.line == key.end_mark.line:
        form = _quoted_form(line, text.start_mark.column, key.end_mark.column)
        return needs_quotes(*start_of(text), "YAML ends this text at the comma", form)
    if (
        mapping.start_mark.line == key.end_mark.line
        and ":" not in line[mapping.start_mark.column :]
    ):
        form = _quoted_form(line, mapping.start_mark.column)
        return needs_quotes(*start_of(mapping), 'YAML reads "{" as the start of a mapping', form)
    return Diagnostic("yaml.syntax", f'"{key.value}" has no value', "error", *start_of(key),
                      hint="write key: value, with a space after the colon")  # fmt: skip
