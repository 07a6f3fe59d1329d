"""SVG to PNG by resvg, through one of its two Python bindings.

The package `resvg` is three times as quick as `resvg-py`, but has wheels for fewer Pythons, so it
is installed only where it has one. Neither is imported until a PNG is wanted.
"""

from __future__ import annotations

import json
import subprocess
import sys
import threading
from importlib.util import find_spec

from linework.bundled import FONTS
from linework.render import rasteriser
from linework.text import Face

_LARGE_PIXELS = 2_000_000
_LARGE_TEXT = 100_000


def rasterise(svg: str, faces: tuple[Face, ...], default: Face | None, pixels: int) -> bytes:
    """`default` sets any text that names none of `faces`, which only resvg-py can arrange."""
    quickly = bool(find_spec("resvg")) and not default and all(map(_is_plain, faces))
    fonts = [str(face.path) for face in (*faces, default) if face]
    job = svg, fonts, default.name if default else None, quickly
    is_large = pixels > _LARGE_PIXELS or len(svg) > _LARGE_TEXT
    if not is_large or threading.current_thread() is threading.main_thread():
        return rasteriser.to_png(*job)
    # resvg keeps the interpreter's lock, and would stop the thread that has handed this job over.
    command = [sys.executable, "-P", rasteriser.__file__]
    return subprocess.check_output(command, input=json.dumps(job).encode())


def _is_plain(face: Face) -> bool:
    """The quick binding's older resvg loses some CFF glyphs, and prints warnings about flags."""
    return face.path.parent == FONTS and face.path.suffix == ".ttf" and "Emoji" not in face.name
