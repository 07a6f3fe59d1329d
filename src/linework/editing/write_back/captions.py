"""Take a retyped text apart into the keys that `notation.captions` made it of."""

from __future__ import annotations

import re
from typing import Any

from linework.editing.write_back.rewording import reworded
from linework.ir.graph.models import Edge, Group, Node
from linework.ir.markup import plain
from linework.notation.captions import TIMES
from linework.scene import Element
from linework.scene.labels import words_of
from linework.text.stored import stored_text

_FIRST_LINE = re.compile(rf"(?:\[(.*)\])? *(?:{TIMES} ?([1-9][0-9]{{0,5}}))? *(?:\n|$)")
_TECHNOLOGY = re.compile(r"(?:^|\s)\[([^\[\]\n]*)\]\s*$")
_NUMBER = re.compile(r"([0-9][\w.]*)(?:\s|$)")


def detail_values(item: Node | Group, words: str) -> dict[str, Any]:
    """For the small text under a label. Gives only the keys that changed."""
    technology = count = ""
    if (item.technology or getattr(item, "count", 1) > 1) and (first := _FIRST_LINE.match(words)):
        technology, count, words = first[1] or "", first[2] or "", words[first.end() :]
    values = _changed(item, technology=technology, description=words)
    if isinstance(item, Node) and int(count or 1) != item.count:
        values["count"] = int(count) if count else None
    return values


def caption_values(edge: Edge, old: Element | None, words: str) -> dict[str, Any]:
    """For an edge's text, which was the element `old`. Gives only the keys that changed."""
    was, technology, values = words_of(old) if old else "", "", dict[str, Any]()
    if edge.technology:
        was = _TECHNOLOGY.sub("", was)
        if found := _TECHNOLOGY.search(words):
            words, technology = words[: found.start()], found[1]
    if number := _circled(old):
        was, typed = was.removeprefix(number).lstrip(), _NUMBER.match(words)
        if words == number or words.startswith(f"{number} "):
            words = words.removeprefix(number).lstrip()
        elif typed:
            words, values["number"] = words[typed.end() :], typed[1]
        elif edge.number:
            values["number"] = None
    # Its kind may put a word of its own over the label, as in «include».
    words = words.removeprefix(was.removesuffix(plain(edge.label))).strip("\n")
    return values | _changed(edge, label=words, technology=technology)


def _circled(text: Element | None) -> str:
    styled = stored_text(text)[0] if text else None
    return "".join(run.text for run in styled.runs() if run.style.circled) if styled else ""


def _changed(item: Node | Group | Edge, **typed: str) -> dict[str, Any]:
    return {
        key: reworded(getattr(item, key), words) or None
        for key, words in typed.items()
        if words != plain(getattr(item, key))
    }
