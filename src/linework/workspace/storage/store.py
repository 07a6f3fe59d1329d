"""The project's SQLite database: everything that the repository does not hold."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from linework.workspace.refusals import Refusal
from linework.workspace.storage import files

# The format's version is the number of steps applied. Add a step; never change one that shipped.
_STEPS = (
    """
    CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE rooms (
        drawing TEXT PRIMARY KEY, format TEXT NOT NULL, epoch TEXT NOT NULL UNIQUE,
        saved_through INTEGER NOT NULL, edited INTEGER NOT NULL, by_hand INTEGER NOT NULL,
        writing TEXT, used REAL NOT NULL);
    CREATE TABLE safe_parts (
        epoch TEXT NOT NULL REFERENCES rooms (epoch) ON DELETE CASCADE, part TEXT NOT NULL,
        digest TEXT NOT NULL, PRIMARY KEY (epoch, part));
    CREATE TABLE bases (
        epoch TEXT PRIMARY KEY REFERENCES rooms (epoch) ON DELETE CASCADE, content BLOB NOT NULL);
    CREATE TABLE updates (
        id INTEGER PRIMARY KEY,
        epoch TEXT NOT NULL REFERENCES rooms (epoch) ON DELETE CASCADE, content BLOB NOT NULL);
    CREATE INDEX updates_by_room ON updates (epoch, id);
    CREATE TABLE blobs (hash TEXT PRIMARY KEY, used REAL NOT NULL, content TEXT NOT NULL);
    CREATE TABLE versions (
        id INTEGER PRIMARY KEY, drawing TEXT NOT NULL, number INTEGER NOT NULL,
        name TEXT NOT NULL, origin TEXT NOT NULL, author TEXT NOT NULL, author_kind TEXT NOT NULL,
        at REAL NOT NULL, revision TEXT NOT NULL, format TEXT NOT NULL,
        surroundings TEXT, source BLOB, scene BLOB, UNIQUE (drawing, number));
    CREATE TABLE memos (
        drawing TEXT NOT NULL, name TEXT NOT NULL, revision TEXT NOT NULL, value TEXT NOT NULL,
        PRIMARY KEY (drawing, name));
    CREATE TABLE archived (drawing TEXT PRIMARY KEY);
    CREATE TABLE activity (
        id INTEGER PRIMARY KEY, at REAL NOT NULL, actor TEXT NOT NULL, kind TEXT NOT NULL,
        via TEXT NOT NULL, action TEXT NOT NULL, drawing TEXT, detail TEXT NOT NULL);
    CREATE INDEX activity_by_drawing ON activity (drawing, id);
    CREATE TABLE operations (
        actor TEXT NOT NULL, id TEXT NOT NULL, call TEXT NOT NULL, result TEXT NOT NULL,
        at REAL NOT NULL, PRIMARY KEY (actor, id));
    CREATE TABLE requests (
        id TEXT PRIMARY KEY, at REAL NOT NULL, actor TEXT NOT NULL, tool TEXT NOT NULL,
        arguments TEXT NOT NULL, action TEXT NOT NULL, drawing TEXT NOT NULL,
        revision TEXT NOT NULL, message TEXT NOT NULL, state TEXT NOT NULL, result TEXT);
    CREATE TABLE invitations (
        id TEXT PRIMARY KEY, secret TEXT UNIQUE, identity TEXT UNIQUE, role TEXT NOT NULL,
        label TEXT NOT NULL, at REAL NOT NULL, expires REAL, printed INTEGER NOT NULL);
    CREATE TABLE sessions (
        secret TEXT PRIMARY KEY, id TEXT NOT NULL UNIQUE, name TEXT NOT NULL, at REAL NOT NULL,
        invitation TEXT NOT NULL REFERENCES invitations (id) ON DELETE CASCADE);
    CREATE TABLE shares (
        drawing TEXT PRIMARY KEY, token TEXT NOT NULL UNIQUE, access TEXT NOT NULL,
        revision TEXT NOT NULL, at REAL NOT NULL, author TEXT NOT NULL, page TEXT NOT NULL);
    """,
)


class Store:
    def __init__(self, path: Path) -> None:
        self._path, self._connection = path, sqlite3.connect(path, isolation_level=None)
        self._connection.row_factory = sqlite3.Row
        try:
            self._prepare(path)
        except BaseException:
            self.close()
            raise

    def _prepare(self, path: Path) -> None:
        try:
            (version,) = self.run("PRAGMA user_version").fetchone()
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError as error:
            message = f"{path} is damaged ({error}); move it away, and a new one is made"
            raise Refusal("unavailable", message) from None
        if version > len(_STEPS):
            raise Refusal("unavailable", f"{path} was written by a newer Linework; upgrade")
        # In WAL mode, NORMAL loses no commit when the process dies, and stays whole in a power cut.
        for pragma in "journal_mode = WAL", "synchronous = NORMAL", "foreign_keys = ON":
            self.run(f"PRAGMA {pragma}")
        for number, step in enumerate(_STEPS[version:], version + 1):
            self._connection.executescript(f"BEGIN; {step} PRAGMA user_version = {number}; COMMIT;")

    def run(self, statement: str, *values: Any) -> sqlite3.Cursor:
        return self._connection.execute(statement, values)

    def one(self, statement: str, *values: Any) -> sqlite3.Row | None:
        rows = self.all(statement, *values)
        return rows[0] if rows else None

    def all(self, statement: str, *values: Any) -> list[sqlite3.Row]:
        return self.run(statement, *values).fetchall()

    def insert(self, table: str, *, replace: bool = False, **columns: Any) -> int:
        names, marks = ", ".join(columns), ", ".join("?" * len(columns))
        verb = "REPLACE" if replace else "INSERT"
        cursor = self.run(f"{verb} INTO {table} ({names}) VALUES ({marks})", *columns.values())
        return cursor.lastrowid or 0

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.run("BEGIN IMMEDIATE")
        with self._connection:
            yield

    def setting(self, key: str) -> str | None:
        row = self.one("SELECT value FROM settings WHERE key = ?", key)
        return row["value"] if row else None

    def remember(self, key: str, value: str) -> None:
        self.insert("settings", replace=True, key=key, value=value)

    def stamp(self) -> object:
        """It changes when another process writes to the database, or removes it."""
        file = files.stamp(self._path)
        return file and file.inode, self.all("PRAGMA data_version")[0][0]

    def checkpoint(self) -> None:
        """Move the log into the database, which waits for the disk. Any thread may call it.

        Whoever calls it often should `defer_checkpoints`, or some commit will do the waiting.
        """
        with closing(sqlite3.connect(self._path)) as connection:
            connection.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def defer_checkpoints(self) -> None:
        self.run("PRAGMA wal_autocheckpoint = 16000")  # pages, so 64 MB

    def close(self) -> None:
        self._connection.close()
