"""An edge's `toward` is met where it can be, and never costs a clear picture."""

import random

import pytest
from support.tagged import Drawn, shape

SIDES = {"R": (1, 0), "L": (-1, 0), "B": (0, 1), "T": (0, -1)}
FACING = dict(zip("RLBT", "LRTB", strict=True))


def step(drawn, source, target):
    a, b = (shape(drawn.node(name)).centroid for name in (source, target))
    return tuple((d > 2) - (d < -2) for d in (b.x - a.x, b.y - a.y))


def test_where_every_edge_has_a_wish_the_nodes_stand_on_a_grid():
    drawn = Drawn(
        "edges:\n  - a -> b: {toward: left}\n  - a -> c: {toward: [up, right], label: bends}\n"
        "  - b -> d: {toward: down}\n  - d -> e: {toward: right}\n  - e -> a: {toward: up}\n"
    )
    steps = [step(drawn, *ends) for ends in ("ab", "ac", "bd", "de", "ea")]
    assert steps == [(-1, 0), (1, -1), (0, 1), (1, 0), (0, -1)]
    [bent] = drawn.find("arrow", to="c")
    assert bent["points"][1][0] == 0 and drawn.drawing.diagnostics == []


def test_a_few_wishes_steer_the_layers():
    drawn = Drawn(
        "edges:\n  - a -> b\n  - b -> c: {toward: left, label: x}\n  - b -> d: {toward: right}\n"
        "  - e -> b: {toward: up}\n"
    )
    steps = [step(drawn, *ends) for ends in ("ab", "bc", "bd", "eb")]
    assert steps == [(0, 1), (-1, 0), (1, 0), (0, -1)]
    [turned] = drawn.find("arrow", **{"from": "e"})
    assert turned["points"][-1][1] < 0


def test_a_row_that_would_be_too_wide_to_read_yields():
    edges = "".join(f"  - n{n} -> n{n + 1}: {{toward: right}}\n" for n in range(20))
    assert Drawn(f"edges:\n{edges}").drawing.diagnostics == []


def services(names, groups):
    lines = [f"group {group}(cloud)[Group {group}]" for group in dict.fromkeys(groups) if group]
    return lines + [
        f"service {name}(server)[Host {name}]" + f" in {group}" * bool(group)
        for name, group in zip(names, groups, strict=True)
    ]


@pytest.mark.parametrize("seed", range(12))
def test_the_edges_of_a_real_grid_are_all_met(seed):
    rng, cells, edges = random.Random(seed), {(0, 0): "n0"}, []
    while len(cells) < 8:
        (x, y), side = rng.choice(list(cells)), rng.choice("RLBT")
        if (cell := (x + SIDES[side][0], y + SIDES[side][1])) not in cells:
            cells[cell] = f"n{len(cells)}"
            edges.append((cells[x, y], side, cells[cell]))
    rng.shuffle(edges)
    lines = [f"{a}:{side} --> {FACING[side]}:{b}" for a, side, b in edges]
    drawn = Drawn("\n".join(["architecture-beta", *services(cells.values(), [""] * 8), *lines]))
    assert [step(drawn, a, b) for a, _, b in edges] == [SIDES[side] for _, side, _ in edges]


@pytest.mark.parametrize("seed", range(20))
def test_wishes_that_contradict_each_other_still_give_a_clear_picture(seed):
    rng, names = random.Random(seed), [f"n{n}" for n in range(8)]
    lines = services(names, rng.choices(["", "g", "h"], k=8))
    for _ in range(8):
        (a, b), line = rng.sample(names, 2), rng.choice(("-->", "--", "-[calls]->"))
        lines.append(f"{a}:{rng.choice('RLBT')} {line} {rng.choice('RLBT')}:{b}")
    assert Drawn("\n".join(["architecture-beta", *lines])).warnings == []
