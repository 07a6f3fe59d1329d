"""An agent's request shows what it would change, and leaves the screen once it no longer stands."""

from playwright.sync_api import expect
from support.co_editing import boxes
from support.editing import elements_in

PHONE = {"viewport": {"width": 375, "height": 700}}


def ask(agent, tool, **arguments):
    return agent.tool(tool, **arguments)["error"]["code"]


def test_each_request_shows_what_it_would_change_and_where(add, server, ada, enter):
    path, agent = add("plan.excalidraw", boxes("a", "b")), server.agent()
    add("guides/use.md", "![Plan](../plan.excalidraw)\n")
    agent.tool("save_version", drawing=path.name)
    ada.open(path.name).relabel("a", "Kitchen")
    ada.saved()
    ask(agent, "restore_version", drawing=path.name, version=1)
    ask(agent, "import_drawing", drawing=path.name, content="graph LR\n  Basket --> Till")
    ask(agent, "save_scene", drawing=path.name, replace=True)
    ask(agent, "delete_drawing", drawing=path.name)
    banners = ada.page.locator(".banners .notice")
    expect(banners).to_contain_text(
        ["restore version 1", "with an import", "overwrite shapes", "delete the drawing"]
    )

    ada.button("See what would happen", banners.nth(1)).click()
    changes = ada.dialog.get_by_role("list", name="Changes")
    expect(changes).to_contain_text("AddedBasket")
    expect(changes).to_contain_text("RemovedKitchen")
    expect(ada.dialog).to_contain_text("Shown on guides/use.md")
    ada.until(lambda: ada.dialog.get_by_role("img").evaluate("(image) => image.naturalWidth"))
    assert ada.violations(".dialog") == []

    bo = enter("Bo", "editor", **PHONE).visit("page=approvals")
    cards = bo.page.get_by_role("article")
    expect(cards).to_have_count(4)
    expect(cards.first).to_contain_text("Kitchen")
    expect(bo.page.get_by_role("main")).not_to_contain_text("{")
    assert cards.first.locator("header p").first.bounding_box()["width"] > 240
    assert bo.page.locator(".page-scroll").evaluate("(x) => x.scrollWidth <= x.clientWidth")

    # Once one is carried out, the drawing has changed, and the others lapse for everybody.
    bo.button("Approve", cards.nth(2)).click()
    bo.sees("Nothing is waiting for you")
    expect(ada.dialog).to_have_count(0)
    expect(banners).to_have_count(0)
    assert elements_in(path) == {}


def test_a_request_lapses_on_an_edit_and_can_be_made_again_after_a_denial(add, server, ada, bo):
    path, agent = add("late.excalidraw", boxes("a")), server.agent()
    ada.open(path.name)
    bo.visit("page=approvals")
    assert ask(agent, "delete_drawing", drawing=path.name) == "approval_required"
    bo.press("Deny")
    bo.sees("Nothing is waiting for you")
    assert ask(agent, "delete_drawing", drawing=path.name) == "approval_denied"
    assert ask(agent, "delete_drawing", drawing=path.name) == "approval_required"
    bo.sees("asks to delete the drawing")
    ada.sees("asks to delete the drawing")
    ada.drag("a", 60)
    bo.sees("Nothing is waiting for you")
    expect(ada.button("Approve")).to_have_count(0)


def test_drawing_again_from_the_source_shows_the_hand_edits_that_would_go(add, server, ada):
    add("shop.mmd", "graph LR\n  a[Basket] --> b\n")
    ada.open("shop.mmd").press("Edit by hand")
    ada.until(
        lambda: ada.canvas("canvas && !canvas.state.viewModeEnabled && !canvas.state.isLoading")
    )
    ada.relabel(ada.item("a"), "Trolley")
    ada.saved()
    assert ask(server.agent(), "render_diagram", drawing="shop.mmd") == "approval_required"
    ada.press("See what would happen")
    expect(ada.dialog).to_contain_text("Trolley → Basket")
    ada.button("Deny", ada.dialog).click()
    expect(ada.dialog).to_have_count(0)
