"""Reads and writes notes of Obsidian's Excalidraw plugin: Markdown around a fenced scene."""

from __future__ import annotations

import base64
import re
from collections.abc import Callable
from math import inf
from pathlib import PurePosixPath
from typing import Any

from linework.scene.formats import jsontext, lzstring
from linework.scene.formats.wiki_links import first_link, shown_words
from linework.scene.labels import fitted
from linework.scene.normalise import normalise, number, string
from linework.source import with_line_feeds

Resolver = Callable[[str], bytes | None]
"""Gives the content of the file that a note links to by name, or nothing."""

_BLOCK = re.compile(r"^#{1,2} Drawing\s*```(compressed-json|json)[ \t]*\r?\n", re.MULTILINE)
_LINKED = re.compile(r"^([\w-]+): !?\[\[([^\]|#\n]+)", re.MULTILINE)
_TEXTS = re.compile(r"^#{1,2} Text Elements[ \t]*\r?\n", re.MULTILINE)
_TEXT_END = re.compile(r" \^([\w-]+)(?:\r?\n)+")
_LINKS = re.compile(r"^#{1,2} Element Links[ \t]*\n((?>(?!#|%%).*\n)*+)", re.MULTILINE)
_ELEMENT_LINK = re.compile(r"^([\w-]+): (.+)", re.MULTILINE)
_PICTURES = {".jpg": "jpeg", ".svg": "svg+xml"} | {
    f".{kind}": kind for kind in ("png", "jpeg", "gif", "webp", "avif", "bmp")
}


def _find(note: str) -> tuple[int, int, bool] | None:
    """Where the scene starts and ends, and whether it is compressed."""
    block = _BLOCK.search(note)
    if not block:
        return None
    end = note.find("\n```", block.end() - 1)
    return block.end(), len(note) if end < 0 else end, block[1] != "json"


def from_note(note: str) -> tuple[str, int] | None:
    """The scene's JSON, and the note's line on which it starts, or 0 if it is compressed."""
    if not (found := _find(note)):
        return None
    start, end, compressed = found
    if compressed:
        return lzstring.decompress(note[start:end]), 0
    return note[start:end], note.count("\n", 0, start) + 1


def linked_files(note: str, resolve: Resolver | None) -> dict[str, Any]:
    """An entry for `files` for each link under "Embedded files"; without data if not found."""
    files = {}
    for key, name in _LINKED.findall(note):
        files[key] = {"id": key, "linkedName": name}
        kind = _PICTURES.get(PurePosixPath(name.strip()).suffix.lower())
        if kind and resolve and (content := resolve(name.strip())):
            files[key]["dataURL"] = f"data:image/{kind};base64,{base64.b64encode(content).decode()}"
    return files


def apply_sections(note: str, document: dict[str, Any]) -> None:
    """Give the scene the texts and links that the note lists, where those differ from its own.

    Obsidian changes only the lists when a page is renamed, or when the note is edited as Markdown.
    """
    found = _find(note)
    assert found
    head = with_line_feeds(note[: found[0]])
    texts, links = _listed_texts(head), _LINKS.search(head)
    linked = dict(_ELEMENT_LINK.findall(links[1])) if links else {}
    elements = [each for each in document.get("elements") or () if isinstance(each, dict)]
    widths = {string(each.get("id")): number(each.get("width"), 0) for each in elements}
    for element in elements:
        key = string(element.get("id"))
        if key in linked:
            element["link"] = linked[key].strip()
        if key in texts and element.get("type") == "text":
            _retype(element, texts[key], widths.get(string(element.get("containerId"), "")))


def _listed_texts(head: str) -> dict[str, str]:
    if not (heading := _TEXTS.search(head)):
        return {}
    texts, place = {}, heading.end()
    for end in _TEXT_END.finditer(head, place):
        texts[end[1]] = head[place : end.start()].removeprefix("^_dummy!_").strip("\n")
        place = end.end()
    return texts


def _retype(stored: dict[str, Any], typed: str, container_width: float | None) -> None:
    """`rawText` is what was typed, and `text` what Obsidian made of its links."""
    words, text = shown_words(typed), normalise(stored, "text", "")
    known = (string(stored.get(key), "").split() for key in ("rawText", "originalText", "text"))
    if not text or "![[" in typed or any(x in (typed.split(), words.split()) for x in known):
        return
    is_wrapped = stored.get("autoResize") is False
    room = container_width - 10 if container_width else text["width"] if is_wrapped else inf
    text = fitted(text, words, room)
    stored |= {key: text[key] for key in ("y", "height", "text", "originalText")}
    stored |= {} if is_wrapped else {"x": text["x"], "width": text["width"]}
    if link := first_link(typed):
        stored["link"] = link
    stored["rawText"] = typed


def into_note(note: str, before: dict[str, Any], after: dict[str, Any]) -> str:
    """The note, which holds the document `before` and has Unix line ends, holding `after`."""
    found = _find(note)
    assert found
    start, end, compressed = found
    body = jsontext.dumps(after, "\t")
    if compressed:
        packed = lzstring.compress(body)
        body = "\n\n".join(packed[i : i + 256] for i in range(0, len(packed), 256))
    head = _with_texts(note[:start], _texts(before), _texts(after))
    return _LINKS.sub(lambda section: _with_links(section[0], after), head) + body + note[end:]


def _with_links(section: str, document: dict[str, Any]) -> str:
    """Bring the note's list of links up to date. A link that is gone leaves an empty line."""
    elements = [each for each in document.get("elements") or () if isinstance(each, dict)]
    links = {string(each.get("id")): string(each.get("link")) for each in elements}
    return _ELEMENT_LINK.sub(lambda x: f"{x[1]}: {links[x[1]]}" if links.get(x[1]) else "", section)


def _texts(document: dict[str, Any]) -> dict[str, str]:
    return {
        str(each.get("id")): str(each.get("originalText") or each.get("text", ""))
        for each in document.get("elements") or ()
        if isinstance(each, dict) and each.get("type") == "text" and not each.get("isDeleted")
    }


def _with_texts(head: str, before: dict[str, str], after: dict[str, str]) -> str:
    """Bring the note's list of texts up to date, since Obsidian trusts it over the scene."""
    heading = _TEXTS.search(head)
    if not heading:
        return head
    entries, place = [], heading.end()
    for end in _TEXT_END.finditer(head, place):
        key = end[1]
        if before.get(key) == after.get(key):
            entries.append(head[place : end.end()])
        elif key in after:
            entries.append(after[key] + end[0])
        place = end.end()
    return head[: heading.end()] + "".join(entries) + head[place:]
