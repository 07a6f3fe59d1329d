"""Dropping a photo on the workbench."""

import threading

import pytest
from playwright.sync_api import expect
from support.editing import EditServer, make_project, scene_text
from support.photos import ADDITION, READING, photo
from support.scripted_model import Reply, silence

DROP = """(target, [name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name, { type: "image/jpeg" }));
  target.dispatchEvent(new DragEvent("drop", { bubbles: true, cancelable: true, dataTransfer }));
}"""


@pytest.fixture(scope="module")
def server(model, serve):
    return serve({"index.md": "# Home\n", "open.excalidraw": scene_text("a")}, env=model.env)


def drop(person, name, on=".shelf", content=None):
    person.page.locator(on).evaluate(DROP, [name, list(content or photo())])


def test_progress_then_each_steps_output_then_the_drawing(ada, model):
    model.script(Reply(READING + "\n" * 8, gate=(gate := threading.Event())), ADDITION, "OK")
    drop(ada.visit(), "plan.jpg")
    ada.sees("The photo is sent to scripted")
    ada.press("Read the photo")
    ada.sees("lines so far")
    gate.set()
    ada.sees("found nothing to correct")
    picture = ada.dialog.get_by_alt_text("Drawing")
    ada.until(lambda: picture.evaluate("(image) => image.naturalWidth"))
    ada.dialog.get_by_role("button", name="Look for what was missed").click()
    ada.dialog.get_by_role("radio", name="Model's answer").click()
    expect(ada.dialog.get_by_role("textbox")).to_have_value(ADDITION)
    ada.press("Open the drawing")
    ada.until(lambda: {"Idea", "Published"} <= ada.texts())


def test_an_arrow_follows_a_shape_that_is_dragged(ada, server):
    server.agent().tool("import_drawing", drawing="bound", content=READING)
    before = ada.open("bound.excalidraw").until(ada.elements)["a1"]["width"]
    ada.drag("draft", 80)
    ada.until(lambda: ada.elements()["a1"]["width"] > before + 20)


def test_it_goes_on_when_closed_and_cancelling_keeps_the_best(ada, model, server):
    model.script(READING, silence())
    drop(ada.visit(), "slow.jpg")
    ada.press("Read the photo")
    ada.sees("3 rows")
    ada.visit()
    ada.press("Show")
    ada.sees("3 rows")
    ada.press("Cancel")
    ada.sees("The best result so far is saved")
    assert (server.docs / "slow.excalidraw").exists()


def test_on_a_canvas_it_is_an_offer(ada):
    drop(ada.open("open.excalidraw"), "offered.jpg", ".excalidraw")
    ada.press("Make it editable")
    expect(ada.dialog.get_by_role("textbox")).to_have_value("offered")


def test_in_chinese_a_file_that_is_no_image(enter):
    mei = enter("Mei", locale="zh-CN")
    drop(mei.visit(), "broken.jpg", content=b"Dear diary")
    mei.press("识别照片")
    mei.sees("无法读取这个图片文件")


def test_without_a_model_it_names_both_ways(enter, tmp_path):
    make_project(tmp_path, {"index.md": "# Home\n"})
    with EditServer(tmp_path, env={"LINEWORK_MODEL": ""}) as plain:
        ada = enter("Ada", server=plain).visit()
        drop(ada, "plan.jpg")
        ada.sees("linework mcp")
        ada.sees("LINEWORK_MODEL")
