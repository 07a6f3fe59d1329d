"""Install the last commit as users do, each way in a new environment, with no Node on PATH.

    python tests/benchmarks/install.py [--newest PYTHON] [WAY...]

Needs uv and git. In each environment a new site must build, and `linework edit` must serve the
workbench and carry out a tool call.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from urllib.request import Request, urlopen

ROOT = Path(__file__).parents[2]
MOST_BYTES = 16_000_000
UV = shutil.which("uv") or ROOT / ".tools/bin/uv"
PAGE = """\
```diagram
nodes:
  a: {label: Shopper, kind: user, color: "hsl(200 50% 40%)"}
  b: 订单 📦
edges: [a -> b]
```

```diagram
template: rag-pipeline
```

![Steps](steps.mmd)
"""


def run(*command, succeeds=True, **more):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "stdin": subprocess.DEVNULL}
    done = subprocess.run(command, text=True, **streams, **more)
    assert (done.returncode == 0) == succeeds and "Traceback" not in done.stdout, done.stdout
    return done.stdout


def check_wheel(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    fonts = [Path(name).stem for name in names if name.endswith((".ttf", ".otf"))]
    assert fonts and all(f"linework/data/fonts/licences/{font}.txt" in names for font in fonts)
    assert "linework/server/static/THIRD-PARTY-NOTICES.txt" in names
    assert "linework/icons/packed/NOTICES.md" in names
    print(f"the wheel has {wheel.stat().st_size / 1e6:.2f} MB", flush=True)
    assert wheel.stat().st_size <= MOST_BYTES


def install(folder, python, *what):
    """Gives the environment's variables. Its PATH has only itself, and git."""
    run(UV, "venv", "--seed", "--python", python, folder / "venv")
    (programs := folder / "venv/bin").joinpath("git").symlink_to(shutil.which("git"))
    programs.joinpath("sh").symlink_to(shutil.which("sh"))  # npm runs its scripts with it
    env = os.environ | {"PATH": str(programs), "VIRTUAL_ENV": str(folder / "venv")}
    env.pop("PYTHONPATH", None)
    # uv may be a shim that needs the rest of PATH. It only installs the wheel, and builds nothing.
    run(*what, env=env | ({"PATH": os.environ["PATH"]} if what[0] == UV else {}), cwd=folder)
    return env | {"LINEWORK_TOKEN": "a-token-for-this-one-trial-only-0123"}


def use(site, env, has_agents):
    run("mkdocs", "new", site, env=env)
    here = {"cwd": site, "env": env}
    (site / "mkdocs.yml").write_text("site_name: New\nplugins: [linework]\n")
    (site / "docs/index.md").write_text(PAGE, "utf-8")
    (site / "docs/steps.mmd").write_text("sequenceDiagram\n  A->>B: hello\n")
    run("mkdocs", "build", "--strict", **here)
    assert (site / "site/index.html").read_text("utf-8").count('<figure class="linework') == 3
    assert len(list((site / "site/assets/linework").glob("*.png"))) == 3
    for command in ["--help"], ["check", "--strict"], ["schema"], ["templates"]:
        run("linework", *command, **here)
    said = run("linework", "mcp", succeeds=has_agents, **here)
    assert has_agents or "linework[agents]" in said, said

    edit = ["linework", "edit", "--no-browser", "--port", "0"]
    with subprocess.Popen(edit, stdout=subprocess.PIPE, text=True, **here) as server:
        try:
            url = next(x for line in server.stdout for x in re.findall(r"http://[\d.:]+", line))
            page = urlopen(url).read().decode()
            assert urlopen(f"{url}/{re.search(r'src=.([^ >]+[.]js)', page)[1].lstrip('./')}").read()
            headers = {"Authorization": f"Bearer {env['LINEWORK_TOKEN']}"}
            headers["Content-Type"] = "application/json"
            call = Request(f"{url}/api/tools/create_drawing", b'{"drawing": "new"}', headers)
            assert "error" not in json.load(urlopen(call))
            assert "new.excalidraw" in run("linework", "tool", "list_drawings", "{}", **here)
        finally:
            server.terminate()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("ways", nargs="*", help="wheel, sdist, git, lowest, newest")
    parser.add_argument("--newest", default=sys.executable, help="the newest Python at hand")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        clone = Path(scratch, "clone")
        run("git", "clone", ROOT, clone)
        run(UV, "build", cwd=clone)
        (wheel,), (sdist,) = clone.glob("dist/*.whl"), clone.glob("dist/*.tar.gz")
        check_wheel(wheel)
        pip, uv = ["pip", "install", "--no-compile"], [UV, "pip", "install"]
        # Only the requirements that are named to uv count as direct.
        lowest = ["--resolution=lowest-direct", "-r", clone / "pyproject.toml", "--extra=agents"]
        ways = {
            "wheel": ("3.11", *pip, wheel),
            "sdist": ("3.11", *pip, sdist),
            "git": ("3.11", *pip, f"git+{clone.as_uri()}"),
            "lowest": ("3.11", *uv, *lowest, f"{wheel}[agents]"),
            "newest": (asked.newest, *uv, f"{wheel}[agents]"),
        }
        for way in asked.ways or ways:
            folder = Path(scratch, way)
            env = install(folder, *ways[way])
            use(folder / "site", env, has_agents=way in ("lowest", "newest"))
            print(f"{way}: works on {run('python', '-V', env=env).strip()}", flush=True)


if __name__ == "__main__":
    main()
