"""Without the `agents` extra the rest works, and with it nothing pays for it unasked."""

import subprocess
import sys

from support.commands import run
from support.editing import EditServer, make_project, scene_text

HEAVY = ("mcp", "pydantic_ai", "openai")
INSTALL = "pip install 'linework[agents]'"


def test_without_the_extra(tmp_path, monkeypatch):
    make_project(tmp_path, {"a.excalidraw": scene_text("a")})
    hide = f"import sys\nsys.modules.update(dict.fromkeys({(*HEAVY, 'PIL')}))\n"
    (tmp_path / "sitecustomize.py").write_text(hide)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))

    refused = run(tmp_path, "mcp")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert refused.stderr == f"linework mcp needs the agents extra: {INSTALL}\n"
    assert run(tmp_path, "skills", "install", "skills").returncode == 0
    with EditServer(tmp_path, env={"LINEWORK_MODEL": "openai:any"}) as server:
        ada = server.person()
        assert INSTALL in ada.post("/mcp", json={}).json()["error"]["message"]
        assert ada.get("/api/assistant").json()["problem"]["code"] == "no_extra"
        assert ada.tool("export_canvas", drawing="a.excalidraw")["image"]
        assert ada.get("/openapi.json").is_success


def test_the_server_starts_without_importing_it():
    script = f"""if True:
        import sys
        from linework.server import running, routing
        from linework.tools.registry import tools
        routing.endpoints(), tools()
        print([name for name in {HEAVY} if name in sys.modules])"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"
