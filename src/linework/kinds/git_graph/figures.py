"""The pieces of a git graph's picture: commits, links, labels, and pills for tags and branches."""

from __future__ import annotations

from linework.ir.markup import literal
from linework.kinds.charts.palette import series_color
from linework.kinds.git_graph.model import GitGraph, branch_id
from linework.kinds.git_graph.tracks import CommitLink
from linework.layout.graph import Point
from linework.notation.builder import DETAIL, SMALL, SceneBuilder, part
from linework.notation.contrast import translucent
from linework.notation.nodes import even
from linework.notation.paint import Paint
from linework.scene import Element, build
from linework.scene.tags import Tag
from linework.text import Block

PILL_GAP = 4
_PILL_WRAP = 170
_LINE_WIDTH = 2.5
_RADIUS = 7
_COLORS = (0, 1, 2, 3, 5, 7, 4, 6)
"""Of a chart's series, with the pale ones last, since a branch is only a line."""


class Pill:
    """Words in a rounded box: a tag, or the name of a branch."""

    def __init__(
        self, builder: SceneBuilder, tag: Tag, text: str, paint: Paint, link: str | None = None
    ) -> None:
        self.builder, self.tag, self.paint, self.link = builder, tag, paint, link
        is_name = tag["part"] == "branch"
        self.size = DETAIL if is_name else SMALL
        self.block = builder.wrap(text, self.size, _PILL_WRAP, bold=is_name)
        self.width = even(self.block.width + (20 if is_name else 14))
        self.height = even(self.block.height + (8 if is_name else 3))

    def draw(self, at: Point) -> None:
        builder, block, (x, y) = self.builder, self.block, at
        box = x, y, self.width, self.height
        pill = builder.shape(
            "rectangle", self.tag, box, self.paint, builder.theme.radius, link=self.link
        )
        corner = x + (self.width - block.width) / 2, y + (self.height - block.height) / 2
        builder.text(self.tag, corner, block, self.size, self.paint.text, container=pill)


class CommitFigures:
    def __init__(self, builder: SceneBuilder, diagram: GitGraph) -> None:
        self.builder, self.commits = builder, diagram.history.commits
        self.direction, self.parallel = diagram.direction, diagram.parallel
        self.lanes = {name: lane for lane, name in enumerate(diagram.lanes)}
        self.names: dict[str, Pill] = {}
        """Of the branches, unless they are left out."""
        self._pens: dict[str, Paint] = {}
        for name, lane in self.lanes.items():
            own = diagram.branches.get(name)
            color = series_color(builder.theme, _COLORS[lane % len(_COLORS)])
            self._pens[name] = builder.edge_paint(branch_id(name), own, color, width=_LINE_WIDTH)
            if diagram.branch_names:
                paint = builder.node_paint(branch_id(name), own, color)._replace(line="solid")
                label = own.label if own and own.label is not None else literal(name)
                tag = part(branch_id(name), "branch")
                self.names[name] = Pill(builder, tag, label, paint, own.link if own else None)
        paint = builder.node_paint("", None, "gray")._replace(width=1)
        self.tags = {
            name: [Pill(builder, part(name), x, paint) for x in commit.command.tags if x.strip()]
            for name, commit in self.commits.items()
        }
        self._dots: dict[str, Element] = {}
        self._arrows: list[tuple[CommitLink, Element]] = []

    def label(self, name: str, wrap: float) -> Block | None:
        text = self.commits[name].label
        return self.builder.wrap(text, SMALL, wrap) if text.strip() else None

    def _pen(self, name: str) -> Paint:
        """Of a commit: its branch's, unless it has a look of its own."""
        commit = self.commits[name]
        pen = self._pens[commit.branch]
        if not any(self.builder.requested_style(name, commit.command)):
            return pen._replace(line="solid")
        return self.builder.edge_paint(name, commit.command, pen.stroke, width=_LINE_WIDTH)

    def draw_guide(self, branch: str, start: Point, end: Point) -> None:
        pen = self._pens[branch]
        faint = pen._replace(stroke=translucent(pen.stroke, 0.25), width=1, line="solid")
        self.builder.line(part(branch_id(branch), "guide"), [start, end], faint)

    def draw_leader(self, start: float, end: float, y: float) -> None:
        """From a commit to its words, across the other lanes."""
        pen = self.builder.edge_paint("", None)
        faint = pen._replace(stroke=translucent(pen.stroke, 0.25), width=1)
        self.builder.line(part("(leaders)", "guide"), [(start, y), (end, y)], faint, roughness=0)

    def draw_links(self, routes: list[tuple[CommitLink, list[Point]]]) -> None:
        """The longest way across comes first, so each branch keeps its colour on a shared line."""

        def lanes_apart(link: CommitLink) -> int:
            source, target = (
                self.lanes[self.commits[x].branch] for x in (link.source, link.target)
            )
            return abs(source - target)

        for link, route in sorted(routes, key=lambda each: -lanes_apart(each[0])):
            pen = self._pens[
                self.commits[link.target if link.kind == "parent" else link.source].branch
            ]
            if link.kind == "copy":
                pen = pen._replace(line="dashed", width=1.75)
            name = f"{link.source} -> {link.target}{' (copy)' * (link.kind == 'copy')}"
            tag: Tag = {"role": "edge", "id": name, "from": link.source, "to": link.target}
            points = [_on_rim(route[0], route[1]), *route[1:-1], _on_rim(route[-1], route[-2])]
            arrow = self.builder.arrow(
                tag, points, pen, elbowed=True, startArrowhead=None, endArrowhead=None
            )
            self._arrows.append((link, arrow))

    def bind_links(self) -> None:
        """Commits are drawn over the links, so those are bound afterwards."""
        for link, arrow in self._arrows:
            build.bind_arrow(arrow, self._dots[link.source], self._dots[link.target])

    def draw_commit(self, name: str, at: Point) -> None:
        """A dot. A merge is a ring, a highlight a square, and a revert is crossed out."""
        builder, commit, (x, y) = self.builder, self.commits[name], at
        pen, mark = self._pen(name), commit.command.mark
        is_hollow = mark or len(commit.parents) > 1
        fill = builder.requested_style(name, commit.command).fill
        paint = pen._replace(fill=fill or (builder.theme.canvas if is_hollow else pen.stroke))
        radius = _RADIUS + 2 * bool(mark)
        self._dots[name] = builder.shape(
            "rectangle" if mark == "highlight" else "ellipse",
            {"role": "node", "id": name, "parent": None},
            (x - radius, y - radius, 2 * radius, 2 * radius),
            paint,
            link=commit.command.link,
            roughness=builder.roughness / 2,
        )
        if mark == "highlight":
            inner = pen._replace(fill=pen.stroke, width=1)
            builder.shape("rectangle", part(name), (x - 4.5, y - 4.5, 9, 9), inner, roughness=0)
        for slant in (-4, 4) if mark == "revert" else ():
            stroke = [(x - 4, y - slant), (x + 4, y + slant)]
            builder.line(part(name), stroke, pen._replace(width=2), roughness=0)

    def draw_label(
        self, name: str, at: Point, block: Block, align: str, *, is_colored: bool = False
    ) -> None:
        builder, command = self.builder, self.commits[name].command
        paint = builder.edge_paint(name, command, builder.theme.text)
        color = self._pen(name).text if is_colored else paint.text
        builder.text(part(name), at, block, SMALL, color, align=align, link=command.link)


def _on_rim(centre: Point, toward: Point) -> Point:
    (x, y), (next_x, next_y) = centre, toward
    return x + _RADIUS * ((next_x > x) - (next_x < x)), y + _RADIUS * ((next_y > y) - (next_y < y))
