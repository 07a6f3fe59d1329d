"""The steps of an import as its author sees them, and the folder that keeps their output."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from linework.source import numbered
from linework.workspace.storage.lock import ProjectLock

StepName = Literal["prepare", "read", "review", "convert", "repair", "compare"]


@dataclass(slots=True)
class Step:
    name: StepName
    attempt: int
    state: Literal["running", "done", "stopped"] = "running"
    lines: int = 0
    """How many the model has written."""
    changes: int = 0
    """How many rows it added, changed or removed."""
    discarded: bool = False
    """They made the drawing worse."""
    problems: int = 0
    files: list[str] = field(default_factory=list)


class Steps:
    def __init__(self, root: Path, name: str, on_change: Callable[[], None] = lambda: None) -> None:
        self.taken: list[Step] = []
        self.on_change = on_change
        self._root, self._name = root, name
        self.folder: Path | None = None
        """Made once there is something to keep."""

    def attempts(self, name: StepName) -> int:
        return sum(step.name == name for step in self.taken)

    @contextmanager
    def take(self, name: StepName) -> Iterator[Step]:
        step = Step(name, self.attempts(name) + 1)
        self.taken.append(step)
        self.on_change()
        try:
            yield step
            step.state = "done"
        except BaseException:
            step.state = "stopped"
            raise
        finally:
            self.on_change()

    def keep(self, suffix: str, content: bytes | str) -> None:
        """Output of the latest step."""
        self.folder = self.folder or self._new_folder()
        step = self.taken[-1]
        name = f"{len(self.taken):02}-{step.name}{suffix}"
        data = content.encode(errors="replace") if isinstance(content, str) else content
        (self.folder / name).write_bytes(data)
        step.files.append(name)

    def _new_folder(self) -> Path:
        imports = ProjectLock(self._root).make_folder() / "imports"
        imports.mkdir(exist_ok=True)
        for name in numbered(self._name[:60]):
            try:
                (imports / name).mkdir()
            except FileExistsError:
                continue
            return imports / name
        raise AssertionError("the numbers do not end")
