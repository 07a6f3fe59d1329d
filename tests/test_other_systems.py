"""What Windows and macOS do differently, simulated so that it runs on any system."""

import os
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from support.case_insensitive import ignore_case
from support.commands import run
from support.editing import ADA, elements_in, make_project, open_workspace, scene_text
from support.sites import BROKEN, Site, fence, pair

from linework import files
from linework.site.hosts.zensical.internals import root_folder
from linework.tools.calling import call_tool
from linework.workspace.refusals import Refusal
from linework.workspace.storage import file_ids

FLOW = "graph LR\na --> b\n"
FILES = {"a.excalidraw": scene_text("a"), "guide/é.mmd": FLOW, "index.md": "![A](a.excalidraw)\n"}


@pytest.fixture
def workspace(tmp_path):
    make_project(tmp_path, FILES)
    with open_workspace(tmp_path) as opened:
        yield opened


@pytest.fixture
def call(workspace):
    return lambda name, /, **given: call_tool(workspace, ADA, name, given, confirmed=True)


@pytest.fixture(params=["this disk", "a disk without case"])
def any_disk(request, workspace, monkeypatch):
    if request.param != "this disk":
        ignore_case(workspace.docs, monkeypatch.setattr)


def on_disk(workspace):
    paths = (Path(top, x) for top, _, names in os.walk(workspace.docs) for x in names)
    return {path.relative_to(workspace.docs).as_posix() for path in paths}


def test_commands_write_utf8_whatever_the_code_page(tmp_path):
    make_project(tmp_path, {"架构.diagram.yaml": BROKEN})
    options = {"env": os.environ | {"PYTHONIOENCODING": "cp1252"}, "encoding": "utf-8"}
    checked = run(tmp_path, "check", **options)
    assert checked.returncode == 1 and "docs/架构.diagram.yaml:4" in checked.stdout
    assert "没有" in run(tmp_path, "render", "没有.mmd", **options).stderr
    printed = run(tmp_path, "new", "process-flow", "--language", "zh", **options)
    assert printed.returncode == 0 and not printed.stdout.isascii()


def test_the_workbench_is_served_with_its_own_media_types(serve, tmp_path):
    wrong = "for x in '.js', '.css', '.svg': mimetypes.add_type('text/plain', x)"
    (tmp_path / "sitecustomize.py").write_text(f"import mimetypes\n{wrong}\n")
    client = serve({}, env={"PYTHONPATH": str(tmp_path)}).client()
    bundle = Path(files.__file__).parent / "server/static"
    for suffix, expected in ("js", "text/javascript"), ("css", "text/css"), ("svg", "image/svg"):
        name = next(bundle.rglob(f"*.{suffix}")).relative_to(bundle).as_posix()
        assert client.get(f"/static/{name}").headers["Content-Type"].startswith(expected)


def test_a_script_without_a_main_guard_builds_the_same_site_under_spawn(tmp_path):
    pages = {"index.md": fence(pair("中文")) + fence(FLOW, "mermaid") + "![A](a.excalidraw)\n"}
    pages["a.excalidraw"] = scene_text("a")
    usual, spawned = (Site(tmp_path / x, pages, {"mermaid": True, "png": True}) for x in "ab")
    usual.build()
    script = """
import threading, warnings
from mkdocs.commands.build import build
from mkdocs.config import load_config

print("started")
warnings.filterwarnings("error", category=EncodingWarning, module="linework")
threading.Thread(target=threading.Event().wait, daemon=True).start()  # which rules out forking
build(load_config(strict=True))
"""
    spawned.write("../make.py", script)
    done = spawned.run("-X", "warn_default_encoding", "make.py")
    assert done.returncode == 0 and done.stdout.count("started") == 1, done.stdout
    built = [{x.name: x.read_bytes() for x in site.assets()} for site in (usual, spawned)]
    assert built[0] == built[1]
    assert len({x.read_bytes() for x in spawned.assets("*.png")}) == 3  # one has two addresses


@pytest.mark.usefixtures("any_disk")
def test_no_tool_gives_a_name_that_another_system_cannot_check_out(workspace, call):
    forbidden = ["a:b", "why?", 'a"b', "a|b", "<a>", "CON", "nul.old", "aux/a", "Com1", "b./a"]
    causes = dict.fromkeys(forbidden, "Windows (allows no|keeps the name)")
    causes |= {"Guide/b": '"guide" exists already'}
    for name, cause in causes.items():
        for tool, given in (
            ("create_drawing", {"drawing": name}),
            ("import_drawing", {"drawing": name, "content": FLOW}),
            ("create_diagram", {"drawing": name, "source": pair("A")}),
            ("rename_drawing", {"drawing": "a.excalidraw", "to": name}),
        ):
            with pytest.raises(Refusal, match=cause):
                call(tool, **given)
    for twin in "A.excalidraw", "guide/e\u0301.mmd":
        with pytest.raises(Refusal, match="the same name on Windows and macOS"):
            call("create_drawing", drawing=twin, content=FLOW if "mmd" in twin else None)
    assert on_disk(workspace) == FILES.keys()
    for name in "console", "com10", "a.con", "50% (ü)":
        assert call("create_drawing", drawing=name)["drawing"] == f"{name}.excalidraw"


@pytest.mark.skipif(sys.platform == "win32", reason="it cannot have such a file")
def test_a_file_that_has_such_a_name_already_stays_usable(workspace, call):
    (workspace.docs / "a:b").mkdir()
    (workspace.docs / "a:b/con.mmd").write_text(FLOW)
    call("update_elements", drawing="a:b/con.mmd", updates=[{"id": "a", "x": 9}], detach=True)
    call("rename_drawing", drawing="a:b/con.mmd", to="a:b/fine")
    assert "a:b/fine.mmd" in on_disk(workspace)


@pytest.mark.usefixtures("any_disk")
def test_a_rename_may_change_only_the_case(workspace, call):
    call("save_version", drawing="a.excalidraw", name="First")
    assert call("rename_drawing", drawing="a.excalidraw", to="A")["drawing"] == "A.excalidraw"
    call("update_elements", drawing="A.excalidraw", updates=[{"id": "a", "x": 7}])
    workspace.refresh(None)
    assert on_disk(workspace) == {"A.excalidraw", "guide/é.mmd", "index.md"}
    assert [x.id for x in workspace.library] == ["A.excalidraw", "guide/é.mmd"]
    assert (workspace.docs / "index.md").read_bytes() == b"![A](A.excalidraw)\n"
    assert elements_in(workspace.docs / "A.excalidraw")["a"]["x"] == 7
    assert "First" in str(call("list_versions", drawing="A.excalidraw"))


@pytest.mark.usefixtures("any_disk")
def test_one_file_is_never_two_drawings(workspace, call):
    for name in "A.excalidraw", "Guide/é.mmd", "guide/e\u0301.mmd":
        with pytest.raises(Refusal, match="no drawing"):
            call("get_canvas_state", drawing=name)
    call("update_elements", drawing="a.excalidraw", updates=[{"id": "a", "x": 7}])
    (workspace.docs / "a.excalidraw").rename(workspace.docs / "A.excalidraw")
    workspace.refresh({"a.excalidraw", "A.excalidraw"})
    assert [x.id for x in workspace.library] == ["A.excalidraw", "guide/é.mmd"]
    assert [room.place.id for room in workspace.rooms] == ["A.excalidraw"]


def test_a_model_that_is_read_under_another_spelling_is_not_published(tmp_path):
    compose = "services:\n  db: {image: postgres, environment: {PASSWORD: hunter2}}\n"
    site = Site(tmp_path, {"index.md": fence("from: Infra\\Compose.yaml")})
    site.write("infra/compose.yaml", compose)
    script = f"""
import sys
sys.path.append({str(Path(__file__).parent)!r})
from mkdocs.__main__ import cli
from support.case_insensitive import ignore_case

ignore_case({str(tmp_path.resolve() / "docs")!r})
cli(["build", "--strict"])
"""
    done = site.run("-c", script)
    assert done.returncode == 0, done.stdout
    assert "postgres" in site.html().lower() and "hunter2" not in site.published_text()


@pytest.fixture
def windows_times(monkeypatch):
    """As in Python 3.11 on Windows, `st_ctime` is when a file was created, and nothing else is."""
    real, born = Path.stat, {}

    def stat(path, **options):
        found = real(path, **options)
        keys = {
            x: getattr(found, x) for x in dir(found) if x.startswith("st_") and "birth" not in x
        }
        created = born.setdefault(found.st_ino, found.st_ctime_ns)
        return SimpleNamespace(**keys | {"st_ctime_ns": created, "st_ctime": created / 1e9})

    monkeypatch.setattr(Path, "stat", stat)
    for module in files, file_ids:
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform="win32"))


def test_versions_follow_a_file_and_a_fence_that_are_moved(windows_times, tmp_path):
    text = fence("id: plan\nedges: [a -> b]")
    docs = make_project(tmp_path, FILES | {"from.md": text})
    with open_workspace(tmp_path) as workspace:
        for drawing in "a.excalidraw", "from.md#plan":
            call_tool(workspace, ADA, "save_version", {"drawing": drawing, "name": "Early"})
    time.sleep(0.05)  # a file's times are coarser than the clock
    (docs / "a.excalidraw").rename(docs / "guide/b.excalidraw")
    (docs / "from.md").write_text("# From\n")
    (docs / "index.md").write_text(text)
    with open_workspace(tmp_path) as workspace:
        for drawing in "guide/b.excalidraw", "index.md#plan":
            versions = call_tool(workspace, ADA, "list_versions", {"drawing": drawing})["versions"]
            assert [each["name"] for each in versions] == ["Early"]


def test_a_shared_link_outlasts_a_rewrite_of_its_file(windows_times, tmp_path):
    docs = make_project(tmp_path, FILES)
    with open_workspace(tmp_path) as workspace:
        call_tool(workspace, ADA, "request_share", {"drawing": "guide/é.mmd"})
    (docs / "guide/é.mmd").write_bytes(b"graph TD\nquite --> different\n")
    with open_workspace(tmp_path) as workspace:
        assert workspace.shares.of("guide/é.mmd")


@pytest.mark.parametrize("folder", [r"C:\site", r"\\server\share\site"])
def test_zensicals_verbatim_folder_becomes_an_ordinary_one(folder):
    verbatim = "\\\\?\\" + folder.replace("\\\\", "UNC\\")
    assert root_folder({"root_dir": verbatim}) == root_folder({"root_dir": folder}) == Path(folder)


def hold_open(monkeypatch, call_name, name, times, meanwhile=lambda: None):
    """The first calls that would change a file fail, as on Windows while a program reads it."""
    real, failures = getattr(Path, call_name), iter(range(times))

    def held(*paths, **options):
        if paths[-1].name == name and next(failures, None) is not None:
            meanwhile()
            error = PermissionError(13, "The file is being used by another process")
            error.winerror = 32
            raise error
        return real(*paths, **options)

    monkeypatch.setattr(Path, call_name, held)


def test_a_file_that_is_briefly_held_open_is_saved_renamed_and_deleted(
    workspace, call, monkeypatch
):
    hold_open(monkeypatch, "replace", "a.excalidraw", 3)
    call("update_elements", drawing="a.excalidraw", updates=[{"id": "a", "x": 7}])
    assert elements_in(workspace.docs / "a.excalidraw")["a"]["x"] == 7
    hold_open(monkeypatch, "unlink", "a.excalidraw", 2)
    call("rename_drawing", drawing="a.excalidraw", to="b")
    hold_open(monkeypatch, "unlink", "b.excalidraw", 2)
    call("delete_drawing", drawing="b.excalidraw")
    assert on_disk(workspace) == {"guide/é.mmd", "index.md"}


def test_waiting_for_a_file_ends_and_overwrites_nobody(workspace, call, monkeypatch):
    path = workspace.docs / "a.excalidraw"
    hold_open(monkeypatch, "replace", path.name, 1, lambda: path.write_text(scene_text("a", "b")))
    call("update_elements", drawing=path.name, updates=[{"id": "a", "x": 7}])
    assert elements_in(path)["a"]["x"] == 7 and "b" in elements_in(path)

    monkeypatch.setattr(files.time, "sleep", lambda _: None)
    hold_open(monkeypatch, "replace", path.name, 1000)
    with pytest.raises(Refusal, match="used by another process"):
        call("update_elements", drawing=path.name, updates=[{"id": "a", "x": 8}])
    assert on_disk(workspace) == FILES.keys()
