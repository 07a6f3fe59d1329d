"""Routes for agents' requests: what each would change, and a person's decision on it."""

from __future__ import annotations

from starlette.responses import Response

from linework.server.routes.pictures import Shade
from linework.server.routes.reviews import diff_response
from linework.server.routing import Answer, ApiRequest, route
from linework.source import Source
from linework.tools import calling
from linework.tools.registry import Arguments
from linework.tools.review import difference, side_of, sides
from linework.workspace.refusals import Refusal


@route("GET", "/api/approvals", "editor", person=True)
async def approvals(request: ApiRequest) -> Answer:
    """The agents' requests that wait for approval, and whose drawings have not changed since."""
    pages = request.workspace.library.pages
    waiting = calling.waiting(request.workspace)
    return {"requests": [each.to_json() | {"pages": pages(each.drawing)} for each in waiting]}


def _before_and_after(request: ApiRequest) -> list[tuple[Source, str]]:
    workspace, key = request.workspace, request.http.path_params["id"]
    asked = calling.waiting_request(workspace, key, unchanged=True)
    if not (outcome := workspace.approvals.outcome(key)):
        raise Refusal("not_found", "that request would not change what the drawing shows")
    place = workspace.find(asked.drawing).place
    return [*sides(workspace, asked.drawing, None), side_of(workspace, place, outcome)]


@route("GET", "/api/approvals/{id}/changes", "editor", person=True)
async def requested_changes(request: ApiRequest) -> Answer:
    """What approving a request would change in its drawing."""
    return await difference(request.workspace, request.actor, *_before_and_after(request))


@route("GET", "/api/approvals/{id}/picture", "editor", person=True)
async def requested_picture(request: ApiRequest, args: Shade) -> Response:
    """The drawing before and after a request, as SVG, with the changes marked."""
    return await diff_response(request, _before_and_after(request), dark=args.dark)


class ApprovalAnswer(Arguments):
    approve: bool


@route("POST", "/api/approvals/{id}", "editor", person=True)
async def decide(request: ApiRequest, args: ApprovalAnswer) -> Answer:
    """Carry out an agent's request, or turn it down."""
    key = request.http.path_params["id"]
    return {
        "result": await calling.decide_request(request.workspace, request.actor, key, args.approve)
    }
