"""Edits made offline outlive their tab, and reach only their own project, under their own login."""

import shutil

import pytest
from playwright.sync_api import expect
from support.co_editing import boxes, together
from support.editing import EditServer, elements_in, make_project

COPIES = """new Promise((resolve) => {
  indexedDB.open("linework").onsuccess = ({ target: { result: database } }) => {
    const reading = database.transaction("copies").objectStore("copies").getAll();
    reading.onsuccess = () => resolve(reading.result.map((copy) => copy.drawing));
    database.close();
  };
})"""
LEFT = "This browser holds unsent changes to a.mmd, made by Ada under another login."


def copies(person):
    return person.page.evaluate(COPIES)


def close_tab(person):
    """Close the tab without warning, and leave the person online in a new one."""
    person.until(lambda: copies(person))
    may_leave = "dispatchEvent(new Event('beforeunload', { cancelable: true }))"
    person.until(lambda: person.page.evaluate(may_leave))
    person.page.close()
    person.context.set_offline(False)
    person.open_tab()


def type_offline(person, drawing="a.mmd"):
    person.open(drawing).go_offline()
    person.append("  a --> Offline\n")
    person.sees("This browser keeps your changes")
    close_tab(person)


def test_a_move_in_a_closed_tab_merges_with_a_label_that_grew_and_a_rename(add, server, ada, bo):
    path = together(add, "closed.excalidraw", boxes("a"), ada, bo)
    ada.relabel("a", "One")
    bo.until(lambda: bo.texts() == {"One"})
    bo.go_offline()
    bo.drag("a", 0, 90)
    close_tab(bo)
    ada.relabel("a", "One\nTwo\nThree\nFour")
    ada.saved()
    ada.page.close()
    grown = elements_in(path)["a"]["height"]
    assert grown > 60
    server.agent().tool("rename_drawing", drawing=path.name, to="renamed.excalidraw")

    bo.visit().sees("Your offline changes to renamed.excalidraw have been sent.")

    def is_merged():
        box, label = elements_in(path.with_stem("renamed")).values()
        off_centre = label["y"] + label["height"] / 2 - box["y"] - box["height"] / 2
        return (box["y"], box["height"]) == (90, grown) and abs(off_centre) < 1

    bo.until(is_merged)
    bo.until(lambda: copies(bo) == [])


def test_typing_is_sent_once_after_a_reload_and_nothing_stays_after_sign_out(add, ada):
    path = add("typed.mmd", "graph TD\n  a\n")
    type_offline(ada, path.name)
    expect(ada.open(path.name).source).to_contain_text("Offline")
    ada.saved()
    ada.page.reload()
    ada.saved()
    assert path.read_text() == "graph TD\n  a\n  a --> Offline\n"

    # A second tab, which stayed open, is the one that signs out.
    first = ada.page
    ada.open_tab().open(path.name).go_offline()
    ada.append("  a --> Last\n")
    close_tab(ada)
    ada.page = first
    ada.choose("Account and settings", "Sign out")
    with ada.page.expect_event("load"):  # the old page shows the same words for a moment
        ada.press("Sign out")
    ada.sees("Open your link to get in")
    assert copies(ada) == []
    assert not ada.page.evaluate("Object.keys(localStorage).some((key) => key.includes('.key.'))")
    ada.until(lambda: "Last" in path.read_text())


@pytest.fixture
def own_server(tmp_path):
    make_project(tmp_path / "first", {"a.mmd": "graph TD\n  a\n"})
    with EditServer(tmp_path / "first") as server:
        yield server


def test_another_person_on_the_browser_is_asked_and_a_viewer_is_not(own_server, enter):
    server, owner = own_server, own_server.person("Owner")
    browser = enter("Ada", "editor", server=server)
    type_offline(browser)
    owner.delete(f"/api/invitations/{owner.get('/api/people').json()['invitations'][-1]['id']}")

    browser.follow(server.invitation("viewer")).sees("What should others call you?")
    assert copies(browser) == ["a.mmd"]
    expect(browser.page.get_by_text(LEFT)).to_have_count(0)
    browser.follow(server.login_url).sees(LEFT)
    browser.press("Discard")
    browser.until(lambda: copies(browser) == [])
    assert (server.docs / "a.mmd").read_text() == "graph TD\n  a\n"


def test_edits_wait_for_their_own_project_even_if_its_store_is_new(own_server, enter, tmp_path):
    server = own_server
    ada = enter(server=server)
    type_offline(ada)
    first, other = server.root, make_project(tmp_path / "other", {"a.mmd": "graph LR\n  z\n"})
    server.root = other.parent
    server.restart()
    ada.follow(server.login_url).open("a.mmd").saved()
    expect(ada.page.get_by_text(LEFT)).to_have_count(0)
    assert ((other / "a.mmd").read_text(), copies(ada)) == ("graph LR\n  z\n", ["a.mmd"])

    shutil.rmtree(first / ".linework")
    server.root = first
    server.restart()
    ada.follow(server.login_url).sees(LEFT)
    ada.press("Send as mine")
    ada.sees("Your changes are kept as a version")
    ada.until(lambda: copies(ada) == [])
    kept = server.agent().get("/api/thumbnail", params={"id": "a.mmd", "version": 1})
    assert "Offline" in kept.text


@pytest.mark.parametrize("name", ["trip.excalidraw", "trip.mmd"])
def test_offline_the_assistant_waits_and_the_drawing_can_be_left_and_opened(add, ada, name):
    add(name, boxes("a") if "excalidraw" in name else "graph LR\n  a --> b\n")
    shown = ada.until(ada.open(name).elements).keys()

    def fetched(part):
        urls = ada.page.evaluate("performance.getEntriesByType('resource').map((x) => x.name)")
        return next((url for url in urls if part in url), None)

    ada.until(lambda: fetched("/api/library"))
    # The page has asked for the assistant's code by itself. This waits for what that imports.
    ada.page.evaluate(
        "(url) => import(url).then(() => {})", ada.until(lambda: fetched("/Assistant-"))
    )
    ada.go_offline()
    ada.press("Assistant")
    ada.sees("This will appear by itself")
    ada.page.get_by_role("link", name="All diagrams").click()
    expect(ada.page.get_by_role("article").first).to_be_visible()
    ada.page.go_back()
    ada.until(lambda: ada.elements().keys() == shown)
    ada.save_state("Offline")
    ada.go_online()
    expect(ada.page.get_by_text("This will appear by itself")).to_have_count(0)
