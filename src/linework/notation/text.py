"""Text elements with their styles, and how a text is aligned when its author does not say."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from linework.layout.graph import Point
from linework.scene import Element, build
from linework.scene.tags import Tag
from linework.text import Block
from linework.text.stored import to_stored
from linework.text.styled import StyledRun, StyledText, reads_from_the_left, styled_text


def text_element(
    tag: Tag, element_id: str, at: Point, block: Block, font: int, size: float, **fields: Any
) -> Element:
    """Plain words that any Excalidraw shows, with their styles in the tag."""
    element = build.text(element_id, at, block, block.words, font, size, **fields)
    is_styled = block.styled or block.bold
    styles = to_stored(block.styled, bold=block.bold) if is_styled else None
    element["customData"] = {"linework": {**tag, **styles} if styles else tag}
    return element


def alignment(block: Block, usual: str = "center") -> str:
    return "left" if block.styled and reads_from_the_left(block.words) else usual


def lines_of_runs(block: Block) -> list[list[StyledRun]]:
    """Each line of a block as it is wrapped, with its styles."""
    if block.styled is None:
        return [[StyledRun(line)] for line in block.lines]
    lines, at, words = [], 0, block.words.replace("\t", " ")
    for line in block.lines:
        start = words.index(line.strip(), at)
        lines.append(list(block.styled.between(start, at := start + len(line.strip()))))
    return lines


def joined(lines: Iterable[Sequence[StyledRun]]) -> StyledText:
    runs = chain.from_iterable((StyledRun("\n"), *line) for line in lines)
    next(runs, None)
    return styled_text(runs)
