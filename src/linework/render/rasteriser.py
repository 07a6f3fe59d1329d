"""The calls to resvg. It imports nothing of Linework, so that it starts quickly as a program.

As one it reads the arguments of `to_png` as JSON, and writes the PNG.
"""

import json
import sys


def to_png(svg: str, fonts: list[str], default: str | None, quickly: bool) -> bytes:
    return _quickly(svg, fonts) if quickly else _anywhere(svg, fonts, default)


def _quickly(svg: str, fonts: list[str]) -> bytes:
    import resvg

    options = resvg.usvg.Options.default()  # not kept: using it on another thread would panic
    for font in fonts:
        options.load_font_file(font)
    return resvg.render(resvg.usvg.Tree.from_str(svg, options), (1, 0, 0, 0, 1, 0))


def _anywhere(svg: str, fonts: list[str], default: str | None) -> bytes:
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
    sys.stdout.buffer.write(to_png(*json.load(sys.stdin)))
