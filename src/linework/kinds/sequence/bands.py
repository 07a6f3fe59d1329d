"""Draw the steps that lie across lifelines and hold no messages: dividers and `ref` frames."""

from __future__ import annotations

from math import ceil

from linework.kinds.sequence.columns import NOTE_PAD
from linework.kinds.sequence.rows import REF_TAB, TAB_PAD
from linework.layout.graph import Rect
from linework.notation.builder import DETAIL, SMALL, SceneBuilder, part
from linework.notation.contrast import mix
from linework.text import Block


def draw_divider(builder: SceneBuilder, name: str, label: Block, box: Rect) -> None:
    """A double line, with its label on a plate in the middle."""
    start, tag = len(builder.elements), part(name, "divider")
    paint = builder.node_paint(name, None, "slate")._replace(width=1)
    x, y, width, height = box
    middle = y + height // 2
    for level in middle - 1.5, middle + 1.5:
        builder.line(tag, [(x, level), (x + width, level)], paint, roughness=0)
    if label.words.strip():
        room = min(width, ceil(label.width) + 2 * NOTE_PAD)
        plate = x + (width - room) / 2, y, room, height
        outline = builder.shape("rectangle", tag, plate, paint, builder.theme.radius, roughness=0)
        at = x + (width - label.width) / 2, y + (height - label.height) / 2
        builder.text(tag, at, label, DETAIL, paint.text, container=outline)
    builder.group_since(start, name)


def draw_ref(builder: SceneBuilder, name: str, link: str | None, label: Block, box: Rect) -> None:
    """Opaque, since it stands for whatever happens on the lifelines under it."""
    start, tag = len(builder.elements), part(name, "ref")
    paint = builder.node_paint(name, None, "indigo")._replace(width=1)
    x, y, width, height = box
    pale = paint._replace(fill=mix(builder.theme.canvas, paint.fill, 0.3))
    builder.shape("rectangle", tag, box, pale, min(builder.theme.radius, 4), link=link)
    word = builder.measure("ref", SMALL, bold=True)
    tab = x + 1, y + 1, ceil(word.width) + 2 * TAB_PAD, ceil(word.height) + 2
    fill = paint._replace(line="invisible")
    builder.shape("rectangle", tag, tab, fill, min(builder.theme.radius, 3), roughness=0)
    accent = builder.edge_paint(name, None, paint.stroke, paint.fill).text
    builder.text(tag, (x + 1 + TAB_PAD, y + 2), word, SMALL, accent, textAlign="left")
    # It stands in the middle, unless the tab is in its way there.
    is_clear = (width - label.width) / 2 > tab[2] + TAB_PAD
    top = y + (height - label.height + REF_TAB * (not is_clear)) / 2
    builder.text(tag, (x + (width - label.width) / 2, top), label, DETAIL, paint.text)
    builder.group_since(start, name)
