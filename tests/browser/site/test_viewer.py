"""The viewer page, opened as a file."""

import re
import shutil
from io import BytesIO

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

import linework


def window(svg):
    return [float(number) for number in svg.get_attribute("viewBox").split()]


def test_it_works_alone_with_no_request(site, page, complaints, tmp_path):
    alone = shutil.copy(site.assets("checkout-*.html")[0], tmp_path)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(f"file://{alone}")
    expect(page.get_by_role("button", name="Storefront")).to_be_visible()
    fonts = page.evaluate("document.fonts.ready.then(f => [...f].map(x => x.status))")
    assert fonts == ["loaded", "loaded"]  # the regular one, and the bold for a title
    assert [url for url in requests if not url.startswith("data:")] == [f"file://{alone}"]
    assert complaints == []


def test_mouse(view, page):
    svg = view()
    node, fitted = page.get_by_role("button", name="Storefront"), window(svg)
    before = node.bounding_box()
    page.mouse.move(before["x"], before["y"])
    page.mouse.wheel(0, -120)
    expect(page.get_by_title("Actual size")).not_to_have_text(f"{round(128000 / fitted[2])}%")
    zoomed = node.bounding_box()
    assert zoomed["width"] > 1.2 * before["width"]
    assert zoomed["x"] == pytest.approx(before["x"], abs=2)
    page.mouse.down()
    page.mouse.move(before["x"] + 100, before["y"], steps=4)
    page.mouse.up()
    assert node.bounding_box()["x"] == pytest.approx(zoomed["x"] + 100, abs=2)
    expect(page.locator(".lw-card")).to_be_hidden()
    page.get_by_role("button", name="Fit").click()
    assert window(svg) == fitted


def test_touch(view, page):
    svg, session = view(), page.context.new_cdp_session(page)
    session.send("Emulation.setTouchEmulationEnabled", {"enabled": True, "maxTouchPoints": 2})

    def gesture(*steps):
        for number, places in enumerate([*steps, []]):
            kind = "touchEnd" if not places else "touchMove" if number else "touchStart"
            points = [{"x": x, "y": 300, "id": finger} for finger, x in enumerate(places)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.evaluate("new Promise(requestAnimationFrame)")
        return window(svg)

    fitted = window(svg)
    pinched = gesture([550, 650], [520, 680], [500, 700])
    assert pinched[2] == pytest.approx(fitted[2] / 2, rel=0.1)
    assert gesture([600], [550], [500])[0] > pinched[0]


def test_keyboard(view, page):
    svg = view()
    fitted = window(svg)
    page.keyboard.press("+")
    zoomed = window(svg)
    page.keyboard.press("ArrowRight")
    assert zoomed[2] < fitted[2]
    assert window(svg)[0] > zoomed[0]
    page.keyboard.press("0")
    assert window(svg) == fitted
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".lw-card")).to_be_visible()


def test_finding_selects_a_node_and_its_neighbours(view, page):
    view()
    page.keyboard.type("/payments\n")
    expect(page.locator(".lw-card > p")).to_have_text("Takes payments")
    expect(page.get_by_role("link", name="Open link")).to_have_attribute(
        "href", "../../api/#orders"
    )
    dimmed = page.locator('.lw-dim[data-lw-role="node"]')
    assert [x.get_attribute("data-lw-id") for x in dimmed.all()] == ["shopper"]
    assert page.url.endswith("#node=api")
    page.locator(".lw-card").get_by_role("button", name="Ledger").click()
    expect(page.locator(".lw-card > b")).to_have_text("Ledger")


def test_a_node_steps_aside_for_its_card_and_its_neighbour_stays_in_sight(page, tmp_path):
    drawing = linework.loads("direction: right\nedges: [Storefront -> Orders -> Ledger -> Books]")
    (tmp_path / "a.html").write_text(drawing.to_html())
    page.set_viewport_size({"width": 1000, "height": 600})
    page.emulate_media(reduced_motion="reduce")
    page.goto((tmp_path / "a.html").as_uri())
    page.get_by_role("button", name="Storefront").click()
    card = page.locator(".lw-card").bounding_box()
    node = page.locator('[data-lw-id="Storefront"]').first.bounding_box()
    assert 0 < node["x"] - card["x"] - card["width"] < 40


def test_a_deep_link_into_a_hand_drawing(view, page):
    view("plan", "#node=Alpha")
    expect(page.locator(".lw-card")).to_contain_text("→ Beta")
    expect(page.locator('[data-lw-id="Gamma"]')).to_have_class("lw-dim")


def test_stepping_through_frames(view, page):
    view("plan")
    page.get_by_role("button", name="Next frame").click()
    page.keyboard.press("PageDown")
    expect(page.locator(".lw-frames")).to_contain_text("Step two")
    expect(page.get_by_role("button", name="Beta")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Alpha")).not_to_be_in_viewport()


def test_it_downloads_the_picture_in_the_chosen_scheme(view, page, complaints):
    view()
    page.get_by_role("button", name="Switch light and dark").click()
    files = []
    for kind in ("SVG", "PNG"):
        page.locator("summary").click()
        with page.expect_download() as download:
            page.get_by_role("link", name=kind).click()
        files.append(download.value.path().read_bytes())
    assert b"Storefront" in files[0]
    darkest, lightest = Image.open(BytesIO(files[1])).convert("L").getextrema()
    assert darkest < 30 < 200 < lightest
    assert complaints == []


def test_there_and_back(site, page):
    page.goto(site.url + "diagrams/")
    page.get_by_title("Dark").click()
    page.get_by_role("link", name="Open in the viewer").first.click()
    expect(page.locator("html")).to_have_attribute("data-lw-scheme", "dark")
    page.get_by_role("link", name="Back to the page").click()
    expect(page).to_have_url(re.compile(f"{site.url}diagrams/#checkout-"))


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(view, page, scheme):
    page.emulate_media(color_scheme=scheme)
    view(place="#node=api")
    page.keyboard.type("/o")
    assert Axe().run(page).response["violations"] == []


def test_hostile_text_stays_text(page, complaints, tmp_path):
    evil = "</title></script><!--back--><img src=x onerror=alert(1)>"
    scene = linework.loads("edges: [a -> b]").to_excalidraw().replace('"a"', f'"{evil}"')
    (file := tmp_path / "viewer.html").write_text(linework.loads(scene).to_html())
    page.goto(file.as_uri())
    page.locator('[data-lw-role="node"]').first.dispatch_event("click")
    expect(page.locator(".lw-card > b")).to_contain_text("</title></script>")
    assert page.locator("img").count() == 0
    assert complaints == []
