"""Fractional indices, by which elements keep their order through any merge."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import fractional_indexing as keys  # type: ignore[import-untyped]

_INDEX = re.compile(r"[A-Za-z][0-9A-Za-z]{1,400}")


def is_index(value: Any) -> bool:
    if not isinstance(value, str) or not _INDEX.fullmatch(value):
        return False
    try:
        keys.validate_order_key(value)
    except keys.FIError:
        return False
    return True


def rising(indices: Sequence[str | None]) -> list[str]:
    """Indices that rise strictly, keeping as many of the given ones as possible."""
    kept = _longest_rise(indices)
    result: list[str] = []
    for keep, run in groupby(range(len(indices)), kept.__contains__):
        positions = list(run)
        if keep:
            result += [kept[position] for position in positions]
        else:
            low, high = result[-1] if result else None, kept.get(positions[-1] + 1)
            result += keys.generate_n_keys_between(low, high, len(positions))
    return result


def _longest_rise(indices: Sequence[str | None]) -> dict[int, str]:
    """The longest increasing subsequence, by patience sorting."""
    tops: list[str] = []
    ends: list[int] = []
    links: dict[int, tuple[str, int]] = {}
    for position, index in enumerate(indices):
        if index is None or tops[(pile := bisect_left(tops, index)) : pile + 1] == [index]:
            continue
        links[position] = index, ends[pile - 1] if pile else -1
        tops[pile : pile + 1], ends[pile : pile + 1] = [index], [position]
    kept, position = {}, ends[-1] if ends else -1
    while position >= 0:
        kept[position], position = links[position][0], links[position][1]
    return kept
