"""Comments as pins, the decision, and the limit on an agent's corrections."""

from playwright.sync_api import expect
from support.co_editing import boxes
from support.editing import rectangle, scene_text

SHOP = "nodes:\n  web: Storefront\n  api: Orders\nedges:\n  - web -> api\n"


def test_a_change_is_requested_answered_resolved_and_passed(add, server, ada, bo):
    add("review.diagram.yaml", SHOP)
    bo.open("review.diagram.yaml")
    ada.open("review.diagram.yaml", "review").sees("Nobody has reviewed this yet.")
    png = ada.page.get_by_role("img", name="The picture under review")
    ada.until(lambda: png.evaluate("(image) => image.naturalWidth"))
    ada.click(ada.item("api"))
    ada.page.get_by_label("What should change?").fill("Call it <b>Sales</b>")
    ada.press("Request change")

    pin = bo.button("Comment 1")
    expect(pin).to_be_visible()
    x, y = bo.centre(bo.item("api"))
    assert 0 < pin.bounding_box()["x"] - x < 100
    assert 0 < y - pin.bounding_box()["y"] < 100
    pin.click()
    bo.sees("Call it <b>Sales</b>")
    bo.source.fill(SHOP.replace("Orders", "Sales\n  - broken"))
    bo.page.get_by_label("Reply").fill("On it")
    bo.page.keyboard.press("Enter")
    expect(ada.page.get_by_role("article", name="Comment 1")).to_contain_text("On it")
    expect(ada.button("Pass")).to_be_disabled()

    bo.source.fill(SHOP.replace("Orders", "Sales"))
    bo.saved()
    ada.press("Resolve")
    expect(pin).to_have_count(0)
    ada.sees("No problems")
    ada.press("Pass")
    bo.sees("Passed by Ada")
    expect(bo.page.locator(".top-bar")).to_contain_text("Reviewed")
    assert "Ada" in (server.root / "linework.reviews.yml").read_text()

    bo.append("title: Shop\n")
    ada.sees("it is a draft again")
    expect(ada.page.locator(".top-bar")).to_contain_text("Draft")


def test_a_pin_follows_its_shape_in_a_drawing(add, ada):
    add("pinned.excalidraw", scene_text(rectangle("a") | {"backgroundColor": "#a5d8ff"}))
    ada.open("pinned.excalidraw", "review").click("a")
    ada.page.get_by_label("What should change?").fill("Lower")
    ada.press("Request change")
    expect(ada.page.get_by_role("article", name="Comment 1")).to_contain_text("Rectangle")
    top = ada.button("Comment 1").bounding_box()["y"]
    ada.drag("a", 0, 100)
    ada.until(lambda: ada.button("Comment 1").bounding_box()["y"] == top + 100)


def test_an_exhausted_run_goes_back_to_a_person(add, server, ada):
    add("loop.diagram.yaml", SHOP)
    ada.open("loop.diagram.yaml", "review")
    agent = server.agent()
    for attempt in range(3):
        ada.append(f"  - api -> web: attempt {attempt}\n")
        ada.saved()
        issues = [{"ids": ["web -> api"], "correction": f"Still wrong {attempt}"}]
        seen = agent.tool("get_diagram", drawing="loop.diagram.yaml")["revision"]
        agent.tool(
            "record_review",
            drawing="loop.diagram.yaml",
            decision="needs_revision",
            issues=issues,
            expected_revision=seen,
        )
    ada.sees("It is a person's turn now.")
    expect(ada.page.locator("button.pin")).to_have_count(3)
    ada.press("Skip review")
    ada.sees("Skipped by Ada")
    expect(ada.page.get_by_text("It is a person's turn now.")).to_have_count(0)


def test_the_workbench_follows_the_reviews_file_on_disk(add, server, ada):
    add("followed.mmd", "graph TD\n  Followed\n")
    file, top_bar = server.root / "linework.reviews.yml", ada.page.locator(".top-bar")
    ada.open("followed.mmd", "review").press("Pass")
    expect(top_bar).to_contain_text("Reviewed")
    passed = file.read_text()

    file.write_text(passed.replace("drawings:\n", "drawings:\n<<<<<<< HEAD\n"))
    ada.sees("git has left a conflict in it")
    expect(top_bar).not_to_contain_text("Reviewed")
    file.write_text(passed)
    ada.sees("Passed by Ada")
    expect(top_bar).to_contain_text("Reviewed")
    file.unlink()
    ada.sees("Nobody has reviewed this yet.")
    expect(top_bar).not_to_contain_text("Reviewed")


def test_a_comment_outlives_its_shape_and_one_too_long_is_told_so(add, server, ada):
    add("gone.excalidraw", boxes("x7Qp", "kept"))
    ada.open("gone.excalidraw", "review").click("x7Qp")
    box = ada.page.locator("form.thread textarea")
    box.fill("a" * 1004)
    ada.sees("This one has 4 too many")
    box.fill("Is this needed?")
    ada.page.locator("form.thread [type=submit]").click()
    thread = ada.page.get_by_role("article", name="Comment 1")
    expect(thread).to_contain_text("Rectangle")
    thread.get_by_role("textbox").fill("b" * 2001)
    thread.get_by_role("textbox").press("Enter")
    ada.sees("the reply can have at most 2,000 characters, and this has 2,001")
    ada.click("x7Qp")
    ada.page.keyboard.press("Delete")
    expect(thread).to_contain_text("A deleted shape")
    expect(thread).not_to_contain_text("x7Qp")
