"""Which git branch is checked out, read from the repository's files without running git."""

from __future__ import annotations

import time
from contextlib import suppress
from pathlib import Path

# In seconds.
_LONGEST_WAIT = 2.0
_STALE_LOCK = 10.0
_INDEX_TO_HEAD = 0.05


class GitBranch:
    def __init__(self, docs: Path) -> None:
        self._docs = docs

    def current(self) -> str:
        """The content of HEAD: a branch, or a commit if it is detached. Empty outside git."""
        with suppress(OSError):
            if git := self._git_folder():
                return (git / "HEAD").read_text("utf-8", "replace").strip()
        return ""

    def wait_for_git(self) -> None:
        """Let a checkout finish. It writes the files, then the index, and HEAD last."""
        git, deadline = self._git_folder(), time.monotonic() + _LONGEST_WAIT
        while git and time.monotonic() < deadline:
            locks = (git / name for name in ("index.lock", "HEAD.lock"))
            is_locked = any(_age(lock) < _STALE_LOCK for lock in locks)
            if not is_locked and _age(git / "index") > _INDEX_TO_HEAD:
                return
            time.sleep(0.005)

    def _git_folder(self) -> Path | None:
        for folder in self._docs, *self._docs.parents:
            if (git := folder / ".git").is_dir():
                return git
            if git.is_file():  # in a linked work tree or a submodule
                return folder / git.read_text("utf-8", "replace").removeprefix("gitdir:").strip()
        return None


def _age(path: Path) -> float:
    try:
        return abs(time.time() - path.stat().st_mtime)
    except OSError:
        return float("inf")
