"""A site holds the view, and nothing else of its model."""

import re

import pytest
from support.editing import eventually
from support.sites import Site, fence, fetch

import linework
from linework.languages import source_hash
from linework.source import Options, Source

MODEL = """\
title: markertitle
classes: {markerclass: {color: red, label: markerlegend}}
legend: true
nodes:
  shopper: Shopper
  markerid: {label: markerhidden, class: markerclass}  # markercomment
groups:
  shop: {label: Shop, nodes: {markermember: markercollapsed, other: markerother}}
edges:
  - shopper -> markermember: orders
  - markermember -> other: markerinside
  - shopper -> markerid: markeredge
notes:
  - {text: markernote, target: markermember}
  - markerloose
"""
VIEW = "from: markerfile.diagram.yaml\ncollapse: shop\nhide: markerid\n"
PAGES = {"markerfile.diagram.yaml": MODEL, "index.md": "# Home\n\n" + fence(VIEW)}


def test_nothing_hidden_or_collapsed_is_published_and_the_download_draws_the_same(tmp_path):
    site = Site(tmp_path, PAGES, {"png": True}, also=["search"])
    site.build()
    assert ">Shop<" in site.html()
    assert (
        re.findall(
            r"marker(?:title|class|legend|id|hidden|comment|member|collapsed|other|inside|edge|note|loose|file)",
            site.published_text(),
        )
        == []
    )
    [source], [svg] = site.assets("*.txt"), site.assets("*.svg")
    assert linework.loads(source.read_text()).to_svg() == svg.read_text()


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [("markerhidden", "other", True), ("markerinside", "x", True), ("orders", "buys", False)],
)
def test_a_sign_off_goes_by_what_the_view_shows(tmp_path, old, new, is_same):
    from linework.drawing import draw
    from linework.project.review_hash import review_hash

    view, hashes = Source(VIEW.encode(), "diagram", folder=tmp_path), []
    for model in MODEL, MODEL.replace(old, new):
        (tmp_path / "markerfile.diagram.yaml").write_text(model)
        hashes += [(review_hash(view, None, Options(), draw).value, source_hash(view, Options()))]
    assert [a == b for a, b in zip(*hashes, strict=True)] == [is_same, is_same]


def test_saving_a_model_outside_the_docs_redraws_its_views_and_no_other_diagram(tmp_path):
    pages = {"../model.yaml": "nodes: {a: Before}\n", "index.md": fence("from: ../model.yaml")}
    site = Site(tmp_path, pages | {"other.md": fence("edges: [x -> y]")})
    with site.served() as url:
        cached = set(tmp_path.glob(".cache/**/*.*")) | set(tmp_path.glob(".cache/**/*"))
        stamps = {path: path.stat().st_ino for path in cached if path.is_file()}
        site.write("../model.yaml", "nodes: {a: Afterwards}\n")
        eventually(lambda: "Afterwards" in fetch(url))
    assert (
        len(
            [
                path
                for path, inode in stamps.items()
                if path.exists() and path.stat().st_ino != inode
            ]
        )
        == 1
    )
