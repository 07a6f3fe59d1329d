"""SVG to PNG by resvg, through one of its two Python bindings.

The package `resvg` is three times as quick as `resvg-py`, but has wheels for fewer Pythons, so it
is installed only where it has one. Neither is imported until a PNG is wanted.
"""

from __future__ import annotations

from importlib.util import find_spec

from linework.bundled import FONTS
from linework.text import Face


def rasterise(svg: str, faces: tuple[Face, ...], default: Face | None) -> bytes:
    """`default` sets any text that names none of `faces`, which only resvg-py can arrange."""
    if find_spec("resvg") and not default and all(map(_is_plain, faces)):
        return _quickly(svg, faces)
    return _anywhere(svg, faces, default)


def _is_plain(face: Face) -> bool:
    """The quick binding's older resvg loses some CFF glyphs, and prints warnings about flags."""
    return face.path.parent == FONTS and face.path.suffix == ".ttf" and "Emoji" not in face.name


def _quickly(svg: str, faces: tuple[Face, ...]) -> bytes:
    import resvg

    options = resvg.usvg.Options.default()  # not kept: using it on another thread would panic
    for face in faces:
        options.load_font_file(str(face.path))
    return resvg.render(resvg.usvg.Tree.from_str(svg, options), (1, 0, 0, 0, 1, 0))


def _anywhere(svg: str, faces: tuple[Face, ...], default: Face | None) -> bytes:
    import resvg_py

    return resvg_py.svg_to_bytes(
        # It loads no fonts, not even for an image inside, unless the document has a <text>.
        f"{svg.removesuffix('</svg>')}<text/></svg>",
        dpi=96,  # the default is 0, at which an image measured in millimetres vanishes
        skip_system_fonts=True,
        font_files=[str(face.path) for face in (*faces, default) if face],
        serif_family=default.name if default else None,
    )
