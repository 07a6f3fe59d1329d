"""Reading what a peer sends, strictly: lib0's encoding, and Yjs updates of version 1.

Yrs trusts an update's lengths, text and depth, and hands on what it was given. So one flipped byte
could be stored for good and then throw in every browser. Each update is read here first.
"""

from __future__ import annotations

from linework import limits

_SCENE_ROOTS = ("elements", "files", "settings")
_COLLECTED, _DELETED, _STRING, _TYPE, _ANY, _SKIP = 0, 1, 4, 7, 8, 10
_HAS_LEFT, _HAS_RIGHT, _HAS_KEY = 0x80, 0x40, 0x20
_MAP = 1
_MOST_TICKS = 2**31
# The tags of lib0's values, with the size of those whose size is fixed.
_FIXED = {127: 0, 126: 0, 124: 4, 123: 8, 121: 0, 120: 0}
_INTEGER, _TEXT, _OBJECT, _ARRAY = 125, 119, 118, 117


class Malformed(ValueError):
    pass


class Reader:
    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 0

    def byte(self) -> int:
        try:
            value = self._data[self._at]
        except IndexError:
            raise Malformed("cut short") from None
        self._at += 1
        return value

    def number(self, most: int = 2**53) -> int:
        value = byte = self.byte()
        if byte >= 128:
            value, shift = byte & 127, 7
            while byte >= 128 and shift < 63:
                byte = self.byte()
                value |= (byte & 127) << shift
                shift += 7
        if value > most or byte >= 128:
            raise Malformed("a number is too large")
        return value

    def take(self, count: int) -> bytes:
        start, self._at = self._at, self._at + count
        if self._at > len(self._data):
            raise Malformed("cut short")
        return self._data[start : self._at]

    def block(self) -> bytes:
        return self.take(self.number())

    def text(self) -> str:
        """Raises a `ValueError` unless it is UTF-8."""
        return self.block().decode()

    def end(self) -> None:
        if self._at != len(self._data):
            raise Malformed("bytes are left over")


def check_state_vector(vector: bytes) -> None:
    reader = Reader(vector)
    for _ in range(reader.number()):
        _id(reader)
    reader.end()


def check_update(update: bytes, *, is_text: bool = False) -> None:
    """Raises `ValueError` unless it is well formed, and holds only text, or maps of JSON values."""
    reader = Reader(update)
    for _ in range(reader.number()):
        count = reader.number()
        clock = _id(reader)
        for _ in range(count):
            length = _struct(reader, is_text)
            clock += length
            if not length or clock > _MOST_TICKS:
                raise Malformed("a length is out of range")
    for _ in range(reader.number()):  # what it deletes: ranges of each client's clock
        reader.number()
        for _ in range(reader.number()):
            if reader.number() + reader.number() > _MOST_TICKS:
                raise Malformed("a range is out of bounds")
    reader.end()


def _id(reader: Reader) -> int:
    reader.number()
    return reader.number(_MOST_TICKS)


def _struct(reader: Reader, is_text: bool) -> int:
    """Gives the ticks of the clock that it takes."""
    info = reader.byte()
    if info in (_COLLECTED, _SKIP):
        return reader.number()
    if info & _HAS_LEFT:
        _id(reader)
    if info & _HAS_RIGHT:
        _id(reader)
    if not info & (_HAS_LEFT | _HAS_RIGHT):
        if not reader.number(1):
            _id(reader)
        elif reader.text() not in (("source",) if is_text else _SCENE_ROOTS):
            raise Malformed("an unknown shared type")
        if info & _HAS_KEY:
            reader.text()
    kind = info & 0x1F
    if kind == _DELETED:
        return reader.number()
    if kind == _STRING and is_text:
        return len(reader.text())
    if kind == _TYPE and not is_text and reader.number() == _MAP:
        return 1
    if kind == _ANY and not is_text:
        count = reader.number()
        for _ in range(count):
            _value(reader, 0)
        return count
    raise Malformed("content that no drawing holds")


def _value(reader: Reader, depth: int) -> None:
    tag = reader.byte()
    if tag in _FIXED:
        reader.take(_FIXED[tag])
    elif tag == _INTEGER:
        reader.number(2**54)
    elif tag == _TEXT:
        reader.text()
    elif tag in (_OBJECT, _ARRAY) and depth <= limits.NESTING:
        for _ in range(reader.number()):
            if tag == _OBJECT:
                reader.text()
            _value(reader, depth + 1)
    else:
        raise Malformed("a value that is no JSON, or is nested too deeply")
