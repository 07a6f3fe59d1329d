"""Tools that publish a drawing's viewer page at a link, and end that."""

from __future__ import annotations

from pydantic import Field

from linework.tools.registry import Call, OnDrawing, Result, tool
from linework.workspace.aside import aside
from linework.workspace.operations import lifecycle
from linework.workspace.refusals import Refusal
from linework.workspace.storage.shares import Access


class RequestShare(OnDrawing):
    access: Access = Field(
        "workspace", description="Members; anyone whom the proxy signs in; or anyone with the link."
    )


@tool("library")
def request_share(call: Call, args: RequestShare) -> Result:
    """Publish the drawing as it is now, read-only, at an unguessable link.

    Publishing again keeps the link. Public access takes a person's approval each time.
    """
    workspace = call.workspace
    item = workspace.find(args.drawing)
    share = workspace.shares.of(item.id)
    if args.access == "organization" and not workspace.store.setting("proxy"):
        message = "organization access needs a trusted proxy; see `linework edit --help`"
        raise Refusal("invalid_arguments", message)
    if not share or (share.access, share.revision) != (
        args.access,
        workspace.content(item).revision,
    ):
        drawing, name = workspace.draw(item), item.title
        page = aside(("page", drawing), lambda: drawing.to_html(name=name))
        if args.access == "public":
            call.confirm("share", item, f'Anyone with the link would see "{item.id}" as it is now.')
        item = workspace.named(item)
        revision = workspace.content(item).revision
        share = workspace.shares.publish(item.id, call.actor, args.access, revision, page)
        workspace.library.touched.add(item.id)
    return {"drawing": item.id, "share": workspace.describe_share(share)}


@tool("library")
def revoke_share(call: Call, args: OnDrawing) -> Result:
    """End a drawing's shared link at once. Sharing it again makes a new link."""
    workspace = call.workspace
    shared = workspace.shares.of(args.drawing)
    drawing = args.drawing if shared else lifecycle.known_id(workspace, args.drawing)
    workspace.library.touched.add(drawing)
    return {"drawing": drawing, "revoked": workspace.shares.revoke(drawing)}
