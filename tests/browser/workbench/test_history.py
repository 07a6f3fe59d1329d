"""Versions, hand edits of generated diagrams, and what agents must ask for."""

from playwright.sync_api import expect
from support.editing import elements_in

SHOP = "# Keep me.\nnodes:\n  web: Storefront\n  api: Orders\nedges:\n  - web -> api\n"


def badge(person, text):
    expect(person.page.locator(".top-bar .badge").get_by_text(text)).to_be_visible()


def is_synced(person):
    expect(person.button("Edit by hand")).to_be_visible()
    expect(person.page.locator(".top-bar .badge")).to_have_text(["Draft"])


def edit_by_hand(person):
    person.press("Edit by hand")
    badge(person, "Diverged")
    person.until(lambda: person.canvas("canvas?.state.viewModeEnabled === false"))
    person.until(lambda: "Orders" in person.texts())


def test_a_checkpoint_is_compared_and_restored(add, ada):
    path = add("versions.diagram.yaml", SHOP)
    ada.open("versions.diagram.yaml", "history").append("  - api -> api: retry\n")
    ada.page.get_by_label("Name a checkpoint").fill("Before the rewrite")
    ada.press("Save")
    versions = ada.page.get_by_role("list", name="Versions").get_by_role("button")
    expect(versions).to_have_count(1)
    expect(versions).to_contain_text("Ada")
    ada.until(lambda: versions.locator("img").evaluate("(image) => image.naturalWidth"))
    ada.source.fill(SHOP.replace("Orders", "Sales\n  db: Ledger"))
    ada.saved()

    versions.click()
    changes = ada.dialog.get_by_role("list", name="Changes").first
    for change in ("AddedLedger", "RelabelledOrders → Sales", "Removed"):
        expect(changes).to_contain_text(change)
    picture = ada.dialog.get_by_role("img", name="Before and after")
    ada.until(lambda: picture.evaluate("(image) => image.naturalWidth"))
    ada.press("Restore this version")
    ada.until(lambda: ada.texts() == {"Storefront", "Orders", "retry"})
    expect(versions).to_have_count(3)
    assert path.read_text() == SHOP + "  - api -> api: retry\n"


def test_hand_edits_diverge_go_stale_and_need_a_person_to_be_replaced(add, server, ada, bo):
    path = add("hand.diagram.yaml", SHOP)
    is_synced(bo.open("hand.diagram.yaml"))
    edit_by_hand(ada.open("hand.diagram.yaml"))
    node = ada.item("api")
    before = ada.elements()
    ada.drag(node, 150, 90)
    ada.saved()
    [scene] = server.docs.glob("hand*.excalidraw")
    assert elements_in(scene)[node]["x"] == before[node]["x"] + 150
    [arrow] = [key for key, each in before.items() if each["type"] == "arrow"]
    assert elements_in(scene)[arrow]["points"] != before[arrow]["points"]
    bo.until(lambda: bo.elements().get(node, {}).get("x") == before[node]["x"] + 150)

    bo.append("title: Shop\n")
    badge(ada, "Stale")
    bo.press("Mark as up to date")
    badge(ada, "Diverged")
    agent = server.agent()
    for verdict, line in (("Deny", "description: A shop\n"), ("Approve", "subtitle: Today\n")):
        bo.append(line)
        bo.saved()
        asked = agent.tool("render_diagram", drawing="hand.diagram.yaml")
        assert asked["error"]["code"] == "approval_required"
        assert "scene:" in path.read_text()
        ada.sees("asks to drop the hand edits")
        ada.press(verdict)
        expect(bo.button("Approve")).to_have_count(0)
    is_synced(bo)
    assert "scene:" not in path.read_text()

    # The hand edits are still in the history.
    ada.press("History")
    ada.page.get_by_role("list", name="Versions").get_by_role("button").first.click()
    ada.press("Restore this version")
    bo.until(lambda: bo.elements().get(node, {}).get("x") == before[node]["x"] + 150)
    ada.press("Redraw from source…")
    ada.press("Replace hand edits")
    is_synced(bo)


def test_keep_in_source_lists_what_it_cannot_express_and_asks(add, ada):
    path = add("keep.diagram.yaml", SHOP)
    edit_by_hand(ada.open("keep.diagram.yaml"))
    ada.drag(ada.item("api"), 160, 80)
    ada.relabel(ada.item("web"), "Shop")
    ada.draw("freedraw", 1000, 600)
    ada.press("Keep in source…")
    expect(ada.dialog.get_by_role("list", name="Goes into the source")).to_contain_text("Shop")
    expect(
        ada.dialog.get_by_role("list", name="cannot express").get_by_role("listitem")
    ).to_have_count(1)
    expect(ada.button("Keep in source", ada.dialog)).to_be_disabled()
    ada.dialog.get_by_label("Drop these").check()
    ada.press("Keep in source")
    is_synced(ada)
    expect(ada.source).to_contain_text("position")
    assert path.read_text().startswith("# Keep me.\n")
    ada.until(lambda: ada.texts() == {"Shop", "Orders"})


def test_a_fence_without_an_id_is_edited_by_hand_and_renamed_while_open(add, ada):
    page = add("fence.md", f"```diagram\n{SHOP}```\n")
    edit_by_hand(ada.open("fence.md#1", "history"))
    node = ada.item("api")
    before = ada.elements()[node]["x"]
    ada.drag(node, 100)
    ada.choose("More actions", "Rename…")
    ada.dialog.get_by_label("Id of the fence").fill("shop")
    ada.press("Rename")
    ada.page.wait_for_url(lambda url: "fence.md%23shop" in url)
    ada.until(lambda: "id: shop" in page.read_text())
    # It is still the same canvas, with its undo history.
    ada.press("Undo")
    ada.until(lambda: ada.elements()[node]["x"] == before)


def test_mermaid_is_converted_before_its_hand_edits_are_kept(add, server, ada):
    add("convert.mmd", "flowchart TD\n  web[Storefront] --> api[Orders]\n")
    edit_by_hand(ada.open("convert.mmd"))
    ada.drag(ada.item("api"), 160, 80)
    ada.press("Keep in source…")
    ada.press("Convert and keep")
    expect(ada.source).to_contain_text("position")
    assert [path.name for path in server.docs.glob("convert*")] == ["convert.diagram.yaml"]


def test_an_agent_deletes_only_through_the_approvals_page(add, server, ada):
    path = add("doomed.mmd", "graph TD\n  a\n")
    ada.visit()
    server.agent("Tidy").tool("delete_drawing", drawing="doomed.mmd")
    ada.page.get_by_role("link", name="Approvals 1").click()
    ada.sees("Tidy asks to delete the drawing")
    assert path.exists()
    ada.press("Approve")
    ada.sees("Nothing is waiting for you")
    assert not path.exists()
    ada.page.get_by_role("link", name="Activity").click()
    log = ada.page.get_by_role("list", name="Activity")
    expect(log).to_contain_text("Ada approved a request")
    expect(log).to_contain_text("Tidy Agent deleted a drawing")
