"""One row: a shape, a text or a link, from cells that have each passed their column's check."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from linework.languages.csv.cells import UnreadableRow
from linework.languages.csv.values import COLUMNS, LINKS

Point = tuple[float, float]

_WORDS = ("id", "text", "caption")
"""In these columns "null" is a word like any other."""
_ENDS = {"arrow": ("none", "arrow"), "double-arrow": ("arrow", "arrow")}


@dataclass(frozen=True, slots=True)
class CsvRow:
    id: str
    type: str
    number: int = field(default=1, compare=False)
    """The line on which it starts."""
    box: tuple[float, float, float, float] = (0, 0, 0, 0)
    text: str = ""
    caption: str = ""
    """Words that are written beside the shape, and not in it."""
    color: str = ""
    fill: str = ""
    line: str = ""
    source: str = ""
    target: str = ""
    points: tuple[Point, ...] = ()
    """Of a link, on the page. One that names both its ends needs none."""
    heads: tuple[str, str] = ("none", "none")
    # Only Mastra's columns say these.
    font_size: float = 0
    opacity: float = 100
    is_rough: bool = False
    is_turned: bool = False
    groups: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    """The ids of the texts that are bound to it."""

    @property
    def is_link(self) -> bool:
        return self.type in LINKS


def read_row(header: Sequence[str], cells: Sequence[str], number: int) -> CsvRow | None:
    """Nothing for a row that is marked as deleted.

    An empty cell too many is forgiven only if the row then has just one possible meaning.
    """
    try:
        return _row(_values(header, cells), number)
    except UnreadableRow:
        meanings = set()
        for place, cell in enumerate(cells if 0 < len(cells) - len(header) <= 8 else ()):
            if not cell.strip():
                with suppress(UnreadableRow):
                    meanings.add(
                        _row(_values(header, [*cells[:place], *cells[place + 1 :]]), number)
                    )
        if len(meanings) != 1:
            raise
        return meanings.pop()


def _values(header: Sequence[str], cells: Sequence[str]) -> dict[str, Any]:
    advice = "put a text with a comma in quotes"
    values: dict[str, Any] = {}
    is_spaced = len(cells) > 1 and cells[1].startswith(" ")
    for place, (column, written) in enumerate(zip(header, cells, strict=False)):
        cell = written.strip()
        if "\ufffd" in cell:
            raise UnreadableRow("some of its characters are lost; save the file as UTF-8")
        if not cell or column not in COLUMNS or (cell.lower() == "null" and column not in _WORDS):
            continue
        # In `Stop, red` the colour is really the rest of the text.
        if place and header[place - 1] == "text" and written.startswith(" ") and not is_spaced:
            raise UnreadableRow(f'"{cell[:40]}" may be part of its text; {advice}')
        try:
            values[column] = COLUMNS[column](cell)
        except ValueError as expected:
            raise UnreadableRow(f'its {column} is "{cell[:40]}", which is not {expected}') from None
    if any(cell.strip() for cell in cells[len(header) :]):
        raise UnreadableRow(f"it has {len(cells)} cells for {len(header)} columns; {advice}")
    return values


def _row(values: dict[str, Any], number: int) -> CsvRow | None:
    if values.get("isdeleted") == "true":
        return None
    if not (kind := values.get("type")):
        raise UnreadableRow("it has no type")
    x, y, width, height = (values.get(name, 0) for name in "xywh")
    source, target, text = (values.get(name, "") for name in ("from", "to", "text"))
    points: tuple[Point, ...] = ()
    if kind in LINKS:
        text = text or values.pop("caption", "")
        steps = values.get("points", ())
        steps = steps if len(set(steps)) > 1 else ((0, 0), (width, height))
        if "x" in values and "y" in values and len(set(steps)) > 1:
            points = tuple((x + dx, y + dy) for dx, dy in steps)
        elif not (source and target):
            raise UnreadableRow("it needs from and to, or else x, y, w and h")
    elif kind != "delete":
        if missing := [name for name in ("xy" if kind == "text" else "xywh") if name not in values]:
            raise UnreadableRow(f"it has no {missing[0]}")
        if kind == "text" and not text:
            raise UnreadableRow("it is a text without words")
        if kind != "text" and not (width and height):
            raise UnreadableRow("it has no area")
    box = min(x, x + width), min(y, y + height), abs(width), abs(height)
    is_thick = values.get("strokewidth", 0) >= 4 and values.get("line", "solid") == "solid"
    heads = _ENDS.get(kind, ("none", "none"))
    return CsvRow(
        id=values.get("id") or (f"{source}->{target}" if source else f"{kind}-{x:g}-{y:g}"),
        type="rounded" if kind == "rectangle" and values.get("roundness") else kind,
        number=number,
        box=box,
        text=text,
        caption=values.get("caption", ""),
        color=values.get("color", ""),
        fill=values.get("fill", ""),
        line="thick" if is_thick else values.get("line", "").replace("solid", ""),
        source=source,
        target=target,
        points=points,
        heads=values.get("arrowheads", heads) if kind == "arrow" else heads,
        font_size=values.get("fontsize", 0),
        opacity=values.get("opacity", 100),
        is_rough=bool(values.get("roughness")),
        is_turned=bool(values.get("angle")),
        groups=values.get("groupids", ()),
        labels=values.get("boundelements", ()),
    )
