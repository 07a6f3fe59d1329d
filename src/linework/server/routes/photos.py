"""Routes that turn a photo into a drawing. They use the owner's model, so agents may not."""

from __future__ import annotations

from pydantic import Field
from starlette.responses import FileResponse

from linework import limits
from linework.agents.model import model_status
from linework.agents.whiteboard.photo_imports import FEATURE
from linework.agents.whiteboard.result import OutputForm
from linework.server.routing import Answer, ApiRequest, route
from linework.tools.calling import checked
from linework.tools.registry import Arguments
from linework.workspace.refusals import Refusal

_PICTURES = {".jpg": "image/jpeg", ".png": "image/png"}


@route("GET", "/api/photos", "editor", person=True)
async def photo_imports(request: ApiRequest) -> Answer:
    """The model's name, or why there is none, and your imports with their steps so far."""
    runs = [run.to_json() for run in request.context.photos.of(request.actor)]
    return model_status(FEATURE) | {"runs": runs}


class Destination(Arguments):
    drawing: str = Field(min_length=1, max_length=1000)
    form: OutputForm = "drawing"


@route("POST", "/api/photos", "editor", person=True, most_bytes=limits.DRAWING_BYTES)
async def import_photo(request: ApiRequest) -> Answer:
    """Begin to import the photo in the body. The query has `drawing`, and may have `form`."""
    to = checked(Destination, dict(request.http.query_params))
    run = await request.context.photos.start(request.actor, to.drawing, to.form, request.body)
    return {"run": run.to_json()}


@route("POST", "/api/photos/{id}/cancel", "editor", person=True)
async def cancel_import(request: ApiRequest) -> Answer:
    """Stop an import. The best result so far is saved."""
    run = request.context.photos.find(request.actor, request.http.path_params["id"])
    if run.workflow:
        run.workflow.cancel()
    return {}


@route("GET", "/api/photos/{id}/{file}", "editor", person=True)
async def step_output(request: ApiRequest) -> Answer:
    """A file that one of an import's steps lists."""
    steps = request.context.photos.find(request.actor, request.http.path_params["id"]).steps
    name = request.http.path_params["file"]
    is_listed = any(name in step.files for step in steps.taken)
    if not (is_listed and steps.folder and (path := steps.folder / name).is_file()):
        raise Refusal("not_found", "no step has kept such a file")
    return FileResponse(path, media_type=_PICTURES.get(path.suffix, "text/plain"))
