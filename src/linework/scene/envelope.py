"""The scene that Excalidraw tucks into the SVG and PNG files that it exports."""

from __future__ import annotations

import base64
import json
import re
import struct
import zlib

from linework import limits

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_MIME = "application/vnd.excalidraw+json"
_KEYWORD = _MIME.encode() + b"\0"


def from_png(content: bytes) -> str | None:
    """Raises ValueError for a damaged file, as do the other readers here."""
    place = len(PNG_SIGNATURE)
    while place + 8 <= len(content):
        length, kind = struct.unpack_from(">I4s", content, place)
        if kind == b"tEXt" and content.startswith(_KEYWORD, place + 8):
            return _unwrap(
                content[place + 8 + len(_KEYWORD) : place + 8 + length].decode("latin-1")
            )
        if kind == b"IEND":
            return None
        place += length + 12
    raise ValueError("the PNG is cut short")


def from_svg(text: str) -> str | None:
    start = re.search(r"<!--\s*payload-start\s*-->([^<]*)", text)
    if not start:
        return None
    version = re.search(r"<!--\s*payload-version:(\d+)", text)
    encoding = "latin-1" if version and version[1] != "1" else "utf-8"
    return _unwrap(base64.b64decode(start[1]).decode(encoding))


def _unwrap(payload: str) -> str:
    envelope = json.loads(payload)
    if not isinstance(envelope, dict) or "encoded" not in envelope:
        return payload
    data = str(envelope["encoded"]).encode("latin-1")
    if envelope.get("compressed"):
        try:
            data = zlib.decompressobj().decompress(data, limits.INFLATED_BYTES + 1)
        except zlib.error as error:
            raise ValueError("it does not decompress") from error
        limits.require(len(data), limits.INFLATED_BYTES, "bytes once decompressed")
    return data.decode()


def _wrap(scene_json: str) -> bytes:
    encoded = zlib.compress(scene_json.encode()).decode("latin-1")
    envelope = {"version": "1", "encoding": "bstring", "compressed": True, "encoded": encoded}
    return json.dumps(envelope, ensure_ascii=False, separators=(",", ":")).encode("latin-1")


def into_png(png: bytes, scene_json: str) -> bytes:
    """`png` with the scene in a chunk before its last one."""
    body = b"tEXt" + _KEYWORD + _wrap(scene_json)
    chunk = struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
    return png[:-12] + chunk + png[-12:]


def into_svg(svg: str, scene_json: str) -> str:
    payload = base64.b64encode(_wrap(scene_json)).decode()
    return svg.replace(
        ">",
        f"><!-- svg-source:excalidraw --><metadata><!-- payload-type:{_MIME} -->"
        f"<!-- payload-version:2 --><!-- payload-start -->{payload}<!-- payload-end --></metadata>",
        1,
    )
