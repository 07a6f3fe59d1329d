"""Drawings as people make them in Excalidraw, and what must hold of any edited scene."""

import random
from collections import Counter

from linework.scene import build
from linework.text import EXCALIFONT, font_set


def sketched(key, x, y, label=None, kind="rectangle", size=(160, 80), **fields):
    """A shape in Excalidraw's default pen, and its label."""
    pen = {"roughness": 1, "strokeWidth": 2, "roundness": {"type": 3 if kind == "rectangle" else 2}}
    shape = build.shape(kind, key, (x, y, *size), **pen | fields)
    if label is None:
        return [shape]
    block = font_set().block(label, EXCALIFONT, 20)
    at = x + (size[0] - block.width) / 2, y + (size[1] - block.height) / 2
    text = build.text(f"{key}-text", at, block, label, EXCALIFONT, 20, angle=shape["angle"])
    build.bind_text(shape, text)
    return [shape, text]


def written(key, x, y, words):
    block = font_set().block(words, EXCALIFONT, 20)
    return build.text(
        key, (x, y), block, words, EXCALIFONT, 20, textAlign="left", verticalAlign="top"
    )


def joined(elements, source, target, *, bound=True):
    """A straight arrow from the right of one shape to the left of the other."""
    a, b = (next(each for each in elements if each["id"] == key) for key in (source, target))
    ends = [
        (a["x"] + a["width"] + 4, a["y"] + a["height"] / 2),
        (b["x"] - 4, b["y"] + b["height"] / 2),
    ]
    arrow = build.arrow(f"{source}-{target}", ends, elbowed=False, roughness=1, strokeWidth=2)
    if bound:
        build.bind_arrow(arrow, a, b)
    elements.append(arrow)
    return arrow


def crowd(shapes, seed=0):
    """Labelled shapes on a loose grid, about two in three joined to the next."""
    rng, columns, elements = random.Random(seed), round(shapes**0.5), []
    for k in range(shapes):
        x, y = k % columns * 280 + rng.randint(0, 40), k // columns * 190 + rng.randint(0, 40)
        kind = rng.choice(["rectangle", "rectangle", "ellipse"])
        elements += sketched(f"s{k}", x, y, f"Step {k}", kind)
        if k % columns and rng.random() < 0.7:
            joined(elements, f"s{k - 1}", f"s{k}")
    return elements


def broken_bonds(elements):
    """Each reference that leads nowhere, or that the other side does not know of."""
    live = {each["id"]: each for each in elements if not each.get("isDeleted")}
    listed = Counter((key, b["id"]) for key, e in live.items() for b in e["boundElements"] or ())
    held = {(each["containerId"], key) for key, each in live.items() if each.get("containerId")}
    for key, each in live.items():
        held |= {
            (each[end]["elementId"], key) for end in ("startBinding", "endBinding") if each.get(end)
        }
    framed = [
        (each["frameId"], key) for key, each in live.items() if each["frameId"] not in (None, *live)
    ]
    return sorted(held ^ listed.keys()) + framed + [pair for pair in listed if listed[pair] > 1]
