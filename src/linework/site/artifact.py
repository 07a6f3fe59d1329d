"""Everything that a site needs of one diagram, as plain data that can be cached and sent."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from linework.diagnostics import Diagnostic

FONT_URL = "<url>"


@dataclass(frozen=True, slots=True)
class Artifact:
    """It knows no page: lines count from the source's first, and links are as typed."""

    diagnostics: tuple[Diagnostic, ...] = ()
    skipped: bool = False
    """Not Linework's to draw."""
    dependencies: dict[str, str] = field(default_factory=dict)
    """The other files that were looked for, from the project's root, each with its digest."""
    model_files: Sequence[str] = ()
    """Those of the dependencies that a view's `from` led to."""
    content_hash: str = ""
    """What a review of it is keyed by. Only a site that requires reviews has it worked out."""
    svg: str = ""
    """Empty if nothing was drawn. Its ids start with `id_prefix`."""
    id_prefix: str = ""
    width: float = 0
    height: float = 0
    legible_width: float = 0
    """The narrowest that it can be shown with its labels still readable."""
    css: str = ""
    glyphs: dict[str, tuple[str, str]] = field(default_factory=dict)
    """For each font's file name: its CSS rule with `FONT_URL` in it, and the characters used."""
    links: tuple[str, ...] = ()
    name: str = ""
    title: str = ""
    subtitle: str = ""
    description: str = ""
    outline: str = ""
    words: dict[str, list[str]] = field(default_factory=dict)
    """Its texts for a search index, by the item that they belong to: see `Outline.words`."""
    files: dict[str, bytes] = field(default_factory=dict)
    """What is published beside the page, by suffix."""

    def to_data(self) -> dict[str, Any]:
        data = {name: getattr(self, name) for name in self.__slots__}
        return data | {"diagnostics": [found.to_json() for found in self.diagnostics]}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Artifact:
        found = (Diagnostic(**x | {"ids": tuple(x["ids"])}) for x in data["diagnostics"])
        fields: dict[str, Any] = data | {"diagnostics": tuple(found)}
        return cls(**fields)
