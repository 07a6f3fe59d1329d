"""A diagram's source, shared as one `Y.Text` with line feeds and no byte order mark.

The server never inserts `id` or `scene` into the shared text, where the insertion could merge with
someone's typing. When the text lacks such a key, the file keeps it all the same: it is added as the
file is written, and left out as the file is read.
"""

from __future__ import annotations

from codecs import BOM_UTF8
from collections.abc import Callable
from difflib import SequenceMatcher
from typing import Any

from pycrdt import Doc, Text

from linework import limits
from linework.files import decode
from linework.languages import Language, format_of
from linework.source import with_line_feeds
from linework.workspace.sync.shared import Stored

_Hunk = tuple[int, int, list[str]]
_NO_UPDATES = b"\x00"


def text_of(content: bytes) -> str:
    return with_line_feeds(decode(content))


def spelled_like(model: bytes, text: str) -> bytes:
    """Text with the line ends and the byte order mark of the file that it replaces."""
    content = with_line_feeds(text).encode()
    if b"\r\n" in model:
        content = content.replace(b"\n", b"\r\n")
    if model.startswith(BOM_UTF8):
        content = BOM_UTF8 + content.removeprefix(BOM_UTF8)
    limits.require(len(content), limits.DIAGRAM_BYTES, "bytes of diagram text")
    return content


class SharedText:
    def __init__(self, language: Language, *, is_fence: bool) -> None:
        self._language = language
        self._file_keys = ("scene", "id") if is_fence else ("scene",)
        self.doc: Doc[Any] = Doc()
        self._text = self.doc.get("source", type=Text)

    @property
    def value(self) -> str:
        return str(self._text)

    def set(self, value: str) -> None:
        lines = self.value.splitlines(keepends=True)
        with self.doc.transaction():
            # From the end, so that earlier offsets hold. They count bytes of UTF-8.
            offset, line = len(self._text), len(lines)
            for start, end, added in reversed(_hunks(lines, value.splitlines(keepends=True))):
                offset -= len("".join(lines[start:line]).encode())
                line = start
                self._splice(offset, "".join(lines[start:end]), "".join(added))

    def _splice(self, offset: int, old: str, new: str) -> None:
        """Touch only the characters that differ, so that cursors and others' typing stay put."""
        head = old[: _in_common(old, new)]
        old, new = old[len(head) :], new[len(head) :]
        tail = _in_common(old[::-1], new[::-1])
        offset += len(head.encode())
        del self._text[offset : offset + len(old[: len(old) - tail].encode())]
        if added := new[: len(new) - tail]:
            self._text.insert(offset, added)

    def settle(self, trusted: bool = False) -> None:
        """Any text is a valid document, so there is nothing to repair."""

    def migrate(self) -> None:
        """The layout of a text has never changed."""

    def decode(self, content: bytes) -> Stored[str]:
        text = text_of(content)
        if self.doc.get_state() != _NO_UPDATES:  # A new document shows all that its file has.
            for key in self._keys_lacking(self.value):
                text = self._language.write_key(text, key, None)
        return Stored(content, text)

    def encoder(self, base: Stored[str], value: str) -> Callable[[], Stored[str]]:
        def encode() -> Stored[str]:
            text, stored = value, text_of(base.content)
            for key in self._keys_lacking(value):
                kept = self._language.read_key(stored, key)
                # What is left of a path that someone deletes letter by letter names no scene.
                if kept and (key != "scene" or format_of(kept)):
                    text = self._language.write_key(text, key, kept)
            return Stored(spelled_like(base.content, text), value)

        return encode

    def _keys_lacking(self, text: str) -> list[str]:
        return [x for x in self._file_keys if self._language.write_key(text, x, None) == text]

    def merge(self, base: str, ours: str, theirs: str) -> tuple[str, bool]:
        lines = base.splitlines(keepends=True)
        hunks = _hunks(lines, theirs.splitlines(keepends=True))
        mine = [x for x in _hunks(lines, ours.splitlines(keepends=True)) if x not in hunks]
        # Half of an edit makes no sense in a source, so one collision gives theirs throughout.
        if any(a == c or (a < d and c < b) for a, b, _ in mine for c, d, _ in hunks):
            return theirs, True
        for start, end, added in sorted(hunks + mine, reverse=True):
            lines[start:end] = added
        return "".join(lines), False

    def close(self) -> None:
        """Nothing observes the text."""


def _in_common(one: str, other: str) -> int:
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _hunks(old: list[str], new: list[str]) -> list[_Hunk]:
    """The ranges of lines in `old` that changed, each with the lines that replace it."""
    codes = SequenceMatcher(None, old, new).get_opcodes()
    return [(start, end, new[a:b]) for code, start, end, a, b in codes if code != "equal"]
