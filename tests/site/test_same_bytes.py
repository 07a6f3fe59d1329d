"""A site is the same whoever builds it, and wherever."""

import os
import subprocess
import sys

from support.awkward import sources
from support.sites import BROKEN, SHOP, Site, fence

FILES = sources("İstanbul 订单 1,5", "index.md#über") | {
    "look.yaml": "extends: classic\nradius: 2\n",
    "mark.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/></svg>',
}
OWN_FILES = "theme: look.yaml\nstyle: sketch\n" + SHOP.replace("kind: api", "icon: mark.svg")
PAGE = (
    fence(OWN_FILES)
    + fence(BROKEN)
    + fence("theme: absent.yaml\nnodes: [a]")
    + "".join(f"![]({name})\n\n" for name in FILES if name not in ("look.yaml", "mark.svg"))
)
HERE = {"LC_ALL": "C.UTF-8", "TZ": "XXX12", "PYTHONHASHSEED": "1"}
# Without these two settings Python would put UTF-8 in place of the locale's ASCII.
THERE = {"LC_ALL": "POSIX", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
THERE |= {"LANGUAGE": "tr", "TZ": "YYY-14", "PYTHONHASHSEED": "2"}


def built(root, files, settings, start):
    site = Site(root, files, {"png": True})
    # MkDocs itself writes the time of the build, unless it is told one.
    env = os.environ | settings | {"SOURCE_DATE_EPOCH": "1700000000"}
    command = [sys.executable, "-m", "mkdocs", "build", "-f", root / "mkdocs.yml"]
    done = subprocess.run(command, cwd=start, env=env, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert site.assets("*.png")
    return {x.relative_to(site.out): x.read_bytes() for x in site.out.rglob("*") if x.is_file()}


def test_two_clones_in_other_folders_locales_and_time_zones(tmp_path):
    files = FILES | {"index.md": PAGE}
    ours = built(tmp_path / "a", files, HERE, tmp_path / "a")
    theirs = built(tmp_path / "some where/clone", dict(reversed(files.items())), THERE, tmp_path)
    assert ours.keys() == theirs.keys()
    assert [name for name in ours if ours[name] != theirs[name]] == []
