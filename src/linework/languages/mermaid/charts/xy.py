"""`xychart`: two axes, and series of bars and lines."""

from __future__ import annotations

import re

from linework.kinds.charts.xy.model import MOST_VALUES
from linework.languages.mermaid.charts.common import (
    NUMBER,
    Items,
    color_fields,
    read_chart_title,
    setting,
    start_chart,
)
from linework.languages.mermaid.draft import Fields, MermaidDraft
from linework.languages.mermaid.labels import unquoted

_KEYWORD = re.compile(
    r'(?:(horizontal|vertical|[xy]-axis|bar|line)\b|(title)(?=[ \t]*+"[^"\n]*+"[^"\n]*+$))[ \t]*+',
    re.IGNORECASE | re.MULTILINE,
)
_RANGE = re.compile(rf"[ \t]*+({NUMBER})[ \t]*+--++>[ \t]*+({NUMBER})")
_NAME = re.compile(
    rf'"[^"]*+"|(?>(?!{NUMBER}[ \t]*+--|%%)[^\s\[;"]++[ \t]*+)*+'  # up to a range or a list
)
_OPEN, _NEXT = re.compile(r"[ \t]*+\[\s*+"), re.compile(r"\s*+(?:,?+\s*+(\])|,\s*+)")
_CATEGORY = re.compile(r'"[^"]*+"|[^,\]\n"]++')
_VALUE = re.compile(rf'({NUMBER})(?:\s*+("[^"]*+"))?')


def read(draft: MermaidDraft) -> None:
    start_chart(draft, "xy-chart")
    reader = _XYChart(draft)
    draft.scanner.statements(reader.statement)
    reader.finish()


class _XYChart:
    def __init__(self, draft: MermaidDraft) -> None:
        self.draft, self.scanner = draft, draft.scanner
        self.bars, self.lines = Items(draft, "bars", "lines"), Items(draft, "lines", "bars")
        palette = setting(draft, "themeVariables", "xyChart", "plotColorPalette")
        self.palette = re.findall(r"(?>[^,(]++|\([^)]*+\))++", palette)
        draft.fields |= {"x": {}, "y": {}}
        draft.fields["horizontal"] = setting(draft, "xyChart", "chartOrientation") == "horizontal"

    def statement(self) -> None:
        draft, scanner = self.draft, self.scanner
        if not (keyword := scanner.take(_KEYWORD)):
            if not read_chart_title(draft):
                raise scanner.expected("title, x-axis, y-axis, bar or line")
            return
        word = (keyword[1] or keyword[2]).lower()
        if word in ("horizontal", "vertical"):
            draft.fields["horizontal"] = word == "horizontal"
            return
        name = draft.markup(unquoted(scanner.expect(_NAME, "a name")[0]))
        if word == "title":
            draft.fields["title"] = name
        elif word in ("bar", "line"):
            self.series(word, name)
        else:
            self.axis(word[0], name)

    def axis(self, key: str, title: str) -> None:
        axis: Fields = {"title": title}
        if ends := self.scanner.take(_RANGE):
            axis |= {"min": ends[1], "max": ends[2]}
        elif key == "x" and self.scanner.take(_OPEN):
            found = self.entries(_CATEGORY, "a category")
            axis["categories"] = [self.draft.markup(unquoted(each[0])) for each in found]
        self.draft.fields[key] = axis
        self.draft.places[(key,)] = self.scanner.start

    def entries(self, pattern: re.Pattern[str], what: str) -> list[re.Match[str]]:
        """Up to the closing bracket."""
        found = []
        while True:
            found.append(self.scanner.expect(pattern, what))
            self.scanner.require(len(found), MOST_VALUES, "values")
            if self.scanner.expect(_NEXT, '"," or "]"')[1]:
                return found

    def series(self, word: str, label: str) -> None:
        self.scanner.expect(_OPEN, "a list of values", f'write it like "{word} [3, 5, 4]"')
        found = self.entries(_VALUE, "a number")
        series: Fields = {"values": [each[1] for each in found]}
        if any(each[2] for each in found):
            series["notes"] = [self.draft.markup(unquoted(each[2] or "")) for each in found]
        count = len(self.bars.by_id) + len(self.lines.by_id)
        if self.palette:
            series |= color_fields(self.draft, self.palette[count % len(self.palette)])
        items = self.bars if word == "bar" else self.lines
        items.add(label, series, "" if label else f"{word} {len(items.by_id) + 1}")

    def finish(self) -> None:
        draft, fields = self.draft, self.draft.fields
        count = len(fields["x"].get("categories", ()))
        for items in self.bars, self.lines:
            for name, series in items.by_id.items():
                if 0 < count < len(series["values"]):  # as in Mermaid
                    what = f"the values after the first {count}, which have no category"
                    self.scanner.ignore(what, draft.places[items.key, name])
                    del series["values"][count:], series.get("notes", [])[count:]
        fields["show_values"] = setting(draft, "xyChart", "showDataLabel") == "true"
        fields["legend"] = setting(draft, "xyChart", "showLegend") != "false"
        if setting(draft, "xyChart", "showTitle") == "false":
            fields.pop("title", None)
        for key in "x", "y":
            axis = fields[key]
            axis["show_labels"] = setting(draft, "xyChart", f"{key}Axis", "showLabel") != "false"
            if setting(draft, "xyChart", f"{key}Axis", "showTitle") == "false":
                axis.pop("title", None)
