"""Applies the statements of SQL files in order, and warns of each that may matter but fails."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path

from linework import limits
from linework.diagnostics import Diagnostic, DiagramError
from linework.files import Files
from linework.ir.parsed import Origin
from linework.languages.extraction import ModelBuilder
from linework.languages.sql.clauses import UnreadableStatement, read_clause
from linework.languages.sql.commands import apply
from linework.languages.sql.migrations import without_down_sections
from linework.languages.sql.schema import DEFAULT_SCHEMA, Schema
from linework.languages.sql.statements import Dialect, SqlStatement, guess_dialect, split_statements
from linework.source import with_line_feeds

_TABLE_COMMAND = (
    r"(?:create|alter|drop|rename)\s+"
    r"(?:(?:or\s+replace|global|local|temp|temporary|unlogged|foreign|virtual|ignore)\s+){0,3}"
    r"tables?\b"
)
_OTHER_COMMAND = (
    r"create\s+unique\s+index\b|(?:drop|alter)\s+(?:index|schema)\b|drop\s+database\b|use\b"
    r"|set\s+(?:\w+\s+)?search_path\b|pragma\s+legacy_alter_table\b"
)
_APPLIED = re.compile(f"{_TABLE_COMMAND}|{_OTHER_COMMAND}", re.IGNORECASE)
_CHANGES_TABLE = re.compile(
    rf"\b(?!\w+\s+temp)(?:{_TABLE_COMMAND}|create\s+\w+\s+table\b)", re.IGNORECASE
)
_BLOCK = re.compile(r"do\s+(?:language\s+\w+\s+)?(\$\w*\$)(.*)\1", re.IGNORECASE | re.DOTALL)
_CONTROL = re.compile(r"(?:begin|else|if|elsif|declare)\b", re.IGNORECASE)
_INCLUDE = re.compile(r"(?:\\ir?|\\include\w*|source|\.read)\s", re.IGNORECASE)
_SELECT_INTO = re.compile(r"select\s[^;'\"()]*?\binto\s+(?!temp|outfile|dumpfile)\w", re.IGNORECASE)
# What these hold is not run, or is a value.
_PASSED_OVER = re.compile(
    r"(?:insert|replace|update|delete|copy|comment|grant|revoke|select|with|raise|\\)"
    r"|(?:create|alter)\b.{0,200}?\b(?:function|procedure|trigger|event|view|rule|publication)\b",
    re.IGNORECASE | re.DOTALL,
)
_MAX_STATEMENT = 1_000_000


def read_schema(paths: list[Path], files: Files, model: ModelBuilder) -> Schema:
    """Raises `DiagramError` if no table is left."""
    texts = [_text(path, files) for path in paths]
    reader = _Reader(guess_dialect(texts), model)
    for path, text in zip(paths, texts, strict=True):
        file, reader.schema.search_path = files.name(path), [DEFAULT_SCHEMA]
        try:
            for statement in split_statements(text, reader.dialect):
                reader.read(statement, file)
        except DiagramError as error:
            raise DiagramError(*(replace(x, file=file) for x in error.diagnostics)) from None
    if all(table.is_temporary for table in reader.schema.tables.values()):
        file = files.name(paths[-1]) if paths else ""
        empty = Diagnostic("sql.empty", "these statements leave no table to draw", file=file)
        raise DiagramError(empty, *model.diagnostics)
    return reader.schema


def _text(path: Path, files: Files) -> str:
    with files.reading(path) as content:
        limits.require(len(content), limits.DRAWING_BYTES, "bytes of SQL")
        if b"\0" in content[:200]:
            hint = "save it as UTF-8, or dump the database as plain SQL"
            raise DiagramError(Diagnostic("file.encoding", "not UTF-8 text", hint=hint))
        # The rows of a dump may be binary, or in any encoding.
        text = content.decode("utf-8-sig", errors="replace")
    return without_down_sections(with_line_feeds(text))


class _Reader:
    def __init__(self, dialect: Dialect, model: ModelBuilder) -> None:
        self.dialect, self.model, self.schema = dialect, model, Schema()

    def read(self, statement: SqlStatement, file: str) -> None:
        text, place = statement.text, Origin(file, statement.line)
        if not statement.is_closed:
            self._warn(place, "a quote, comment or block is not closed, so the rest is not read")
        elif _APPLIED.match(text):
            self._apply(text, place)
        elif block := _BLOCK.match(text):
            self._read_block(block[2], place._replace(line=_line(statement, block.start(2))))
        elif _INCLUDE.match(text):
            self._warn(place, "it runs another file", 'name that file in "from"')
        elif _SELECT_INTO.match(text) and self.dialect == "postgres":
            self._warn(place, "it makes a table from a query")
        elif self._may_change_table(text):
            self._warn(place, "it may create or change a table")

    def _may_change_table(self, text: str) -> bool:
        if _PASSED_OVER.match(text):
            return False
        return bool(_CHANGES_TABLE.search(re.sub(r"(?s)--[^\n]*|/\*.*?(?:\*/|\Z)", "", text)))

    def _read_block(self, body: str, place: Origin) -> None:
        """`DO $$ ... $$` mostly guards a change against being made twice, so each one is tried."""
        for statement in split_statements(body, self.dialect, place.line):
            text, start = statement.text, 0
            if _CONTROL.match(text):
                start = _first_command(text)
            at = place._replace(line=_line(statement, start))
            if _APPLIED.match(text, start):
                self._apply(text[start:], at, is_guarded=True)
            elif re.search(r"(?i)\bexecute\b", text) and self._may_change_table(text):
                self._warn(at, "it puts together a statement that may change a table")

    def _apply(self, text: str, place: Origin, *, is_guarded: bool = False) -> None:
        try:
            if len(text) > _MAX_STATEMENT:
                raise UnreadableStatement(f"it has more than {_MAX_STATEMENT:,} characters")
            apply(read_clause(text, self.dialect), self.schema, place)
        except UnreadableStatement as problem:
            if not is_guarded or text[:6].lower() == "create":
                self._warn(place, str(problem))

    def _warn(self, place: Origin, cause: str, hint: str = "") -> None:
        message = f"the picture may lack what this statement does: {cause}"
        self.model.report(place, "warning", "sql.unread", message, hint)


_COMMAND_OR_TEXT = re.compile(
    rf"""'[^']*'|"[^"]*"|--[^\n]*|/\*(?s:.*?)(?:\*/|\Z)|(\$\w*\$)(?s:.*?)(?:\1|\Z)"""
    rf"|\b(?P<command>{_TABLE_COMMAND}|{_OTHER_COMMAND})",
    re.IGNORECASE,
)


def _first_command(text: str) -> int:
    """Where the statement after `BEGIN` or `IF ... THEN` starts, or 0."""
    return next((x.start() for x in _COMMAND_OR_TEXT.finditer(text) if x["command"]), 0)


def _line(statement: SqlStatement, offset: int) -> int:
    return statement.line + statement.text.count("\n", 0, offset)
