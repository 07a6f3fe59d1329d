"""Draws charts, and reads their marks and texts back out of the scene."""

from itertools import combinations

import linework
from linework.validate.convex import ConvexShape, intersect


def chart(text):
    drawing = linework.loads(text)
    assert [x.text for x in drawing.diagnostics if x.severity != "info"] == [], text
    return drawing


def tagged(drawing, **wanted):
    """The elements whose tags have these values."""
    return [
        each
        for each in drawing.scene.elements
        if wanted.items() <= each["customData"]["linework"].items()
    ]


def marks(drawing, role="node"):
    return {each["customData"]["linework"]["id"]: each for each in tagged(drawing, role=role)}


def corners(line):
    return [(line["x"] + x, line["y"] + y) for x, y in line["points"]]


def texts(drawing, **wanted):
    return [each["originalText"] for each in tagged(drawing, **wanted) if each["type"] == "text"]


def rows(drawing):
    return list(drawing.value_table.rows.values())


def errors(text):
    return [(x.line, x.text) for x in linework.loads(text).diagnostics if x.severity == "error"]


def touching_texts(drawing):
    """Pairs of texts that overlap by more than the space above and below their letters."""
    shapes = [
        (each["text"], ConvexShape.of(each).inset(2.5).corners())
        for each in drawing.scene.elements
        if each["type"] == "text"
    ]
    return [(a, b) for (a, one), (b, other) in combinations(shapes, 2) if intersect(one, other)]
