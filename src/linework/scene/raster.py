"""Turns SVG into PNG with resvg.

It is also a program, which reads the arguments of `_render` as JSON and writes the PNG. It imports
nothing of Linework, so that it starts quickly.
"""

from __future__ import annotations

import json
import subprocess
import sys
import threading
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from linework.text import Face

_LARGE_PIXELS = 2_000_000
_LARGE_TEXT = 100_000


def rasterise(svg: str, faces: Iterable[Face], default: Face | None, pixels: int) -> bytes:
    """`default` sets any text that names none of `faces`."""
    fonts = [str(face.path) for face in (*faces, default) if face]
    job = svg, fonts, default.name if default else None
    is_large = pixels > _LARGE_PIXELS or len(svg) > _LARGE_TEXT
    if not is_large or threading.current_thread() is threading.main_thread():
        return _render(*job)
    # resvg keeps the interpreter's lock, and would stop the thread that has handed this job over.
    return subprocess.check_output([sys.executable, "-P", __file__], input=json.dumps(job).encode())


def _render(svg: str, fonts: list[str], default: str | None) -> bytes:
    import resvg_py

    return resvg_py.svg_to_bytes(
        # It loads no fonts, not even for an image inside, unless the document has a <text>.
        f"{svg.removesuffix('</svg>')}<text/></svg>",
        dpi=96,  # the default is 0, at which an image measured in millimetres vanishes
        skip_system_fonts=True,
        font_files=fonts,
        serif_family=default,
    )


if __name__ == "__main__":
    sys.stdout.buffer.write(_render(*json.load(sys.stdin)))
