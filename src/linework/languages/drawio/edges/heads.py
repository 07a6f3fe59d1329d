"""draw.io's arrowheads, as Excalidraw's where it has the like, and otherwise as small figures."""

from __future__ import annotations

from math import dist
from typing import NamedTuple

from linework.languages.drawio.shapes.figures import Part, arc, oval, solid, stroke
from linework.languages.drawio.styles import CellStyle
from linework.scene.curves import Point

# Excalidraw's name, and the last leg that gives its head the size of draw.io's, in those sizes.
_NATIVE = {
    "classic": ("triangle", 2.2), "classicThin": ("triangle", 2.0), "block": ("triangle", 2.2),
    "blockThin": ("triangle", 2.0), "open": ("arrow", 2.4), "openThin": ("arrow", 2.2),
    "oval": ("circle", 2.0), "diamond": ("diamond", 2.4), "diamondThin": ("diamond", 2.2),
    "ERone": ("cardinality_one", 2.4), "ERmandOne": ("cardinality_exactly_one", 2.4),
    "ERmany": ("cardinality_many", 2.8), "ERoneToMany": ("cardinality_one_or_many", 2.8),
    "ERzeroToOne": ("cardinality_zero_or_one", 2.8),
    "ERzeroToMany": ("cardinality_zero_or_many", 2.8),
}  # fmt: skip
_FILLED = ("triangle", "circle", "diamond")
_INK = "strokeColor"

# In sizes, with the tip at the origin and the shaft along x. The number is where the shaft ends.
_DRAWN: dict[str, tuple[float, list[Part]]] = {
    "dash": (0, [stroke((0.5, 0.5), (1.5, -0.5))]),
    "baseDash": (0, [stroke((0, 0.6), (0, -0.6))]),
    "cross": (0, [stroke((0.5, 0.5), (1.5, -0.5)), stroke((0.5, -0.5), (1.5, 0.5))]),
    "openAsync": (0, [stroke((0, 0), (1, 0.5))]),
    "async": (0, [solid((0, 0), (1, 0.5), (1, 0), fill=_INK)]),
    "box": (1, [solid((0, 0.5), (1, 0.5), (1, -0.5), (0, -0.5), fill=_INK)]),
    "halfCircle": (1, [Part([(x / 10, y / 10) for x, y in arc(0, 0, 10, 10, -90, 90)])]),
    "circle": (2, [Part([(x / 10, y / 10) for x, y in oval(0, -10, 20, 20).points], _INK)]),
    "doubleBlock": (2, [solid((x, 0), (x + 1, 0.5), (x + 1, -0.5), fill=_INK) for x in (0, 1)]),
}
_DRAWN["circlePlus"] = 0, [Part(_DRAWN["circle"][1][0].points), stroke((1, -1), (1, 1))]


class Head(NamedTuple):
    native: str | None = None
    leg: float = 0
    """Excalidraw shrinks a head on a short last leg, which is how it gets draw.io's size."""
    inset: float = 0
    """How far from the end the shaft stops."""
    parts: tuple[Part, ...] = ()


def is_known(name: str) -> bool:
    return name in _NATIVE or name in _DRAWN or name in ("none", "", "0")


def head_of(style: CellStyle, end: str, tip: Point, behind: Point) -> Head:
    """`end` is "start" or "end". A head that is not known is drawn as the usual one."""
    width = style.number("strokeWidth", 1)
    if not style.flag(f"{end}Arrow"):
        return Head(inset=width / 2 if width > 2 else 0)  # A round cap would stick out.
    name, is_filled = style[f"{end}Arrow"], style.flag(f"{end}Fill", True)
    size = max(1, style.number(f"{end}Size", 6) + width)
    if name not in _DRAWN:
        native, leg = _NATIVE.get(name, _NATIVE["classic"])
        inset = width if native in ("triangle", "arrow", "diamond") else 0
        suffix = "_outline" if native in _FILLED and not is_filled else ""
        # draw.io's stroke round a head has sharp corners, which reach farther than round ones.
        return Head(native + suffix, leg * (size + 0.6 * inset), inset)
    inset, parts = _DRAWN[name]
    ux, uy = ((behind[axis] - tip[axis]) * size / (dist(tip, behind) or 1) for axis in (0, 1))
    placed = (
        Part(
            [(tip[0] + a * ux + b * uy, tip[1] + a * uy - b * ux) for a, b in part.points],
            part.fill if is_filled else None,
        )
        for part in parts
    )
    return Head(inset=inset * size, parts=tuple(placed))
