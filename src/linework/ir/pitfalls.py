"""The ways in which YAML eats or rejects an unquoted label, each answered with the quoted form."""

from __future__ import annotations

import re
from typing import Any

import yaml

from linework import limits
from linework.diagnostics import Diagnostic
from linework.ir.reading import Position
from linework.ir.spelling import quoted

_TIGHT_HASH = re.compile(r"\s*#[^\s#]")
_COLON = re.compile(r"\s*:")
_ENTRY = re.compile(r"""(\s*(?:- +)*)((?:"[^"]*"|[^\s"'#\[{])(?:[^:]|:(?=\S))*: +)(\S.*)""")
_FLOW_VALUE = re.compile(r"""([{,] *)([\w-]+: +)([^\s"'][^,}]*?)(?= *[,}])""")
_NEEDS_QUOTES = re.compile(r"^[#@`%*&!|>]|^- |: |:$| #|[\[\]{]")
_HASH_IN_BRACES = re.compile(r"\{[^}]* #[^\s#]")
_POINT = re.compile(r"\[[^\]]*$|\[[^\]]*\]$|\{")
# A comment after one of these can have cut no text.
_CLOSED_KEYS = frozenset(
    ["kind", "direction", "style", "flow", "shape", "line", "head", "tail", "layer", "routing"]
)
_STRAYS = (
    (re.compile("()<{7} "), "a git conflict marker", "resolve the merge"),
    (re.compile("()```"), "a Markdown fence", "remove the fence's lines"),
    (re.compile("( *+|[^:\"']*+:| *+-)[\xa0\u3000]"), "a special space", "type an ordinary space"),
)
_LONGEST_LINE = 2000
_MEANING = {"!": "a type", "&": "an anchor", "*": "an alias"}


def start_of(event: Any) -> Position:
    return event.start_mark.line + 1, event.start_mark.column + 1


def _unquoted(line: int, column: int, why: str, form: str) -> Diagnostic:
    form = form if len(form) <= _LONGEST_LINE else "it in quotes"
    return Diagnostic("yaml.needs_quotes", why, "error", line, column, hint=f"write {form}")


def _quoted_form(line: str, start: int, end: int | None = None) -> str:
    """The entry whose value starts at `start`, with that value in quotes."""
    opened = max(line.rfind("{", 0, start), line.rfind("[", 0, start)) >= 0
    if end is None:
        close = re.compile(r" *[,}\]]").search(line, start) if opened else None
        end = close.start() if close else len(line)
    head = line[:start].strip().removeprefix("- ")
    return f"{head} {quoted(line[start:end].strip())}{line[end:].rstrip()}".strip()


def eaten(lines: list[str], event: Any, sign: str) -> Diagnostic:
    form = _quoted_form(lines[event.start_mark.line], event.start_mark.column)
    return _unquoted(*start_of(event), f'YAML reads "{sign}" as {_MEANING[sign]}', form)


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
    return _unquoted(end.line + 1, column, 'YAML reads "#" as the start of a comment', form)


def lacks_colon(lines: list[str], key: Any) -> bool:
    if key is None:
        return False
    return not _COLON.match(lines[key.end_mark.line], key.end_mark.column)


def split(lines: list[str], text: Any, key: Any, mapping: Any) -> Diagnostic:
    """`{label: read, write}`, in which `write` became a key; and `{id}` meant as text."""
    line = lines[key.end_mark.line]
    if text is not None and text.start_mark.line == key.end_mark.line:
        form = _quoted_form(line, text.start_mark.column, key.end_mark.column)
        return _unquoted(*start_of(text), "YAML ends this text at the comma", form)
    if (
        mapping.start_mark.line == key.end_mark.line
        and ":" not in line[mapping.start_mark.column :]
    ):
        form = _quoted_form(line, mapping.start_mark.column)
        return _unquoted(*start_of(mapping), 'YAML reads "{" as the start of a mapping', form)
    return Diagnostic("yaml.syntax", f'"{key.value}" has no value', "error", *start_of(key),
                      hint="write key: value, with a space after the colon")  # fmt: skip


def explain(
    error: yaml.YAMLError, lines: list[str], is_json: bool
) -> tuple[Diagnostic, str | None]:
    """Locate a syntax error. Where quotes would mend it, also give the mended line."""
    if isinstance(error, yaml.reader.ReaderError):
        before = "\n".join(lines).encode()[: error.position].decode(errors="ignore").split("\n")
        message = f"control character U+{error.character:04X} is not allowed"
        return Diagnostic("yaml.syntax", message, "error", len(before), len(before[-1]) + 1), None
    assert isinstance(error, yaml.MarkedYAMLError)
    if "nesting depth" in (error.problem or "") and (mark := error.problem_mark):
        # The scanner reads ahead, and may reach its own limit before we see ours.
        limits.require(limits.NESTING + 1, limits.NESTING, "levels of nesting", mark.line + 1)
    marks = [m for m in (error.problem_mark, error.context_mark) if m and m.line < len(lines)]
    for number, line in enumerate(lines, 1):
        for pattern, message, hint in _STRAYS:
            if stray := pattern.match(line):
                return Diagnostic(
                    "yaml.syntax", message, "error", number, len(stray[1]) + 1, hint=hint
                ), None
    # A "#" between braces hides the closing one, and the parser stumbles on some later line.
    hidden = [n for n, line in enumerate(lines) if _HASH_IN_BRACES.search(line[:_LONGEST_LINE])]
    for number in () if is_json else [*(mark.line for mark in marks), *hidden[:50]]:
        if mended := _with_quotes(lines[number]):
            line, column = mended
            form = line.strip().removeprefix("- ")
            return _unquoted(number + 1, column, "YAML cannot read this text", form), line
    # An unclosed bracket or quote is noticed at the end, but has to be mended where it opens.
    unclosed = "flow" in (error.context or "") or "quoted" in (error.context or "")
    spot = (marks[-1] if unclosed and not is_json else marks[0]) if marks else None
    at = (spot.line + 1, spot.column + 1) if spot else (len(lines), 1)
    hint = "indent with spaces" if not is_json and re.match(r" *\t", lines[at[0] - 1]) else ""
    message = "a tab in the indentation" if hint else f"{error.problem} {error.context or ''}"
    return Diagnostic("yaml.syntax", message.strip(), "error", *at, hint=hint), None


def _with_quotes(line: str) -> tuple[str, int] | None:
    """The line with its offending value quoted, if that is all it needs, and the value's column."""
    if len(line) > _LONGEST_LINE or not (entry := _ENTRY.fullmatch(line.rstrip())) or _reads(line):
        return None
    indent, key, value = entry.groups()
    start = len(indent) + len(key)
    if value.startswith("{") and ": " in value:
        for inner in _FLOW_VALUE.finditer(value):
            if _NEEDS_QUOTES.search(inner[3]) and not _POINT.match(inner[3]):
                before, after = value[: inner.start(3)], value[inner.end(3) :]
                return indent + key + before + quoted(inner[3]) + after, start + inner.start(3) + 1
        return None
    unclosed = value.count("[") > value.count("]") or value.count("{") > value.count("}")
    if unclosed or (value[0] in "\"'" and value.count(value[0]) == 1):
        return None
    return indent + key + quoted(value), start + 1


def _reads(line: str) -> bool:
    try:
        for _ in yaml.parse(line.strip(), Loader=yaml.CSafeLoader):
            pass
    except yaml.YAMLError:
        return False
    return True
