"""`linework` as a process of its own."""

import subprocess
import sys

LINEWORK = [sys.executable, "-m", "linework"]


def run(folder, *arguments, **options):
    command = [*LINEWORK, *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, **options)
