"""Selecting, finding, tracing and stepping, in the viewer page."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


def bright(page, role="node"):
    parts = page.locator(f'[data-lw-role="{role}"]:not(.lw-dim)').all()
    return {part.get_attribute("data-lw-id") for part in parts}


def violations(page):
    """What is dimmed is meant to be faint."""
    return Axe().run(page, {"exclude": [".lw-dim"]}).response["violations"]


def click_in(page, selector, across, down):
    """At these shares of its width and height."""
    box = page.locator(selector).first.bounding_box()
    page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])


def test_the_card_reads_arrowheads_as_the_outline_does(view, page):
    view("arrows", "#node=Duck")
    rows = page.locator(".lw-card > div > button")
    assert sorted(" ".join(x.split()) for x in rows.all_text_contents()) == sorted(
        ["← Hunter", "→ is a kind ofAnimal", "↔ Pond", "— Reed", "← Flockis composed of"]
    )
    expect(page.get_by_role("button", name="Duck is a kind of Animal")).to_be_visible()
    page.keyboard.press("d")
    assert bright(page) == {"Duck", "Animal", "Pond"}
    page.keyboard.press("u")
    assert bright(page) == {"Duck", "Hunter", "Pond", "Flock"}


def test_a_box_around_shapes_leaves_their_clicks_to_them(view, page):
    view("nested")
    title = page.locator(".lw-card > b")
    for name in ("Inner", "Plain"):
        click_in(page, f'[data-lw-id="{name}"]', 0.5, 0.8)
        expect(title).to_have_text(name)
    click_in(page, '[data-lw-id="Outer"]', 0.9, 0.9)
    expect(title).to_be_hidden()
    click_in(page, '[data-lw-id="Outer"]', 0.9, 0.9)
    expect(title).to_have_text("Outer")
    page.keyboard.type("/by hand\n")
    assert page.url.endswith("#text=1")


def test_the_links_of_a_group_and_an_edge_are_in_their_cards(view, page):
    view("delivery")
    link = page.get_by_role("link", name="Open link")
    click_in(page, '[data-lw-id="back"]', 0.97, 0.1)
    expect(link).to_have_attribute("href", "../../api/")
    assert page.url.endswith("#group=back")
    page.locator("svg").get_by_text("publishes").click()
    expect(link).to_have_attribute("href", "../../api/#orders")
    expect(page.locator(".lw-card > p")).to_have_text("Gateway to RocketMQ")


def test_find_counts_and_lists_every_match_and_focus_goes_to_the_card_and_back(view, page):
    svg = view("workers")
    page.keyboard.type("/worker")
    expect(page.get_by_role("status")).to_have_text("40 matches")
    page.keyboard.press("ArrowUp")
    expect(page.get_by_role("option", name="Worker 39")).to_be_in_viewport()
    assert violations(page) == []
    page.keyboard.type(" 3\n")
    shown = svg.get_attribute("viewBox")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Open link")).to_be_focused()
    node = page.get_by_role("button", name="Worker 3", exact=True)
    for keys in (["Shift+Tab"], ["Enter", "Escape"]):
        for key in keys:
            page.keyboard.press(key)
        expect(node).to_be_focused()
    assert svg.get_attribute("viewBox") == shown


def test_tracing(view, page):
    view("delivery")
    page.keyboard.type("/cafe term\n")
    expect(page.get_by_role("button", name="Upstream")).to_be_disabled()
    page.get_by_role("button", name="Downstream 4").click()
    assert bright(page) == {"cafe", "gate", "broker", "mail", "audit"}
    page.get_by_role("button", name="Fit").click()
    assert page.url.endswith("#node=cafe&trace=downstream")
    assert violations(page) == []
    view("delivery", "#node=broker&trace=upstream")
    expect(page.get_by_role("button", name="Upstream 3")).to_have_attribute("aria-pressed", "true")
    assert bright(page) == {"app", "cafe", "gate", "broker"}
    assert len(bright(page, "edge")) == 3


def test_numbered_edges_are_stepped_through_in_the_order_of_their_numbers(view, page):
    view("delivery")
    bar = page.locator(".lw-frames span")
    expect(bar).to_have_text("5 steps")
    for step in ("Café terminal → Gateway", "App → Gateway", "publishes", "RocketMQ → Mailer"):
        page.get_by_role("button", name="Next step").click()
        expect(bar).to_contain_text(step)
    assert bright(page) == {"broker", "mail"}
    assert page.url.endswith("#step=4")


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (360, "dark")])
def test_a_sequence_keeps_its_participants_in_view_while_it_is_stepped(view, page, width, scheme):
    page.set_viewport_size({"width": width, "height": 640})
    page.emulate_media(color_scheme=scheme)
    view("talk")
    names = page.locator(".lw-participants span:visible")
    expect(names).to_have_count(0)
    view("talk", "#step=24")
    expect(page.locator(".lw-frames")).to_contain_text("24/36")
    page.keyboard.press("PageDown")
    expect(page.locator(".lw-frames")).to_have_text(re.compile("25/36.*Client → Server"))
    message = page.locator('[data-lw-role="edge"]:not(.lw-dim)').first
    expect(message).to_be_in_viewport(ratio=1)
    expect(names).to_have_text(["Client", "Server", "Store"])
    name, line = names.nth(1).bounding_box(), message.bounding_box()
    assert name["x"] + name["width"] / 2 == pytest.approx(line["x"] + line["width"], abs=8)
    assert violations(page) == []
