"""The solver finds the true optimum, as trying every placement shows."""

from itertools import product
from random import Random

import pytest

from linework.layout.layered.simplex import Simplex


def cost(constraints, x):
    return sum(
        pull * max(0, x[head] - x[tail] - gap) + push * max(0, x[tail] + gap - x[head])
        for tail, head, gap, pull, push in constraints
    )


@pytest.mark.parametrize("seed", range(20))
def test_it_is_optimal_at_first_and_after_a_change(seed):
    dice = Random(seed)

    def spring(tail, head):
        return [tail, head, dice.randint(-2, 2), dice.randint(0, 5), dice.randint(0, 5)]

    constraints = [spring(dice.randrange(head), head) for head in range(1, 4)]
    solver = Simplex(4)
    for each in constraints:
        solver.add(*each)
    for _ in range(3):
        constraints.append(spring(*dice.sample(range(4), 2)))
        solver.add(*constraints[-1])
        solver.gap[0] = constraints[0][2] = dice.randint(-2, 2)
        assert solver.solve(10_000)
        best = min(cost(constraints, (0, *x)) for x in product(range(-6, 7), repeat=3))
        assert cost(constraints, solver.x) == best
