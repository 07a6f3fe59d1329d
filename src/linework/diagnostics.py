"""What Linework tells an author about a diagram, and where in their file."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, Literal

Severity = Literal["error", "warning", "info"]

# Messages quote the author's text, in which these would command a terminal or fail to encode.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One finding.

    Readers count `line` and `column` from 1 in the text that they were given and leave `file`
    empty. The pipeline then moves both into the author's own file.
    """

    code: str
    message: str
    severity: Severity = "error"
    line: int = 1
    column: int = 1
    file: str = ""
    ids: tuple[str, ...] = ()
    """The nodes, groups and edges concerned; in a hand drawing, the elements."""
    hint: str = ""

    def __post_init__(self) -> None:
        for name in "message", "hint":
            object.__setattr__(self, name, _spelled_out(getattr(self, name)))

    @property
    def text(self) -> str:
        return f"{self.message}; {self.hint}" if self.hint else self.message

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.severity}[{self.code}] {self.text}"

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__} | {"ids": list(self.ids)}


class DiagramError(Exception):
    """The input cannot be drawn. Carries every problem that was found."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class Unsupported(DiagramError):
    """The source is valid, but of a type that Linework leaves to others to draw."""


def _spelled_out(text: str) -> str:
    return _UNSAFE.sub(lambda unsafe: ascii(unsafe[0])[1:-1], text)


def has_errors(diagnostics: Iterable[Diagnostic]) -> bool:
    return any(found.severity == "error" for found in diagnostics)


def shortened(text: str) -> str:
    """A user's text as a message quotes it: short, and on one line."""
    shown = "".join(each if each.isprintable() else " " for each in text[:60]).strip()
    return f"{shown}…" if len(text) > 60 else shown


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A hint that names the nearest known word, or nothing when none is near."""
    by_folded = {name.casefold(): name for name in known}
    nearest = get_close_matches(word.casefold()[:200], by_folded, n=1)
    return f'did you mean "{by_folded[nearest[0]]}"?' if nearest else ""
