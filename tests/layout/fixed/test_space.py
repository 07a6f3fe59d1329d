import random
from itertools import combinations

import pytest

from linework.layout.fixed import free_space, remove_overlaps
from linework.layout.graph import Rect


def apart(a, b):
    return max(a.x - b.x - b.width, b.x - a.x - a.width, a.y - b.y - b.height, b.y - a.y - a.height)


def test_a_free_place_is_kept():
    assert free_space(Rect(0, 0, 50, 50), [Rect(70, 0, 50, 50)], 20) == Rect(0, 0, 50, 50)


def test_the_nearest_free_place_is_taken():
    assert free_space(Rect(0, 10, 100, 40), [Rect(0, 0, 100, 40)], 20) == Rect(0, 60, 100, 40)


def test_a_way_is_found_out_of_a_large_crowd():
    crowd = [Rect(x * 60, y * 60, 50, 50) for x in range(60) for y in range(60)]
    place = free_space(Rect(1800, 1800, 50, 50), crowd, 20)
    assert all(apart(place, other) >= 19.9 for other in crowd)


def test_a_row_gives_way_in_order_and_the_rest_stays():
    row = [Rect(x, 0, 40, 200) for x in (0, 60, 120, 500)]
    placed = remove_overlaps([Rect(-20, 0, 40, 200), *row], 20, fixed={0})
    assert [rect.x for rect in placed] == [-20, 40, 100, 160, 500]


@pytest.mark.parametrize("seed", range(20))
def test_no_overlap_is_left(seed):
    rng = random.Random(seed)
    rects = [Rect(*(rng.uniform(20, 300) for _ in range(4))) for _ in range(25)]
    placed = remove_overlaps(rects, 15, fixed={3})
    assert placed[3] == rects[3]
    assert all(apart(a, b) >= 14.9 for a, b in combinations(placed, 2))
