"""Reads a page's cells into a tree.

Guarantees: it holds only what the page shows, so no hidden layer or cell, nothing inside a
collapsed container, and no edge to a hidden cell. Every number is finite.
"""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from linework import limits
from linework.diagnostics import Diagnostic, DiagramError, shortened
from linework.languages.drawio.pages import LINE, DrawioPage
from linework.languages.drawio.styles import CellStyle, number, parse_style
from linework.scene.curves import Point

_PLACEHOLDER = re.compile(r"%([^%\s<>{}\"';=][^%<>{}\"';=]{0,99})%")


class Bounds(NamedTuple):
    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, left: float, top: float, right: float, bottom: float) -> Bounds:
        width, height = self.width - left - right, self.height - top - bottom
        return Bounds(self.x + left, self.y + top, width, height)

    def grown(self, margin: float) -> Bounds:
        return self.inset(-margin, -margin, -margin, -margin)


@dataclass(eq=False, slots=True)
class Cell:
    """A layer, a shape or an edge."""

    id: str
    line: int
    attributes: dict[str, str]
    """With the properties that its author gave it."""
    style: CellStyle
    label: str = ""
    geometry: Bounds = field(default_factory=Bounds)
    """As written, from its parent's corner. If `is_relative`, x and y are shares of the parent."""
    is_relative: bool = False
    points: dict[str, Point] = field(default_factory=dict)
    """`offset`, `sourcePoint` and `targetPoint`."""
    waypoints: list[Point] = field(default_factory=list)
    parent: Cell | None = None
    children: list[Cell] = field(default_factory=list)
    source: Cell | None = None
    target: Cell | None = None
    bounds: Bounds = field(default_factory=Bounds)
    """On the page, before rotation. `placement` sets it, and an edge's `route`."""
    route: list[Point] = field(default_factory=list)

    @property
    def is_edge(self) -> bool:
        return self.attributes.get("edge") == "1"

    @property
    def is_shape(self) -> bool:
        return self.attributes.get("vertex") == "1" and not self.is_edge

    @property
    def is_html(self) -> bool:
        return self.style.flag("html")

    def lineage(self) -> Iterator[Cell]:
        """Itself, then its parents."""
        cell: Cell | None = self
        while cell:
            yield cell
            cell = cell.parent


def read_cells(page: DrawioPage) -> list[Cell]:
    """In paint order, in which a parent comes before its children. Raises `DiagramError`."""
    holders = [each for root in page.model.findall("root") for each in root]
    limits.require(len(holders), limits.ELEMENTS, "cells on one page")
    styles = cache(parse_style)  # Cells that look alike share one, so none may be changed.
    cells: dict[str, Cell] = {}
    for place, holder in enumerate(holders):
        inner = holder if holder.tag == "mxCell" else holder.find("mxCell")
        if inner is not None:
            attributes = holder.attrib | inner.attrib
            style = styles(inner.get("style", ""), is_edge=inner.get("edge") == "1")
            key = holder.get("id") or inner.get("id") or ""
            # As in draw.io, the first cell with an id keeps it and the others are drawn too.
            while not key or key in cells:
                key += f"~{place}"
            cells[key] = Cell(key, int(holder.attrib[LINE]), attributes, style)
            cells[key].label = holder.get("value" if holder is inner else "label", "")
            _read_geometry(cells[key], inner.find("mxGeometry"))
    shown = _shown(cells)
    for cell in shown:
        if "inherit" in cell.style.values():
            above = cell.parent.style if cell.parent else CellStyle()
            own = cell.style.items()
            cell.style = CellStyle(
                {k: above.get(k, "none") if x == "inherit" else x for k, x in own}
            )
        if cell.attributes.get("placeholders") == "1":
            cell.label = _filled_in(cell, page)
    return shown


def _read_geometry(cell: Cell, geometry: Element | None) -> None:
    if geometry is None:
        return
    x, y, width, height = (number(geometry.get(key)) for key in Bounds._fields)
    cell.geometry = Bounds(x, y, max(width, 0), max(height, 0))
    cell.is_relative = geometry.get("relative") == "1"
    for child in geometry:
        if child.tag == "mxPoint":
            cell.points[child.get("as", "")] = _point(child)
        elif child.tag == "Array" and child.get("as") == "points":
            limits.require(len(child), limits.LINE_POINTS, "points in one line", cell.line)
            cell.waypoints = list(map(_point, child))


def _point(element: Element) -> Point:
    return number(element.get("x")), number(element.get("y"))


def _shown(cells: dict[str, Cell]) -> list[Cell]:
    for cell in cells.values():
        cell.parent = cells.get(cell.attributes.get("parent", ""))
        if cell.parent:
            cell.parent.children.append(cell)
    for cell in cells.values():
        for depth, above in enumerate(cell.lineage()):
            if depth and above is cell:
                message = f'the cell "{shortened(cell.id)}" lies inside itself'
                raise DiagramError(Diagnostic("drawio.invalid", message, line=cell.line))
            limits.require(depth, limits.NESTING + 2, "levels of nesting", cell.line)
    shown: list[Cell] = []
    waiting = [cell for cell in reversed(cells.values()) if not cell.parent]
    while waiting:
        cell = waiting.pop()
        if cell.attributes.get("visible") == "0" or (cell.is_edge and not _attach(cell, cells)):
            continue
        shown.append(cell)
        if cell.attributes.get("collapsed") != "1":
            waiting += reversed(cell.children)
    kept = set(shown)
    for cell in shown:
        cell.children = [each for each in cell.children if each in kept]
        cell.source, cell.target = (x if x in kept else None for x in (cell.source, cell.target))
    return shown


def _attach(edge: Cell, cells: dict[str, Cell]) -> bool:
    """Finds its ends, for which a collapsed container stands in. False if one is hidden."""
    ends: list[Cell | None] = []
    for key in "source", "target":
        end = cells.get(edge.attributes.get(key, ""))
        lineage = list(end.lineage()) if end else []
        if any(each.attributes.get("visible") == "0" for each in lineage):
            return False
        folded = (x for x in reversed(lineage) if x.attributes.get("collapsed") == "1")
        end = next(folded, end)
        ends.append(end if end and (end.is_shape or end.is_edge) else None)
    edge.source, edge.target = ends
    return True


def _filled_in(cell: Cell, page: DrawioPage) -> str:
    """Its label with each `%name%` replaced by that property, its own or a parent's."""
    of_page = {"page": page.name, "pagenumber": str(page.number), "pagecount": str(page.total)}
    length = 0

    def value(found: re.Match[str]) -> str:
        nonlocal length
        owner = next((x for x in cell.lineage() if found[1] in x.attributes), None)
        if owner and found[1] != "label":
            text = owner.attributes[found[1]]
        else:
            text = of_page.get(found[1], found[0])
            text = html.escape(text) if cell.is_html else text
        length += len(text)
        limits.require(length, limits.DIAGRAM_BYTES, "characters in one label", cell.line)
        return text

    return _PLACEHOLDER.sub(value, cell.label)
