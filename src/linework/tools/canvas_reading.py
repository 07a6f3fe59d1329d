"""Tools that read a canvas: as a graph, by search, by selection, or as a picture."""

from __future__ import annotations

import asyncio
from base64 import b64encode
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Annotated, Literal
from weakref import WeakKeyDictionary

from pydantic import Field

from linework.diagnostics import DiagramError
from linework.drawing import Drawing, export
from linework.editing import scene as operations
from linework.editing.scene import Canvas, CanvasError
from linework.layout.fixed.geometry import between
from linework.scene import Scene
from linework.text import font_set
from linework.tools.registry import Call, OnDrawing, Result, tool
from linework.workspace import pictures
from linework.workspace.operations import editing
from linework.workspace.refusals import Refusal
from linework.workspace.workspace import Workspace

LONGEST_TEXT = 400_000

_Finite = Annotated[float, Field(ge=-1e12, le=1e12)]

_latest: WeakKeyDictionary[Workspace, Canvas] = WeakKeyDictionary()
"""An agent makes call after call on one drawing, whose elements then need not be read again."""


async def _load_canvas(call: Call, drawing: str) -> AbstractContextManager[Canvas]:
    """A private copy of the drawing as it is now, saved or not."""
    return canvas_of(call.workspace, await editing.load_scene(call.workspace, drawing))


@contextmanager
def canvas_of(workspace: Workspace, scene: Scene) -> Iterator[Canvas]:
    fonts = font_set(workspace.project.options.fonts)
    elements = scene.document["elements"]
    canvas = _latest[workspace] = Canvas(elements, scene.background, fonts, _latest.get(workspace))
    try:
        yield canvas
    except CanvasError as error:
        raise Refusal(error.code, error.message) from None


class PagedElements(OnDrawing):
    offset: int = Field(0, ge=0)
    limit: int = Field(100, ge=1, le=1000)


@tool("canvas", read_only=True)
async def get_canvas_state(call: Call, args: PagedElements) -> Result:
    """Read a drawing as a graph: each shape's id, label, box [x, y, width, height] and container
    (`in`), and each arrow's `from` and `to`. Call it before editing. If `generated`, edit its
    source with edit_diagram instead.
    """
    workspace = call.workspace
    item = workspace.find(args.drawing)
    people = editing.selections(workspace, item.id)
    with await _load_canvas(call, item.id) as canvas:
        keys = canvas.items()
        return {
            "drawing": item.id,
            "generated": workspace.scene_place(item) is None,
            "unsaved": editing.has_unsaved_work(workspace, item.id),
            "selected": _selected(canvas, [key for p in people for key in p["selected"]]),
            "bounds": operations.extent(canvas, keys),
            **operations.page(canvas, keys, args.offset, args.limit),
        }


@tool("canvas", read_only=True)
async def get_selected_elements(call: Call, args: PagedElements) -> Result:
    """What the people who have the drawing open have selected: "this" or "these" in a request."""
    people = editing.selections(call.workspace, args.drawing)
    with await _load_canvas(call, args.drawing) as canvas:
        keys = _selected(canvas, [key for person in people for key in person["selected"]])
        return {
            "people": [
                {"name": person["name"], "selected": _selected(canvas, person["selected"])}
                for person in people
            ],
            "bounds": operations.extent(canvas, keys),
            **operations.page(canvas, keys, args.offset, args.limit),
        }


def _selected(canvas: Canvas, names: list[str]) -> list[str]:
    """The selected items. In a generated drawing, a selection holds the ids of the source."""
    wanted = {canvas.owner(name) for name in names}
    return [key for key in canvas.items() if key in wanted or canvas.name(key) in wanted]


class FindElements(PagedElements):
    query: str = Field("", max_length=500, description="Words in its text or id")
    type: str | None = Field(None, description="rectangle, ellipse, diamond, arrow, text...")
    color: str | None = Field(None, description="blue, green, red... or an exact CSS colour")
    area: list[_Finite] | None = Field(None, min_length=4, max_length=4, description="x, y, w, h")


@tool("canvas", read_only=True)
async def find_elements(call: Call, args: FindElements) -> Result:
    """Find the elements that meet all the conditions given."""
    area = None
    if args.area:
        x, y, width, height = args.area
        area = between((x, y), (x + width, y + height))
    with await _load_canvas(call, args.drawing) as canvas:
        keys = operations.find(canvas, args.query, args.type, args.color, area)
        return operations.page(canvas, keys, args.offset, args.limit)


class ExportCanvas(OnDrawing):
    format: Literal["png", "svg", "excalidraw"] = "png"
    scale: float | None = Field(None, ge=0.05, le=4)
    dark: bool = False


@tool("canvas", read_only=True)
async def export_canvas(call: Call, args: ExportCanvas) -> Result:
    """See the drawing as it is now, with any overlaps found. Look at it after editing."""
    item = call.workspace.find(args.drawing)
    source, draw = call.workspace.current_source(item), call.workspace.pictures.draw
    return {"drawing": item.id} | await asyncio.to_thread(lambda: _exported(draw(source), args))


def _exported(drawing: Drawing, args: ExportCanvas) -> Result:
    if drawing.scene is None:
        raise DiagramError(*drawing.diagnostics)
    scale = args.scale or pictures.scale_for_model(drawing.scene, drawing.fonts, 1)
    content = export(drawing, args.format, scale=scale, dark=args.dark)
    findings = [{"message": found.text, "ids": list(found.ids)} for found in drawing.diagnostics]
    result: Result = {"findings": findings[:20]}
    if args.format == "png":
        return result | {"image": {"mime_type": "image/png", "data": b64encode(content).decode()}}
    if len(content) > LONGEST_TEXT:
        advice = "use the png format or get_canvas_state, or `linework render` for a file"
        raise Refusal("too_large", f"it is {len(content):,} bytes as {args.format}; {advice}")
    return result | {"content": content.decode()}
