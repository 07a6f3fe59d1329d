"""Finding, making, importing, exporting and removing drawings."""

import json

import yaml
from playwright.sync_api import expect
from support.co_editing import boxes
from support.editing import EditServer, elements_in, make_project, scene_text

MERMAID = "flowchart LR\n  subgraph Shop\n    a[Basket] --> b[Till]\n  end\n"


def test_an_empty_project_leads_to_a_first_drawing_by_keyboard(tmp_path, enter):
    docs = make_project(tmp_path, {})
    with EditServer(tmp_path) as server:
        ada = enter(server=server, link=server.login_url)
        ada.sees("No diagrams yet")
        ada.page.keyboard.press("n")
        ada.page.get_by_role("menuitem").first.press("Enter")
        expect(ada.dialog.get_by_label("File name")).to_be_focused()
        ada.page.keyboard.type("plans/first\n")
        ada.sees("Pick a tool and draw")
        drawn = ada.draw("rectangle", 500, 300)
        ada.saved()
        assert list(elements_in(docs / "plans/first.excalidraw")) == [drawn]


def test_a_thousand_drawings_cost_a_screenful(tmp_path, enter):
    files = {f"part{n % 5}/drawing-{n}.mmd": f"graph LR\n  a --> n{n}\n" for n in range(1000)}
    make_project(tmp_path, files | {"guide.md": "![x](part2/drawing-777.mmd)"})
    with EditServer(tmp_path) as server:
        ada, pictures = enter(server=server), set()
        ada.page.on("request", lambda sent: "thumbnail" in sent.url and pictures.add(sent.url))
        cards = ada.visit("order=name").page.get_by_role("article")
        expect(cards.first).to_have_accessible_name("drawing-0")
        ada.page.locator(".page-scroll").evaluate("(list) => list.scrollTo(0, 1e9)")
        expect(cards.last).to_have_accessible_name("drawing-999")
        assert cards.count() < 30

        ada.page.keyboard.press("/")
        ada.page.keyboard.insert_text("GUIDE")
        expect(cards).to_have_count(1)
        ada.until(lambda: cards.locator("img").evaluate("(image) => image.naturalWidth"))
        assert len(pictures) < 60
        ada.press("1 page")
        ada.sees("guide.md")
        ada.page.keyboard.press("Escape")
        ada.page.get_by_label("Filter").select_option("unused")
        ada.press("Clear search and filters")

        ada.page.get_by_role("searchbox").press("ArrowDown")
        ada.page.keyboard.press("ArrowRight")
        ada.page.keyboard.press("Enter")
        expect(ada.page.get_by_role("heading", level=1)).to_have_text("drawing-1")
        ada.page.keyboard.press("Control+p")
        ada.page.get_by_role("combobox").fill("part3 998")
        ada.page.keyboard.press("Enter")
        ada.until(lambda: "n998" in ada.texts())


def test_rename_archive_delete_and_the_way_back(add, server, ada, bo):
    path = add("plan.excalidraw", scene_text("a"))
    page = add("guides/use.md", "![Plan](../plan.excalidraw)\n")
    bo.open("plan.excalidraw")
    ada.visit().choose("Actions for plan", "Rename…")
    ada.dialog.get_by_label("File name").fill("maps/route")
    ada.press("Rename")
    expect(bo.page.get_by_role("heading", level=1)).to_have_text("route")
    assert page.read_text() == "![Plan](../maps/route.excalidraw)\n"
    assert not path.exists()
    path = server.docs / "maps/route.excalidraw"

    ada.choose("Actions for route", "Archive")
    bo.save_state("View only")
    expect(ada.page.get_by_role("article", name="route")).to_have_count(0)
    bo.press("Unarchive")
    bo.saved()

    ada.choose("Actions for route", "Delete…")
    expect(ada.dialog).to_contain_text("guides/use.md")
    ada.press("Delete")
    bo.sees("This diagram is not here")
    assert not path.exists()
    bo.press("Look in the trash")
    bo.press("Restore")
    expect(ada.page.get_by_role("article", name="route")).to_be_visible()
    assert list(elements_in(path)) == ["a"]


def test_import_as_new_and_replacing_after_confirmation(add, server, ada, tmp_path):
    ada.visit().choose("New", "Import…")
    ada.dialog.get_by_label("Or paste Mermaid").fill("flowchart LR\n  a --> \n  ((")
    ada.press("Import")
    expect(ada.dialog.get_by_role("alert")).to_be_visible()
    ada.dialog.get_by_label("Or paste Mermaid").fill(MERMAID)
    ada.press("Import")
    ada.until(lambda: ada.texts() == {"Shop", "Basket", "Till"})
    path = server.docs / "imported.excalidraw"

    # Dropped on the canvas, a drawing replaces nothing until the person has said so twice.
    dropped = ada.page.evaluate_handle(
        """(text) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([text], "other.excalidraw"));
          return transfer;
        }""",
        scene_text("other"),
    )
    ada.page.locator("canvas.interactive").dispatch_event("drop", {"dataTransfer": dropped})
    ada.dialog.get_by_role("radio", name="Replacing this one").click()
    ada.press("Import")
    ada.sees("What it holds now is kept as a version")
    assert "Basket" in path.read_text()
    ada.press("Replace")
    ada.until(lambda: ada.elements().keys() == {"other"})
    assert server.agent().tool("list_versions", drawing="imported.excalidraw")["total"] >= 1

    (tmp_path / "chosen.excalidraw").write_text(scene_text("chosen"))
    ada.choose("More actions", "Import…")
    ada.dialog.locator("[type=file]").set_input_files(tmp_path / "chosen.excalidraw")
    ada.press("Import")
    ada.until(lambda: ada.elements().keys() == {"chosen"})
    assert list(elements_in(server.docs / "chosen.excalidraw")) == ["chosen"]


def test_pasted_mermaid_exports_and_markdown(add, ada):
    add("art/out.excalidraw", scene_text())
    ada.open("art/out.excalidraw").page.mouse.click(600, 400)
    ada.page.evaluate("(text) => navigator.clipboard.writeText(text)", MERMAID)
    ada.page.keyboard.press("Control+v")
    ada.until(lambda: ada.texts() == {"Shop", "Basket", "Till"})

    def exported(item):
        with ada.page.expect_download() as download:
            ada.choose("Export", item)
        return download.value.suggested_filename, download.value.path().read_bytes()

    name, svg = exported("SVG")
    assert name == "out.svg"
    assert b"Basket" in svg
    assert exported("PNG")[1].startswith(b"\x89PNG")
    assert len(json.loads(exported("Excalidraw JSON")[1])["elements"]) == len(ada.elements())

    def copied():
        return ada.page.evaluate("navigator.clipboard.readText()")

    ada.choose("More actions", "Copy Markdown")
    ada.until(lambda: copied() == "![out](/art/out.excalidraw)")
    ada.choose("More actions", "Copy Markdown for a page…")
    ada.dialog.get_by_label("Page").fill("guides/new.md")
    ada.press("Copy")
    ada.until(lambda: copied() == "![out](../art/out.excalidraw)")

    # Excalidraw's own export carries its fonts, and names no other host for them.
    ada.page.locator("canvas.interactive").click(button="right", position={"x": 900, "y": 600})
    ada.page.get_by_text("Copy to clipboard as SVG").click()
    assert "src: url(data:font/woff2" in ada.until(lambda: "<svg" in copied() and copied())


def test_a_template_is_found_filled_in_previewed_and_created(server, ada):
    cards = ada.visit("page=templates").page.locator(".gallery > li")
    expect(cards).to_have_count(12)
    ada.page.get_by_role("radio", name="AI and agents").click()
    expect(cards).to_have_count(4)
    ada.page.get_by_label("Tag").select_option("tools")
    ada.page.get_by_role("searchbox").fill("loop")
    expect(cards).to_have_count(1)
    ada.press("Agent Tool Loop")

    ada.dialog.get_by_label("Agent", exact=True).fill("No: #1 agent")
    ada.press("Add to tools")
    ada.page.keyboard.type("Telescope")
    preview = ada.dialog.get_by_role("img", name="Preview")
    ada.until(lambda: "Telescope" in preview.get_attribute("src"))
    ada.press("Create diagram")
    ada.until(lambda: {"No: #1 agent", "Telescope"} <= ada.texts())
    assert "Telescope" in (server.docs / "agent-tool-loop.diagram.yaml").read_text()


def test_mermaid_that_the_theme_draws_is_pointed_out(tmp_path, enter):
    fence = "```mermaid\ngraph LR\n  a --> b\n```\n"
    docs = make_project(tmp_path, {"index.md": fence})
    (tmp_path / "mkdocs.yml").write_text("site_name: Shop\nplugins: [linework]\n")
    with EditServer(tmp_path) as server:
        ada = enter(server=server).visit()
        note = ada.page.get_by_role("note")
        expect(note).to_contain_text("1 Mermaid fence that the site's theme draws")
        expect(note).to_contain_text("mermaid: true")
        (docs / "more.md").write_text(fence)
        expect(note).to_contain_text("2 Mermaid fences")
        assert "`mermaid: true`" in server.agent().tool("list_drawings")["notice"]


def test_search_looks_at_labels(add, server, ada):
    add("one.mmd", "graph LR\n  secretid[Zebra **crossing**] -->|yields to| b\n")
    add("two.diagram.yaml", "# A zebra\nnodes: {a: {label: Okapi, description: Striped}}\n")
    add("three.excalidraw", boxes("a"))
    ada.open("three.excalidraw").relabel("a", "Striped zebra")
    ada.saved()

    def found(query):
        return [x["id"] for x in server.agent().tool("list_drawings", query=query)["drawings"]]

    assert found("ZEBRA") == ["one.mmd", "three.excalidraw"]
    assert found("striped two") == ["two.diagram.yaml"]
    assert found("yields crossing") == ["one.mmd"]
    assert found("secretid") == []
    ada.visit("order=name").page.get_by_role("searchbox").fill("striped")
    cards = ada.page.get_by_role("article")
    expect(cards).to_contain_text(["three", "two"])
    expect(cards).to_have_count(2)
    add("two.diagram.yaml", "nodes: {a: Okapi}\n")
    expect(cards).to_have_count(1)
    ada.page.keyboard.press("Control+p")
    ada.dialog.get_by_role("combobox").fill("okapi")
    expect(ada.dialog.get_by_role("option")).to_contain_text(["two"])


def test_a_list_of_edges_is_imported_and_laid_out(ada):
    ada.visit().choose("New", "Import…")
    ada.dialog.get_by_label("Or paste").fill("from,to,label\nWeb,API,calls\nAPI,Orders,\n")
    ada.dialog.get_by_label("File name").fill("edges")
    ada.press("Import")
    ada.until(lambda: ada.texts() == {"Web", "API", "Orders", "calls"})


def test_a_moved_option_takes_its_cells_along(server, ada):
    ada.visit("page=templates").press("Comparison Matrix")
    ada.button("Move up").nth(2).click()  # WebSocket, before Server-sent events
    ada.button("Remove").first.click()  # Polling
    expect(ada.dialog.get_by_label("WebSocket").first).to_have_value("Both ways")
    ada.press("Create diagram")
    ada.until(lambda: "Both ways" in ada.texts())
    params = yaml.safe_load((server.docs / "comparison-matrix.diagram.yaml").read_text())["params"]
    assert params["options"] == ["WebSocket", "Server-sent events"]
    assert params["criteria"][0]["cells"] == ["Both ways", "Server to client"]


def test_pasted_mermaid_with_a_mistake_says_why_it_stays_text(add, ada):
    add("slip.excalidraw", scene_text())
    ada.open("slip.excalidraw").page.mouse.click(600, 400)
    ada.page.evaluate("(text) => navigator.clipboard.writeText(text)", "graph LR\n  a[Oops --> b")
    ada.page.keyboard.press("Control+v")
    ada.sees('Line 2: "[" is never closed')
    ada.until(lambda: any("Oops" in text for text in ada.texts()))


def test_a_dropped_image_can_be_undone_at_once(add, ada):
    path = add("photo.excalidraw", scene_text())
    dropped = ada.open(path.name).page.evaluate_handle(
        """async () => {
          const canvas = new OffscreenCanvas(90, 30);
          canvas.getContext("2d").fillRect(0, 0, 9, 9);
          const transfer = new DataTransfer();
          const picture = await canvas.convertToBlob();
          transfer.items.add(new File([picture], "a.png", { type: picture.type }));
          return transfer;
        }"""
    )
    at = {"dataTransfer": dropped, "clientX": 600, "clientY": 400}
    ada.page.locator("canvas.interactive").dispatch_event("drop", at)
    ada.until(lambda: [x["width"] for x in ada.elements().values()] == [90])
    ada.press("Undo")
    ada.until(lambda: not ada.elements())
    ada.press("Redo")
    ada.until(lambda: [x["width"] for x in elements_in(path).values() if x["fileId"]] == [90])


def test_the_viewer_export_takes_dark_colours(add, ada, page, tmp_path):
    add("night.mmd", MERMAID)
    ada.open("night.mmd").choose("Export", "Dark colours")
    with ada.page.expect_download() as download:
        ada.page.get_by_role("menu").get_by_text("Viewer page").click()
    download.value.save_as(tmp_path / "night.html")
    page.goto((tmp_path / "night.html").as_uri())
    expect(page.locator("html")).to_have_attribute("data-lw-scheme", "dark")
    page.get_by_role("button", name="Switch light and dark").click()
    expect(page.locator("html")).to_have_attribute("data-lw-scheme", "light")
