import random

import pytest
from support.tagged import Drawn, shape, words


def test_cells_stand_under_their_headers_and_beside_their_rows():
    drawn = Drawn("kind: comparison\ncolumns: [One, Two]\nnodes:\n  r: [r1, r2]\n  s: [s1]")
    centre = {text["text"]: shape(text).centroid for text in drawn.find("text")}
    assert centre["One"].x == pytest.approx(centre["s1"].x, abs=1)
    assert centre["Two"].x == pytest.approx(centre["r2"].x, abs=1)
    assert centre["r"].y == pytest.approx(centre["r2"].y, abs=1)
    assert centre["One"].y < centre["r1"].y < centre["s1"].y
    assert all(text["containerId"] for text in drawn.find("text"))


def test_one_header_too_many_is_the_corners():
    drawn = Drawn("kind: comparison\ncolumns: [Row, Cell]\nnodes:\n  r: [c]")
    assert drawn.text("Row")["x"] == drawn.text("r")["x"]


def test_long_cells_wrap_to_the_column():
    cell = "a sentence that goes on for quite some time " * 3
    drawn = Drawn({"kind": "comparison", "columns": list("abc"), "nodes": {"r": [cell] * 3}})
    assert drawn.width <= 668


def test_without_columns_it_is_a_grid_of_cards():
    drawn = Drawn("kind: comparison\nnodes: [a, b, c, d]")
    a, b, c, d = (drawn.node(name) for name in "abcd")
    assert (a["y"], a["x"], d["x"], d["y"]) == (b["y"], c["x"], b["x"], c["y"])


def test_an_edge_is_reported():
    drawn = Drawn("kind: comparison\nnodes: {a: [x], b: [y]}\nedges:\n  - a -> b")
    assert [(found.code, found.line) for found in drawn.warnings] == [("notation.undrawn", 4)]


@pytest.mark.parametrize("seed", range(20))
def test_every_text_is_drawn_and_fits(seed):
    rng = random.Random(seed)
    nodes = {
        f"r{n}": {
            "label": words(rng, 3),
            "description": words(rng) * (n % 2),
            "cells": [words(rng, 9) for _ in range(rng.randint(1, 4))],
        }
        for n in range(rng.randint(2, 6))
    }
    columns = [words(rng, 3) for _ in range(rng.randint(0, 6))]
    groups = {"g": {"label": words(rng), "nodes": ["r1"]}, "h": ["g", "r0"]} if seed % 2 else {}
    drawn = Drawn({"kind": "comparison", "columns": columns, "nodes": nodes, "groups": groups})
    assert not drawn.warnings
    drawn.assert_texts_apart()
    for text in columns + [text for node in nodes.values() for text in node["cells"]]:
        assert drawn.text(text)
