"""What the model is told at each step."""

from __future__ import annotations

import re

from linework.tools.guide import find_guide

REPAIRS = 3
COMPARISONS = 2

_LOOK_AGAIN = (
    "Go over the photo again, region by region, for shapes and words that have no row. Then count "
    "the lines at each shape, and check where each ends and which end has the head."
)
_DIFFERENCES = (
    "missing or extra shapes and links, wrong words, arrows that point the wrong way, and shapes "
    "on the wrong side of each other. Sizes, spacing, colours chosen for plain shapes and the "
    "paths of links are meant to differ."
)

_CHANGES = (
    "Answer with only the rows that must change, under their headers. A row replaces the one with "
    "its id, a new id adds one, and `ID,delete` removes one. If nothing must change, answer OK."
)
CONTINUE = "Your answer was cut off. Go on with the next row, and repeat none."


def system() -> str:
    """The format is described once, in the skill that an author's own agent follows."""
    _, _, form = find_guide("whiteboard").text.partition("## The CSV")
    return f"You read photos of hand-drawn diagrams.{form}"


def read(width: int, height: int) -> str:
    return f"This photo is {width} by {height} pixels. Answer with its CSV alone."


def review(table: str) -> str:
    return f"{_so_far(table)}{_LOOK_AGAIN} {_CHANGES}"


def repair(table: str, problems: list[str]) -> str:
    listed = "".join(f"- {problem}\n" for problem in problems)
    return f"{_so_far(table)}Linework could not mend these problems:\n\n{listed}\n{_CHANGES}"


def compare(table: str) -> str:
    task = "The second picture is what Linework drew from it. Compare it with the photo for"
    return f"{_so_far(table)}{task} {_DIFFERENCES} {_CHANGES}"


def is_all_well(answer: str) -> bool:
    return bool(re.search(r"^[*` ]*OK(?:[*`.! \r]*$|\. )", answer, re.MULTILINE))


def _so_far(table: str) -> str:
    return f"This CSV was read from the photo:\n\n```csv\n{table}```\n\n"
