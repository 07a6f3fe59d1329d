"""Rewrites the link between two nodes of a flowchart, keeping the form that it was typed in."""

from __future__ import annotations

from typing import Any

from linework.ir.edit import NeedsConversion
from linework.languages.mermaid.draft import Fields
from linework.languages.mermaid.edit.spelling import checked_id, flowchart_label
from linework.languages.mermaid.flowchart.links import LINK, TEXT_AND_CLOSING, THICK

_STROKE_KEYS = frozenset(["line", "stroke_width", "head", "tail", "length"])
KEYS = _STROKE_KEYS | {"id", "label", "icon"}
"""The fields of an edge that its link may hold."""

_ENDS = {"arrow": ("<", ">"), "cross": ("x", "x"), "circle": ("o", "o"), "none": ("", "")}


def styled_value(edge: Fields, key: str) -> Any:
    """The field's value if a `linkStyle` has to say it, and None if the link itself does."""
    is_thick = key == "stroke_width" and edge.get(key) == THICK and "line" not in edge
    return None if key == "line" or is_thick else edge.get(key)


def rewritten(text: str, edge: Fields, changed: set[str]) -> str:
    found = LINK.match(text)
    if not found:
        raise NeedsConversion("a link with a comment inside it cannot be edited in place")
    name, tail, stroke, opening, label = found.groups()
    if opening:
        rest = TEXT_AND_CLOSING[opening].match(text, found.end())
        assert rest
        label, stroke = rest.groups()
        stroke = f"-{stroke}" if stroke.startswith(".") else stroke
    if "id" in changed:
        name = edge.get("id") and checked_id(edge["id"])
    if changed & _STROKE_KEYS:
        tail, stroke = _stroke(edge)
    if changed & {"label", "icon"}:
        old = label or ""
        new = flowchart_label(edge.get("label", ""), edge.get("icon"), quoted='"' in old)
        label = _spaced_like(old, new) if edge.keys() & {"label", "icon"} else ""
    start = f"{name}@" * bool(name) + tail
    if label and opening and "~" not in stroke:
        closing = stroke.removeprefix("-") if "." in stroke else stroke
        inner = label if not changed & {"label", "icon"} else f" {label.strip()} "
        link = f"{start}{stroke[:2]}{inner}{closing}"
    elif label:
        gap = text[found.end("whole") : found.start("label") - 1] if found["label"] else ""
        link = f"{start}{stroke}{gap}|{label.strip() if opening else label}|"
    else:
        link = start + stroke
    link = _spaced_like(text, link)
    if link.rstrip().endswith("|") and "\n" in link:
        link = link.rstrip() + " "  # Mermaid takes no line break after the bar
    return f" {link}" if link[0].isalnum() else link  # or it would join the id before it


def _spaced_like(old: str, new: str) -> str:
    if not old.strip():
        return new
    return old[: len(old) - len(old.lstrip())] + new + old[len(old.rstrip()) :]


def _stroke(edge: Fields) -> tuple[str, str]:
    """The tail, and the line with its head."""
    head, tail, length = edge.get("head", "arrow"), edge.get("tail"), edge.get("length", 1)
    if edge.get("line") == "invisible":
        return "", "~" * (length + 2)
    if head not in _ENDS or tail not in (None, head):
        raise NeedsConversion("Mermaid has arrows, circles and crosses, the same at both ends")
    start, end = _ENDS[head][0] * bool(tail), _ENDS[head][1]
    if edge.get("line") == "dashed":
        return start, f"-{'.' * length}-{end}"
    sign = "=" if edge.get("stroke_width") == THICK else "-"
    return start, sign * (length + 1) + (end or sign)
