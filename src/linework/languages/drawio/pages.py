"""Finds a page's XML in a draw.io file, which may be compressed or lie inside an SVG or a PNG.

The XML is untrusted: it may declare no entity, nothing is fetched, and its size is limited.
"""

from __future__ import annotations

import base64
import re
import zlib
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote, unquote_to_bytes
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from linework import limits
from linework.diagnostics import Diagnostic, DiagramError, did_you_mean, shortened
from linework.scene import NoScene
from linework.scene.formats.envelope import PNG_SIGNATURE, png_chunks
from linework.scene.reading import refuse_git_leftovers

LINE = " line"
"""The attribute that holds an element's line. No attribute in XML can have this name."""

_BYTES_OF_AN_ELEMENT = 100
_MOST_PAGES = 1000
_PNG_TEXT = re.compile(rb"(tEXt|zTXt)(?:mxfile|mxGraphModel)\0")


class DrawioPage(NamedTuple):
    model: Element
    """Its `mxGraphModel`."""
    name: str
    key: str
    """Its id, or else its number."""
    number: int
    total: int
    """Of the pages in the file."""


def find_page(content: bytes, wanted: str | None) -> DrawioPage:
    """The page with that name or id, or else the first. Raises `DiagramError`."""
    pages = _pages(content)
    names = _names(pages)
    keys = [*names, *(page.get("id") for page in pages)]
    if wanted is not None and wanted.strip() not in keys:
        listed = ", ".join(f'"{shortened(each)}"' for each in names[:10])
        hint = did_you_mean(wanted, names) or f"it has {listed}"
        raise _error("unknown_page", f'the file has no page "{shortened(wanted)}"', hint)
    return _page(pages, names, 0 if wanted is None else keys.index(wanted.strip()) % len(pages))


def all_pages(content: bytes) -> Iterator[DrawioPage]:
    pages, size = _pages(content), 0
    names = _names(pages)
    for index in range(len(pages)):
        page = _page(pages, names, index)
        for each in page.model.iter():
            size += sum(map(len, each.attrib.values())) + _BYTES_OF_AN_ELEMENT
        limits.require(size, limits.INFLATED_BYTES, "bytes once decompressed")
        yield page


def _page(pages: list[Element], names: list[str], index: int) -> DrawioPage:
    key = pages[index].get("id") or str(index + 1)
    return DrawioPage(_model(pages[index]), names[index], key, index + 1, len(pages))


def page_keys(content: bytes) -> list[str]:
    """What picks each page: its name, or its id if an earlier page has that name too."""
    pages = _pages(content)
    keys: dict[str, None] = {}
    for page, name in zip(pages, _names(pages), strict=True):
        keys[page.get("id", name) if name in keys else name] = None
    return list(keys)


def _names(pages: list[Element]) -> list[str]:
    return [page.get("name", "").strip() or f"Page-{n}" for n, page in enumerate(pages, 1)]


def _error(code: str, message: str, hint: str = "", line: int = 1, column: int = 1) -> DiagramError:
    return DiagramError(Diagnostic(f"drawio.{code}", message, line=line, column=column, hint=hint))


def _pages(content: bytes) -> list[Element]:
    limits.require(len(content), limits.DRAWING_BYTES, "bytes in one drawing")
    if content.startswith(PNG_SIGNATURE):
        root = _embedded(_png_text(content), "PNG", 1)
    else:
        refuse_git_leftovers(content)
        if not content.removeprefix(b"\xef\xbb\xbf").strip():
            raise _error("invalid", "the file is empty", "save it from draw.io")
        root = parse_xml(content)
        if root.tag == "svg":
            root = _embedded(root.get("content"), "SVG", int(root.attrib[LINE]))
    pages = [root] if root.tag == "mxGraphModel" else root.findall("diagram")
    limits.require(len(pages), _MOST_PAGES, "pages")
    if not pages:
        hint = "expected <mxfile> with a <diagram> in it, or <mxGraphModel>"
        raise _error("invalid", "this XML is not a draw.io diagram", hint, int(root.attrib[LINE]))
    return pages


def _png_text(png: bytes) -> str | None:
    for chunk in png_chunks(png):
        if found := _PNG_TEXT.match(chunk, 4):
            data = chunk[found.end() : -4]
            if found[1] == b"zTXt":  # Old versions wrote it without zlib's header, and "+" for " ".
                data = _inflated(data[1:], 15 if data[1:2] == b"x" else -15, 1).replace(b"+", b" ")
            return data.decode(errors="replace")
    return None


def _embedded(text: str | None, kind: str, line: int) -> Element:
    if not text:
        message = f"this {kind} holds no draw.io diagram"
        hint = 'export it with "Include a copy of my diagram" on'
        raise NoScene(Diagnostic("scene.absent", message, hint=hint))
    if text.startswith("%"):
        text = unquote(text)
    return parse_xml(text, line) if text.lstrip().startswith("<") else unpack(text, line)


def _model(page: Element) -> Element:
    model = page if page.tag == "mxGraphModel" else page.find("mxGraphModel")
    if model is not None:
        return model
    text, line = (page.text or "").strip(), int(page.attrib[LINE])
    if not text:
        return Element("mxGraphModel")
    return parse_xml(text, line) if text.startswith("<") else unpack(text, line)


def unpack(text: str, line: int) -> Element:
    """XML that draw.io has percent-encoded, deflated and written in base64."""
    try:
        packed = base64.b64decode(text + "==")
    except ValueError:
        raise _damaged(line) from None
    return parse_xml(unquote_to_bytes(_inflated(packed, -15, line)), line)


def _inflated(packed: bytes, window: int, line: int) -> bytes:
    inflater = zlib.decompressobj(window)
    try:
        data = inflater.decompress(packed, limits.INFLATED_BYTES + 1)
    except zlib.error:
        raise _damaged(line) from None
    limits.require(len(data), limits.INFLATED_BYTES, "bytes once decompressed", line)
    limits.require(data.count(b"%"), limits.DRAWING_VALUES, "escapes once decompressed", line)
    if not inflater.eof:
        raise _damaged(line)
    return data


def _damaged(line: int) -> DiagramError:
    hint = "restore the file, or save it again from draw.io"
    return _error("invalid", "the compressed diagram is damaged", hint, line)


def parse_xml(xml: bytes | str, line: int | None = None) -> Element:
    """`line` is where the XML lies encoded in the file, if it is not the file itself."""
    parser, builder, count = expat.ParserCreate(), TreeBuilder(), 0
    # XML allows nothing before its declaration, but a paste often leaves a blank line there.
    skipped = 0
    if isinstance(xml, bytes) and (blank := re.match(rb"(?:\xef\xbb\xbf)?\s++", xml)):
        skipped, xml = blank[0].count(b"\n"), xml[blank.end() :]

    def here() -> int:
        return line or parser.CurrentLineNumber + skipped

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal count
        count += 1
        limits.require(count, limits.DRAWING_POINTS, "XML elements", here())
        attributes[LINE] = str(here())
        builder.start(tag, attributes)

    def declare(_name: str, _system: str | None, _public: str | None, has_subset: bool) -> None:
        if has_subset:
            message = "the XML has declarations of its own, such as entities, which are not read"
            raise _error("invalid", message, "save it again from draw.io", here())

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, builder.end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.data, declare
    try:
        parser.Parse(xml, True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        is_short = cause in ("no element found", "unclosed token")
        message = "the XML is cut short" if is_short else f"invalid XML: {cause}"
        raise _error("invalid", message, "", here(), 1 if line else error.offset + 1) from None
    except (LookupError, ValueError):
        raise _error("invalid", "the XML's encoding is unknown", "save it as UTF-8") from None
    return builder.close()
