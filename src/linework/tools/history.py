"""Tools for a drawing's versions."""

from __future__ import annotations

from pydantic import Field

from linework.tools.library import Paged
from linework.tools.registry import Call, OnDrawing, Result, Write, tool
from linework.workspace.operations import editing, lifecycle, replacing


class SaveVersion(OnDrawing):
    name: str = Field("", max_length=200)


@tool("library")
def save_version(call: Call, args: SaveVersion) -> Result:
    """Keep the drawing as it is now as a named version. Ordinary edits make none."""
    workspace = call.workspace
    item, number = replacing.checkpoint(
        workspace, call.actor, workspace.find(args.drawing), args.name
    )
    return {"drawing": item.id, "version": workspace.versions.describe(item.id, number)}


class ListVersions(Paged, OnDrawing):
    pass


@tool("library", read_only=True)
def list_versions(call: Call, args: ListVersions) -> Result:
    """List a drawing's versions, newest first. A deleted drawing keeps its versions."""
    versions, drawing = call.workspace.versions, lifecycle.known_id(call.workspace, args.drawing)
    page = versions.page(drawing, args.offset, args.limit)
    return {"versions": page, "total": versions.count(drawing)}


class RestoreVersion(OnDrawing):
    version: int


@tool("library", destructive=True)
async def restore_version(call: Call, args: RestoreVersion) -> Write:
    """Bring back a version, or a deleted drawing, as a new version. What is there is kept too.

    Replacing a person's work takes their approval.
    """
    workspace = call.workspace
    drawing = lifecycle.known_id(workspace, args.drawing)
    content = workspace.versions.content(drawing, args.version)
    encoded = await replacing.encode_in_thread(workspace, drawing, content)

    def write() -> Result:
        if lifecycle.exists(workspace, drawing):
            item = editing.editable(workspace, drawing)
            if workspace.is_hand_work(item):
                message = f'Version {args.version} would replace "{item.id}".'
                call.confirm("replace", item, message, content)
        item, number, kept = replacing.restore(
            workspace, call.actor, drawing, args.version, encoded
        )
        version = workspace.versions.describe(item.id, number)
        return {"drawing": item.id, "version": version, "kept_version": kept}

    return write
