"""`linework.reviews.yml`, and the builds that `require_review` stops."""

import re
import shutil
from pathlib import Path

import pytest
import yaml
from support.sites import Site, drawing, fence

from linework.diagnostics import DiagramError
from linework.project.reviews import FILE, read_reviews
from linework.workspace.review.writer import write_reviews

# Written by the first format's code. It has to stay readable, and its hashes valid.
FIXTURE = Path(__file__).parent / "formats/reviews-1"
TEXT = (FIXTURE / FILE).read_text()


def clone(root, **config):
    shutil.copytree(FIXTURE, root, dirs_exist_ok=True)
    return Site(root, {}, {"require_review": True}, **config)


def change(site, name, old, new):
    text = (site.root / "docs" / name).read_text()
    assert old in text
    site.write(name, text.replace(old, new))


def test_the_first_format_is_read_and_written_back_with_the_same_data():
    reviews = read_reviews(FIXTURE)
    assert len(reviews.sign_offs()) == 4
    [comment] = reviews.drawings["flow.mmd"].comments
    assert (comment.ids, comment.resolved, comment.replies[0].kind) == (["a"], True, "agent")
    assert yaml.safe_load(write_reviews(reviews, TEXT.encode())) == yaml.safe_load(TEXT)


def test_it_is_read_as_people_save_it(tmp_path):
    (tmp_path / FILE).write_bytes(("\ufeff" + TEXT + "\n\n").replace("\n", "\r\n").encode())
    assert read_reviews(tmp_path) == read_reviews(FIXTURE)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT.replace("format: 1", "format: 2"), "its format is 2"),
        (TEXT.replace("  flow.mmd:", "<<<<<<< HEAD\n  flow.mmd:"), r"yml:4:1.*a conflict"),
        (TEXT.replace("kind: person", "kind: human"), 'has the wrong value "human"; it can be'),
        (TEXT.replace("hash:", "hsah:"), 'did you mean "hash"'),
        ("drawings: {}\n", 'lacks "format"'),
        ("- a\n", "wrong value"),
    ],
)
def test_a_damaged_file_says_why(tmp_path, text, message):
    (tmp_path / FILE).write_text(text)
    with pytest.raises(DiagramError, match=message):
        read_reviews(tmp_path)


def test_a_fresh_clone_builds_until_any_content_changes(tmp_path):
    site = clone(tmp_path)
    change(site, "flow.mmd", "  a[", "%% A comment\n    a[")
    change(site, "sketch.excalidraw", '"x": 0,', '"x": 0.0, "version": 9,')
    site.build()
    change(site, "index.md", "request", "call")
    change(site, "flow.mmd", "Finish", "End")
    change(site, "sketch.excalidraw", '"x": 10', '"x": 12')
    change(site, "moved.excalidraw", "40.5", "90")
    said = site.build(strict=False, fails=True)
    for place in "index.md:4", "flow.mmd:1", "sketch.excalidraw:1", "moved.diagram.yaml:1":
        assert f"docs/{place}:1: error[review.required]" in said
    assert not (site.out / "index.html").exists()


def test_an_agents_pass_does_not_count_and_the_cache_hides_nothing(tmp_path):
    site = clone(tmp_path)
    site.build()
    (tmp_path / FILE).write_text(TEXT.replace("kind: person", "kind: agent", 1))
    assert site.build(strict=False, fails=True).count("review.required") == 1
    checked = site.run("-m", "linework", "check")
    assert (checked.returncode, checked.stdout.count("review.required")) == (1, 1)
    (tmp_path / FILE).write_text(TEXT)
    imported = site.run("-X", "importtime", "-m", "mkdocs", "build", "--strict")
    assert imported.returncode == 0
    assert "0 drawn, 4 from the cache" in imported.stdout
    assert " pydantic" not in imported.stdout


@pytest.mark.parametrize("host", ["mkdocs", "zensical"])
def test_the_extension_alone_fails_the_build_too(tmp_path, host):
    site = clone(tmp_path)
    config = {"site_name": "T", "markdown_extensions": [{"linework": {"require_review": True}}]}
    site.write("../mkdocs.yml", yaml.safe_dump(config))
    site.build(host, strict=False)
    (tmp_path / FILE).unlink()
    assert "review.required" in site.build(host, strict=False, fails=True)


ICON = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h9v9z"/></svg>\n'


def test_a_sign_off_covers_the_files_that_a_picture_draws_on(tmp_path):
    note = "## Embedded Files\nf: [[photo.svg]]\n\n## Drawing\n```json\n{}\n```\n"
    image = {"id": "i", "type": "image", "width": 50, "height": 50, "fileId": "f"}
    pages = {
        "index.md": fence("template: ours")
        + fence("nodes: {a: {icon: logo.svg}}")
        + fence("theme: look.yml\nedges:\n  - a -> b: {class: quiet}")
        + "![](note.excalidraw.md)\n",
        "../templates/ours.diagram.yaml": "nodes: [a, b]\n",
        "look.yml": "classes: {quiet: {color: red}}\n",
        "note.excalidraw.md": note.format(drawing(image)),
        "logo.svg": ICON,
        "photo.svg": ICON,
    }
    site = Site(tmp_path, pages, {"require_review": True, "templates": "templates"})

    def unsigned():
        said = site.run("-m", "linework", "check").stdout
        assert said.count("error[") == said.count("error[review.required]"), said
        return re.findall(r"\(hash (\w+)\)", said)

    passed = [{"decision": "passed", "hash": x, "by": "A", "kind": "person"} for x in unsigned()]
    assert len(passed) == 4
    site.write(
        f"../{FILE}", yaml.safe_dump({"format": 1, "drawings": {"d": {"decisions": passed}}})
    )
    change(site, "../templates/ours.diagram.yaml", "nodes", "# A comment\nnodes")
    change(site, "logo.svg", "\n", "\r\n")
    change(site, "look.yml", "red", "blue")
    site.build()
    change(site, "../templates/ours.diagram.yaml", "b]", "b, c]")
    change(site, "logo.svg", "h9", "h5")
    change(site, "photo.svg", "h9", "h5")
    change(site, "look.yml", "color: blue", "line: invisible")
    assert len(unsigned()) == 4
