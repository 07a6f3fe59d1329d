"""Edits of what both flowcharts and sequences say about the whole diagram."""

from __future__ import annotations

import re

from linework.ir.spelling import scalar
from linework.languages.mermaid.draft import Fields
from linework.languages.mermaid.edit.spelling import label_text
from linework.languages.mermaid.edit.statements import Statement, Statements
from linework.languages.mermaid.labels import TEXT

_FRONT_MATTER = re.compile(r"\A(\s*---[ \t]*\n)((?:.*\n)*?)([ \t]*---[ \t]*\n)")
_TITLE_KEY = re.compile(r"^title:.*\n(?:[ \t]+\S.*\n)*", re.MULTILINE)
_TITLE = re.compile(r"title(?::\s*|\s+)", re.IGNORECASE)
_DESCRIPTION = re.compile(r"acc(?:Title|Descr)\s*[:{]", re.IGNORECASE)


def change_captions(source: Statements, old: Fields, new: Fields) -> None:
    if old.get("title") != new.get("title"):
        _set_title(source, label_text(new.get("title", ""), TEXT))
    if old.get("description") != new.get("description"):
        text = " ".join(label_text(new.get("description", ""), TEXT).split())
        set_statement(source, _DESCRIPTION, text and f"accDescr: {text}")


def set_statement(source: Statements, pattern: re.Pattern[str], text: str) -> None:
    """Puts `text` in place of the statements that match, or after the header if none does."""
    found = _matching(source, pattern)
    for extra in found[bool(text) :]:
        source.take(extra)
    if text and found:
        found[0].text = text
    elif text:
        source.insert_after(source.header, [Statement(text=text)])


def _matching(source: Statements, pattern: re.Pattern[str]) -> list[Statement]:
    return [each for each in source.body() if type(each) is Statement and pattern.match(each.text)]


def _set_title(source: Statements, title: str) -> None:
    header = source.header
    if has_statement := bool(_matching(source, _TITLE)):
        set_statement(source, _TITLE, title and f"title {title}")
    line = f"title: {scalar(title)}\n" if title and not has_statement else ""
    matter = _FRONT_MATTER.match(header.text)
    opening, keys, closing = matter.groups() if matter else ("---\n", "", "---\n")
    keys = _TITLE_KEY.sub(lambda _: line, keys) if _TITLE_KEY.search(keys) else line + keys
    header.text = (keys and opening + keys + closing) + header.text[matter.end() if matter else 0 :]
