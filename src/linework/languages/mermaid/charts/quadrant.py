"""`quadrantChart`: the ends of two axes, four quadrants, and points with their styles."""

from __future__ import annotations

import re

from linework.languages.mermaid.charts.common import (
    NUMBER,
    Items,
    color_fields,
    read_chart_title,
    setting,
    start_chart,
    without_comment,
)
from linework.languages.mermaid.draft import Fields, MermaidDraft
from linework.languages.mermaid.labels import unquoted
from linework.languages.mermaid.scanner import Mistake

_TEXT = r'(?>"[^"\n]*+"|[#&]\w++;|[^;\n])*+'
_KEYWORD = re.compile(
    rf"(?:(?P<axis>[xy])-axis|quadrant-(?P<number>[1-4])|classDef[ \t]++(?P<class>\w++))"
    rf"(?P<text>{_TEXT})",
    re.IGNORECASE,
)
_ARROW = re.compile(r'"[^"]*+"|(?<!-)(--++>)')
_POINT = re.compile(
    r'(?P<label>"[^"\n]*+"|[^\n]*?)(?::::(?P<class>\w++))?[ \t]?+[ \t]{0,80}+:[ \t]*+\[[ \t]*+'
    rf"(?P<x>{NUMBER})[ \t]*+,[ \t]*+(?P<y>{NUMBER})[ \t]*+\](?P<style>[^;\n]*+)"
)
_SIZE = re.compile(r"(\d{1,4}(?:\.\d++)?)(?:px)?")
_CORNERS = {"1": "top-right", "2": "top-left", "3": "bottom-left", "4": "bottom-right"}


def read(draft: MermaidDraft) -> None:
    start_chart(draft, "quadrant")
    scanner, points = draft.scanner, Items(draft, "points")
    classes: dict[str, Fields] = {}
    uses: list[tuple[str, str, int]] = []
    quadrants = draft.fields["quadrants"] = {}
    for number, corner in _CORNERS.items():
        if color := color_fields(draft, setting(draft, "themeVariables", f"quadrant{number}Fill")):
            quadrants[corner] = color

    def statement() -> None:
        if read_chart_title(draft):
            return
        if keyword := scanner.take(_KEYWORD):
            text = without_comment(keyword["text"])
            if keyword["axis"]:
                draft.fields[keyword["axis"].lower()] = _ends(draft, text)
            elif keyword["number"]:
                label = draft.markup(unquoted(text))
                quadrants.setdefault(_CORNERS[keyword["number"]], {})["label"] = label
            else:
                classes[keyword["class"]] = _style(draft, text)
            return
        point = scanner.expect(_POINT, "a point", 'write it like "Campaign A: [0.3, 0.6]"')
        for key in "x", "y":
            if not 0 <= float(point[key]) <= 1:
                raise Mistake(f"a point's {key} must be from 0 to 1", point.start(key))
        fields = {"x": point["x"], "y": point["y"]} | _style(draft, without_comment(point["style"]))
        name = points.add(draft.markup(unquoted(point["label"])), fields)
        if point["class"]:
            uses.append((name, point["class"], scanner.start))

    scanner.statements(statement)
    for name, used, at in uses:
        if used not in classes:
            scanner.ignore(f'the class "{used[:60]}": it has no classDef', at)
        points.by_id[name] = classes.get(used, {}) | points.by_id[name]


def _ends(draft: MermaidDraft, text: str) -> Fields:
    arrow = next((found for found in _ARROW.finditer(text) if found[1]), None)
    low, high = (text[: arrow.start()], text[arrow.end() :]) if arrow else (text, "")
    low, high = draft.markup(unquoted(low)), draft.markup(unquoted(high))
    return {"low": f"{low} →" if arrow and not high else low, "high": high}


def _style(draft: MermaidDraft, text: str) -> Fields:
    fields: Fields = {}
    for declaration in filter(str.strip, text.split(",")):
        key, _, value = (each.strip() for each in declaration.partition(":"))
        if key in ("color", "stroke-color"):
            value = f"#{value}" if re.fullmatch(r"(?:[0-9a-fA-F]{3}){1,2}", value) else value
            fields |= color_fields(draft, value, "fill" if key == "color" else "stroke")
        elif key == "radius" and (size := _SIZE.fullmatch(value)):
            fields["radius"] = min(float(size[1]), 100)
        elif key == "stroke-width" and (size := _SIZE.fullmatch(value)):
            fields["stroke_width"] = min(float(size[1]), 20)
        else:
            draft.scanner.ignore(f'the style "{declaration.strip()[:40]}"')
    return fields
