"""A login is of no use to another server on the same host."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect
from support.editing import scene_text
from websockets.exceptions import ConnectionClosed


@pytest.fixture
def neighbour():
    """Another server on loopback: its address, and the headers of each request that it gets."""
    received = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            received.append(dict(self.headers))
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        yield f"http://127.0.0.1:{server.server_port}", received
        server.shutdown()


def test_what_another_local_server_receives_gives_no_access(add, server, enter, neighbour):
    add("private.excalidraw", scene_text("a"))
    link = server.agent().tool("request_share", drawing="private.excalidraw")["share"]["url"]
    ada = enter(link=f"{server.login_url}&drawing=private.excalidraw")
    ada.save_state("Saved")
    assert ada.page.url == f"{server.url}/?drawing=private.excalidraw"
    picture = ada.visit().page.get_by_role("article").locator("img").first
    ada.until(lambda: picture.evaluate("(image) => image.naturalWidth"))

    tab = ada.context.new_page()
    tab.goto(f"{link}#a")
    expect(tab.locator("svg").first).to_be_visible()
    assert tab.url.startswith(f"{link}?ticket=")
    assert server.client().get(tab.url).status_code == 404
    tab.reload()
    expect(tab.locator("svg").first).to_be_visible()

    address, received = neighbour
    tab.goto(server.url)
    tab.evaluate("(address) => { location.href = address }", address)
    tab.wait_for_url(f"{address}/")
    assert tab.evaluate("[localStorage.length, document.cookie]") == [0, ""]
    headers = {name: value for name, value in received[0].items() if name != "Host"}
    assert "linework_" in headers["Cookie"]
    replay = server.client(**headers)
    for path in "/api/session", "/api/thumbnail?id=private.excalidraw", f"{link}/ticket":
        assert replay.get(path).status_code == 401
    assert replay.get(link).status_code == 404
    replay.cookies.set(*headers["Cookie"].split("="))
    with replay.socket("/ws/events") as socket, pytest.raises(ConnectionClosed, match="4401"):
        socket.recv(20)


def test_an_owner_is_warned_before_revoking_their_own_way_in(add, server, enter):
    add("shared.mmd", "graph TD\n  a\n")
    link = server.agent().tool("request_share", drawing="shared.mmd")["share"]["url"]
    ada = enter(link=server.invitation("owner")).visit("page=people")
    rows = ada.page.get_by_role("list", name="Invitations").get_by_role("listitem")
    ada.button("Revoke", rows.filter(has_not_text="Your way in").first).click()
    expect(ada.dialog).not_to_contain_text("signed out too")
    ada.press("Cancel")
    ada.button("Revoke", rows.filter(has_text="Your way in")).click()
    expect(ada.dialog).to_contain_text("you will be signed out too")
    ada.press("Revoke and sign me out")
    ada.sees("Open your link to get in")
    ada.page.goto(link)
    ada.sees("This link has ended, or you need to log in")
