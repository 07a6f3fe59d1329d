"""Nobody gets in uninvited, and nobody reaches past the docs."""

import json

import httpx
import pytest
from support.editing import TOKEN, EditServer, make_project, open_workspace, scene_text
from websockets.exceptions import ConnectionClosed, InvalidStatus

from linework.server.access import Access
from linework.workspace.storage.people import KEY_HEADER

SECRET = "kept outside the docs"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    root = tmp_path_factory.mktemp("access")
    docs = make_project(root, {"a.excalidraw": scene_text("a"), ".hidden/b.mmd": "graph LR\na"})
    (root / "outside").mkdir()
    (root / "outside/b.excalidraw").write_text(scene_text(SECRET))
    (root / "outside/private.yml").write_text(f"{SECRET}: 1\n")
    (docs / "link.excalidraw").symlink_to(root / "outside/b.excalidraw")
    (docs / "folder").symlink_to(root / "outside")
    with EditServer(root) as running:
        yield running


@pytest.fixture(scope="module")
def ada(server):
    return server.person()


def test_the_login_link_becomes_a_cookie_and_is_no_token(server):
    link = httpx.URL(server.login_url)
    assert link.host == "127.0.0.1"
    response = server.client().log_in(link)
    assert "httponly" in response.headers["set-cookie"].lower()
    secret = link.params["token"]
    assert server.client(Authorization=f"Bearer {secret}").get("/api/library").status_code == 401
    assert server.client().log_in(f"/login?token={TOKEN}").status_code == 400
    state = server.root / ".linework"
    assert all(secret.encode() not in file.read_bytes() for file in state.iterdir())
    assert (state / ".gitignore").read_text() == "*\n"
    assert state.stat().st_mode & 0o077 == (state / "server.json").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "localhost.rebound.example"},
        {"Origin": "https://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused_even_with_a_login(ada, headers):
    assert ada.post("/api/tools/list_drawings", headers=headers).status_code == 403
    assert ada.get("/", headers=headers).status_code == 403


def test_neither_half_of_a_login_is_worth_anything_alone(server, ada):
    [(name, value)] = ada.cookies.items()
    viewer = server.person("Vi", "viewer")
    cookie, key = {"Cookie": f"{name}={value}"}, {KEY_HEADER: ada.headers[KEY_HEADER]}
    for headers in cookie, key, cookie | {KEY_HEADER: viewer.headers[KEY_HEADER]}:
        assert server.client(**headers).get("/api/session").status_code == 401
    query = {"key": key[KEY_HEADER]}
    assert server.client(**cookie).get("/api/session", params=query).is_success

    # With an invitation of its own, the cookie's holder gains neither Ada's role nor her name.
    holder = server.client()
    holder.cookies.update(ada.cookies)
    holder.log_in(server.invitation("viewer"))
    assert holder.get("/api/session").json()["actor"]["name"] == "Viewer"
    assert ada.get("/api/people").is_success


def test_sockets_check_the_origin(server, ada):
    with (
        pytest.raises(InvalidStatus, match="403"),
        ada.socket("/ws/events", origin="http://localhost:1"),
    ):
        pass
    with ada.socket("/ws/events", origin=server.url) as socket:
        assert socket.ping().wait(20)


def test_other_addresses_are_hosts_only_when_listened_on():
    assert not Access("t", "http://127.0.0.1:1").knows("192.0.2.1:1")
    wide = Access("t", "https://draw.example", "0.0.0.0")
    assert all(map(wide.knows, ["192.0.2.1:1", "draw.example", "[::1]:2"]))
    assert not any(map(wide.knows, ["other.example", "", "["]))


@pytest.mark.parametrize(
    "name",
    [
        "../outside/b.excalidraw",
        "link.excalidraw",
        "folder/b.excalidraw",
        "folder/new.excalidraw",
        "/outside.excalidraw",
        ".hidden/b.mmd",
        "..\\b.excalidraw",
        "a\0.excalidraw",
        "x" * 300 + ".excalidraw",
    ],
)
def test_no_path_leaves_the_docs(server, ada, name):
    answers = [
        ada.drawing(name),
        ada.get("/api/export", params={"id": name, "format": "excalidraw"}).json(),
        ada.tool("create_drawing", drawing=name),
        ada.tool("import_drawing", True, drawing=name, content=scene_text(), replace=True),
        ada.tool("rename_drawing", drawing="a.excalidraw", to=name),
        ada.tool("delete_drawing", True, drawing=name),
    ]
    assert {answer["error"]["code"] for answer in answers} == {"invalid_arguments"}
    assert [x["id"] for x in ada.get("/api/library").json()["drawings"]] == ["a.excalidraw"]
    assert len(list((server.root / "outside").iterdir())) == 2


@pytest.mark.parametrize(
    "line",
    ["scene: ../outside/b.excalidraw", "scene: link.excalidraw", "theme: ../outside/private.yml"],
)
def test_a_preview_shows_nothing_from_outside_the_docs(ada, line):
    response = ada.post("/api/preview", json={"source": f"{line}\nedges: [a -> b]\n"})
    assert not response.json()["ok"]
    assert SECRET not in response.text


def test_static_files_stay_in_their_folders(server):
    for path in "/static/%2e%2e/app.py", "/fonts/%2e%2e/pyproject.toml", "/static/a%00":
        assert server.client().get(path).status_code == 404


def test_bodies_are_limited_and_checked(ada):
    assert ada.post("/api/session", content=b" " * 200_000).status_code == 413
    assert ada.post("/api/session", content=(b" " * 50_000 for _ in range(4))).status_code == 413
    for body in b"{", b"[]", b"\xff", b"[" * 50_000, b'{"drawing": NaN}', b'{"drawing": "\\ud800"}':
        assert ada.post("/api/tools/create_drawing", content=body).status_code == 400
    assert ada.post("/api/blobs", content="data:text/html;base64,PGI+").status_code == 400


def test_pictures_are_sandboxed(ada):
    response = ada.get("/api/thumbnail", params={"id": "a.excalidraw"})
    assert response.headers["content-type"] == "image/svg+xml"
    assert response.headers["content-security-policy"].startswith("sandbox;")


def test_revoking_an_invitation_ends_its_logins_and_sockets(server, ada):
    made = ada.post("/api/invitations", json={"role": "editor", "label": "Ben"}).json()
    ben = server.client()
    ben.log_in(made["url"])
    with ben.join("a.excalidraw") as peer:
        ada.delete(f"/api/invitations/{made['invitation']['id']}")
        with pytest.raises(ConnectionClosed) as closed:
            peer.until(lambda: False)
    assert closed.value.rcvd.code == 4401
    assert ben.get("/api/library").status_code == 401
    assert ben.log_in(made["url"]).is_error
    actions = [
        (x["actor"]["name"], x["action"]) for x in ada.get("/api/activity").json()["activity"]
    ]
    assert actions[:2] == [("Ada", "revoke_invitation"), ("Ada", "invite")]


def test_an_invitation_expires(server, ada):
    made = ada.post("/api/invitations", json={"role": "editor", "days": 1e-12}).json()
    assert server.client().log_in(made["url"]).is_error


def test_an_identity_header_means_nothing_by_default(server):
    assert server.client(**{"X-Forwarded-User": "ada"}).get("/api/session").status_code == 401


def test_one_projects_secrets_are_no_use_in_another(server, ada, tmp_path):
    make_project(tmp_path, {"a.excalidraw": scene_text("a")})
    share = httpx.URL(
        ada.tool("request_share", True, drawing="a.excalidraw", access="public")["share"]["url"]
    )
    with EditServer(tmp_path, "--trust-proxy", "192.0.2.0/24", env={"LINEWORK_TOKEN": ""}) as other:
        (name,), (value,) = other.person().cookies.keys(), ada.cookies.values()
        assert name not in ada.cookies
        for client in (
            other.client(Cookie=f"{name}={value}", **{KEY_HEADER: ada.headers[KEY_HEADER]}),
            other.client(Authorization="Bearer"),
            other.agent(),
            other.client(**{"X-Forwarded-User": "ada", "X-Forwarded-For": "192.0.2.1"}),
        ):
            assert client.get("/api/session").status_code == 401
        assert other.client().log_in(server.login_url).is_error
        assert other.client().get(share.path).status_code == 404

        printed, old = other.login_url, other.person()
        token = json.loads((tmp_path / ".linework/server.json").read_text())["token"]
        other.restart()
        assert old.get("/api/library").is_success
        assert other.client().log_in(printed).is_error
        assert other.client(Authorization=f"Bearer {token}").get("/api/session").status_code == 401


def test_an_owner_who_opens_an_invitation_stays_an_owner(server, ada):
    ada.log_in(server.invitation("viewer")).raise_for_status()
    assert ada.get("/api/session").json()["actor"]["role"] == "owner"


def test_the_link_that_is_handed_to_a_browser_is_good_once(tmp_path):
    make_project(tmp_path, {})
    with open_workspace(tmp_path) as workspace:
        link = workspace.people.owner_link(once=True)
        session = workspace.people.log_in(link)
        assert workspace.people.log_in(link) is None
        assert workspace.people.person(session).role == "owner"


def test_a_login_over_tls_is_secure_whatever_host_the_proxy_passes_on(tmp_path):
    make_project(tmp_path, {})
    with EditServer(tmp_path, "--url", "https://localhost:443/") as server:
        assert server.login_url.startswith("https://localhost/login?")
        response = server.client().log_in(server.login_url)
        assert "; secure" in response.headers["set-cookie"].lower()


def test_a_number_without_end_does_not_spoil_the_log_of_calls(server, ada):
    server.agent().post("/api/tools/list_drawings", content='{"limit": 1e999}')
    assert json.loads(ada.get("/api/calls").text, parse_constant=pytest.fail)["calls"]


def test_the_owners_of_earlier_starts_are_listed_together(tmp_path):
    make_project(tmp_path, {})
    with EditServer(tmp_path) as server:
        ada = server.person("Ada")
        server.restart()
        server.client().log_in(server.login_url)
        server.restart()
        listed = ada.get("/api/people").json()["invitations"]
        assert [each["members"] for each in listed] == [["Ada", "Owner"], []]


def test_the_page_asks_for_the_isolation_that_webmcp_needs_in_firefox(server):
    assert server.client().get("/").headers["Origin-Agent-Cluster"] == "?1"
