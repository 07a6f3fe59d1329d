"""Install what the tests need besides Python packages: Chromium, and Pango for WeasyPrint."""

import os
import shutil
import subprocess
import sys
from ctypes.util import find_library

from chromium import find

if __name__ == "__main__":
    needed = [] if find() else ["chromium-headless-shell"]
    needed += [] if find_library("pangoft2-1.0") else ["libpangoft2-1.0-0"]
    if needed and shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "install", "-qq", "-y", *needed], env=quiet, check=True)
    elif not find():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
