"""Whether a picture can be read whole in the column of a page."""

from __future__ import annotations

from collections.abc import Iterator

from linework.diagnostics import Diagnostic
from linework.layout.graph import COLUMN
from linework.notation.page import MARGINS, widest_legible
from linework.scene import Scene


def report_scrolling(scene: Scene) -> Iterator[Diagnostic]:
    """For a generated scene. A page shrinks it only until its smallest text is hard to read."""
    xs: list[float] = []
    sizes = []
    for element in scene.elements:
        x, points = element["x"], element.get("points")
        xs += (x + point[0] for point in points) if points else (x, x + element["width"])
        if element["type"] == "text":
            sizes.append(element["fontSize"])
    if sizes and (width := max(xs) - min(xs)) > (limit := widest_legible(min(sizes))) + 1:
        yield Diagnostic(
            "layout.scrolls",
            f"the picture is {width + MARGINS:,.0f} px wide, so it scrolls in a {COLUMN} px column",
            "info",
            hint=f"it would be shown whole at up to {limit + MARGINS:,.0f} px",
        )
