"""The workbench's own files, which hold no data, and shared viewer pages."""

from __future__ import annotations

from pathlib import Path

from starlette.responses import HTMLResponse, Response
from starlette.staticfiles import StaticFiles

from linework import bundled
from linework.server.routing import ApiRequest, route
from linework.workspace.operations import lifecycle
from linework.workspace.refusals import Refusal

_BUNDLE = StaticFiles(directory=Path(__file__).parents[1] / "static", check_dir=False)
_FONTS = StaticFiles(directory=bundled.FONTS)
_WORKBENCH_POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; font-src 'self' data:; connect-src 'self' data: blob:; "
    "worker-src 'self' blob:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
# Without allow-same-origin the page has an origin of its own. Its own policy names its script.
_SHARE_POLICY = (
    "sandbox allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox; "
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
    "img-src data: blob:; font-src data:; base-uri 'none'; form-action 'none'"
)


async def _file(folder: StaticFiles, path: str, asked: ApiRequest) -> Response:
    response = await folder.get_response(path, asked.request.scope)
    response.headers["Cache-Control"] = "no-cache"
    response.headers["Content-Security-Policy"] = _WORKBENCH_POLICY
    # WebMCP requires it, and in Firefox it is not the default.
    response.headers["Origin-Agent-Cluster"] = "?1"
    return response


@route("GET", "/", None)
async def workbench(asked: ApiRequest) -> Response:
    """The workbench."""
    return await _file(_BUNDLE, "index.html", asked)


@route("GET", "/static/{path:path}", None)
async def static(asked: ApiRequest) -> Response:
    """A script, style or font of the workbench."""
    return await _file(_BUNDLE, asked.request.path_params["path"], asked)


@route("GET", "/fonts/{path:path}", None)
async def font(asked: ApiRequest) -> Response:
    """One of the fonts that Linework draws with."""
    return await _file(_FONTS, asked.request.path_params["path"], asked)


@route("GET", "/s/{token}", None)
async def share(asked: ApiRequest) -> Response:
    """A shared drawing's viewer page, for those whom its access admits."""
    found = asked.workspace.shares.at(asked.request.path_params["token"])
    # One answer for all three, so that a link tells a stranger nothing.
    if not (found and found[0].admits(asked.visitor) and _exists(asked, found[0].drawing)):
        text = "This link has ended, or you need to log in to see it.\n"
        return Response(text, 404, media_type="text/plain")
    headers = {"Content-Security-Policy": _SHARE_POLICY, "Referrer-Policy": "no-referrer"}
    return HTMLResponse(found[1], headers=headers | {"X-Robots-Tag": "noindex"})


def _exists(asked: ApiRequest, drawing: str) -> bool:
    try:
        return lifecycle.exists(asked.workspace, drawing)
    except Refusal:
        return False
