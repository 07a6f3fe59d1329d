"""`linework.reviews.yml` through real git merges, and with the comments that people add to it."""

import random
import re
import subprocess
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import pytest
import yaml
from support.editing import ADA, make_project, open_workspace

from linework.project.reviews import FILE, Comment, Decision, Record, Reply, parse_reviews
from linework.workspace.review import reviewing
from linework.workspace.review.writer import write_reviews

RELEASED = (Path(__file__).parents[1] / "formats/reviews-1" / FILE).read_text()


def git(root, *arguments):
    identity = ["-c", "user.name=T", "-c", "user.email=t@example.com", "-c", "commit.gpgsign=false"]
    return subprocess.run(["git", *identity, *arguments], cwd=root, capture_output=True).returncode


def decide(root, drawing, comment=None):
    with open_workspace(root) as workspace:
        revision = workspace.content(workspace.find(drawing)).revision
        verdict, issues = ("needs_revision", [(["a"], comment)]) if comment else ("passed", [])
        reviewing.decide(workspace, ADA, drawing, verdict, revision, issues)


def merge_branches(root, ours, theirs, attributes=None):
    """Return git's exit status after `ours` and `theirs` have each run on a branch."""
    make_project(root, {f"{x}.mmd": f"graph TD\n  a --> {x}\n" for x in "bcd"})
    if attributes:
        (root / ".gitattributes").write_text(attributes)
    git(root, "init", "-b", "main")
    for branch, change in ("main", lambda: None), ("ours", ours), ("theirs", theirs):
        git(root, "checkout", "-b", branch, "main")
        change()
        git(root, "add", "-A")
        git(root, "commit", "-m", branch)
    return git(root, "merge", "ours")


def both_sides(text):
    return re.sub(r"(?m)^(<{7} .*|={7}|>{7} .*)\n", "", text)


def merge_texts(folder, *texts):
    """Merge ours, the base and theirs as git does, and keep both sides of each conflict."""
    for name, text in zip("abc", texts, strict=True):
        (folder / name).write_bytes(text)
    git(folder, "merge-file", *"abc")
    return both_sides((folder / "a").read_text())


def test_the_first_sign_offs_of_two_branches_merge_without_a_conflict(tmp_path):
    signing = (lambda: decide(tmp_path, "b.mmd")), (lambda: decide(tmp_path, "c.mmd"))
    assert merge_branches(tmp_path, *signing, attributes="*.png binary") == 0
    assert len(parse_reviews((tmp_path / FILE).read_bytes()).sign_offs()) == 2
    assert (tmp_path / ".gitattributes").read_text() == f"*.png binary\n/{FILE} merge=union\n"


def test_neighbours_merge_without_a_conflict_even_where_git_ignores_the_attribute(tmp_path):
    base = write_reviews(parse_reviews(RELEASED), b"")
    sides = []
    for drawing in "flow.mmd", "index.md#pair":
        (reviews := parse_reviews(base)).drawings[drawing].decisions[0].hash = f"new {drawing}"
        sides.append(write_reviews(reviews, base))
    assert merge_texts(tmp_path, sides[0], base, sides[1]) == (tmp_path / "a").read_text()


def test_two_branches_comments_survive_keeping_both_sides_and_the_next_sign_off(tmp_path):
    commenting = [lambda x=x: decide(tmp_path, "b.mmd", x) for x in ("One", "Two")]
    assert merge_branches(tmp_path, *commenting, attributes=f"{FILE} merge=text\n") != 0
    file = tmp_path / FILE
    file.write_text(both_sides(file.read_text()))
    decide(tmp_path, "d.mmd")
    comments = yaml.safe_load(file.read_text())["drawings"]["b.mmd"]["comments"]
    assert [(each["id"], each["text"]) for each in comments] == [(1, "Two"), (2, "One")]


@pytest.mark.parametrize("drawing", ["flow.mmd", "index.md#pair", "new.mmd"])
def test_a_conflict_between_files_of_the_release_loses_no_comment(tmp_path, drawing):
    def released(text):
        data = yaml.safe_load(RELEASED)
        comments = data["drawings"].setdefault(drawing, {}).setdefault("comments", [])
        said = {"text": text, "by": "Ada", "kind": "person", "at": "2027-02-01T00:00:00Z"}
        comments += [said | {"id": len(comments) + 1, "ids": ["b"]}] * bool(text)
        return yaml.safe_dump(data, sort_keys=False).encode()

    base = yaml.safe_dump(yaml.safe_load(RELEASED), sort_keys=False).encode()
    reviews = parse_reviews(merge_texts(tmp_path, released("One"), base, released("Two")))
    comments = reviews.drawings[drawing].comments
    assert [(x.text, x.by, x.ids) for x in comments[-2:]] == [
        (x, "Ada", ["b"]) for x in ("One", "Two")
    ]
    assert sorted(x.id for x in comments) == list(range(1, len(comments) + 1))
    assert len(reviews.sign_offs()) == 4


def random_change(dice, reviews, number):
    record = reviews.drawings.setdefault(f"{dice.choice('abcd')}.mmd", Record())
    by = {"by": "Ada", "kind": "person", "at": f"2027-01-01T00:00:{number:02}Z"}
    action = dice.choice(["pass", "comment", "reply", "reject"])
    if action == "pass":
        record.decisions.append(Decision(decision="passed", hash=f"h{number}", **by))
    elif action == "reject":
        record.rejections += 1
        record.rejected.append(f"h{number:02}")
    elif action == "reply" and record.comments:
        dice.choice(record.comments).replies.append(Reply(text=f"reply {number}", **by))
    else:
        text = f"comment {number}: # {{,\n\u2028文'"
        record.comments.append(Comment(id=len(record.comments) + 1, ids=["a"], text=text, **by))


def facts(reviews):
    return {
        (drawing, fact)
        for drawing, record in reviews.drawings.items()
        for fact in (
            *(("passed", each.hash) for each in record.decisions),
            *record.rejected,
            *(each.text for each in record.comments),
            *((each.text, reply.text) for each in record.comments for reply in each.replies),
        )
    }


def test_keeping_both_sides_gives_each_drawing_all_that_either_branch_added(tmp_path):
    def changed(dice, content, first):
        for number in range(first, first + dice.randrange(5)):
            random_change(dice, reviews := parse_reviews(content), number)
            content = write_reviews(reviews, content)
            assert parse_reviews(content) == reviews
        return content

    for dice in map(random.Random, range(60)):
        base = changed(dice, dice.choice([b"", RELEASED.encode()]), 0)
        ours, theirs = changed(dice, base, 10), changed(dice, base, 20)
        merged = parse_reviews(text := merge_texts(tmp_path, ours, base, theirs))
        assert facts(merged) == facts(parse_reviews(ours)) | facts(parse_reviews(theirs)), text
        # What is written next has no repeats, so any YAML reader sees all of it.
        rewritten = yaml.safe_load(write_reviews(merged, text.encode()))
        assert (
            parse_reviews(yaml.safe_dump(rewritten | {"drawings": rewritten["drawings"] or {}}))
            == merged
        )


def test_a_merge_does_not_bring_back_a_withdrawn_sign_off():
    line = "    - {{decision: {}, hash: h, by: Ada, kind: person, at: '2027-01-01T{}'}}\n"
    lines = [line.format("needs_revision", "10:00:00Z"), line.format("passed", "12:00:00+05:30")]
    for order in lines, lines[::-1]:
        text = "format: 1\ndrawings:\n  a.mmd:\n    decisions:\n" + "".join(order)
        assert parse_reviews(text).sign_offs() == {}


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\n")]
)
def test_yaml_comments_stay_with_what_they_are_about(encoding, newline):
    text = (
        RELEASED.replace("format: 1", "# Ask the docs team.\nformat: 1")
        .replace("  flow.mmd:", "  # The main flow.\n  flow.mmd:  # See the ticket.")
        .replace("notes: Vague labels", "notes: 'Vague # labels'  # Disputed.")
        .replace("  sketch.excalidraw:", "  sketch.excalidraw:  # Untouched.")
    ) + "# The end.\n"
    content = text.replace("\n", newline).encode(encoding)
    reviews = parse_reviews(content)
    record = reviews.drawings["renamed.mmd"] = reviews.drawings.pop("flow.mmd")
    content = write_reviews(reviews, content)
    record.comments.append(replace(deepcopy(record.comments[0]), id=2, text="More"))
    written = write_reviews(reviews, content).decode()
    assert parse_reviews(written) == reviews
    assert written.count(newline) == written.count("\n")
    written = written.replace("\r", "")
    assert "# Ask the docs team.\nformat: 1\n" in written
    assert "  # The main flow.\n  # See the ticket.\n  # Disputed.\n  renamed.mmd: {" in written
    assert "  # Untouched.\n  sketch.excalidraw: {" in written
    assert written.endswith("\n# The end.\n")
    assert written.count("#") == text.count("#")


@pytest.mark.parametrize(
    "drawings",
    [
        " {a: {rejections: 1}, b: {rejections: 1}}  # Note.",
        "\n    a:\n        rejections: 1  # Note.\n    b:\n        rejections: 1",
        "\n  a: &same\n    rejections: 1  # Note.\n  b: *same",
    ],
)
def test_a_file_in_another_style_is_written_whole(drawings):
    content = f"drawings:{drawings}\nformat: 1".encode()
    reviews = parse_reviews(content)
    reviews.drawings["a"].rejections = 2
    written = write_reviews(reviews, content)
    assert parse_reviews(written) == reviews
    assert written.count(b"# Note.") == 1
