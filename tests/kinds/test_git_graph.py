"""A git graph shows each commit on its branch, after its parents, and clear of all words."""

import random

import pytest
from shapely import LineString
from support.tagged import Drawn, shape, words

import linework
from linework.ir.writer import to_yaml
from linework.kinds.reader import parse_diagram

RELEASE = """\
kind: git-graph
branches: {fix: red}
history:
  - {commit: Start, tags: v1}
  - branch: fix
  - {commit: Mend, mark: highlight, link: fix.md}
  - commit
  - checkout main
  - cherry-pick: Mend
  - {merge: fix, label: Done, tags: [v2, stable]}
"""


def test_the_table_gives_each_commit_with_its_parents():
    assert list(linework.loads(RELEASE).value_table.rows.values()) == [
        ("Start", "main", "", "v1", ""),
        ("Mend", "fix", "Start", "", "highlight"),
        ("commit 2 of fix", "fix", "Mend", "", ""),
        ("commit 2 of main", "main", "Start", "", "copy of Mend"),
        ("Done", "main", "commit 2 of main, commit 2 of fix", "v2, stable", ""),
    ]


def test_listed_branches_come_first_and_marks_show():
    drawn = Drawn(RELEASE)
    mend, start, done = map(drawn.node, ("Mend", "Start", "Done"))
    assert mend["y"] < start["y"] and (mend["type"], mend["link"]) == ("rectangle", "fix.md")
    assert done["backgroundColor"] != done["strokeColor"] == start["backgroundColor"]
    [copy] = drawn.find("arrow", to="commit 2 of main", **{"from": "Mend"})
    assert copy["strokeStyle"] == "dashed"


def test_it_is_written_back_tersely():
    written = to_yaml(diagram := parse_diagram(RELEASE))
    assert "  - commit\n" in written and "fix: red" in written
    assert parse_diagram(written).model_dump() == diagram.model_dump()


def test_a_long_history_goes_down_unless_it_is_told_otherwise():
    source = "kind: git-graph\nhistory:\n" + "".join(f"  - commit: Change {n}\n" for n in range(20))
    assert Drawn(source).width < 300
    assert Drawn(f"{source}direction: right").width > 900


def test_parallel_commits_stand_level():
    source = "kind: git-graph\nhistory: [commit, branch b, commit: x, checkout main, commit: y]\n"
    for parallel in True, False:
        drawn = Drawn(f"{source}parallel: {parallel}")
        assert (drawn.node("x")["x"] == drawn.node("y")["x"]) == parallel


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("merge: dve", 'no branch "dve"; did you mean "dev"?'),
        ("checkout: other", 'no branch "other"'),
        ("branch: main", "already exists"),
        ("merge: dev", "cannot be merged into itself"),
        ("merge: main", 'no commit that "dev" lacks'),
        ("cherry-pick: B", 'no commit "B"'),
        ("{commit: x, id: a}", 'id "a" is taken'),
        ("{commit: x, merge: main}", "needs one of"),
        ("{checkout: main, tags: v1}", "takes no other key"),
        ("comit: x", 'did you mean "commit"?'),
    ],
)
def test_a_command_that_git_would_refuse_is_an_error_at_its_line(command, message):
    source = f"kind: git-graph\nhistory:\n  - {{commit: A, id: a}}\n  - branch: dev\n  - {command}"
    [found] = linework.loads(source).diagnostics
    assert (found.severity, found.line) == ("error", 5)
    assert message in found.text


def random_history(rng):
    lines, heads, current, made = ["commit: c0"], {"main": "c0"}, "main", {"c0": "main"}
    for n in range(1, rng.randint(5, 30)):
        other, choice = rng.choice(list(heads)), rng.random()
        more = f"id: c{n}, label: '{words(rng, 3)}'" + f", tags: v{n}" * (rng.random() < 0.3)
        if choice < 0.15:
            heads[f"b{n}"], current = heads[current], f"b{n}"
            lines.append(f"branch: {current}")
            continue
        if choice < 0.4:
            lines.append(f"checkout: {(current := other)}")
            continue
        if choice < 0.6 and heads[other] != heads[current]:
            lines.append(f"{{merge: {other}, {more}}}")
        elif choice < 0.7 and made[picked := rng.choice(list(made))] != current:
            lines.append(f"{{cherry-pick: {picked}, {more}}}")
        else:
            lines.append(f"{{commit: '', {more}}}")
        heads[current], made[f"c{n}"] = f"c{n}", current
    return "kind: git-graph\nhistory:\n" + "".join(f"  - {line}\n" for line in lines)


@pytest.mark.parametrize("seed", range(30))
def test_no_link_touches_words_or_another_commit_in_a_random_history(seed):
    direction = ("right", "down", "up")[seed % 3]
    options = f"direction: {direction}\nparallel: {seed % 5 == 0}"
    drawn = Drawn(random_history(random.Random(seed)) + options)
    assert [x for x in drawn.warnings if x.code != "routing.excessive_crossings"] == []
    drawn.assert_texts_apart()
    texts = [shape(text) for text in drawn.find("text")]
    for arrow in drawn.find("arrow"):
        line = LineString([(arrow["x"] + x, arrow["y"] + y) for x, y in arrow["points"]])
        assert not any(line.intersects(text) for text in texts)
        (ax, ay), (bx, by) = line.coords[0], line.coords[-1]
        assert {"right": bx > ax, "down": by > ay, "up": by < ay}[direction]
