"""A traced drawing keeps the proportions and the straight lines of its photo."""

from pathlib import Path

import pytest
from support.traced import defects, traced

from linework.layout.fixed.geometry import corners_only
from linework.scene import label_centre

SAMPLES = Path(__file__).parent / "samples"


def elements(name, change=lambda text: text):
    result = traced(change((SAMPLES / f"{name}.csv").read_text("utf-8")))
    assert not result.findings and not defects(result.scene)
    return {element["id"]: element for element in result.scene.elements}


def corners(arrow):
    return corners_only([(arrow["x"] + x, arrow["y"] + y) for x, y in arrow["points"]])


def swap_axes(text):
    return text.replace("id,type,x,y,w,h", "id,type,y,x,h,w")


@pytest.mark.parametrize("change", [str, swap_axes])
def test_a_bar_reaches_over_the_shapes_that_it_joins_in_straight_lines(change):
    found = elements("bar", change)
    length = "width" if change is str else "height"
    assert found["bar"][length] > 0.8 * found["g"][length]
    assert [len(corners(found[arrow])) for arrow in "16"] == [2, 2]


def test_a_straight_link_passes_the_titles_of_the_lanes_on_its_way():
    assert len(corners(elements("title-detour")["1"])) == 2


def test_no_label_hides_a_bend():
    found = elements("label-bend")
    for label in (x for x in found.values() if x.get("containerId") in ("2", "3")):
        x, y = label_centre(arrow := found[label["containerId"]])
        for bend in corners(arrow)[1:-1]:
            gaps = abs(bend[0] - x) - label["width"] / 2, abs(bend[1] - y) - label["height"] / 2
            assert max(gaps) >= 12


def test_two_links_of_a_box_take_a_side_each():
    found = elements("same-side")
    arriving, leaving = corners(found["3"])[-2:], corners(found["4"])[:2]
    assert arriving[0][0] == arriving[1][0] and leaving[0][1] == leaving[1][1]


@pytest.mark.parametrize("sign", ["🕒", "⚙️", "👩‍💻", "邮"])
def test_a_wide_sign_does_not_enlarge_its_circle(sign):
    found = elements("emoji-size", lambda text: text.replace("🕒", sign))
    assert len({found[circle]["width"] for circle in "abc"}) == 1
