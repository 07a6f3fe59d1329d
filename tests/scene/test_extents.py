"""The quick ways to measure curves and covers agree with the slow ones."""

import random

import pytest
import shapely

from linework.scene import curves
from linework.scene.publishing import regions


@pytest.mark.parametrize("seed", range(20))
def test_the_extent_of_curves_is_the_box_of_their_points(seed):
    dice = random.Random(seed)
    cubics = [tuple(dice.uniform(-50, 50) for _ in range(8)) for _ in range(dice.randint(1, 5))]
    points = [curves.point_on(cubic, step / 500) for cubic in cubics for step in range(501)]
    assert curves.extent(cubics) == pytest.approx(curves.box_around(points), abs=0.01)


def test_a_region_shows_exactly_if_all_its_covers_together_leave_some_of_it():
    dice, outcomes = random.Random(1), []
    for _ in range(200):
        places = [(dice.randint(-3, 8), dice.randint(-3, 8)) for _ in range(dice.randint(0, 60))]
        covers = [shapely.box(x, y, x + 4, y + 4) for x, y in places]
        region = shapely.Point(5, 5).buffer(dice.uniform(1, 5))
        outcomes.append(regions.shows_past(region, covers))
        assert outcomes[-1] != shapely.union_all(covers).covers(region)
    assert 40 < sum(outcomes) < 160
