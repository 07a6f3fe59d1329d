"""Run a git graph's commands, which gives its commits with their parents.

Guarantees that each commit has an id of its own, and comes after its parents. A command that git
would refuse is noted as a problem, and changes nothing.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from linework import limits
from linework.diagnostics import did_you_mean
from linework.ir.markup import plain
from linework.ir.models import Look
from linework.ir.naming import Namer
from linework.notation.paint import has_hidden_text

if TYPE_CHECKING:
    from linework.kinds.git_graph.model import Command

_COMMANDS = ("commit", "branch", "checkout", "merge", "cherry_pick")
_MOST_HINTS = 20  # each one compares against every name


class Commit(NamedTuple):
    name: str
    spoken: str
    """Its label in plain words, or its id if it shows none."""
    branch: str
    parents: tuple[str, ...]
    """The head of its own branch, and for a merge then that of the other."""
    copied: str | None
    """The commit that a cherry-pick copies."""
    command: Command
    place: int
    """The index of its command."""

    @property
    def label(self) -> str:
        return self.command.commit or self.command.label


class Problem(NamedTuple):
    command: int
    key: str
    code: str
    message: str
    hint: str


class _Refused(Exception):
    """With the last three fields of a `Problem`."""


class CommitHistory:
    def __init__(self, main: str, commands: list[Command], classes: Mapping[str, Look]) -> None:
        self._classes = classes
        self.commits: dict[str, Commit] = {}
        self.heads: dict[str, str | None] = {main: None}
        """The last commit of each branch, in the order in which the branches were started."""
        self.started_by = {main: 0}
        """The index of the command that started each branch."""
        self.problems: list[Problem] = []
        self._current = main
        self._by_label: dict[str, str] = {}
        self._namer = Namer(self.commits, {command.id for command in commands if command.id})
        self._counts: Counter[str] = Counter()
        for index, command in enumerate(commands):
            keys = [key for key in _COMMANDS if getattr(command, key) is not None]
            try:
                self._run(keys, command, index)
            except _Refused as refused:
                self.problems.append(
                    Problem(index, "".join(keys[:1]).replace("_", "-"), *refused.args)
                )
                if len(self.problems) >= limits.PROBLEMS:
                    break

    def no_branch(self, name: str) -> tuple[str, str]:
        """A message and a hint."""
        return f'no branch "{name[:60]}"', self._near(name, self.heads) or "start it with branch"

    def _near(self, name: str, known: dict[str, Commit] | dict[str, str | None]) -> str:
        return did_you_mean(name, known) if len(self.problems) < _MOST_HINTS else ""

    def _run(self, keys: list[str], command: Command, index: int) -> None:
        if len(keys) != 1:
            wanted = "commit, branch, checkout, merge or cherry-pick"
            raise _Refused("ir.invalid_value", f"an entry of the history needs one of {wanted}", "")
        if command.branch or command.checkout:
            if command.model_fields_set - set(keys):
                hint = 'give a branch its look under "branches:"'
                raise _Refused("ir.invalid_value", f'"{keys[0]}" takes no other key', hint)
            self._go_to(command, index)
        elif command.merge:
            self._add(command, index, merged=self._merged(command.merge))
        elif command.cherry_pick:
            self._add(command, index, copied=self._copied(command.cherry_pick))
        else:
            self._add(command, index)

    def _go_to(self, command: Command, index: int) -> None:
        if name := command.branch:
            if name in self.heads:
                message = f'the branch "{name[:60]}" already exists'
                raise _Refused("reference.duplicate_id", message, "go to it with checkout")
            self.heads[name], self.started_by[name] = self.heads[self._current], index
            self._current = name
        elif command.checkout in self.heads:
            self._current = command.checkout
        else:
            raise _Refused("reference.unknown_branch", *self.no_branch(command.checkout or ""))

    def _merged(self, branch: str) -> str:
        if branch not in self.heads:
            raise _Refused("reference.unknown_branch", *self.no_branch(branch))
        if branch == self._current:
            message = f'"{branch[:60]}" is the current branch, and cannot be merged into itself'
            raise _Refused("ir.invalid_value", message, "check out the other branch first")
        head, own = self.heads[branch], self._head()
        if head is None or head == own:
            message = f'"{branch[:60]}" has no commit that "{self._current[:60]}" lacks'
            raise _Refused("ir.invalid_value", message, "add a commit to it before the merge")
        return head

    def _copied(self, wanted: str) -> str:
        name = wanted if wanted in self.commits else self._by_label.get(wanted)
        if name is None:
            message = f'no commit "{wanted[:60]}" comes before this'
            raise _Refused("reference.unknown_target", message, self._near(wanted, self.commits))
        if self.commits[name].branch == self._current:
            message = f'"{wanted[:60]}" is already on "{self._current[:60]}"'
            raise _Refused("ir.invalid_value", message, "check out another branch first")
        self._head()
        return name

    def _head(self) -> str:
        if head := self.heads[self._current]:
            return head
        message = f'the current branch, "{self._current[:60]}", has no commit yet'
        raise _Refused("ir.invalid_value", message, "add one before this")

    def _add(
        self, command: Command, index: int, merged: str | None = None, copied: str | None = None
    ) -> None:
        if command.id in self.commits:
            raise _Refused("reference.duplicate_id", f'id "{command.id}" is taken', "")
        branch, label = self._current, command.commit or command.label
        self._counts[branch] += 1
        said = "" if has_hidden_text(command, self._classes) else " ".join(plain(label).split())
        words = said[:80].strip()
        name = command.id or self._namer.unused(
            words or f"commit {self._counts[branch]} of {branch}"
        )
        parents = tuple(filter(None, (self.heads[branch], merged)))
        self.commits[name] = Commit(name, said or name, branch, parents, copied, command, index)
        self.heads[branch] = self._by_label[label] = name
