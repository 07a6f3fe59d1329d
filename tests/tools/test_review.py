"""Reviews: what can pass, who can pass it, and the limit on an agent's corrections."""

import pytest
from support.editing import ADA, BOT, EditServer, make_project, open_workspace, scene_text

from linework.tools.calling import call_tool
from linework.workspace.listing import entry_of
from linework.workspace.refusals import Refusal
from linework.workspace.review import reviewing

D = "a.diagram.yaml"
TEXT = "nodes:\n  web: Web\n  api: API\nedges:\n  - web -> api: calls\n"
ISSUE = {"ids": ["web"], "correction": "Name it better"}


class Project:
    def __init__(self, workspace):
        self.workspace = workspace

    def call(self, name, drawing=D, actor=BOT, **arguments):
        given = {"drawing": drawing} | arguments
        return call_tool(self.workspace, actor, name, given, confirmed=True)

    def revision(self, drawing=D):
        return self.call("validate_diagram", drawing)["revision"]

    def record(self, decision, drawing=D, actor=BOT, issues=None):
        issues = [ISSUE] * (decision == "needs_revision") if issues is None else issues
        given = {
            "decision": decision,
            "issues": issues,
            "expected_revision": self.revision(drawing),
        }
        return self.call("record_review", drawing, actor, **given)

    def refused(self, *arguments, **options):
        with pytest.raises(Refusal) as raised:
            self.record(*arguments, **options)
        return raised.value

    def sign(self, drawing=D):
        return reviewing.decide(self.workspace, ADA, drawing, "passed", self.revision(drawing)).id

    def relabel(self, label, drawing=D, target="node", item="web"):
        edits = [{"op": "set", "target": target, "id": item, "values": {"label": label}}]
        self.call("edit_diagram", drawing, edits=edits, expected_revision=self.revision(drawing))

    def review(self, drawing=D):
        return reviewing.review_of(self.workspace, self.workspace.find(drawing))

    def status(self, drawing=D):
        return entry_of(self.workspace, self.workspace.find(drawing))["status"]

    def exhaust(self):
        for number in range(3):
            self.relabel(f"Try {number}")
            review = self.record("needs_revision")
            assert (review["corrections"], review["exhausted"]) == (min(number + 1, 2), number == 2)


@pytest.fixture
def project(tmp_path):
    page = "```diagram\nedges: [x -> y]\n```\n"
    make_project(tmp_path, {D: TEXT, "hand.excalidraw": scene_text("a", "b"), "p.md": page})
    with open_workspace(tmp_path) as workspace:
        yield Project(workspace)


def test_a_decision_belongs_to_the_content(project):
    assert not project.record("passed")["signed_off"]
    assert project.status() == "reviewed"
    project.sign()
    (project.workspace.docs / D).write_text(f"# A comment\n{TEXT}\n")
    assert (project.status(), project.review()["signed_off"]) == ("reviewed", True)
    project.relabel("Site")
    assert (project.status(), project.review()["current"]) == ("draft", False)
    project.record("needs_revision", actor=ADA)
    project.relabel("Web")
    assert project.review()["signed_off"]


@pytest.mark.parametrize(("drawing", "item"), [("hand.excalidraw", "a"), (D, "web")])
def test_a_hand_edit_makes_it_a_draft(project, drawing, item):
    def move(x):
        project.call("update_elements", drawing, updates=[{"id": item, "x": x}], detach=True)
        assert not project.review(drawing)["current"]
        project.call("save_scene", drawing)
        assert project.status(drawing) == "draft"

    for x in 400, 500:
        project.sign(drawing)
        assert project.status(drawing) == "reviewed"
        move(x)


def test_a_fence_is_named_by_its_review(project):
    name = project.sign("p.md#1")
    assert (name, project.status(name)) == ("p.md#diagram-4b9326", "reviewed")


def test_mermaid_that_is_left_to_the_theme_can_pass(project):
    (project.workspace.docs / "theme.mmd").write_text("zenuml\n  a->b: call\n")
    assert project.status(project.sign("theme.mmd")) == "reviewed"


def test_a_diagram_with_errors_cannot_pass(project):
    (project.workspace.docs / D).write_text(TEXT + "  - web -> nowhere\n")
    assert project.refused("passed").code == "review_refused"
    with pytest.raises(Refusal, match="errors"):
        project.sign()


def test_only_what_was_looked_at_can_pass(project):
    seen = project.revision()
    project.relabel("Other")
    with pytest.raises(Refusal, match="has changed"):
        project.call("record_review", decision="passed", expected_revision=seen)


def test_issues_name_existing_items(project):
    assert project.refused("needs_revision", issues=[]).code == "invalid_arguments"
    wrong = [ISSUE | {"ids": ["webb"]}]
    assert 'did you mean "web"' in project.refused("needs_revision", issues=wrong).message
    assert not (project.workspace.project.root / "linework.reviews.yml").exists()
    review = project.record("needs_revision", issues=[ISSUE | {"ids": ["web -> api"]}])
    assert review["comments"][0]["ids"] == ["web -> api: calls"]
    project.relabel("asks", target="edge", item="web -> api")
    assert project.review()["comments"][0]["ids"] == ["web -> api: asks"]
    assert project.record("needs_revision", "hand.excalidraw", issues=[ISSUE | {"ids": ["b"]}])


def test_comments_are_answered_and_resolved(project):
    project.record("needs_revision", actor=ADA)
    assert project.refused("passed").code == "review_refused"
    [comment] = project.call("get_diagram")["review"]["comments"]
    project.call("resolve_comment", comment=comment["id"], reply="Which name?", resolved=False)
    [comment] = project.call("resolve_comment", comment=1, reply="Done")["comments"]
    assert [reply["text"] for reply in comment["replies"]] == ["Which name?", "Done"]
    assert "comments" not in project.call("get_diagram")["review"]
    with pytest.raises(Refusal, match="no comment 7"):
        project.call("resolve_comment", comment=7)


def test_only_a_person_takes_back_a_sign_off(project):
    project.sign()
    assert project.record("needs_revision")["signed_off"]
    assert not project.record("needs_revision", actor=ADA)["signed_off"]


def renamed(project):
    return project.call("rename_drawing", to="b")["drawing"]


def restored(project):
    project.call("restore_version", version=1)
    return D


def made_again(project):
    project.call("delete_drawing")
    return project.call("create_diagram", source=TEXT + "title: New\n")["drawing"]


def copied_and_edited(project):
    project.relabel("Never reviewed")
    source = project.call("get_diagram")["source"]
    copy = project.call("create_diagram", "copy", source=source)["drawing"]
    project.relabel("Disguised", copy)
    return copy


def renamed_over(project):
    project.call("delete_drawing")
    other = project.call("create_diagram", "other", source=TEXT + "title: New\n")["drawing"]
    project.record("skipped", other)
    return project.call("rename_drawing", other, to=D)["drawing"]


def tidied(project):
    for number in 1, 2, 3:
        project.call("resolve_comment", comment=number)
    for status in "archived", "draft":
        project.call("set_status", status=status)
    return D


@pytest.mark.parametrize(
    "dodge", [renamed, restored, made_again, copied_and_edited, renamed_over, tidied]
)
def test_an_agent_cannot_start_the_count_again(project, dodge):
    project.call("save_version")
    project.exhaust()
    drawing = dodge(project)
    for decision in "passed", "needs_revision", "skipped":
        for agent in BOT, ADA.as_agent("Another", "webmcp"):
            assert project.refused(decision, drawing, agent).code == "review_exhausted"
    project.record("skipped", drawing, ADA)
    assert project.record("needs_revision", drawing)["corrections"] == 1


def test_an_agents_own_pass_does_not_end_the_run(project):
    for decision in "needs_revision", "passed", "needs_revision", "skipped":
        project.record(decision)
    assert project.record("needs_revision")["exhausted"]
    assert not project.call("resolve_comment", actor=ADA, comment=1, reply="Go on")["exhausted"]


def test_a_damaged_file_stops_reviews_and_nothing_else(project):
    file = project.workspace.project.root / "linework.reviews.yml"
    file.write_text("format: 1\ndrawings: [\n")
    assert project.refused("passed").code == "unreadable"
    project.relabel("Still editable")
    assert (project.status(), file.read_text()) == ("draft", "format: 1\ndrawings: [\n")


def test_signing_off_and_the_diff_picture_over_http(tmp_path):
    make_project(tmp_path, {D: TEXT})
    with EditServer(tmp_path) as server:
        ada, agent = server.person(), server.agent()
        review = ada.get("/api/review", params={"id": D}).json()
        assert (review["decision"], review["errors"]) == (None, 0)
        seen = {"drawing": D, "expected_revision": review["revision"]}
        assert agent.post("/api/sign-off", json=seen).status_code == 403
        assert ada.tool("record_review", decision="passed", **seen)["error"]["code"] == "forbidden"
        assert ada.post("/api/sign-off", json=seen).json()["by"] == {
            "name": "Ada",
            "kind": "person",
        }
        server.restart()
        assert ada.drawing(D)["status"] == "reviewed"
        ada.tool("save_version", drawing=D)
        agent.tool("edit_diagram", source=TEXT + "  - api -> web\n", **seen)
        picture = ada.get("/api/diff", params={"id": D, "old": 1, "dark": 1})
        assert picture.headers["content-type"] == "image/svg+xml"
        assert "1 added" in picture.text


def test_a_sign_off_ends_when_an_icon_file_changes(project):
    icon = '<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0h9v9z"/></svg>'
    (project.workspace.docs / "logo.svg").write_text(icon)
    (project.workspace.docs / D).write_text("nodes:\n  web: {icon: logo.svg}\n")
    project.sign()
    assert (project.status(), project.review()["signed_off"]) == ("reviewed", True)
    (project.workspace.docs / "logo.svg").write_text(icon.replace("h9", "h20"))
    assert (project.status(), project.review()["signed_off"]) == ("draft", False)
