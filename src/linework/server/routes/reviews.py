"""Routes for a drawing's review, a person's sign-off, and the picture of a diff."""

from __future__ import annotations

from pydantic import BaseModel
from starlette.responses import Response

from linework.diff.drawings import compare
from linework.diff.picture import diff_scene
from linework.render import render_svg
from linework.server.routing import Answer, ApiRequest, route
from linework.source import Source
from linework.tools.review import ReviewArguments, sides
from linework.workspace.review import reviewing


class Reviewed(BaseModel):
    id: str


@route("GET", "/api/review", "viewer")
async def review(request: ApiRequest, args: Reviewed) -> Answer:
    """The decision, the comments and the validation report of a drawing as it is now."""
    workspace = request.workspace
    await workspace.encode_in_thread(args.id)
    found = [each.to_json() for each in (await workspace.draw_in_thread(args.id)).diagnostics]
    errors = sum(each["severity"] == "error" for each in found)
    review = reviewing.review_of(workspace, workspace.find(args.id))
    return review | {"errors": errors, "diagnostics": found}


@route("POST", "/api/sign-off", "editor", person=True)
async def sign_off(request: ApiRequest, args: ReviewArguments) -> Answer:
    """Pass a drawing as a person, which is what `require_review` asks for."""
    workspace, actor = request.workspace, request.actor
    await workspace.draw_in_thread(args.drawing)
    item = reviewing.decide(
        workspace, actor, args.drawing, "passed", args.expected_revision, notes=args.notes
    )
    workspace.activity.record(actor, "sign_off", item.id, args.notes)
    return reviewing.review_of(workspace, item)


class Compared(Reviewed):
    old: int
    new: int | None = None
    dark: bool = False


@route("GET", "/api/diff", "viewer")
async def diff_picture(request: ApiRequest, args: Compared) -> Answer:
    """Two versions side by side, as SVG, with what changed marked."""
    both = sides(request.workspace, args.id, args.old, args.new)
    return await diff_response(request, both, dark=args.dark)


async def diff_response(
    request: ApiRequest, both: list[tuple[Source, str]], *, dark: bool
) -> Response:
    def work() -> str:
        old, new = (request.workspace.pictures.draw(source) for source, _ in both)
        return render_svg(diff_scene(compare(old, new), new.fonts), new.fonts, dark=dark)

    return Response(await request.context.render(work), media_type="image/svg+xml")
