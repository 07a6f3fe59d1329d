"""The WOFF 1.0 container: a font's tables, each deflated. https://www.w3.org/TR/WOFF/"""

from __future__ import annotations

import struct
import zlib

_SFNT_HEADER = struct.Struct(">4sH6x")
_SFNT_ENTRY = struct.Struct(">4sIII")
_WOFF_HEADER = struct.Struct(">4s4sIH2xI24x")
_WOFF_ENTRY = struct.Struct(">4sIIII")
_SMALL_TABLE = 256


def to_woff(font: bytes) -> bytes:
    flavour, count = _SFNT_HEADER.unpack_from(font)
    font_size = _SFNT_HEADER.size + count * _SFNT_ENTRY.size
    tables = sorted(_SFNT_ENTRY.iter_unpack(font[_SFNT_HEADER.size : font_size]))
    start = _WOFF_HEADER.size + count * _WOFF_ENTRY.size
    directory, body = bytearray(), bytearray()
    for tag, checksum, offset, length in tables:
        table = font[offset : offset + length]
        # Starting zlib costs more time than deflating a whole small table saves bytes.
        stored = table if length < _SMALL_TABLE else min(table, zlib.compress(table, 4), key=len)
        directory += _WOFF_ENTRY.pack(tag, start + len(body), len(stored), length, checksum)
        body += stored + bytes(-len(stored) % 4)
        font_size += length + -length % 4
    header = _WOFF_HEADER.pack(b"wOFF", flavour, start + len(body), count, font_size)
    return header + directory + body
