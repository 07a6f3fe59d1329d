"""Place a history along the axis of time: its commits, and where each link changes lanes.

Guarantees that a commit comes after its parents, that words in one band do not overlap, and that
no link crosses words or runs through a commit that it does not join.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, inf
from typing import Literal

from linework.kinds.git_graph.history import Commit

_TURN = 22
"""From a commit to where a link leaves its lane, which is room for a rounded corner."""
_LINK_GAP = 10
_WORD_GAP = 6

Room = dict[int, float]
"""How far a commit's words reach on each side of it, by band. The band `2 * lane` lies on the
side of a lane that faces the first, and the next band on its other side."""


@dataclass(slots=True)
class CommitLink:
    source: str
    target: str
    kind: Literal["parent", "merge", "copy"]
    turn: float | None = None
    """Where it changes lanes, if it does."""
    siding: int = 0
    """If not 0, it leaves its source on this line beside the lane, to pass later commits."""


class Tracks:
    def __init__(
        self,
        commits: dict[str, Commit],
        lanes: dict[str, int],
        rooms: dict[str, Room],
        step: float,
        *,
        parallel: bool,
    ) -> None:
        self.along: dict[str, float] = {}
        self.links = [link for commit in commits.values() for link in _links_to(commit)]
        self.sidings = [0] * len(lanes)
        """How many lines run beside each lane."""
        self._lane = {name: lanes[commit.branch] for name, commit in commits.items()}
        self._free: dict[int, float] = defaultdict(lambda: -inf)
        """For each band, where it is free from."""
        self._turned = -inf
        ranks = _ranks(commits, parallel)
        self._find_sidings(commits, ranks)
        self._place(ranks, rooms, step)

    def _find_sidings(self, commits: dict[str, Commit], ranks: dict[str, int]) -> None:
        on_lane: dict[str, list[str]] = defaultdict(list)
        for name, commit in commits.items():
            on_lane[commit.branch].append(name)
        following = {a: ranks[b] for names in on_lane.values() for a, b in pairwise(names)}
        ends: dict[int, list[int]] = defaultdict(list)
        for link in sorted(self.links, key=lambda link: ranks[link.source]):
            is_blocked = following.get(link.source, inf) < ranks[link.target]
            if link.kind == "copy" or (link.kind == "merge" and is_blocked):
                lane = self._lane[link.source]
                busy = ends[lane]
                free = next(
                    (k for k, end in enumerate(busy) if end <= ranks[link.source]), len(busy)
                )
                busy[free : free + 1] = [ranks[link.target]]
                link.siding, self.sidings[lane] = free + 1, len(busy)

    def _place(self, ranks: dict[str, int], rooms: dict[str, Room], step: float) -> None:
        """A branch leaves just after its parent, and a merge joins just before its commit."""
        levels: dict[int, list[str]] = defaultdict(list)
        for name, rank in ranks.items():
            levels[rank].append(name)
        leaving: dict[int, list[CommitLink]] = defaultdict(list)
        joining: dict[int, list[CommitLink]] = defaultdict(list)
        for link in self.links:
            if link.kind != "parent":
                joining[ranks[link.target]].append(link)
            elif self._lane[link.source] != self._lane[link.target]:
                leaving[ranks[link.source]].append(link)
        last = -inf
        for rank in range(len(levels)):
            for link in joining[rank]:
                self._turn([link], last)
            names = levels[rank]
            needs = (self._free[band] + reach for x in names for band, reach in rooms[x].items())
            at = ceil(max(0, last + step, self._turned + _TURN, *needs))
            for link in joining[rank] if len(joining[rank]) == 1 else ():
                link.turn = max(link.turn or 0, self._latest(link, at, names, rooms))
            for name in names:
                self.along[name] = last = at
                for band, reach in rooms[name].items():
                    self._free[band] = at + reach + 2 * _WORD_GAP
            forks: dict[str, list[CommitLink]] = defaultdict(list)
            for link in leaving[rank]:
                forks[link.source].append(link)
            for links in forks.values():
                self._turn(links, at)

    def _bands(self, link: CommitLink) -> range:
        low, high = sorted((self._lane[link.source], self._lane[link.target]))
        return range(2 * low + 1, 2 * high + 1)

    def _turn(self, links: list[CommitLink], last: float) -> None:
        """Give the links one place at which they cross lanes, clear of all that came before."""
        bands = {band for link in links for band in self._bands(link)}
        free = (self._free[band] - _WORD_GAP for band in bands)
        self._turned = ceil(max(last + _TURN, self._turned + _LINK_GAP, *free))
        for link in links:
            link.turn = self._turned
        for band in bands:
            self._free[band] = self._turned + _WORD_GAP

    def _latest(
        self, link: CommitLink, at: float, names: list[str], rooms: dict[str, Room]
    ) -> float:
        """The place nearest its commit at which a link can still cross the words there."""
        bands = self._bands(link)
        reaches = (
            x + _WORD_GAP for name in names for band, x in rooms[name].items() if band in bands
        )
        return at - ceil(max(_TURN, max(reaches, default=0)))


def _links_to(commit: Commit) -> list[CommitLink]:
    links = [CommitLink(parent, commit.name, "parent") for parent in commit.parents]
    for link in links[1:]:
        link.kind = "merge"
    return links + ([CommitLink(commit.copied, commit.name, "copy")] if commit.copied else [])


def _ranks(commits: dict[str, Commit], parallel: bool) -> dict[str, int]:
    """Commits of one rank stand level."""
    ranks: dict[str, int] = {}
    for name, commit in commits.items():
        before = filter(None, (*commit.parents, commit.copied))
        ranks[name] = max((ranks[x] + 1 for x in before), default=0) if parallel else len(ranks)
    return ranks
