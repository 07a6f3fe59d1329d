"""Draw a git graph. Across the page its words stand by their commits; down it, as in a log."""

from __future__ import annotations

from collections import defaultdict
from itertools import accumulate

from linework.kinds.git_graph.figures import PILL_GAP, CommitFigures, Pill
from linework.kinds.git_graph.model import GitGraph
from linework.kinds.git_graph.tracks import CommitLink, Room, Tracks
from linework.layout.graph import COLUMN, Point
from linework.notation.builder import SMALL, SceneBuilder
from linework.notation.nodes import even
from linework.notation.page import MARGINS, widest_legible

_STEP, _ROW = 40, 30
"""The least distance between commits: across the page, and down it."""
_CLEAR = 13
"""From a lane to the words beside it."""
_SIDING = 7
_LANE_GAP = 26
_WRAPS = (120, 72)
_HEADER_ROOM = 380
"""Names of branches that need more width than this stand in steps, over narrow lanes."""
_LEAST_LOG_WIDTH = 220


def draw(builder: SceneBuilder, diagram: GitGraph) -> None:
    figures = CommitFigures(builder, diagram)
    if diagram.direction in (None, "right"):
        for wrap in _WRAPS:
            across = _Across(figures, wrap)
            if across.width <= COLUMN - MARGINS:
                break
        # Without labels a log would be only a tall strip, so those may shrink further.
        limit = 1.2 * COLUMN if any(across.labels.values()) else widest_legible(SMALL)
        if diagram.direction or across.width <= limit:
            across.draw()
            return
    _Upright(figures).draw()


def _route(link: CommitLink, tracks: Tracks, start: float, end: float) -> list[Point]:
    """Points as (along, across), for a link between lanes at `start` and `end`."""
    a, b = tracks.along[link.source], tracks.along[link.target]
    if link.turn is None:
        return [(a, start), (b, end)]
    level = start - link.siding * _SIDING - 10 * bool(link.siding)
    leaving = [(a, start), (a, level)] if link.siding else [(a, start)]
    rest = [(link.turn, level), (link.turn, end), (b, end)]
    return leaving + rest if link.siding or start != end else [(a, start), (b, end)]


def _siding_room(count: int) -> float:
    return count * _SIDING + 3 if count else 0


class _Across:
    """A lane is a row, with tags over it and labels under it."""

    def __init__(self, figures: CommitFigures, wrap: float) -> None:
        self.figures, commits = figures, figures.commits
        self.labels = {name: figures.label(name, wrap) for name in commits}
        rooms: dict[str, Room] = {name: {} for name in commits}
        self.over, self.under = [0.0] * len(figures.lanes), [0.0] * len(figures.lanes)
        for name, commit in commits.items():
            lane = figures.lanes[commit.branch]
            if tags := figures.tags[name]:
                rooms[name][2 * lane] = max(tag.width for tag in tags) / 2
                self.over[lane] = max(self.over[lane], sum(x.height + PILL_GAP for x in tags))
            if label := self.labels[name]:
                rooms[name][2 * lane + 1] = label.width / 2
                self.under[lane] = max(self.under[lane], label.height)
        self.tracks = Tracks(commits, figures.lanes, rooms, _STEP, parallel=figures.parallel)
        reaches = [(at, max([14, *rooms[x].values()])) for x, at in self.tracks.along.items()]
        self.start = min((at - reach for at, reach in reaches), default=0) // 1 - 10
        self.end = even(max((at + reach for at, reach in reaches), default=_STEP))
        self.width = (
            self.end - self.start + max((x.width for x in figures.names.values()), default=0)
        )

    def _levels(self) -> list[float]:
        levels: list[float] = []
        y, names = 0.0, self.figures.names
        for branch, lane in self.figures.lanes.items():
            half = names[branch].height / 2 if names else 0
            y += max(half, _CLEAR + _siding_room(self.tracks.sidings[lane]) + self.over[lane])
            levels.append(round(y))
            y += max(half, _CLEAR + self.under[lane]) + (6 if self.under[lane] else 14)
        return levels

    def draw(self) -> None:
        figures, tracks, levels = self.figures, self.tracks, self._levels()
        for branch, pill in figures.names.items():
            y = levels[figures.lanes[branch]]
            figures.draw_guide(branch, (self.start, y), (self.end, y))
            pill.draw((self.start - pill.width, y - pill.height / 2))
        level = {name: levels[figures.lanes[x.branch]] for name, x in figures.commits.items()}
        routes = [(x, _route(x, tracks, level[x.source], level[x.target])) for x in tracks.links]
        figures.draw_links(routes)
        for name, commit in figures.commits.items():
            x, y, start = tracks.along[name], level[name], len(figures.builder.elements)
            figures.draw_commit(name, (x, y))
            if label := self.labels[name]:
                figures.draw_label(name, (x - label.width / 2, y + _CLEAR), label, "center")
            top = y - _CLEAR - _siding_room(tracks.sidings[figures.lanes[commit.branch]])
            for tag in reversed(figures.tags[name]):
                top -= tag.height + PILL_GAP
                tag.draw((x - tag.width / 2, top))
            figures.builder.group_since(start, name)
        figures.bind_links()


class _Upright:
    """A lane is a column. Each commit's tags and label stand in a row, right of all the lanes."""

    def __init__(self, figures: CommitFigures) -> None:
        self.figures, names = figures, figures.names
        self.sign = -1 if figures.direction == "up" else 1
        self.is_stepped = sum(x.width + 2 * PILL_GAP for x in names.values()) > _HEADER_ROOM
        bare = {name: Room() for name in figures.commits}
        draft = Tracks(figures.commits, figures.lanes, bare, _ROW, parallel=figures.parallel)
        self.xs = self._columns(draft.sidings)
        self.left = self.xs[-1] + _LANE_GAP
        room = max(_LEAST_LOG_WIDTH, COLUMN - MARGINS - self.left - 30)
        self.labels = {
            name: figures.label(name, max(_WRAPS[0], room - _tag_size(tags)[0]))
            for name, tags in figures.tags.items()
        }
        self.levels: dict[float, list[str]] = defaultdict(list)
        for name, at in draft.along.items():
            self.levels[at].append(name)
        rooms = {
            name: {-1: sum(map(self._height, level)) / 2 - 4}
            for level in self.levels.values()
            for name in level
        }
        self.tracks = Tracks(figures.commits, figures.lanes, rooms, _ROW, parallel=figures.parallel)

    def _columns(self, sidings: list[int]) -> list[float]:
        names = self.figures.names
        halves = [
            0 if self.is_stepped or not names else names[x].width / 2 for x in self.figures.lanes
        ]
        gaps = (
            even(max(_LANE_GAP + _siding_room(count), before + own + 2 * PILL_GAP))
            for before, own, count in zip(halves, halves[1:], sidings[1:], strict=False)
        )
        return list(accumulate(gaps, initial=0.0))

    def _height(self, name: str) -> float:
        label = self.labels[name]
        return max(label.height if label else 0, _tag_size(self.figures.tags[name])[1])

    def _draw_names(self) -> None:
        figures, sign = self.figures, self.sign
        edge, end = -22.0, max(self.tracks.along.values(), default=0) + 16
        for branch, pill in reversed(figures.names.items()):
            x = self.xs[figures.lanes[branch]]
            figures.draw_guide(branch, (x, sign * edge), (x, sign * end))
            top = min(sign * edge, sign * (edge - pill.height))
            pill.draw((x - (12 if self.is_stepped else pill.width / 2), top))
            edge -= (pill.height + PILL_GAP) * self.is_stepped

    def draw(self) -> None:
        figures, tracks, sign = self.figures, self.tracks, self.sign
        self._draw_names()
        column = {name: self.xs[figures.lanes[x.branch]] for name, x in figures.commits.items()}
        for level in self.levels.values():
            if worded := [column[name] for name in level if self._height(name)]:
                figures.draw_leader(min(worded), self.left - 6, sign * tracks.along[level[0]])
        routes = ((x, _route(x, tracks, column[x.source], column[x.target])) for x in tracks.links)
        figures.draw_links([(link, [(x, sign * y) for y, x in route]) for link, route in routes])
        for level in self.levels.values():
            y = sign * tracks.along[level[0]]
            top = y - sum(map(self._height, level)) / 2
            for name in sorted(level, key=column.__getitem__):
                start = len(figures.builder.elements)
                figures.draw_commit(name, (column[name], y))
                self._draw_words(name, top, is_shared=len(level) > 1)
                figures.builder.group_since(start, name)
                top += self._height(name)
        figures.bind_links()

    def _draw_words(self, name: str, top: float, *, is_shared: bool) -> None:
        """Where commits share a row, each label takes the colour of its branch."""
        figures, height, x = self.figures, self._height(name), self.left
        if label := self.labels[name]:
            at = x, top + (height - label.height) / 2
            figures.draw_label(name, at, label, "left", is_colored=is_shared)
            x += label.width + 2 * PILL_GAP
        y = top + (height - _tag_size(figures.tags[name])[1]) / 2
        for tag in figures.tags[name]:
            tag.draw((x, y + PILL_GAP / 2))
            y += tag.height + PILL_GAP


def _tag_size(tags: list[Pill]) -> tuple[float, float]:
    """Of tags that stand one over another."""
    return max((x.width for x in tags), default=0), sum(x.height + PILL_GAP for x in tags)
