"""DiagramIR and Mermaid: the source editor beside the live picture."""

from playwright.sync_api import expect

SHOP = "nodes:\n  web: Storefront\n  api: Orders\nedges:\n  - web -> api\n"


def test_two_people_write_one_fence_and_the_rest_of_the_page_stays(add, ada, bo):
    before, after = "# Shop\r\n\r\n```diagram\r\n", "```\r\n\r\nThe  end.  \r\n"
    path = add("shop.md", before + SHOP.replace("\n", "\r\n") + after)
    written = path.read_bytes()
    for person in (ada, bo):
        person.open("shop.md#1")
    ada.drag(ada.item("web"), 0, 60)
    ada.saved()
    assert path.read_bytes() == written

    ada.append("  - api -> web: receipt\n")
    bo.until(lambda: "receipt" in bo.texts())
    expect(bo.page.locator(".cm-ySelectionInfo")).to_have_text("Ada")
    bo.append("  - api -> api: retry\n")
    ada.until(lambda: "retry" in ada.texts())
    ada.source.press("Control+z")
    bo.until(lambda: bo.texts() == {"Storefront", "Orders", "retry"})
    ada.saved()

    page = path.read_bytes().decode()
    assert page.startswith(before)
    assert page.endswith("  - web -> api\r\n  - api -> api: retry\r\n" + after)
    # Its first edit gave the fence an id, and the address has followed.
    ada.page.wait_for_url(lambda url: "%231" not in url)
    ada.page.reload()
    expect(ada.source).to_contain_text("retry")


def paste(person, text):
    person.source.press("Control+a")
    person.page.keyboard.insert_text(text)


def test_clearing_pasting_and_undoing_leave_a_fence_with_one_id(add, ada):
    pasted = "edges:\n  - Shop -> Bank"
    path = add("paste.md", before := f"```diagram\nid: own\n{SHOP}```\n")
    ada.open("paste.md#own")
    paste(ada, pasted)
    ada.until(lambda: path.read_text() == f"```diagram\nid: own\n{pasted}\n```\n")
    ada.source.press("Control+z")
    ada.until(lambda: path.read_text() == before)

    ada.source.press("Control+a")
    ada.source.press("Delete")
    ada.until(lambda: path.read_text() == "```diagram\nid: own\n```\n")
    ada.page.keyboard.insert_text(pasted)
    ada.until(lambda: ada.texts() == {"Shop", "Bank"})
    ada.saved()
    assert path.read_text() == f"```diagram\nid: own\n{pasted}\n```\n"


def test_pasting_over_a_hand_edited_source_leaves_the_choice_to_the_person(add, ada):
    path = add("over.diagram.yaml", SHOP)
    ada.open("over.diagram.yaml").press("Edit by hand")
    expect(ada.button("Keep in source…")).to_be_visible()
    ada.page.reload()
    ada.press("Source")
    paste(ada, "edges:\n  - Shop -> Bank")
    ada.sees("the source has changed since")
    expect(ada.button("Redraw from source…")).to_be_visible()
    ada.saved()
    assert path.read_text() == "scene: over.excalidraw\nedges:\n  - Shop -> Bank"


def test_an_error_is_located_and_the_last_picture_stays(add, ada):
    add("typo.diagram.yaml", SHOP)
    ada.open("typo.diagram.yaml").append("  - api -> apii\n")
    problem = ada.page.get_by_role("list", name="Problems").get_by_role("button")
    expect(problem).to_contain_text('did you mean "api"?')
    expect(problem).to_contain_text("Line 6")
    ada.sees("Showing the last picture without errors")
    assert ada.texts() == {"Storefront", "Orders"}
    problem.click()
    expect(ada.page.locator(".cm-activeLine")).to_contain_text("apii")
    expect(ada.source).to_be_focused()


def test_a_problem_selects_its_items_and_an_item_marks_its_line(add, ada):
    pinned = "nodes:\n  a: {position: [0, 0]}\n  b: {position: [20, 10]}\n  c: Alone\n"
    add("overlap.diagram.yaml", pinned)
    ada.open("overlap.diagram.yaml")
    ada.page.get_by_role("list", name="Problems").get_by_text("overlaps the node").click()
    expect(ada.page.locator(".highlights rect")).to_have_count(2)
    ada.click(ada.item("c"))
    expect(ada.page.locator(".marked-line")).to_have_text("c: Alone")


def test_completion_offers_keys_values_and_ids_by_place(add, ada):
    add("complete.diagram.yaml", SHOP)
    ada.open("complete.diagram.yaml")
    offers = ada.page.locator(".cm-completionLabel")
    for typed, expected in [
        ("dir", ["direction"]),
        ("direction: r", ["right"]),
        ("  - web -> a", ["api"]),
        ("  - web -> api: {flo", ["flow"]),
        ("  - web -> api: {label: x, flow: wr", ["write"]),
        ("  - from: w", ["web"]),
        ("groups:\n  back:\n    kind: la", ["lane"]),
        ("groups:\n  back: {nodes: [web, a", ["api"]),
        ("kind: seq", ["sequence"]),
        ("kind: sequence\nn", ["nodes", "notes", "numbered"]),
        ("kind: timeline\nn", ["nodes", "notes", "numbered"]),
        ("  - web -> api: {tec", ["technology"]),
        ("classes:\n  old: gray\n  fn: {icon_p", ["icon_position"]),
        ("classes:\n  old: gray\nlegend: [o", ["old"]),
        ("legend:\n  data", ["database"]),
        ("nodes:\n  t: [id PK, FK, item int]\nedges:\n  - web -> t.i", ["id", "item"]),
        ("nodes:\n  t:\n    - id int\n    - name\nedges:\n  - t.n", ["name"]),
        ("kind: sequence\nedges:\n  - div", ["divider"]),
        ("  - web -> api: {l", ["label", "length", "line", "link"]),
        ("kind: sequence\nedges:\n  - web -> api: {l", ["label", "line", "link"]),
    ]:
        ada.source.fill(SHOP + typed)
        ada.source.press("Control+Space")
        expect(offers).to_have_text(expected)
        ada.source.press("Escape")

    ada.source.fill(SHOP + "dire")
    ada.source.press("c")
    offers.click()
    offers.get_by_text("right").click()
    expect(ada.source).to_contain_text("direction: right")


def test_completion_finds_an_icon_by_an_alias_and_shows_it(add, ada):
    add("icons.diagram.yaml", SHOP)
    ada.open("icons.diagram.yaml")
    ada.source.fill("nodes:\n  files: {icon: aws/simple-storag")
    ada.source.press("e")
    choice = ada.page.get_by_role("option").first
    expect(choice.locator(".cm-completionLabel")).to_have_text("aws/s3")
    expect(choice.locator("img")).not_to_have_js_property("naturalWidth", 0)
    choice.click()
    expect(ada.source).to_contain_text("{icon: aws/s3")


def test_mermaid_written_offline_reaches_the_picture_and_the_file(add, ada):
    path = add("flow.mmd", "flowchart LR\n  a --> b\n")
    ada.open("flow.mmd").go_offline()
    with ada.page.expect_event("requestfailed", lambda sent: sent.url.endswith("/api/preview")):
        ada.append("  b --> c[完成]\n")
    ada.go_online()
    ada.until(lambda: "完成" in ada.texts())
    ada.saved()
    assert path.read_text() == "flowchart LR\n  a --> b\n  b --> c[完成]\n"


def test_text_that_would_pull_a_file_into_the_page_is_refused(add, ada):
    page = f"```diagram\nid: safe\n{SHOP}```\n"
    path = add("safe.md", page)
    ada.open("safe.md#safe").append('--8<-- "secrets.txt"\n')
    ada.sees("This text cannot go into the page.")
    assert path.read_text() == page
    ada.source.press("Control+z")
    ada.saved()


def test_a_new_diagram_is_written_with_the_keyboard_alone(server, ada):
    ada.visit()
    expect(ada.button("New")).to_be_visible()
    keys = ada.page.keyboard
    keys.press("n")
    ada.page.get_by_role("menuitem", name="DiagramIR").press("Enter")
    ada.dialog.get_by_label("File name").press("Enter")
    expect(ada.source).to_be_focused()
    keys.press("Control+a")
    for line in ("edges:", "- a -> b", "- b -> c: why", "- c -> d: {label: how}", "- d -> e:"):
        keys.insert_text(line)
        keys.press("Enter")
    keys.insert_text("label: when")
    ada.until(lambda: ada.texts() == {*"abcde", "why", "how", "when"})


def test_undo_outlasts_a_change_of_language(add, ada):
    path = add("undo.diagram.yaml", SHOP)
    ada.open("undo.diagram.yaml").append("title: Shop\n")
    ada.saved()
    ada.choose("Account and settings", "简体中文")
    ada.page.get_by_role("textbox", name="图的源码").press("Control+z")
    ada.until(lambda: path.read_text() == SHOP)
