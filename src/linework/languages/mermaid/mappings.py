"""The YAML that Mermaid takes in front matter, in directives and after `@`."""

from __future__ import annotations

import re
from typing import Any

from linework.diagnostics import Diagnostic, DiagramError
from linework.ir.document import parse_document
from linework.languages.mermaid.scanner import Mistake, Scanner

_QUOTED = re.compile(r'"[^"]*+"')
_BETWEEN_PAIRS = re.compile(r',\s*+["\w]++: ')


class NoMapping(Mistake):
    """It is YAML, but a text or a list."""


def read_mapping(scanner: Scanner, text: str, at: int) -> dict[str, Any]:
    """Of `text`, which starts at `at`. Words that YAML eats are lost in Mermaid too."""

    def place(found: Diagnostic) -> int:
        return at + sum(len(line) + 1 for line in text.split("\n")[: found.line - 1])

    try:
        document = parse_document(text)
    except DiagramError as error:
        found = error.diagnostics[-1]
        raise Mistake(found.message, place(found), found.hint) from None
    for found in document.problems[:3]:
        scanner.inform("mermaid.ignored", found.message, place(found), found.hint)
    if not isinstance(document.data, dict | None):
        raise NoMapping("expected key: value", at)
    return document.data or {}


def read_properties(scanner: Scanner, text: str, at: int) -> dict[str, str]:
    """What stands inside `@{ }`: pairs between commas, or one a line."""
    text = _QUOTED.sub(lambda quoted: quoted[0].replace("\n", "<br>"), text)
    if "\n" not in text or _BETWEEN_PAIRS.search(text):
        text = f"{{{text}}}"
    return innermost(read_mapping(scanner, text, at))


def innermost(mapping: dict[str, Any]) -> dict[str, str]:
    """The pairs of text at any depth."""
    pairs, waiting, seen = {}, [mapping], set()
    for each in waiting:
        for key, value in each.items():
            if isinstance(value, str):
                pairs[key] = value
            elif isinstance(value, dict) and id(value) not in seen:  # an alias repeats one
                seen.add(id(value))
                waiting.append(value)
    return pairs
