"""Mermaid text as a list of statements, which gives back every character that it was made from."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from linework.files import Files
from linework.languages.mermaid.draft import MermaidDraft
from linework.languages.mermaid.preamble import read_preamble
from linework.languages.mermaid.scanner import Scanner

Places = dict[str, tuple[int, int]]
"""Where each item is first named: the index of the statement, and the place within it."""


@dataclass(eq=False, kw_only=True)
class Statement:
    text: str = ""
    """As it was typed. A subclass holds it in parts, which `written` joins."""
    indent: str = ""
    ending: str = "\n"
    """Any semicolon and comment after it, and the line break if it ends its line."""

    def written(self) -> str:
        return self.text


class Filler(Statement):
    """A blank line, or a line of a comment or directive."""


class RecordingScanner(Scanner):
    ended_at = 0
    """Where the last statement's own text ended, before any semicolon or comment."""

    def end(self, what: str = "the end of the statement", hint: str = "") -> None:
        self.ended_at = self.at
        super().end(what, hint)


def opened(text: str, files: Files | None) -> MermaidDraft:
    """A draft whose scanner stands before the type of diagram."""
    draft = MermaidDraft(RecordingScanner(text), files)
    read_preamble(draft)
    return draft


class Statements:
    """The first statement is the header, with the front matter and all else before it."""

    def __init__(self, text: str, scanner: Scanner, read: Callable[[], Statement]) -> None:
        """Requires a text with no mistakes, and a scanner from `opened`, just past the header."""
        assert isinstance(scanner, RecordingScanner)
        self.header = Statement(text=text[: scanner.at])
        self.all = [self.header]
        self._has_last_break = text.endswith("\n")
        done = scanner.at

        def record() -> None:
            nonlocal done
            start, statement = scanner.start, read()
            end = scanner.ended_at if scanner.ended_at > start else scanner.at
            statement.indent = self._add_gap(text[done:start])
            done = start + len(scanner.text[start:end].rstrip())
            statement.text = text[start:done]
            self.all.append(statement)

        scanner.statements(record)
        self._add_gap(text[done:] + "\n" * (not self._has_last_break))
        indents = [each.indent for each in self.body() if each.indent]
        self.step = min(indents, key=len, default="    ")
        """One level of indentation."""
        self.margin = next((x.indent for x in self.body() if self._starts_line(x)), self.step)

    def _add_gap(self, gap: str) -> str:
        """Shares out what stands between two statements, and gives the second one's indent."""
        first, *lines = gap.split("\n")
        self.all[-1].ending = first + "\n" * bool(lines)
        self.all += [Filler(text=line) for line in lines[:-1]]
        return lines[-1] if lines else ""

    def text(self) -> str:
        whole = "".join(f"{each.indent}{each.written()}{each.ending}" for each in self.all)
        return whole if self._has_last_break else whole.removesuffix("\n")

    def body(self) -> Iterator[Statement]:
        return (each for each in self.all[1:] if not isinstance(each, Filler))

    def last(self) -> Statement:
        return [self.header, *self.body()][-1]

    def between(self, first: Statement, last: Statement) -> list[Statement]:
        """From the one to the other, with both."""
        return self.all[self.all.index(first) : self.all.index(last) + 1]

    def _starts_line(self, statement: Statement) -> bool:
        return self.all[self.all.index(statement) - 1].ending.endswith("\n")

    def indent_of(self, statement: Statement) -> str:
        """Of the line that it stands on."""
        while statement is not self.header and not self._starts_line(statement):
            statement = self.all[self.all.index(statement) - 1]
        is_plain = statement is not self.header and not statement.indent.strip()
        return statement.indent if is_plain else self.margin

    def _break_after(self, statement: Statement) -> None:
        if not statement.ending.endswith("\n"):
            self.all[self.all.index(statement) + 1].indent = self.indent_of(statement)
            statement.ending = statement.ending.rstrip() + "\n"

    def insert_after(
        self, anchor: Statement, new: list[Statement], indent: str | None = None
    ) -> None:
        """On lines of their own, by default indented as `anchor` is."""
        self._break_after(anchor)
        self.reindent(new, self.indent_of(anchor) if indent is None else indent)
        at = self.all.index(anchor) + 1
        self.all[at:at] = new

    def insert_before(self, anchor: Statement, new: list[Statement]) -> None:
        """A comment directly above `anchor` is about it, and stays with it."""
        at = self.all.index(anchor) - 1
        while isinstance(self.all[at], Filler) and self.all[at].text.strip():
            at -= 1
        self.insert_after(self.all[at], new, self.indent_of(anchor))

    def reindent(self, block: Iterable[Statement], indent: str) -> None:
        """Shifts the lines together, so that the first statement gets this indent."""
        old, starts_line = None, True
        for each in block:
            is_filler = isinstance(each, Filler)
            old = each.indent if old is None and not is_filler else old
            if is_filler and each.text.strip() and old is not None:
                each.text = indent + each.text.removeprefix(old)
            elif starts_line and not is_filler:
                each.indent = indent + each.indent.removeprefix(old or "")
            starts_line = each.ending.endswith("\n")

    def take(self, first: Statement, last: Statement | None = None) -> list[Statement]:
        """Removes a run of statements, each with the comment at the end of its line."""
        self._break_after(self.all[self.all.index(first) - 1])
        self._break_after(last or first)
        taken = self.between(first, last or first)
        at = self.all.index(first)
        del self.all[at : at + len(taken)]
        return taken

    def replace(self, old: Statement, new: list[Statement]) -> None:
        """The first of the new statements gets the comment of the old one."""
        if not new:
            self.take(old)
            return
        at = self.all.index(old)
        new[0].indent, new[0].ending = old.indent, old.ending
        self.all[at] = new[0]
        for each in new[1:]:
            each.ending = ";\n" if old.ending.startswith(";") else "\n"
        if new[1:]:
            self.insert_after(new[0], new[1:])

    def arrange(
        self,
        wanted: list[str],
        places: Callable[[], Places],
        declare_before: Callable[[str, Statement], None],
        anchor_for: Callable[[Statement], Statement],
    ) -> None:
        """Mermaid orders items as they are first named, so this declares some of them earlier.

        `anchor_for` gives the statement, at or before the one given, that they may precede.
        """
        for _ in wanted:
            found = places()
            current = sorted(wanted, key=found.__getitem__)
            if current == wanted:
                return
            wrong = next(n for n, name in enumerate(wanted) if name != current[n])
            anchor = anchor_for(self.all[found[current[wrong]][0]])
            at = self.all.index(anchor)
            for name in wanted[: wrong + 1]:
                if found[name][0] >= at:
                    declare_before(name, anchor)
