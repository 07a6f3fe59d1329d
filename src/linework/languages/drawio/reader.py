"""From a draw.io file to the scene of one of its pages, or of all."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise

from linework.diagnostics import DiagramError
from linework.files import Files
from linework.languages.drawio import ALL_PAGES
from linework.languages.drawio.canvas import PageBuilder
from linework.languages.drawio.cells import Cell, read_cells
from linework.languages.drawio.edges.arrows import draw_edge
from linework.languages.drawio.labels import has_label
from linework.languages.drawio.nodes import DrawnCell, draw_node
from linework.languages.drawio.pages import DrawioPage, all_pages, find_page
from linework.languages.drawio.placement import place
from linework.languages.drawio.styles import css_color
from linework.scene import Element, Scene, bounds, build
from linework.scene.curves import squared_gap, union
from linework.scene.tags import Tag
from linework.source import Source

_PAGE_MARGIN = 24
_ON_THE_LINE = 12
"""A label whose middle is no farther from its edge is bound to it for editing."""


class _PageScene(Scene):
    """Findings about it point at the lines of its cells."""

    has_layout_checks = False
    cell_lines: dict[str, int]

    def line_of(self, element_id: str) -> int:
        return self.cell_lines.get(element_id, 1)


def read_drawing(source: Source, files: Files, *, for_editing: bool) -> Scene:
    """The page that `source.frame` names, or else the first. Raises `DiagramError`."""
    canvas = PageBuilder(files, for_editing=for_editing)
    if source.frame == ALL_PAGES:
        pages = list(all_pages(source.content))
    else:
        pages = [find_page(source.content, source.frame)]
    if len(pages) == 1:
        elements, background = _elements(canvas, pages[0]), _background(canvas, pages[0])
    else:
        elements, background = _in_frames(canvas, pages), canvas.paper
    # Not `Scene.of` itself, which trusts its elements to cover nothing and to hide nothing.
    scene = _PageScene(Scene.of(elements, background, canvas.pictures).document)
    scene.cell_lines = canvas.lines
    scene.diagnostics.extend(canvas.diagnostics.values())
    return scene


def _elements(canvas: PageBuilder, page: DrawioPage, prefix: str = "") -> list[Element]:
    cells = read_cells(page)
    for cell in cells:
        cell.id = prefix + cell.id
    place(cells)
    canvas.start_page(_background(canvas, page))
    drawn = _draw(canvas, cells)
    _group(drawn)
    _bind(drawn, for_editing=canvas.for_editing)
    return [element for each in drawn.values() for element in each.elements]


def _background(canvas: PageBuilder, page: DrawioPage) -> str:
    return css_color(page.model.get("background", "")) or canvas.paper


def _in_frames(canvas: PageBuilder, pages: list[DrawioPage]) -> list[Element]:
    """One page under another, each in a frame with its name."""
    elements: list[Element] = []
    keys: set[str] = set()
    top = 0.0
    for page in pages:
        keys.add(key := f"{page.key}~{page.number}" if page.key in keys else page.key)
        own = _elements(canvas, page, f"{key}/" if page.number > 1 else "")
        area = union(map(bounds, own)) if own else (0, 0, 160, 40)
        size = area[2] - area[0] + 2 * _PAGE_MARGIN, area[3] - area[1] + 2 * _PAGE_MARGIN
        for each in own:
            each["x"] = build.number(each["x"] - area[0] + _PAGE_MARGIN)
            each["y"] = build.number(each["y"] - area[1] + _PAGE_MARGIN + top)
        if (background := _background(canvas, page)) != canvas.paper:
            colors = {"strokeColor": "transparent", "backgroundColor": background}
            own.insert(0, build.shape("rectangle", f"paper:{key}", (0, top, *size), **colors))
        frame = build.shape("frame", f"page:{key}", (0, top, *size), name=page.name)
        elements += [*(each | {"frameId": frame["id"]} for each in own), frame]
        top += size[1] + 3 * _PAGE_MARGIN
    return elements


def _draw(canvas: PageBuilder, cells: list[Cell]) -> dict[Cell, DrawnCell]:
    connected = {end for cell in cells for end in (cell.source, cell.target)}
    drawn: dict[Cell, DrawnCell] = {}
    for cell in cells:
        try:
            if cell.is_edge:
                drawn[cell] = draw_edge(canvas, cell, _edge_tag(cell))
            elif cell.is_shape and not any(x.is_edge and not x.route for x in cell.lineage()):
                is_connected = cell in connected
                tag = _shape_tag(cell, is_connected=is_connected)
                drawn[cell] = draw_node(canvas, cell, tag, is_connected=is_connected)
        except DiagramError as error:
            raise DiagramError(*(replace(x, line=cell.line) for x in error.diagnostics)) from None
    return drawn


def _edge_tag(edge: Cell) -> Tag:
    tag: Tag = {"role": "edge", "id": edge.id}
    if edge.source and edge.source.is_shape:
        tag["from"] = edge.source.id
    if edge.target and edge.target.is_shape:
        tag["to"] = edge.target.id
    return tag


def _is_edge_label(cell: Cell) -> bool:
    return bool(cell.parent and cell.parent.is_edge and not cell.geometry.width)


def _is_container(cell: Cell) -> bool:
    return cell.is_shape and has_label(cell) and any(each.is_shape for each in cell.children)


def _shape_tag(cell: Cell, *, is_connected: bool) -> Tag:
    """A node has a shape and a label, or else an edge. The rest is loose text and ornament."""
    if cell.parent and _is_edge_label(cell) and not is_connected:
        return {"role": "edge", "id": cell.parent.id}
    style = cell.style
    is_text = style["shape"] == "rectangle" and style["fillColor"] == style["strokeColor"] == "none"
    if not (is_connected or _is_container(cell)) and (is_text or not has_label(cell)):
        return {"role": "part", "id": cell.id, "part": "text" if is_text else "shape"}
    tag: Tag = {"role": "group" if _is_container(cell) else "node", "id": cell.id}
    tag["parent"] = next((x.id for x in cell.lineage() if x is not cell and _is_container(x)), None)
    if not has_label(cell):
        name = re.match(r"[A-Za-z_]*", style["shape"].rpartition(".")[2])
        tag["name"] = f"unlabelled {name[0].replace('_', ' ') if name else 'shape'}"
    return tag


def _group(drawn: dict[Cell, DrawnCell]) -> None:
    """What moves together in draw.io is a group: a cell's own elements, and its children's."""
    for cell, (elements, _) in drawn.items():
        loose = [each for each in elements if not each.get("containerId")]
        is_composite = len(loose) > 1 and cell.is_shape and not _is_edge_label(cell)
        groups = [f"cell:{cell.id}"] * is_composite
        groups += [f"group:{x.id}" for x in cell.lineage() if x.is_shape and x.children]
        for element in elements:
            element["groupIds"] = list(groups)


def _bind(drawn: dict[Cell, DrawnCell], *, for_editing: bool) -> None:
    for cell, (_, arrow) in drawn.items():
        if not (cell.is_edge and arrow):
            continue
        ends = (drawn.get(x) if x and x.is_shape else None for x in (cell.source, cell.target))
        build.bind_arrow(arrow, *(each.main if each else None for each in ends))
        if for_editing:
            labels = (drawn[x].elements for x in (cell, *filter(_is_edge_label, cell.children)))
            any(_bind_label(arrow, elements) for elements in labels)


def _bind_label(arrow: Element, elements: list[Element]) -> bool:
    """Excalidraw binds one text to an arrow, upright and on the line, and leaves a gap for it."""
    texts = [each for each in elements if each["type"] == "text"]
    if len(texts) != 1 or texts[0]["angle"] or arrow["strokeColor"] == "transparent":
        return False
    [text], points = texts, [(arrow["x"] + x, arrow["y"] + y) for x, y in arrow["points"]]
    centre = text["x"] + text["width"] / 2, text["y"] + text["height"] / 2
    a, b = min(pairwise(points), key=lambda leg: squared_gap(centre, *leg))
    if squared_gap(centre, a, b) > _ON_THE_LINE**2:
        return False
    dx, dy = b[0] - a[0], b[1] - a[1]
    share = ((centre[0] - a[0]) * dx + (centre[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
    share = max(0.01, min(share, 0.99))
    arrow |= build.geometry(build.centred_on(points, (a[0] + dx * share, a[1] + dy * share)))
    build.bind_text(arrow, text)
    elements[:] = [each for each in elements if each["type"] != "rectangle"]
    return True
