"""Tools that list, make, rename and delete drawings."""

from __future__ import annotations

import asyncio
from typing import Any, Literal

from pydantic import Field

from linework.diagnostics import Diagnostic, DiagramError
from linework.languages import DIAGRAMIR, EXCALIDRAW
from linework.scene import Scene
from linework.tools.registry import Arguments, Call, FormatName, OnDrawing, Result, Write, tool
from linework.workspace.listing import entries_of, entry_of
from linework.workspace.operations import editing, importing, lifecycle, renaming, replacing
from linework.workspace.places import Place
from linework.workspace.refusals import Refusal, require_editable
from linework.workspace.search import search
from linework.workspace.storage.versions import Content
from linework.workspace.sync.texts import spelled_like


class Paged(Arguments):
    offset: int = Field(0, ge=0, le=10**9)
    limit: int = Field(50, ge=1, le=500)


class ListDrawings(Paged):
    query: str = Field("", description="Words in its id, title, pages or labels.")
    format: FormatName | None = None
    status: Literal["draft", "reviewed", "archived"] | None = None


@tool("library", read_only=True)
async def list_drawings(call: Call, args: ListDrawings) -> Result:
    """List the project's drawings, files and Markdown fences alike, with the pages that show them.

    Format `excalidraw` is edited with the canvas tools; `diagram` and `mermaid` have a source.
    `drawio` is only read.
    """
    workspace = call.workspace
    workspace.refresh()
    found = [
        x for x in await search(workspace, args.query) if args.format in (None, x.place.format)
    ]
    if args.status:
        entries = entries_of(workspace, found)
        found = [
            x for x, entry in zip(found, entries, strict=True) if entry["status"] == args.status
        ]
    shown = entries_of(workspace, found[args.offset : args.offset + args.limit])
    notice = " ".join(
        f"{x['count']} {x['language']} fences are left to the site's theme; "
        f"the plugin's option `{x['option']}: true` would list them."
        for x in workspace.library.left_to_theme()
    )
    return {"drawings": shown, "total": len(found)} | ({"notice": notice} if notice else {})


class CreateDrawing(Arguments):
    drawing: str = Field(
        description="A new path under the docs, ending in .excalidraw, .diagram.yaml or .mmd."
    )
    content: str | None = Field(None, description="The file's text; by default a blank start.")
    template: str | None = None
    params: dict[str, Any] | None = None


@tool("library")
async def create_drawing(call: Call, args: CreateDrawing) -> Write:
    """Make a new file: an empty canvas, or a source. It never overwrites one."""
    suffix = ".diagram.yaml" if args.template else ".excalidraw"
    place = Place.of_new_file(call.workspace.docs, importing.with_suffix(args.drawing, suffix))
    text = args.content
    if args.template:
        text = importing.template_source(args.template, args.params or {}, place.id)
        drawn = await asyncio.to_thread(
            call.workspace.pictures.draw, call.workspace.source(place, text.encode())
        )
        if place.language is not DIAGRAMIR or args.content is not None:
            raise Refusal("invalid_arguments", "a template makes a .diagram.yaml, without content")
        if not drawn.ok:
            raise DiagramError(*drawn.diagnostics)
    if place.language.is_scene:
        scene = Scene.of([]) if text is None else (await _imported(call, place, text))[0]
        content = await asyncio.to_thread(importing.new_container, place.id, scene)
    else:
        starter = place.language.starter(place.id)
        if text and place.language.read_key(text, "scene"):  # It would claim another drawing.
            raise Refusal("invalid_arguments", 'leave out "scene": editing by hand writes it')
        content = spelled_like(b"", starter if text is None else text)
    return lambda: {
        "drawing": editing.create_file(call.workspace, call.actor, place.id, content).id
    }


async def _imported(call: Call, place: Place, text: str) -> tuple[Scene, list[Diagnostic]]:
    return await asyncio.to_thread(importing.scene_from, call.workspace, place, text)


class ImportDrawing(OnDrawing):
    content: str = Field(
        description="Excalidraw scene JSON, draw.io XML, Mermaid, DiagramIR or CSV (from,to,label)."
    )
    replace: bool = Field(True, description="False: fail if the drawing exists.")


@tool("library", destructive=True)
async def import_drawing(call: Call, args: ImportDrawing) -> Write:
    """Turn content into an editable Excalidraw scene, as a new .excalidraw file or over one.

    What is replaced is kept as a version; replacing a person's work takes their approval.
    """
    workspace, name = call.workspace, importing.with_suffix(args.drawing, ".excalidraw")
    item = editing.editable(workspace, name) if lifecycle.exists(workspace, name) else None
    place = item.place if item else Place.of_new_file(workspace.docs, name)
    if not place.language.is_scene:
        raise Refusal("invalid_arguments", "an import makes a scene; name an .excalidraw drawing")
    scene, diagnostics = await _imported(call, place, args.content)
    content, is_new = Content(EXCALIDRAW.name, scene=scene.to_json().encode()), item is None
    new_file = await asyncio.to_thread(importing.new_container, name, scene) if is_new else b""
    encoded = await replacing.encode_in_thread(workspace, name, content)

    def write() -> Result:
        kept = None
        if is_new:
            item = editing.create_file(workspace, call.actor, name, new_file)
        else:
            item = editing.editable(workspace, name)
            if not args.replace and editing.current_scene(workspace, item.id).elements:
                message = f'"{item.id}" exists; choose another name'
                raise Refusal("already_exists", message)
            if workspace.is_hand_work(item):
                call.confirm(
                    "replace", item, f'An import would replace all of "{item.id}".', content
                )
            item, kept = replacing.replace(
                workspace, call.actor, item.id, content, "Before an import", encoded
            )
        workspace.events.emit("focus", drawing=item.id, ids=[])
        return {
            "drawing": item.id,
            "elements": len(scene.elements),
            "diagnostics": [found.to_json() for found in diagnostics[:50]],
            "kept_version": kept,
        }

    return write


class RenameDrawing(OnDrawing):
    to: str = Field(description="The new path; for a fence, its new id.")


@tool("library")
def rename_drawing(call: Call, args: RenameDrawing) -> Result:
    """Rename or move a drawing. Its versions follow, and paths to it and from it are updated."""
    item = editing.editable(call.workspace, args.drawing)
    item, pages, drawings = renaming.rename(call.workspace, call.actor, item, args.to)
    return {"drawing": item.id, "pages": pages} | ({"drawings": drawings} if drawings else {})


@tool("library", destructive=True)
def delete_drawing(call: Call, args: OnDrawing) -> Result:
    """Delete a file or fence, with a person's approval. restore_version brings it back."""
    item = call.workspace.find(args.drawing)
    require_editable(item.id, item.place.language)
    pages = call.workspace.library.pages(item.id)
    shown = f" It is shown in {', '.join(pages)}." if pages else ""
    call.confirm("delete", item, f'This would delete "{item.id}".{shown}')
    item, kept = lifecycle.delete(call.workspace, call.actor, item)
    return {"drawing": item.id, "kept_version": kept, "pages": pages}


class SetStatus(OnDrawing):
    status: Literal["draft", "archived"]


@tool("library")
def set_status(call: Call, args: SetStatus) -> Result:
    """Archive a drawing, which makes it read-only, or make it a draft again.

    It becomes reviewed only by a review.
    """
    workspace = call.workspace
    item = lifecycle.set_archived(
        workspace, workspace.find(args.drawing), args.status == "archived"
    )
    return {"drawing": item.id, "status": entry_of(workspace, item)["status"]}


class ReportFailure(Arguments):
    message: str = Field(max_length=2000, description="What you tried, and what went wrong.")
    drawing: str | None = Field(None, max_length=1000)


@tool("library")
def report_failure(call: Call, args: ReportFailure) -> Result:
    """When you cannot finish, say so in the activity log, where people will see it."""
    return {"drawing": args.drawing, "reported": True}
