"""Invitations, the viewer's role, shared links, and the way in from the site."""

from playwright.sync_api import expect
from support.editing import EditServer, make_project, scene_text
from support.sites import Site, fetch


def test_a_viewer_is_invited_watches_changes_nothing_and_is_shown_out(add, ada, enter):
    path = add("watched.excalidraw", scene_text("a"))
    add("watched.mmd", "graph TD\n  a\n")
    ada.visit("page=people").press("Invite…")
    ada.dialog.get_by_label("Who is it for?").fill("Support team")
    ada.dialog.get_by_role("radio", name="Viewer").check()
    ada.press("Create link")
    cy = enter(link=ada.dialog.get_by_role("textbox", name="Invitation link").input_value())
    ada.press("Close")
    cy.dialog.get_by_label("Your name").fill("Cy")
    cy.press("Save")
    invitation = ada.page.get_by_role("listitem").filter(has_text="Support team")
    expect(invitation).to_contain_text("Cy")
    expect(cy.page.get_by_role("article")).to_have_count(2)
    expect(cy.button("New")).to_have_count(0)
    expect(cy.page.get_by_role("link", name="People")).to_have_count(0)

    cy.open("watched.mmd").source.press("x")
    expect(cy.source).not_to_contain_text("x")
    expect(cy.button("Edit by hand")).to_have_count(0)
    before = path.read_bytes()
    cy.open("watched.excalidraw").save_state("View only")
    cy.drag("a", 80)
    assert (cy.elements()["a"]["x"], path.read_bytes()) == (0, before)
    drawn = ada.open("watched.excalidraw").draw("ellipse", 800, 500)
    cy.until(lambda: drawn in cy.elements())

    ada.visit("page=people").button("Revoke", invitation).click()
    ada.press("Revoke")
    cy.sees("Open your link to get in")
    expect(invitation).to_have_count(0)


def test_someone_whom_the_proxy_signed_in_is_invited_by_name(tmp_path, enter):
    make_project(tmp_path, {})
    with EditServer(tmp_path, "--trust-proxy", "127.0.0.1") as server:
        signed_in = {"X-Forwarded-User": "cy@example.com"}
        cy = enter(server=server, link=server.url, extra_http_headers=signed_in)
        cy.sees("You are signed in, but not invited")
        ada = enter(server=server).visit("page=people")
        ada.press("Invite…")
        ada.dialog.get_by_label("Sign-in name").fill("cy@example.com")
        ada.press("Invite")
        expect(ada.dialog).to_have_count(0)
        cy.visit().sees("No diagrams yet")


def test_a_link_is_shared_made_public_updated_and_revoked(add, server, ada):
    add("shared.mmd", "graph TD\n  a[First]\n")
    stranger = server.client()
    ada.open("shared.mmd").press("Share")
    expect(ada.dialog.get_by_role("radio", name="Organization")).to_be_disabled()
    ada.press("Create link")
    field = ada.dialog.get_by_role("textbox", name="Shared link")
    url = field.input_value()
    assert "First" in server.person("Cy", "viewer").get(url).text
    assert stranger.get(url).is_error

    ada.dialog.get_by_role("radio", name="Public").check()
    ada.press("Update link")
    ada.sees("Share with anyone?")
    assert stranger.get(url).is_error
    ada.press("Share in public")
    expect(field).to_have_value(url)
    assert "First" in stranger.get(url).text

    ada.press("Close")
    ada.append("  a --> b[Second]\n")
    ada.saved()
    ada.visit("page=shares").sees("Changed since")
    expect(ada.page.get_by_role("listitem").filter(has_text="shared.mmd")).to_contain_text("Ada ·")
    assert "Second" not in stranger.get(url).text
    ada.press("Manage")
    ada.press("Update link")
    ada.press("Share in public")
    expect(field).to_have_value(url)
    assert "Second" in stranger.get(url).text
    ada.press("Revoke link")
    expect(field).to_have_count(0)
    assert stranger.get(url).status_code == 404


def test_the_edit_button_of_a_served_page_leads_to_an_edit_that_the_page_shows(tmp_path, enter):
    site = Site(tmp_path, {"index.md": "```diagram\nedges:\n  - a -> b\n```\n"})
    with EditServer(tmp_path) as server, site.served() as url:
        ada = enter(server=server, link=server.login_url)
        reader = ada.context.new_page()
        reader.goto(url)
        reader.locator("figure.linework").hover()
        ada.page.goto(reader.get_by_role("link", name="Edit").get_attribute("href"))
        ada.append("  - b -> Published\n")
        ada.until(lambda: "Published" in fetch(url))
