"""Tools that share a drawing's viewer page at a link, and revoke the link."""

from __future__ import annotations

from pydantic import Field

from linework.tools.registry import Call, OnDrawing, Result, Write, tool
from linework.workspace.background import compute
from linework.workspace.operations import lifecycle
from linework.workspace.refusals import Refusal
from linework.workspace.storage.shares import Access


class RequestShare(OnDrawing):
    access: Access | None = Field(
        None,
        description="Members; anyone whom the proxy signs in; or anyone with the link. "
        "By default it stays as it is, and a new link is for members.",
    )


@tool("library")
async def request_share(call: Call, args: RequestShare) -> Write:
    """Publish the drawing as it is now, read-only, at an unguessable link.

    Publishing again keeps the link. Public access takes a person's approval each time.
    """
    workspace = call.workspace
    if args.access == "organization" and not workspace.store.setting("proxy"):
        message = "organization access needs a trusted proxy; see `linework edit --help`"
        raise Refusal("invalid_arguments", message)
    await workspace.draw_in_thread(args.drawing)
    page = await compute(
        lambda: (workspace.draw(item := workspace.find(args.drawing)), item.title),
        lambda given: given[0].to_html(name=given[1]),
    )

    def write() -> Result:
        item = workspace.find(args.drawing)
        share, revision = workspace.shares.of(item.id), workspace.content(item).revision
        access = args.access or (share.access if share else "workspace")
        if not share or (share.access, share.revision) != (access, revision):
            if access == "public":
                message = f'Anyone with the link would see "{item.id}" as it is now.'
                call.confirm("share", item, message)
            item = workspace.with_stable_id(item)
            revision = workspace.content(item).revision
            share = workspace.shares.publish(item.id, call.actor, access, revision, page)
            workspace.library.touched.add(item.id)
        return {"drawing": item.id, "share": workspace.describe_share(share)}

    return write


@tool("library")
def revoke_share(call: Call, args: OnDrawing) -> Result:
    """End a drawing's shared link at once. Sharing it again makes a new link."""
    workspace = call.workspace
    shared = workspace.shares.of(args.drawing)
    drawing = args.drawing if shared else lifecycle.known_id(workspace, args.drawing)
    workspace.library.touched.add(drawing)
    return {"drawing": drawing, "revoked": workspace.shares.revoke(drawing)}
