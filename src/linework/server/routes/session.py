"""Routes for logging in and out, and for invitations."""

from __future__ import annotations

import hashlib
import socket
from importlib import metadata
from pathlib import Path
from typing import Literal

from pydantic import Field

from linework.languages import LANGUAGES
from linework.server.access import session_secret
from linework.server.routing import Answer, ApiRequest, json_response, route
from linework.tools.registry import Arguments
from linework.workspace.refusals import Refusal
from linework.workspace.storage.people import SESSION_SECONDS, login_link, split_secret


class Login(Arguments):
    token: str = Field(description="The secret of a login link.")


@route("POST", "/api/login", None)
async def log_in(request: ApiRequest, args: Login) -> Answer:
    """Exchange a link's secret for a cookie and a key. Later requests must bring both."""
    workspace = request.workspace
    secret = workspace.people.log_in(args.token, session_secret(workspace, request.http))
    if secret is None:
        raise Refusal("invalid_arguments", "this login link no longer works")
    cookie, key = split_secret(secret)
    response = json_response({"key": key})
    response.set_cookie(
        workspace.people.cookie,
        cookie,
        SESSION_SECONDS,
        httponly=True,
        samesite="strict",
        secure=request.context.access.url.startswith("https:"),
    )
    workspace.events.emit("people")
    return response


@route("GET", "/api/session", "guest")
async def session(request: ApiRequest) -> Answer:
    """Who you are, and in which project."""
    workspace, actor = request.workspace, request.context.identify(request.http) or request.actor
    project, name = workspace.project, request.context.site_name
    return {
        "actor": actor.to_json(),
        "named": workspace.people.is_named(actor),
        "project": {
            "id": workspace.id,
            "folder": _folder_id(project.root),
            "name": name,
            "mermaid": project.settings.mermaid,
        },
        "languages": [
            {
                "name": x.name,
                "title": x.title,
                "suffixes": x.suffixes,
                "is_scene": x.is_scene,
                "is_editable": x.is_editable,
            }
            for x in LANGUAGES.values()
            if x.suffixes
        ],
        "proxy": request.context.access.proxy is not None,
        "version": metadata.version("linework"),
    }


def _folder_id(root: Path) -> str:
    """Identify the project to a browser even after its store, and so its id, was replaced."""
    return hashlib.sha256(f"{socket.gethostname()} {root.as_uri()}".encode()).hexdigest()[:16]


class NameChange(Arguments):
    name: str = Field(pattern=r"\S", max_length=200)


@route("POST", "/api/session", "viewer", person=True)
async def set_name(request: ApiRequest, args: NameChange) -> Answer:
    """Choose the name that others see."""
    workspace = request.workspace
    is_new = not workspace.people.is_named(request.actor)
    workspace.people.set_name(request.actor, args.name)
    if is_new and (named := request.context.identify(request.http)):
        workspace.activity.record(named, "join", detail=named.role)
    workspace.events.emit("people")
    return await session(request)


@route("DELETE", "/api/session", "viewer", person=True)
async def log_out(request: ApiRequest) -> Answer:
    """End this login."""
    request.workspace.people.log_out(request.actor)
    request.workspace.events.emit("people")
    response = json_response({})
    response.delete_cookie(request.workspace.people.cookie)
    return response


@route("GET", "/api/people", "owner", person=True)
async def people(request: ApiRequest) -> Answer:
    """Each invitation with the people who used it, and the id of the one that admits you."""
    people = request.workspace.people
    return {"invitations": people.invitations(), "own": people.invitation_of(request.actor)}


class Invitation(Arguments):
    role: Literal["viewer", "editor", "owner"]
    label: str = Field("", max_length=200)
    days: float | None = Field(None, gt=0, le=3650)
    identity: str | None = Field(None, min_length=1, max_length=200)
    """Instead of a link: the name under which the trusted proxy signs someone in."""


@route("POST", "/api/invitations", "owner", person=True)
async def invite(request: ApiRequest, args: Invitation) -> Answer:
    """Make a login link for a role. It is shown only this once."""
    workspace, access = request.workspace, request.context.access
    seconds = args.days and args.days * 24 * 3600
    if args.identity is None:
        key, secret = workspace.people.invite(args.role, args.label, seconds)
        url = login_link(access.url, secret)
    elif access.proxy:
        key, url = workspace.people.invite_identity(args.role, args.identity, seconds), access.url
    else:
        raise Refusal("invalid_arguments", "only a trusted proxy can vouch for an identity")
    invitation = next(x for x in workspace.people.invitations() if x["id"] == key)
    workspace.activity.record(
        request.actor, "invite", detail=f"{invitation['label']} ({args.role})".strip()
    )
    workspace.events.emit("people")
    return {"invitation": invitation, "url": url}


@route("DELETE", "/api/invitations/{id}", "owner", person=True)
async def revoke(request: ApiRequest) -> Answer:
    """End an invitation, and at once every login that came of it."""
    label = request.workspace.people.revoke(request.http.path_params["id"])
    request.workspace.events.emit("people")
    request.workspace.activity.record(request.actor, "revoke_invitation", detail=label)
    return {}
