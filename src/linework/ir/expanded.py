"""A document in DiagramIR's long form, before the models have checked it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from linework import limits
from linework.diagnostics import Diagnostic, DiagramError
from linework.ir.document import Document, Path


@dataclass(slots=True)
class Expanded:
    """The long form, and the way back from each of its items to the source."""

    document: Document
    data: dict[str, Any] = field(default_factory=dict)
    origins: dict[Path, Path] = field(default_factory=dict)
    problems: list[Diagnostic] = field(default_factory=list)
    inherited_ids: list[str] = field(default_factory=list)
    """In a view, the ids of its model, to suggest for a misspelt one."""
    warnings: list[Diagnostic] = field(default_factory=list)

    def source_of(self, path: Path) -> Path:
        for length in range(len(path), 0, -1):
            if path[:length] in self.origins:
                return self.origins[path[:length]] + path[length:]
        return path

    def remove(self, path: Path) -> None:
        """Take a key out of the long form."""
        holder: Any = self.data
        for part in path[:-1]:
            holder = holder[part]
        holder.pop(path[-1], None)

    def report(self, source: Path, code: str, message: str, hint: str = "") -> None:
        """An error at a path of the document as it was written."""
        where = self.document.position(source)
        self.problems.append(Diagnostic(code, message, "error", *where, hint=hint))

    def warn(self, source: Path, code: str, message: str, hint: str = "") -> None:
        if len(self.warnings) < limits.PROBLEMS:
            where = self.document.position(source)
            self.warnings.append(Diagnostic(code, message, "warning", *where, hint=hint))

    def report_value(self, path: Path, code: str, message: str, hint: str = "") -> None:
        """An error at the value that `path` leads to in the long form."""
        where = self.document.position(self.source_of(path), of_value=True)
        self.problems.append(Diagnostic(code, message, "error", *where, hint=hint))

    def raise_problems(self) -> None:
        """Raise every error met so far, if there is one, in the order of the source."""
        if problems := self.document.problems + self.problems:
            problems.sort(key=lambda found: (found.line, found.column))
            raise DiagramError(*problems[: limits.PROBLEMS])
