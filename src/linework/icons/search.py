"""Ranks icons by how well their names and aliases match some words."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from difflib import SequenceMatcher, get_close_matches
from typing import NamedTuple

from linework.icons.sets import IconSet, name_key

_WORD = re.compile(r"[^\W_]+")
_WHOLE, _WORDS, _EDGE, _PART, _MISSPELT = range(5)


class Match(NamedTuple):
    name: str
    """As `icon` takes it."""
    aliases: list[str]


def ranked(sets: Sequence[tuple[str, IconSet]], query: str) -> list[Match]:
    """The best first. Misspellings count only if nothing else matches, and an earlier set wins."""
    words = _WORD.findall(query.casefold()[:100])
    ranks = _ranks(sets, words, _matching) or _ranks(sets, words, _misspelt)
    aliases: dict[tuple[int, str], list[str]] = {place: [] for place in ranks}
    for index, (_, icons) in enumerate(sets):
        for alias, name in icons.aliases.items():
            aliases.get((index, name), []).append(alias)
    matches: dict[str, Match] = {}
    for index, name in sorted(ranks, key=lambda x: (ranks[x], x)):
        whole = f"{sets[index][0]}/{name}".lstrip("/")
        matches.setdefault(whole, Match(whole, sorted(aliases[index, name], key=len)))
    return list(matches.values())


def _ranks(
    sets: Sequence[tuple[str, IconSet]],
    words: list[str],
    match: Callable[[list[str], Iterable[str]], dict[str, int]],
) -> dict[tuple[int, str], tuple[int, int]]:
    """By the set's index and the icon's name: the kind of match, and the length of the name."""
    ranks: dict[tuple[int, str], tuple[int, int]] = {}
    for index, (_, icons) in enumerate(sets):
        for found, kind in match(words, [*icons.names, *icons.aliases]).items():
            is_alias = found not in icons.names
            place = index, icons.aliases[found] if is_alias else found
            rank = kind, place[1].count("-") if words else 0
            ranks[place] = min(rank, ranks.get(place, rank))
    return ranks


def _matching(words: list[str], names: Iterable[str]) -> dict[str, int]:
    kinds, joined = {}, "".join(words)
    for name in names:
        key = name_key(name)
        if not all(word in key for word in words):
            continue
        own = _WORD.findall(name)
        if key == joined:
            kinds[name] = _WHOLE
        elif all(word in own for word in words):
            kinds[name] = _WORDS
        elif all(any(x.startswith(word) or x.endswith(word) for x in own) for word in words):
            kinds[name] = _EDGE
        else:
            kinds[name] = _PART
    return kinds


def _misspelt(words: list[str], names: Iterable[str]) -> dict[str, int]:
    typed = "-".join(words)
    close = get_close_matches(typed, names, n=5, cutoff=0.78)
    return {
        x: _MISSPELT + round(100 - 100 * SequenceMatcher(None, x, typed).ratio()) for x in close
    }
