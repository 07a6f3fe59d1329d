"""What each column may hold. Every cell is checked, so that a shifted row gives itself away."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from typing import Any, get_args

from linework.ir.vocabulary import Shape
from linework.scene.colors import parse_color

FARTHEST = 100_000
LONGEST_TEXT = 2_000

LINKS = ("arrow", "double-arrow", "line", "freedraw")
_SYMBOLS = ("initial", "final", "choice", "fork", "history")
_SYNONYMS = {
    "rect": "rectangle", "box": "rectangle", "square": "rectangle", "oval": "ellipse",
    "rounded-rectangle": "rounded", "rhombus": "diamond", "database": "cylinder",
    "actor": "person", "sticky": "note", "container": "group", "lane": "group", "frame": "group",
    "label": "text",
}  # fmt: skip
TYPES = (
    {name: name for name in get_args(Shape) if name not in _SYMBOLS}
    | {name: name for name in ("person", "group", "delete", *LINKS)}
    | _SYNONYMS
)

_NUMBER = re.compile(r"([-+]?(?:\d+(?:\.\d*|,\d\d?|,\d{4,})?|\.\d+)(?:e[-+]?\d+)?) ?(?:px)?", re.I)
_HEADS = {
    "arrow": "arrow", "end": "arrow", "true": "arrow", "triangle": "arrow", "both": "arrow",
    "none": "none", "false": "none", "bar": "one", "dot": "circle", "circle": "circle",
    "diamond": "diamond",
}  # fmt: skip


def type_of(cell: str) -> str | None:
    return TYPES.get(re.sub("[ _]", "-", cell.strip().lower()))


def _type(cell: str) -> str:
    if found := type_of(cell):
        return found
    raise ValueError("a type, such as rectangle, ellipse, diamond, text or arrow")


def _number(cell: str) -> float:
    """`1,200` is refused: it means one thing in London and another in Berlin."""
    if match := _NUMBER.fullmatch(cell):
        return float(match[1].replace(",", "."))
    raise ValueError("a number")


def _between(low: float, high: float) -> Callable[[str], float]:
    def read(cell: str) -> float:
        if low <= (value := _number(cell)) <= high:
            return value
        raise ValueError(f"a number from {low:,} to {high:,}")

    return read


def _one_of(*words: str) -> Callable[[str], str]:
    def read(cell: str) -> str:
        if cell.lower() in words:
            return cell.lower()
        raise ValueError(f"one of {', '.join(words)}")

    return read


def _name(cell: str) -> str:
    if len(cell) > 200 or not cell.isprintable():
        raise ValueError("a short name on one line")
    return cell


def _text(cell: str) -> str:
    if len(cell) > LONGEST_TEXT:
        raise ValueError(f"a text of at most {LONGEST_TEXT:,} characters")
    lines = [" ".join(line.split()) for line in cell.replace("\\n", "\n").split("\n")]
    if any(character < " " for line in lines for character in line):
        raise ValueError("free of control characters")
    return "\n".join(lines).strip()


def _color(cell: str) -> str:
    """Black ink and no fill are no colour at all."""
    name = cell.lower().replace(" ", "").replace("grey", "gray")
    if not (found := parse_color("transparent" if name == "none" else name)):
        raise ValueError("a colour")
    return name if found[3] and max(found[:3]) > 0x30 else ""


def _json(cell: str, kind: type, what: str) -> Any:
    try:
        value = json.loads(cell.replace("'", '"'))
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, kind):
        raise ValueError(what)
    return value


def _points(cell: str) -> tuple[tuple[float, float], ...]:
    what = "a list of points, such as [[0,0],[80,0]]"
    pairs = _json(cell, list, what)
    if all(isinstance(pair, list) and len(pair) == 2 for pair in pairs):
        parts = [part for pair in pairs for part in pair]
        if all(isinstance(part, int | float) and abs(part) <= FARTHEST for part in parts):
            return tuple((x, y) for x, y in pairs)
    raise ValueError(what)


def _binding(cell: str) -> str:
    if cell.startswith(("{", "[")):
        cell = str(_json(cell, dict, "a binding with an elementId").get("elementId") or "")
    return _name(cell)


def _heads(cell: str) -> tuple[str, str]:
    """At the start and at the end."""
    words: list[Any] = [cell if cell.lower() == "both" else None, cell]
    if cell.startswith("{"):
        ends = _json(cell, dict, "a pair of arrowheads")
        words = [ends.get(end, ends.get(f"{end}Arrowhead")) for end in ("start", "end")]
    elif cell.startswith("["):
        words = [None, None, *_json(cell, list, "a pair of arrowheads")][-2:]
    elif cell.lower() == "start":
        words = ["arrow", None]
    tail, head = (_HEADS.get(str(word).lower().removesuffix("_outline")) for word in words)
    if tail and head:
        return tail, head
    raise ValueError("an arrowhead")


def _bound_texts(cell: str) -> tuple[str, ...]:
    listed = _json(cell, list, "a list of bound elements")
    texts = (each for each in listed if isinstance(each, dict) and each.get("type") == "text")
    return tuple(str(each.get("id")) for each in texts)


def _roundness(cell: str) -> bool:
    if cell.lower() in ("round", "sharp"):
        return cell.lower() == "round"
    return bool(_json(cell, dict, "null or a roundness"))


_coordinate = _between(-FARTHEST, FARTHEST)

COLUMNS: dict[str, Callable[[str], Any]] = {
    "id": _name,
    "type": _type,
    "x": _coordinate,
    "y": _coordinate,
    "w": _coordinate,
    "h": _coordinate,
    "text": _text,
    "caption": _text,
    "from": _binding,
    "to": _binding,
    "color": _color,
    "fill": _color,
    "line": _one_of("solid", "dashed", "dotted", "thick"),
    # The rest are Mastra's.
    "fillstyle": _one_of("solid", "hachure", "cross-hatch", "zigzag", "none"),
    "strokewidth": _between(0, 20),
    "roughness": _between(0, 5),
    "opacity": _between(0, 100),
    "angle": _number,
    "points": _points,
    "arrowheads": _heads,
    "fontsize": _between(0, 200),
    "fontfamily": str,
    "groupids": lambda cell: tuple(map(str, _json(cell, list, "a list of groups"))),
    "frameid": _name,
    "roundness": _roundness,
    "seed": _number,
    "version": _number,
    "isdeleted": _one_of("true", "false"),
    "boundelements": _bound_texts,
}
_OTHER_NAMES = {
    "width": "w", "height": "h", "label": "text", "colour": "color", "strokecolor": "color",
    "backgroundcolor": "fill", "strokestyle": "line", "startbinding": "from", "source": "from",
    "endbinding": "to", "target": "to",
}  # fmt: skip


def column_of(heading: str) -> str:
    name = re.sub(r"[\s_*`-]", "", heading.lower())
    return _OTHER_NAMES.get(name, name)
