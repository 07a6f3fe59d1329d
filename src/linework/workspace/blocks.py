"""Finds where in a page a new fence goes, from the words of the block that it should follow."""

from __future__ import annotations

import re
from itertools import pairwise

from linework.project.fences import verbatim_spans
from linework.project.verbatim import FRONT_MATTER
from linework.workspace.refusals import Refusal

_AFTER_A_BLANK_LINE = re.compile(r"\n[ \t\r]*\n(?=\S)")
_HEADING = re.compile(r"\s*#+ *(.*?)[ #]*(?:\{[^{}\n]*\} *)?\r?$", re.MULTILINE)
_ITEM = re.compile(r"[-*+] |\d+[.)] |===")
"""Starts an item of a list or of a set of tabs, which a fence must not cut in two."""


def end_of_block(page: str, words: str) -> int:
    """Where the text starts that follows the heading, or else the block, with these words."""
    blocks = {end: page[start:end] for start, end in pairwise([*_starts(page), len(page)])}
    headings = {end: found[1] for end, text in blocks.items() if (found := _HEADING.match(text))}
    ends = [end for end, text in headings.items() if _plain(text) == _plain(words.lstrip("# "))]
    ends = ends or [end for end, text in blocks.items() if _plain(words) in _plain(text)]
    if len(ends) == 1:
        return ends[0]
    if ends:
        problem = f"fits {len(ends)} places in the page; give more of the words"
    else:
        listed = ", ".join(f'"{text}"' for text in [*headings.values()][:40]) or "none"
        problem = f"is not in the page, whose headings are: {listed}"
    raise Refusal("invalid_arguments", f'"{words[:100]}" {problem}')


def _starts(page: str) -> list[int]:
    """Where each top-level block starts: a paragraph, or a whole list, admonition or fence."""
    front = FRONT_MATTER.match(page)
    starts = [front.end() if front else int(page.startswith("\ufeff"))]
    spans = iter(verbatim_spans(page))
    span = next(spans, None)
    for at in (gap.end() for gap in _AFTER_A_BLANK_LINE.finditer(page, starts[0])):
        while span and span[1] <= at:
            span = next(spans, None)
        is_verbatim = span and span[0] < at
        if not is_verbatim and not (_ITEM.match(page, starts[-1]) and _ITEM.match(page, at)):
            starts.append(at)
    return starts


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())
