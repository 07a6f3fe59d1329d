"""LZ-String in base64, in which Obsidian compresses drawings: LZW over UTF-16 units.

The stream is a run of codes, lowest bit first, that widen as the phrase book grows. Codes 0 and 1
announce a new unit of 8 or 16 bits, and 2 is the end. PyPI's port cannot stop at a size limit.
"""

from __future__ import annotations

import base64

from linework import limits

_END = 2


def decompress(packed: str) -> str:
    """Raises ValueError for a damaged stream."""
    digits = "".join(packed.split()).rstrip("=")
    data = base64.b64decode(digits + "A" * (-len(digits) % 4))
    data = data.translate(bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256)))
    position = 0

    def take(count: int) -> int:
        nonlocal position
        start, shift = divmod(position, 8)
        position += count
        if position > 8 * len(data):
            raise ValueError("it is cut short")
        return int.from_bytes(data[start : start + 5], "little") >> shift & (1 << count) - 1

    phrases, previous, text = [b""] * 3, b"", bytearray()
    while (code := take((len(phrases) - (not previous)).bit_length())) != _END:
        if code < _END:
            phrases.append(take(8 << code).to_bytes(2, "little"))
            code = len(phrases) - 1
        if code > len(phrases) - (not previous):
            raise ValueError("it holds a code that means nothing")
        phrase = phrases[code] if code < len(phrases) else previous + previous[:2]
        if previous:
            phrases.append(previous + phrase[:2])
        text += phrase
        previous = phrase
        limits.require(len(text) // 2, limits.INFLATED_BYTES, "bytes once decompressed")
    return text.decode("utf-16-le", "surrogatepass")


def compress(text: str) -> str:
    book: dict[tuple[int, int], int] = {}
    units: dict[int, int] = {}
    bits: list[str] = []
    size = 3

    def put(value: int, count: int) -> None:
        bits.append(f"{value:0{count}b}"[::-1])

    data = text.encode("utf-16-le", "surrogatepass")
    stream = [low | high << 8 for low, high in zip(data[::2], data[1::2], strict=True)]
    place = 0
    while place < len(stream):
        unit, width = stream[place], (size - 1).bit_length()
        place += 1
        if unit in units:
            code = units[unit]
            while place < len(stream) and (code, stream[place]) in book:
                code = book[code, stream[place]]
                place += 1
            put(code, width)
            if place < len(stream):
                book[code, stream[place]] = size + (stream[place] not in units)
        else:
            put(unit > 255, width)
            put(unit, 16 if unit > 255 else 8)
            units[unit] = code = size if size == 3 else size - 1
            size += 1
            if place < len(stream):
                book[code, stream[place]] = size + (stream[place] not in units)
        size += 1
    put(_END, (size - 1).bit_length())
    joined = "".join(bits) + "0"  # readers look one bit past the end
    joined += "0" * (-len(joined) % 24)
    return base64.b64encode(int(joined, 2).to_bytes(len(joined) // 8)).decode()
