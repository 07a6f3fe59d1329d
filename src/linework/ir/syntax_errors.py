"""Say where YAML stopped reading and why, and mend the line if quotes are all that it lacks."""

from __future__ import annotations

import re

import yaml

from linework import limits
from linework.diagnostics import Diagnostic
from linework.ir.pitfalls import LONGEST_LINE, SLASHES, needs_quotes
from linework.ir.spelling import quoted

_ENTRY = re.compile(r"""(\s*(?:- +)*)((?:"[^"]*"|[^\s"'#\[{])(?:[^:]|:(?=\S))*: +)(\S.*)""")
_FLOW_VALUE = re.compile(r"""([{,] *)([\w-]+: +)([^\s"'][^,}]*?)(?= *[,}])""")
_NEEDS_QUOTES = re.compile(r"^[#@`%*&!|>]|^- |: |:$| #|[\[\]{]")
_HASH_IN_BRACES = re.compile(r"\{[^}]* #[^\s#]")
_POINT = re.compile(r"\[[^\]]*$|\[[^\]]*\]$|\{")
_LIST_OF_TERMS = re.compile(r"(?i:show|hide|collapse|around|highlight): +\[.*\]")
_GLOB = re.compile(r"(?:(?<=[\[,])|(?<=[\[,] ))\*[^,\]]*(?<! )")
_STRAYS = (
    (re.compile("()<{7} "), "a git conflict marker", "resolve the merge"),
    (re.compile("( *+)// "), *SLASHES),
    (re.compile("()```"), "a Markdown fence", "close the fence above it, or remove its lines"),
    (re.compile("( *+|[^:\"']*+:| *+-)[\xa0\u3000]"), "a special space", "type an ordinary space"),
)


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
    hidden = [n for n, line in enumerate(lines) if _HASH_IN_BRACES.search(line[:LONGEST_LINE])]
    for number in () if is_json else [*(mark.line for mark in marks), *hidden[:50]]:
        if mended := _with_quotes(lines[number]):
            line, column = mended
            form = line.strip().removeprefix("- ")
            return needs_quotes(number + 1, column, "YAML cannot read this text", form), line
    # An unclosed bracket or quote is noticed at the end, but has to be mended where it opens.
    unclosed = "flow" in (error.context or "") or "quoted" in (error.context or "")
    spot = (marks[-1] if unclosed and not is_json else marks[0]) if marks else None
    at = (spot.line + 1, spot.column + 1) if spot else (len(lines), 1)
    hint = "indent with spaces" if not is_json and re.match(r" *\t", lines[at[0] - 1]) else ""
    message = "a tab in the indentation" if hint else f"{error.problem} {error.context or ''}"
    return Diagnostic("yaml.syntax", message.strip(), "error", *at, hint=hint), None


def _with_quotes(line: str) -> tuple[str, int] | None:
    """The line with its offending value quoted, if that is all it needs, and the value's column."""
    if len(line) > LONGEST_LINE or not (entry := _ENTRY.fullmatch(line.rstrip())) or _reads(line):
        return None
    indent, key, value = entry.groups()
    start = len(indent) + len(key)
    if value.startswith("{") and ": " in value:
        for inner in _FLOW_VALUE.finditer(value):
            if _NEEDS_QUOTES.search(inner[3]) and not _POINT.match(inner[3]):
                before, after = value[: inner.start(3)], value[inner.end(3) :]
                return indent + key + before + quoted(inner[3]) + after, start + inner.start(3) + 1
        return None
    if _LIST_OF_TERMS.fullmatch(key + value) and (glob := _GLOB.search(value)):
        mended = _GLOB.sub(lambda term: quoted(term[0]), value)
        return indent + key + mended, start + glob.start() + 1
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
