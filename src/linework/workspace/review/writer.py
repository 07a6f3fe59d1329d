"""Writes `linework.reviews.yml` so that two branches' changes to it merge.

Each drawing's entry is one line. Git merges lines, and lines up those that two sides have in
common, so an entry of several lines could end up with part of another. Whole lines can only be
repeated, and the reader merges repeats. Blank lines keep changes to neighbours from conflicting.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from linework.project.reviews import FORMAT, Record, Reviews, parse_reviews

_HEADER = "# Reviews of diagrams, written by Linework. Commit this file."
_ALWAYS_WRITTEN = ("by", "text", "hash", "ids")


def write_reviews(reviews: Reviews, old_content: bytes) -> bytes:
    """Return the new content of a readable file that holds `old_content`.

    Each YAML comment is kept, above the entry that it was in or above.
    """
    old_text = old_content.decode(json.detect_encoding(old_content))
    head, above, tail = _comments_by_place(old_text)
    records = {key: x for key, x in sorted(reviews.drawings.items()) if x != Record()}
    if gone := sorted(above.keys() - records.keys()):
        before = parse_reviews(old_text).drawings
        for key in gone:
            renamed = (x for x in records if x not in before and records[x] == before[key])
            (above[heir] if (heir := next(renamed, None)) else tail).extend(above[key])

    lines = [_HEADER, *head, f"format: {FORMAT}", "drawings:"]
    for key, record in records.items():
        lines += ["", *(f"  {text}" for text in above[key]), f"  {_entry(key, record)}"]
    lines += ["", *tail] if tail else []
    newline = "\r\n" if "\r\n" in old_text else "\n"
    return "".join(line + newline for line in lines).encode()


def _entry(drawing: str, record: Record) -> str:
    def without_defaults(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        return {key: value for key, value in pairs if value or key in _ALWAYS_WRITTEN}

    return f"{_one_line(drawing)}: {_one_line(asdict(record, dict_factory=without_defaults))}"


class _OneLineDumper(yaml.CSafeDumper):
    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> ScalarNode:
        """Only double quotes can hold a line break without making one."""
        return super().represent_scalar(tag, value, style if value.isprintable() else '"')


def _one_line(value: Any) -> str:
    options: dict[str, Any] = {"allow_unicode": True, "sort_keys": False, "width": -1}
    return str(yaml.dump([value], Dumper=_OneLineDumper, default_flow_style=True, **options))[1:-2]


def _comments_by_place(text: str) -> tuple[list[str], dict[str, list[str]], list[str]]:
    """Return the YAML comments at the top of the file, those of each drawing, and the rest."""
    root = yaml.compose(text, yaml.CBaseLoader)
    remaining = _comments(text, root)[::-1]

    def take_through(line: float) -> list[str]:
        taken = []
        while remaining and remaining[-1][0] <= line:
            taken.append(remaining.pop()[1])
        return taken

    sections = [(key, value) for key, value in _pairs(root) if key.value == "drawings"]
    head = take_through(sections[0][0].start_mark.line if sections else float("inf"))
    above: dict[str, list[str]] = defaultdict(list)
    for key, record in (pair for _, section in sections for pair in _pairs(section)):
        # A block's own end lies past the comments that follow it, and those are the next entry's.
        end = max(x.end_mark.line - (x.end_mark.column == 0) for x in _scalars(key, record))
        if taken := take_through(end):
            above[key.value] += [x for x in taken if x not in above[key.value]]
    return head, above, take_through(float("inf"))


def _comments(text: str, root: Node | None) -> list[tuple[int, str]]:
    """Return each YAML comment with its line. A `#` within a scalar starts none."""
    lines = text.splitlines()
    free_from: dict[int, int] = {}
    for scalar in _scalars(root):
        start, end = scalar.start_mark, scalar.end_mark
        for line in range(start.line, end.line):
            is_block_header = line == start.line and scalar.style in ("|", ">")
            free_from[line] = start.column if is_block_header else len(lines[line])
        free_from[end.line] = max(free_from.get(end.line, 0), end.column)
    return [
        (number, comment)
        for number, line in enumerate(lines)
        if (column := line.find("#", free_from.get(number, 0))) >= 0
        and (comment := line[column:].rstrip()) != _HEADER
    ]


def _pairs(node: Node | None) -> list[tuple[Node, Node]]:
    return node.value if isinstance(node, MappingNode) else []


def _scalars(*nodes: Node | None) -> Iterator[Any]:
    for node in nodes:
        if isinstance(node, ScalarNode):
            yield node
        elif isinstance(node, SequenceNode):
            yield from _scalars(*node.value)
        else:
            yield from _scalars(*(part for pair in _pairs(node) for part in pair))
