"""Serves shared viewer pages.

A browser that follows a link sends the login's cookie but not its key. So it is first refused, with
a page whose script exchanges the key for a ticket, and comes back with that. The ticket works once,
so the address that the reader then sees is safe to pass on.
"""

from __future__ import annotations

import secrets

from starlette.responses import HTMLResponse, Response

from linework.server.routing import Answer, ApiRequest, route
from linework.workspace.refusals import Refusal
from linework.workspace.storage.people import KEY_HEADER
from linework.workspace.storage.shares import Share

# Without allow-same-origin the page has an origin of its own. Its own policy names its script.
_SHARE_POLICY = (
    "sandbox allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox; "
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
    "img-src data: blob:; font-src data:; base-uri 'none'; form-action 'none'"
)
_HEADERS = {"Referrer-Policy": "no-referrer", "X-Robots-Tag": "noindex"}
# A wrong link, an ended one and a missing login get one answer, which tells a stranger nothing.
_REFUSED = "This link has ended, or you need to log in to see it."
_REFUSED_PAGE = """<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Linework</title>
<style nonce="{nonce}">p {{ margin: 40vh 1em 0; font: 1rem system-ui; text-align: center }}</style>
<p>{message}</p>
<script nonce="{nonce}">
const key = localStorage.getItem("linework.key.{project}"), message = document.querySelector("p");
if (key) {{
  message.hidden = true;
  fetch(location.pathname + "/ticket", {{ headers: {{ "{header}": key }} }})
    .then((response) => (response.ok ? response.json() : Promise.reject()))
    .then(({{ ticket }}) => location.replace("?ticket=" + ticket + location.hash))
    .catch(() => (message.hidden = false));
}}
</script>
"""


@route("GET", "/s/{token}", None)
async def share(request: ApiRequest) -> Response:
    """A shared drawing's viewer page, for those whom its access admits."""
    if found := _find(request):
        shared, page = found
        ticket = request.http.query_params.get("ticket", "")
        if shared.admits(request.visitor) or request.context.tickets.redeem(shared.token, ticket):
            return HTMLResponse(page, headers=_HEADERS | {"Content-Security-Policy": _SHARE_POLICY})
    nonce = secrets.token_urlsafe(16)
    policy = f"default-src 'nonce-{nonce}'; connect-src 'self'; frame-ancestors 'none'"
    page = _REFUSED_PAGE.format(
        nonce=nonce, message=_REFUSED, project=request.workspace.id, header=KEY_HEADER
    )
    return HTMLResponse(page, 404, _HEADERS | {"Content-Security-Policy": policy})


@route("GET", "/s/{token}/ticket", "guest")
async def share_ticket(request: ApiRequest) -> Answer:
    """A ticket that opens the share once, within a minute, at `/s/{token}?ticket=`."""
    found = _find(request)
    if not (found and found[0].admits(request.actor)):
        raise Refusal("not_found", _REFUSED)
    return {"ticket": request.context.tickets.issue(found[0].token)}


def _find(request: ApiRequest) -> tuple[Share, str] | None:
    """Return the share at the request's link and its page, if its drawing still exists."""
    workspace, token = request.workspace, request.http.path_params["token"]
    try:
        if not (found := workspace.shares.at(token)):
            return None
        workspace.look_up(found[0].drawing)
        workspace.tracker.sync([found[0].drawing])  # the watcher may not have seen a change yet
        return workspace.shares.at(token)
    except Refusal:
        return None
