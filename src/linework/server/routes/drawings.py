"""Routes for the library, for opening a drawing, and for its pictures and unsent work."""

from __future__ import annotations

import json
import re
from typing import Any

from pydantic import BaseModel, Field
from starlette.responses import Response

from linework import limits
from linework.server.routing import Answer, ApiRequest, route
from linework.tools.registry import OnDrawing
from linework.workspace.embedding import markdown_for
from linework.workspace.library import LibraryEntry
from linework.workspace.listing import announce, entries_of, entry_of
from linework.workspace.operations import editing, lifecycle, replacing
from linework.workspace.refusals import Refusal, refusing
from linework.workspace.search import search
from linework.workspace.workspace import Workspace

_PICTURE = re.compile(rb"data:image/[\w.+-]+;base64,[A-Za-z0-9+/]*={0,2}")


@route("GET", "/api/library", "viewer")
async def library(request: ApiRequest) -> Answer:
    """Every drawing, and those that were deleted and can be brought back."""
    workspace = request.workspace
    workspace.refresh()
    announce(workspace)
    deleted = workspace.identities.trash()
    return {
        "drawings": entries_of(workspace, workspace.listed()),
        "deleted": deleted,
        "left_to_theme": workspace.library.left_to_theme(),
    }


class Search(BaseModel):
    query: str = Field(max_length=1000)


@route("GET", "/api/search", "viewer")
async def search_drawings(request: ApiRequest, args: Search) -> Answer:
    """The drawings that have each of the words in their name, pages or labels."""
    return {"ids": [item.id for item in await search(request.workspace, args.query)]}


class Opening(BaseModel):
    id: str
    page: str = ""
    """The page for which `markdown` is written."""


@route("GET", "/api/drawing", "viewer")
async def drawing(request: ApiRequest, args: Opening) -> Answer:
    """A drawing, with the rooms in which it is edited."""
    workspace = request.workspace
    drawing = args.id if lifecycle.exists(workspace, args.id) else workspace.current_id(args.id)
    return _opened(workspace, workspace.find(drawing), args.page)


def _opened(workspace: Workspace, item: LibraryEntry, page: str = "") -> dict[str, Any]:
    workspace.library.scan(filter(None, [item.scene]))
    source = None if item.place.language.is_scene else item.place
    rooms: dict[str, str | None] = {"source_room": None, "scene_room": None, "problem": None}
    for key in "source_room", "scene_room":
        try:
            with refusing():
                if place := source if key == "source_room" else workspace.scene_place(item):
                    room = workspace.rooms.open(place)
                    room.require_readable()
                    rooms[key] = room.history.epoch
        except Refusal as refusal:
            rooms["problem"] = refusal.message
    return entry_of(workspace, item) | rooms | {"markdown": markdown_for(workspace, item, page)}


@route("POST", "/api/edit-by-hand", "editor", person=True)
async def edit_by_hand(request: ApiRequest, args: OnDrawing) -> Answer:
    """Make a generated scene editable, or mark a stale one as up to date with its source."""
    await editing.load_scene(request.workspace, args.drawing)
    item = editing.edit_by_hand(request.workspace, request.actor, args.drawing)
    request.workspace.activity.record(request.actor, "edit_by_hand", item.id)
    return _opened(request.workspace, item)


class Rescue(OnDrawing):
    source: str | None = None
    scene: dict[str, Any] | None = None


@route("POST", "/api/rescue", "editor", person=True, most_bytes=limits.DRAWING_BYTES)
async def rescue(request: ApiRequest, args: Rescue) -> Answer:
    """Keep as a version the unsent work of a browser whose room has ended."""
    workspace = request.workspace
    scene = args.scene and json.dumps({"type": "excalidraw", "version": 2} | args.scene).encode()
    source = None if args.source is None else args.source.encode()
    drawing, number = replacing.rescue(
        workspace, request.actor, args.drawing, source, scene or None
    )
    return {"version": workspace.versions.describe(drawing, number)}


@route("POST", "/api/blobs", "editor", most_bytes=20_000_000)
async def put_blob(request: ApiRequest) -> Answer:
    """Store a picture, given as a data URL."""
    if not _PICTURE.fullmatch(request.body):
        raise Refusal("invalid_arguments", "the body must be the data URL of an image, in base64")
    return {"blob": request.workspace.blobs.upload(request.body.decode())}


@route("GET", "/api/blobs/{hash}", "viewer")
async def get_blob(request: ApiRequest) -> Answer:
    """A picture's data URL."""
    url = request.workspace.blobs.get(request.http.path_params["hash"])
    if url is None:
        raise Refusal("not_found", "there is no such picture")
    cached = {"Cache-Control": "private, max-age=31536000, immutable"}
    return Response(url, media_type="text/plain", headers=cached)


class Filter(BaseModel):
    drawing: str | None = None


@route("GET", "/api/shares", "viewer")
async def shares(request: ApiRequest, args: Filter) -> Answer:
    """The links at which drawings are shared."""
    found = [x for x in request.workspace.shares.all() if args.drawing in (None, x.drawing)]
    return {"shares": [request.workspace.describe_share(share) for share in found]}
