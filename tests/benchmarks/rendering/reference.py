"""Excalidraw's own exports, made in Chromium by export.mjs."""

import json
import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).parent
HOME = Path.home() / ".cache" / "linework-reference"


def export(drawings, out, only, *, dark=False):
    """Write OUT/NAME.svg or .png for each drawing. Gives the times in ms, by name."""
    HOME.mkdir(parents=True, exist_ok=True)
    for name in "package.json", "export.mjs":
        shutil.copyfile(HERE / name, HOME / name)
    if not (HOME / "node_modules" / ".package-lock.json").exists():
        subprocess.run(["npm", "install", "--silent", "--ignore-scripts"], cwd=HOME, check=True)
    command = ["node", HOME / "export.mjs", "--out", out, "--only", only, *["--dark"] * dark]
    done = subprocess.run([*command, *drawings], stdout=subprocess.PIPE, text=True, check=True)
    return {row["file"]: row for row in map(json.loads, done.stdout.splitlines()[1:])}
