"""Takes the comments out of YAML, and leaves the rest as it was typed."""

from __future__ import annotations

import re
from itertools import accumulate

import yaml

from linework.ir.document import LINE_END, SURROGATE_PAIR

_COMMENT = re.compile(r"\n[ \t]*#.*|[ \t]*#.*")
_AFTER_HEADER = re.compile(r"\A([|>][-+\d]*)[ \t]*#.*")


def without_comments(text: str) -> str:
    """Requires valid YAML. Comments lie between its tokens, or after a block scalar's header."""
    if "#" not in text:
        return text
    lines = ["", *LINE_END.split(text)]  # so that the first line too follows a line feed
    text, starts = "\n".join(lines), [0, *accumulate(len(line) + 1 for line in lines)]
    kept: list[str] = []
    place = 0
    for token in yaml.scan(SURROGATE_PAIR.sub("x" * 12, text), Loader=yaml.CSafeLoader):
        start, end = (starts[x.line] + x.column for x in (token.start_mark, token.end_mark) if x)
        if end > max(start, place):
            kept += _between(text, place, start), _AFTER_HEADER.sub(r"\1", text[start:end])
            place = end
    return "".join([*kept, _between(text, place, len(text))]).lstrip("\n")


def _between(text: str, start: int, end: int) -> str:
    # A block scalar takes its last line feed with it, and a blank line there could join it.
    lead = "\n" if text[start - 1 : start] == "\n" else ""
    return _COMMENT.sub("", lead + text[start:end]).removeprefix(lead)
