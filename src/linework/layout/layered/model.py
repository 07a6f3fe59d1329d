"""What the phases of the layered layout share.

Here the flow always runs down: y is along it and x across. A drawing that flows right is
transposed on the way in and out, and one that flows up or left has its links turned round.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Final

from linework.layout.graph import Outline, Size

PADDING: Final = 16
"""Between a frame and its members."""
TITLE_INSET: Final = 12
TITLE_TOP: Final = 8
TITLE_CLEARANCE: Final = 8
"""Between a title and a line that passes it."""
PORT_GAP: Final = 14
STEM: Final = 10
"""The straight line that shows behind an arrowhead."""

END_LABEL_GAP: Final = 8
"""Between a line and the label beside its end."""
END_LABEL_RISE: Final = 3
"""Between that label and its node."""
CROWD: Final = 200
"""Past this many pins on a face, none slides: each would have to mind all the others."""
WIDE_HEAD: Final = 14
"""Arrowheads this long are those of UML and ER, which are wide too."""

NODE: Final = 0
LINE: Final = 1
"""A straight stretch of one link, or of several that share a trunk."""
GATE: Final = 2
"""Where a link ends on the top or bottom of a frame."""
TURN: Final = 3
"""The bottom of the U, or the top of the arch, that joins ends which lie level."""
LEFT_WALL: Final = 4
RIGHT_WALL: Final = 5


@dataclass(slots=True, eq=False)
class Box:
    """A node, a group laid out beforehand and now as solid as one, or a frame around others."""

    id: str
    index: int
    parent: Box | None
    depth: int = 0
    width: float = 0
    height: float = 0
    outline: Outline = "rectangle"
    corner: Size = (10, 10)
    rigid: bool = False
    sealed: bool = False
    layer: int | None = None
    frame: bool = False
    lane: bool = False
    has_lanes: bool = False
    backwards: bool = False
    """The links between this frame's members point up."""
    title: Size | None = None
    """As on the page, whichever way the flow runs."""
    children: list[Box] = field(default_factory=list)
    loops: list[Link] = field(default_factory=list)
    first: int = 0
    last: int = 0
    """The ranks that it spans."""
    shelf: int = 0
    """How many times it was moved down to narrow the drawing."""
    aside: int = 0
    """It lies on the left (-1) or the right (1) of the node that it hangs from."""
    fold: int = 0
    """Which stretch of a folded flow it is in."""
    x: float = 0
    y: float = 0
    """Its centre."""

    def is_shelved(self) -> bool:
        return bool(self.shelf or any(frame.shelf for frame in self.ancestors()))

    def is_bar(self) -> bool:
        """Whether it is too flat for a link to meet its side, as the bar of a fork is."""
        return self.height < PORT_GAP < self.width / 2

    def ancestors(self) -> Iterator[Box]:
        box = self.parent
        while box:
            yield box
            box = box.parent


@dataclass(slots=True, eq=False)
class End:
    box: Box
    is_source: bool
    head: float = 0
    label: Size | None = None
    inner: bool = False
    """The edge goes on to a member of this sealed box."""
    offset: float | None = None
    """From the box's centre, if the port can't slide."""
    margin: int = 0
    """The edge leaves this drawing on the left (-1) or right (1); the box is then the root."""
    side: int | None = None
    """The author's wish: the left (-1), the right (1), or the top or bottom (0)."""
    below: bool = False
    """It is on the bottom of the box."""


@dataclass(slots=True, eq=False)
class Link:
    """An edge, or as much of it as lies in this drawing."""

    index: int
    source: End
    target: End
    label: Size | None = None
    look: Hashable = None
    min_length: int = 1
    feedback: bool = False
    beside: bool = False
    upward: bool = False
    """Ranking should put the target above the source."""
    against: bool = False
    """It runs against the flow."""


@dataclass(slots=True, eq=False)
class Block:
    """Something with one x that takes room in a range of rows."""

    kind: int
    box: Box
    """The node, the frame of a wall or gate, or else the frame that it lies in."""
    parent: Box
    first: int
    last: int
    left: float = 0
    right: float = 0
    """How far it reaches from x."""
    link: Link | None = None
    """Whose label it carries."""
    label_row: int = -1
    weight: int = 0
    """What it costs to cross it."""
    ups: list[Pin] = field(default_factory=list)
    downs: list[Pin] = field(default_factory=list)
    place: float = 0
    """Its place in the one left-to-right order of all blocks."""
    x: float = 0
    y: float = 0


class Pin:
    """One end of a segment, on the top or the bottom of a block."""

    __slots__ = (
        "arm", "arm_y", "base", "block", "end", "far", "fixed", "high", "low", "mate", "segment",
        "share", "side", "tilt", "x",
    )  # fmt: skip
    far: Pin

    def __init__(self, block: Block, segment: Segment) -> None:
        self.block = block
        self.segment = segment
        self.end: End | None = None
        self.side = 0
        """The side of the node that is wished for, if one is."""
        self.mate: Pin | None = None
        """For the end of a link, the pin at its other end."""
        self.share: Hashable = None
        """Neighbouring pins for which this is equal, and not None, may be one."""
        self.tilt = 0.0
        """Added to the block's place, so that ordering sees the order of fixed ports."""
        self.low = self.high = 0.0
        """How far it may slide, from the block's x."""
        self.base = 0.0
        """The room that the pins to its left need."""
        self.x = 0.0
        self.fixed = False
        self.arm = 0
        """The line turns at x to meet the left (-1) or right (1) side of the block instead."""
        self.arm_y = 0.0

    def attach(self, end: End | None) -> None:
        self.end, self.side = end, (end and end.side) or 0

    def is_stem(self) -> bool:
        """Whether a fan gathers here under one wide head, as subclasses do under their parent."""
        return self.share is not None and self.end is not None and self.end.head >= WIDE_HEAD

    def may_turn(self, side: int) -> bool:
        """Whether the link could meet that side of its node instead."""
        block, end = self.block, self.end
        if block.kind != NODE or not end or end.inner or end.side in (0, -side):
            return False
        if self.is_stem() or self.far.is_stem() or block.box.is_bar():
            return False
        if self.far.block.kind == LINE and len(self.far.block.ups + self.far.block.downs) > 4:
            return False  # a wide row of branches looks best on one bus
        leaves = self.far.block.kind >= LEFT_WALL
        return not ((side > 0 and block.box.loops) or (leaves and end.label))


class Segment:
    """The part of a link that crosses the channel under row `channel`."""

    __slots__ = ("channel", "lower", "minor", "turns", "upper", "weight")

    def __init__(self, upper: Block, lower: Block, channel: int, weight: int) -> None:
        self.upper, self.lower = Pin(upper, self), Pin(lower, self)
        self.upper.far, self.lower.far = self.lower, self.upper
        self.channel = channel
        self.weight = weight
        self.minor = False
        """Of a link that skips ranks or runs back, and so gives way to the others."""
        self.turns: list[tuple[float, float]] = []


@dataclass(slots=True, eq=False)
class Leg:
    """A link's way down from one block to another. A link with a turn has two."""

    link: Link
    upper: Block
    lower: Block
    upper_end: End | None
    lower_end: End | None
    label_row: int = -1
    early: int = 0
    """How many more legs leave its upper block than reach its lower one."""
    segments: list[Segment] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Sheet:
    """One connected drawing. The first five fields are given; the phases fill in the rest."""

    root: Box
    links: list[Link]
    sideways: bool
    """It will be transposed, so titles lie along the left walls."""
    node_gap: float
    layer_gap: float
    nodes: list[Box] = field(default_factory=list)
    frames: list[Box] = field(default_factory=list)
    """The root first, and each frame before its members."""
    legs: list[Leg] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    """From left to right, once ordered."""
    bridges: dict[tuple[Block, Block], Link] = field(default_factory=dict)
    strings: list[list[Block]] = field(default_factory=list)
    """The nodes that bridges join, from left to right."""
    walls: dict[Box, tuple[Block, Block]] = field(default_factory=dict)
    rows: list[list[Block]] = field(default_factory=list)
    channels: list[list[Segment]] = field(default_factory=list)
    apart: dict[tuple[int, int], float] = field(default_factory=dict)
    """The least distance between the x of neighbours in a row, by their places."""
    least_width: float = 0
    """What those distances add up to."""
    interlocked: bool = False
    """Whether the flow leaves a frame and comes back to it."""
    stretched: bool = False
    """Whether a link is long only to put its node above or below a frame."""
    zones: dict[int, list[tuple[Block, float, float]]] = field(default_factory=dict)
    """For a row, the stretches above it that titles need, as offsets from a block's x."""
    arm_labels: dict[Pin, tuple[Link, float]] = field(default_factory=dict)
    """The links whose labels lie on the arms of these pins, and the x of each label."""
    crossings: float = 0

    def __post_init__(self) -> None:
        self.frames.append(self.root)
        for frame in self.frames:
            for child in frame.children:
                (self.frames if child.frame else self.nodes).append(child)
        self.nodes.sort(key=lambda box: box.index)


def siblings(a: Box, b: Box) -> tuple[Box, Box]:
    """The children of the nearest common frame that hold a and b; one box if it holds both."""
    while a.parent is not b.parent:
        if a.depth >= b.depth:
            a = a.parent or a
        else:
            b = b.parent or b
    return a, b
