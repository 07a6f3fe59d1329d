"""A document in DiagramIR's long form, before the models have checked it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from linework.diagnostics import Diagnostic
from linework.ir.document import Document, Path


@dataclass(slots=True)
class Expanded:
    """The long form, and the way back from each of its items to the source."""

    document: Document
    data: dict[str, Any] = field(default_factory=dict)
    origins: dict[Path, Path] = field(default_factory=dict)
    problems: list[Diagnostic] = field(default_factory=list)

    def source_of(self, path: Path) -> Path:
        for length in range(len(path), 0, -1):
            if path[:length] in self.origins:
                return self.origins[path[:length]] + path[length:]
        return path

    def steps(self) -> Iterator[tuple[Path, dict[str, Any], dict[str, Any]]]:
        """Each step at any depth, with its path and the step before it."""
        return _walk(self.data.get("edges"), ("edges",))

    def edge_paths(self) -> list[Path]:
        return [path for path, step, _ in self.steps() if "from" in step]

    def report(self, source: Path, code: str, message: str, hint: str = "") -> None:
        where = self.document.position(source)
        self.problems.append(Diagnostic(code, message, "error", *where, hint=hint))


def _walk(steps: Any, path: Path) -> Iterator[tuple[Path, dict[str, Any], dict[str, Any]]]:
    before: dict[str, Any] = {}
    for index, step in enumerate(steps if type(steps) is list else ()):
        yield (*path, index), step, before
        before = step
        if "frame" in step:
            yield from _walk(step.get("edges"), (*path, index, "edges"))
