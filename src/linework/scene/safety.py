"""Decides which of a drawing's links and image URLs are safe to use."""

from __future__ import annotations

import base64
import re
import struct

from linework import limits

_SCHEME = re.compile(r"([^:/?#]*):")
_SCHEMES = frozenset({"http", "https", "mailto", "tel"})
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# H4sI is how gzip starts in base64. resvg would inflate such an SVG without any limit.
_PICTURE = re.compile(
    r"data:image/(?:png|jpe?g|jfif|gif|webp|avif|bmp|x-icon|svg\+xml);base64,"
    r"(?!H4s)([A-Za-z0-9+/]+)={0,2}"
)


def safe_link(link: object) -> str | None:
    """`link` if it is relative or leads to the web, mail or a telephone."""
    if not isinstance(link, str) or _CONTROL.search(link := link.strip()):
        return None
    scheme = _SCHEME.match(link)
    return link if link and (not scheme or scheme[1].lower() in _SCHEMES) else None


def picture_url(file: object) -> str | None:
    """The data URL of an entry of `files`, if it holds a picture itself and points nowhere."""
    url = file.get("dataURL") if isinstance(file, dict) else None
    if not isinstance(url, str) or not (match := _PICTURE.fullmatch(url)):
        return None
    if (len(url) - match.start(1)) % 4:
        return None
    # A few kilobytes of PNG can declare gigabytes of pixels.
    header = base64.b64decode(url[match.start(1) :][:32].rstrip("=").ljust(32, "A"))
    width, height = struct.unpack_from(">II", header, 16)
    return None if header[1:4] == b"PNG" and width * height > limits.PNG_PIXELS else url
