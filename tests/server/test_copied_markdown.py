"""The Markdown that the workbench copies shows the drawing on whatever page it is pasted into."""

import subprocess
import sys

from support.editing import EditServer, make_project

FENCE = '```diagram title="Flow" width=300\nid: flow\nedges: [a -> b]\n```\n'
ICON = "```diagram\nid: logo\nnodes: {a: {icon: logo.svg}}\n```\n"
FILES = {
    "index.md": "# Home\n",
    "art/plan.mmd": "graph LR\n  a --> b\n",
    "art/logo.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">'
    '<path d="M0 0h9v9z"/></svg>',
    "art/page.md": f"{FENCE}\n{ICON}",
}


def test_it_builds_in_any_folder(tmp_path):
    docs = make_project(tmp_path, FILES)
    (tmp_path / "mkdocs.yml").write_text("site_name: Shop\nplugins: [linework]\n")
    with EditServer(tmp_path) as server:
        ada = server.person("Ada", "owner")
        ada.post("/api/edit-by-hand", json={"drawing": "art/page.md#flow"})

        def copied(drawing, page=""):
            return ada.get("/api/drawing", params={"id": drawing, "page": page}).json()["markdown"]

        assert copied("art/plan.mmd") == "![plan](/art/plan.mmd)"
        for page in "guides/a.md", "docs/guides/a.md", "/guides/a.md", r".\docs\guides\a.md":
            assert copied("art/plan.mmd", page) == "![plan](../art/plan.mmd)"
        assert copied("art/plan.mmd", str(docs / "index.md")) == "![plan](art/plan.mmd)"
        assert copied("art/page.md#flow").startswith('```diagram title="Flow" width=300\n')
        assert 'scene: "/art/' in copied("art/page.md#flow")
        pasted = "\n\n".join(map(copied, ["art/plan.mmd", "art/page.md#flow", "art/page.md#logo"]))
    make_project(tmp_path, {"guides/deep/setup.md": pasted + "\n"})
    command = [sys.executable, "-m", "mkdocs", "build", "--strict"]
    build = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert build.returncode == 0, build.stderr
    assert (tmp_path / "site/guides/deep/setup/index.html").read_text().count("<figure") == 3
