"""The rows that the model has read from the photo so far, with its corrections applied."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from linework.diagnostics import Diagnostic
from linework.languages.csv import CsvRow, CsvTable, read_table, write_table
from linework.source import with_line_feeds


@dataclass(frozen=True, slots=True)
class Transcript:
    rows: tuple[CsvRow, ...] = ()
    unread: tuple[Diagnostic, ...] = ()
    """Rows that could not be read, and have been neither rewritten nor deleted since."""

    @property
    def csv(self) -> str:
        return write_table(self.rows)

    @property
    def table(self) -> CsvTable:
        """As its CSV reads, so that the numbers of rows are those that the model sees."""
        return CsvTable(read_table(self.csv).rows, list(self.unread))

    def amended(self, answer: str) -> Transcript:
        changes = read_table(answer, headed=True)
        rows = {row.id: row for row in (*self.rows, *changes.rows)}
        gone = {key for key, row in rows.items() if row.type == "delete"}
        kept = (x for x in rows.values() if gone.isdisjoint((x.id, x.source, x.target)))
        rewritten = {row.id for row in changes.rows} | {
            key for found in changes.problems for key in found.ids
        }
        # A row without an id cannot be followed: any row that comes after it may be its mending.
        unread = [
            found
            for found in self.unread
            if (found.ids[0] not in rewritten if found.ids else not changes.rows)
        ]
        lines = with_line_feeds(answer).split("\n")
        unread += [_quoting(x, lines[x.line - 1]) for x in changes.problems if x.severity != "info"]
        return Transcript(tuple(kept), tuple(dict.fromkeys(unread)))


def _quoting(found: Diagnostic, line: str) -> Diagnostic:
    """Quote the row in place of its number, which refers to a reply that is not sent again."""
    shown = "".join(each for each in line[:300] if each.isprintable())
    return replace(
        found, message=re.sub(r"^row \d+", lambda _: f"`{shown}`", found.message), line=1
    )
