"""Real builds with MkDocs."""

import html
import json
import re
import shutil
import sys

import pytest
from support.sites import BROKEN, MATERIAL, QUIET, SHOP, Site, box, drawing, fence, pair

import linework
from linework.scene import read_scene
from linework.scene.formats import envelope

SECRET = {"id": "gone", "type": "text", "text": "SECRET", "x": 0, "y": 0, "isDeleted": True}
PLAN = drawing(*box("Alpha"), SECRET)
PLAIN_SVG = '<svg xmlns="http://www.w3.org/2000/svg"/>'
LINKED = "nodes:\n  a: {label: A, link: '../api.md#orders'}\n"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    pages = {
        "index.md": f"# Home\n\n{fence(SHOP)}![](plan.excalidraw)\n\n![](plain.excalidraw.svg)\n\n"
        "![](note.excalidraw.md)\n\n![](offered.excalidraw)\n\n[Get it](offered.excalidraw)\n\n"
        "![](../outer/a.diagram.yaml){ #outer }\n\n[Up](#outer)\n",
        "api.md": "# API\n\n## Orders\n",
        "guide/links.md": fence(LINKED) + "![](/shared/deep/links.diagram.yaml)\n",
        "guide/icons.md": fence("nodes:\n  a: {label: A, icon: material/database}"),
        "shared/deep/links.diagram.yaml": LINKED.replace("../", "../../"),
        "plan.excalidraw": PLAN,
        "offered.excalidraw": PLAN,
        "plain.excalidraw.svg": PLAIN_SVG,
        "guide/themed.md": fence("theme: brand.yml\n" + pair("Themed")),
        "brand.yml": "# SECRET\nclasses: {hot: {color: red}}",
        "unused.excalidraw": PLAN,
        "cut.excalidraw": PLAN[:-9],
        "note.excalidraw.md": "---\nexcalidraw-plugin: parsed\n---\n## Drawing\n"
        + fence(PLAN, "json"),
        "../outer/a.diagram.yaml": pair("Outer"),
    }
    built = Site(
        tmp_path_factory.mktemp("site"),
        pages,
        {"png": True},
        theme=MATERIAL,
        also=["search"],
        markdown_extensions=["attr_list", "pymdownx.superfences"],
        validation={"anchors": "warn"},
    )
    built.build()
    return built


def counts(log):
    return tuple(map(int, re.search(r"(\d+) drawn, (\d+) from the cache", log).groups()))


def contents(folder):
    files = (x for x in folder.rglob("*") if x.is_file() and "sitemap" not in x.name)
    return {path.relative_to(folder): path.read_bytes() for path in files}


def test_each_figure_links_to_its_published_files(site):
    figure = re.search(r"(?s)<figure.*?</figure>", site.html())[0]
    links = re.findall(r' href="(assets/linework/[^"]+)"', figure)
    assert [x.split(".")[-1] for x in links] == ["svg", "png", "excalidraw", "txt", "html"]
    svg, png, scene, source, viewer = ((site.out / x).read_bytes() for x in links)
    assert figure.count("<svg") == 1
    assert b"Storefront" in svg
    assert png.startswith(b"\x89PNG")
    assert json.loads(scene)["type"] == "excalidraw"
    assert source.decode() == SHOP
    assert b'href="../../#checkout-' in viewer


def test_nothing_private_is_published(site):
    assert not [name for name, data in contents(site.out).items() if b"SECRET" in data]
    assert not [*site.out.glob("plan.*"), *site.out.glob("note*")]
    assert "Alpha" in site.html("offered.excalidraw")
    assert "lw-edit" not in site.html()


@pytest.mark.parametrize("host", ["plugin", "extension", "zensical"])
def test_a_linked_drawing_is_published_clean(tmp_path, host):
    png = linework.loads(PLAN).to_png(scale=2)
    svg = '<?xml version="1.0"?>' + envelope.into_svg("<svg><g id='SECRET'/></svg>", PLAN)
    files = {"a.excalidraw": PLAN, "a.excalidraw.svg": svg}
    files["a.excalidraw.png"] = envelope.into_png(png, PLAN)
    page = {"index.md": " ".join(f"[Get it]({name})" for name in files)}
    config = {} if host == "plugin" else {"plugins": [], "markdown_extensions": ["linework"]}
    config |= {"theme": {"font": False}} if host == "zensical" else {}
    site = Site(tmp_path, files | page, **config)
    site.build("zensical" if host == "zensical" else "mkdocs")
    for name in files:
        scene = read_scene((site.out / name).read_bytes()).to_json()
        assert "Alpha" in scene
        assert "SECRET" not in scene
    assert ">Alpha</text>" in site.html("a.excalidraw.svg")
    published = (site.out / "a.excalidraw.png").read_bytes()
    assert published.startswith(png[:-12])
    assert published.count(b"vnd.excalidraw") == 1


def test_an_svg_without_a_scene_stays_an_image(site):
    assert '<img alt="" src="plain.excalidraw.svg"' in site.html()
    assert site.html("plain.excalidraw.svg") == PLAIN_SVG


def test_links_resolve_from_the_page_and_from_the_published_files(site):
    assert site.html("guide/links/index.html").count('xlink:href="../../api/#orders"') == 2
    for file in (*site.assets("links-*.svg"), *site.assets("links-*.html")):
        assert 'xlink:href="../../api/#orders"' in file.read_text()


def test_search_has_each_label_once(site):
    index = json.loads(site.html("search/search_index.json"))
    text = " ".join(f"{entry['title']} {entry['text']}" for entry in index["docs"])
    words = ["Storefront", "Ledger", "place order", "Takes payments", "Checkout"]
    assert [text.count(word) for word in words] == [1] * len(words)
    assert "Excalidraw" not in text


def test_a_page_without_diagrams_loads_no_script_or_style(site):
    assert "linework" not in site.html("api/index.html") + site.html("404.html")


def test_another_clone_builds_the_same_bytes_from_the_restored_cache_or_without(site, tmp_path):
    clone = Site(shutil.copytree(site.root, tmp_path / "clone"), {}, **site.config)
    script = (
        "import sys; from mkdocs.__main__ import cli; cli(['build'], standalone_mode=False);"
        "print('heavy:', {'pydantic', 'uharfbuzz'} & set(sys.modules))"
    )
    log = clone.run("-c", script).stdout
    assert counts(log)[0] == 0
    assert "heavy: set()" in log
    assert contents(clone.out) == contents(site.out)
    for number, entry in enumerate((clone.root / ".cache").rglob("*.entry")):
        entry.write_bytes(entry.read_bytes()[: number * 7])
    assert counts(clone.build())[1] == 0
    assert contents(clone.out) == contents(site.out)


def test_only_what_an_edit_affects_is_drawn_again(tmp_path):
    themed = "theme: brand.yml\n" + pair("Themed")
    pages = {"index.md": fence(SHOP) + fence(themed) + "![](sub/a.diagram.yaml)"}
    pages |= {"sub/a.diagram.yaml": themed, "brand.yml": "classes: {hot: {color: red}}"}
    site = Site(tmp_path, pages)
    assert counts(site.build()) == (3, 0)
    site.write("index.md", "Moved down.\n\n" + pages["index.md"].replace("Ledger", "Books"))
    assert counts(site.build()) == (1, 2)
    site.write("brand.yml", "classes: {hot: {color: blue}}")
    assert counts(site.build()) == (2, 1)


def test_problems_are_reported_in_the_authors_own_files(tmp_path):
    pages = {
        "index.md": "---\ntitle: Home\n---\n\n"
        '--8<-- "part.md"\n\n'
        f"!!! note\n\n{fence(BROKEN, indent='    ')}"
        "![](missing.mmd) ![](../../far.mmd)\n\n"
        "![](plan.excalidraw#Nowhere)\n\n![](bad.diagram.yml)\n\n"
        + fence("nodes:\n  a: {label: A, link: dead.md}")
        + fence('--8<-- "body.yaml"'),
        "../part.md": "One\n\nTwo\n\n" + fence(BROKEN.replace("apii", "apo")),
        "../body.yaml": BROKEN.replace("apii", "apu"),
        "bad.diagram.yml": "\n" + BROKEN,
        "plan.excalidraw": PLAN,
    }
    extensions = ["admonition", "pymdownx.snippets"]
    site = Site(tmp_path / "project", pages, markdown_extensions=extensions)
    column = linework.loads(BROKEN).diagnostics[0].column
    expected = {
        f"part.md:9:{column}: error[reference.unknown_node]",
        f"body.yaml:4:{column}: error[reference.unknown_node]",
        f"docs/index.md:13:{column + 4}: error[reference.unknown_node]",
        f"docs/bad.diagram.yml:5:{column}: error[reference.unknown_node]",
        "docs/index.md:16:1: error[file.missing]",
        "docs/index.md:16:18: error[file.outside]",
        "docs/index.md:18:1: error[scene.unknown_frame]",
        "docs/index.md:24:23: warning[link.not_found]",
    }
    for log in (site.build(fails=True), site.run("-m", "linework", "check").stdout):
        assert set(re.findall(r"\S+: (?:error|warning)\[\S+\]", log)) == expected
    assert site.html().count('class="linework-error"') == 7
    assert site.html().count("<figure") == 1


def test_a_wrong_option_is_explained(tmp_path):
    assert 'did you mean "png"' in Site(tmp_path, {"index.md": ""}, {"pngs": 1}).build(fails=True)


def test_a_site_without_diagrams_gets_nothing(tmp_path):
    site = Site(tmp_path, {"index.md": "# Home\n\n" + fence("graph TD", "mermaid")})
    script = "import sys; from mkdocs.__main__ import cli; cli(['build'], standalone_mode=False)"
    log = site.run(
        "-c", f"{script}; print('loaded:', 'linework.site.compiler' in sys.modules)"
    ).stdout
    assert "loaded: False" in log
    assert "linework" not in site.html()
    assert not site.assets()
    assert not (tmp_path / ".cache").exists()


def test_a_dirty_build_follows_an_embedded_file(tmp_path):
    site = Site(tmp_path, {"index.md": "![](a.excalidraw)", "a.excalidraw": PLAN})
    site.build()
    site.write("a.excalidraw", PLAN.replace("Alpha", "Omega"))
    site.run("-m", "mkdocs", "build", "--dirty")
    assert "Omega" in site.html()
    assert not (site.out / "a.excalidraw").exists()


def test_a_second_build_with_one_config_links_only_its_own_styles(tmp_path):
    site = Site(tmp_path, {"index.md": fence(SHOP)})
    script = "from mkdocs.config import load_config; from mkdocs.commands.build import build;"
    script += "config = load_config(); build(config); build(config)"
    assert site.run("-c", script).returncode == 0
    assert len(re.findall(r"linework-\w+\.css", site.html())) == 1


def test_forked_and_spawned_workers_build_the_same_bytes(tmp_path):
    page = "".join(fence(pair(f"Step {number}")) for number in range(14))
    site, built = Site(tmp_path, {"index.md": page}, {"png": True}), []
    with_a_thread = "import threading as t; t.Thread(target=t.Event().wait, daemon=True).start()"
    for before in ("pass", with_a_thread):
        shutil.rmtree(tmp_path / ".cache", ignore_errors=True)
        script = f"{before}; import mkdocs.__main__ as k"
        assert counts(site.run("-c", f"{script}; k.cli(['build', '--strict'])").stdout) == (14, 0)
        built.append([path.read_bytes() for path in site.assets()])
    assert len(site.assets("*.png")) == 14
    assert all(each == built[0] for each in built)


def test_a_hook_can_write_diagrams_and_read_their_figures(tmp_path):
    hook = f"def on_page_markdown(text, **_): return text + {fence(pair('Generated'))!r}\n"
    hook += "def on_page_content(html, **_): return html + f'<p>{html.count(\"<svg\")} seen</p>'\n"
    site = Site(tmp_path, {"index.md": fence(SHOP), "../hook.py": hook}, hooks=["hook.py"])
    site.build()
    assert "<p>2 seen</p>" in site.html()


def test_a_dead_worker_fails_the_build_clearly(tmp_path):
    hook = "import multiprocessing\ndef on_pre_build(config):\n"
    hook += "    for worker in multiprocessing.active_children(): worker.kill()\n"
    site = Site(tmp_path, {"index.md": fence(SHOP), "../hook.py": hook}, hooks=["hook.py"])
    assert "ended unexpectedly" in site.build(strict=False, fails=True)


def test_a_caption_cannot_hold_markdowns_own_placeholder(tmp_path):
    words = dict.fromkeys(("title", "subtitle", "description"), "\x02wzxhzdk:0\x03")
    site = Site(tmp_path, {"index.md": fence(json.dumps(words | {"nodes": ["a"]}))})
    site.build()
    assert "<figcaption>wzxhzdk:0 <small>wzxhzdk:0</small>" in site.html()


def test_indented_text_outlives_a_minifier(tmp_path):
    site = Site(tmp_path, {"index.md": fence('nodes: {a: "if a:\\n    b   c"}')})
    site.build()
    page = html.unescape(re.sub(r"\s+", " ", site.html()))
    lefts = [re.search(f' x="([\\d.]+)"[^<>]*>{line}<', page)[1] for line in ("if a:", "b   c")]
    assert float(lefts[0]) + 20 < float(lefts[1])


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere file names are always Unicode")
def test_a_name_that_the_locale_cannot_spell_is_an_error_in_its_place(tmp_path, monkeypatch):
    monkeypatch.setitem(QUIET, "LC_ALL", "C")
    monkeypatch.setitem(QUIET, "PYTHONUTF8", "0")
    said = Site(tmp_path, {"index.md": "![](订单.mmd)"}).build(fails=True)
    assert "docs/index.md:1:1: error[file.missing] no file can be called" in said


def test_a_translated_page_can_link_to_one_that_is_not(tmp_path):
    page = fence("nodes:\n  a: {label: API, link: api.md}")
    languages = [{"locale": "en", "name": "en", "default": True}, {"locale": "de", "name": "de"}]
    pages = {"index.md": page, "index.de.md": page, "api.md": "# API"}
    site = Site(tmp_path, pages, also=[{"i18n": {"languages": languages}}], theme=MATERIAL)
    site.build()
    assert 'xlink:href="api/"' in site.html("de/index.html")


def test_the_viewer_of_an_untitled_file_is_headed_with_its_name(site):
    assert ">plan</h1>" in site.assets("plan-*.html")[0].read_text()
