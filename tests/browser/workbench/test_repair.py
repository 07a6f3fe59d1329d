"""Edits that meet in one label or arrow. Either person's may win, so each tries both parts."""

import json

import pytest
from support.co_editing import agree, boxes, together
from support.editing import elements_in
from support.manual import GALLERY
from support.scenes import document

import linework

WORDS = "other words entirely"


def test_a_label_stays_on_its_box_when_one_moves_it_and_another_rewords_it(add, ada, bo):
    together(add, "label.excalidraw", boxes("a"), ada, bo)
    ada.relabel("a", "One")
    bo.until(lambda: bo.texts() == {"One"})
    for mover, writer, words in ((ada, bo, "Second"), (bo, ada, "Hi")):
        bo.go_offline()
        writer.relabel("a", words)
        mover.page.mouse.click(1000, 700)
        mover.drag("a", 0, 90)
        bo.go_online()

        def is_centred():
            box, label = agree(ada, bo).values()
            return abs(label["y"] + label["height"] / 2 - box["y"] - box["height"] / 2) < 1

        ada.until(is_centred)
        assert ada.texts() == {words}
    assert ada.elements()["a"]["y"] == 180


@pytest.mark.parametrize("routing", ["orthogonal", "curved"])
def test_an_arrow_stays_on_both_ends_when_each_person_moves_one(add, server, ada, bo, routing):
    name = f"{routing}.diagram.yaml"
    add(name, f"direction: right\nrouting: {routing}\nedges:\n  - left -> right\n")
    server.person().post("/api/edit-by-hand", json={"drawing": name}).raise_for_status()
    left, right = ada.open(name).item("left"), bo.open(name).item("right")
    bo.go_offline()
    ada.drag(left, -120, -110)
    bo.drag(right, 120, 110)
    bo.go_online()

    def is_attached():
        shown = agree(ada, bo)
        [arrow] = [each for each in shown.values() if each["type"] == "arrow"]

        def distance(point, box):
            x, y = arrow["x"] + point[0] - box["x"], arrow["y"] + point[1] - box["y"]
            return abs(max(-x, x - box["width"], -y, y - box["height"]))

        ends = zip(
            (arrow["points"][0], arrow["points"][-1]), (shown[left], shown[right]), strict=True
        )
        return all(distance(*end) < 12 for end in ends)

    ada.until(is_attached)


def test_new_words_outlive_a_change_that_wraps_the_old_ones(add, ada, bo):
    for turn, (resizer, writer) in enumerate([(ada, bo), (bo, ada)]):
        path = together(add, f"wrap{turn}.excalidraw", boxes("a"), ada, bo)
        ada.relabel("a", "One two three")
        agree(ada, bo)
        bo.go_offline()
        writer.relabel("a", WORDS)
        resizer.click("a")
        resizer.page.get_by_test_id("fontSize-veryLarge").click(force=True)
        ada.saved()
        bo.go_online()
        bo.until(
            lambda: "".join(labels(agree(ada, bo))[0]["text"].split()) == "".join(WORDS.split())
        )
        assert "other" in labels(elements_in(path))[0]["text"].replace("\n", "")


def test_a_text_is_as_wide_as_its_new_words_when_another_moved_it(add, ada, bo):
    for turn, (mover, writer) in enumerate([(ada, bo), (bo, ada)]):
        together(add, f"wide{turn}.excalidraw", boxes("a"), ada, bo)
        ada.page.mouse.dblclick(800, 600)
        ada.page.locator(".excalidraw-wysiwyg").fill("Short")
        ada.page.keyboard.press("Escape")
        [key] = (each["id"] for each in labels(agree(ada, bo)))
        bo.go_offline()
        writer.relabel(key, WORDS)
        width = writer.elements()[key]["width"]
        mover.drag(key, 0, 60)
        ada.saved()
        bo.go_online()
        bo.until(lambda: agree(ada, bo)[key]["width"] == pytest.approx(width, abs=1))  # noqa: B023


def test_two_labels_for_one_box_can_both_be_read(add, ada, bo):
    path = together(add, "twice.excalidraw", boxes("a"), ada, bo)
    bo.go_offline()
    ada.relabel("a", "Ours")
    bo.relabel("a", "Theirs")
    bo.go_online()
    bo.until(lambda: {each["containerId"] for each in labels(agree(ada, bo))} == {"a", None})
    saved = elements_in(path)
    inside, below = sorted(labels(saved), key=lambda each: each["y"])
    assert {inside["text"], below["text"]} == {"Ours", "Theirs"}
    assert saved["a"]["boundElements"] == [{"id": inside["id"], "type": "text"}]
    assert below["y"] > saved["a"]["y"] + saved["a"]["height"]


def test_a_new_arrow_follows_a_box_that_was_moved_meanwhile(add, ada, bo):
    together(add, "follow.excalidraw", boxes("a"), ada, bo)
    bo.go_offline()
    x, y = bo.centre("a")
    key = bo.draw("arrow", x + 300, y, -246, 0)
    ada.drag("a", -60, 150)
    ada.saved()
    bo.go_online()

    def end():
        arrow = agree(ada, bo)[key]
        return arrow["x"] + arrow["points"][-1][0], arrow["y"] + arrow["points"][-1][1]

    bo.until(lambda: end() == pytest.approx((-60 + 104, 150 + 30), abs=3))


def test_an_end_that_someone_pulls_off_its_box_is_not_put_back(add, ada, bo):
    together(add, "pull.excalidraw", boxes("a"), ada, bo)
    x, y = ada.centre("a")
    key = ada.draw("arrow", x + 300, y, -246, 0)
    x, y = bo.centre("a")
    bo.until(lambda: key in bo.elements())
    bo.page.mouse.click(x + 120, y)
    selected = "[...canvas.state.collaborators.values()][0]?.selectedElementIds ?? {}"
    ada.until(lambda: key in ada.canvas(selected))
    bo.page.mouse.move(x + 54, y)
    bo.page.mouse.down()
    bo.page.mouse.move(x + 54, y + 200)
    ada.until(lambda: ada.elements()[key]["height"] > 150)
    bo.page.mouse.up()
    arrow = agree(ada, bo)[key]
    assert (arrow["endBinding"], arrow["height"]) == (None, pytest.approx(200, abs=5))


def test_edits_in_turn_leave_nothing_to_mend_in_any_generated_diagram(add, ada, bo):
    elements = []
    for number, source in enumerate(GALLERY):
        scene = linework.loads(source).to_excalidraw()
        for key in sorted((each["id"] for each in json.loads(scene)["elements"]), key=len):
            scene = scene.replace(f": {json.dumps(key)}", f": {json.dumps(f'{number} {key}')}")
        elements += json.loads(scene)["elements"]
    together(add, "turns.excalidraw", json.dumps(document(*elements)), ada, bo)

    def nudge(person):
        for key in ("Control+a", "ArrowDown", "Escape"):
            person.page.keyboard.press(key)
        return agree(ada, bo)

    before, after = nudge(ada), nudge(bo)
    assert len(labels(before)) > 200
    for old in labels(before):
        new = after[old["id"]]
        assert (new["text"], new["width"]) == (old["text"], old["width"])
        assert new["x"] == pytest.approx(old["x"], abs=1)


def labels(elements):
    return [each for each in elements.values() if each["type"] == "text"]
