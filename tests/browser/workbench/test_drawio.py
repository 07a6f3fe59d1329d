"""A draw.io file is shown but not edited, and a dropped one is imported."""

from playwright.sync_api import expect
from support.drawio import in_png
from support.editing import elements_in
from support.manual import page as manual_page

FILE = manual_page("drawings/deploy.drawio")


def test_it_is_shown_and_follows_its_file(add, ada):
    path = add("shown.drawio", FILE)
    ada.open(path.name).sees("Edit it in draw.io")
    ada.sees("View only")
    path.write_text(FILE[:900])
    ada.sees("the XML is cut short")
    ada.visit().press("New")
    expect(ada.page.get_by_role("menu")).to_contain_text("Mermaid")
    expect(ada.page.get_by_role("menu")).not_to_contain_text("draw.io")


def test_a_dropped_picture_with_a_diagram_inside_becomes_a_drawing(add, ada):
    beside = add("beside.drawio", FILE)
    dropped = ada.open(beside.name).page.evaluate_handle(
        """(bytes) => {
          const transfer = new DataTransfer();
          const options = { type: "image/png" };
          transfer.items.add(new File([new Uint8Array(bytes)], "dropped.drawio.png", options));
          return transfer;
        }""",
        list(in_png(FILE)),
    )
    ada.page.locator(".stage").dispatch_event("drop", {"dataTransfer": dropped})
    ada.dialog.get_by_role("button", name="Import", exact=True).click()
    ada.until(lambda: beside.with_name("dropped.excalidraw").exists())
    ada.saved()
    found = elements_in(beside.with_name("dropped.excalidraw"))
    assert found["label:site"]["containerId"] == "shape:site"
    arrow = ada.until(lambda: ada.elements().get("edge:reads"))
    assert arrow["endBinding"]["elementId"] == "shape:site"
