"""`linework edit`: open the workbench."""

from __future__ import annotations

import ipaddress
import webbrowser
from enum import StrEnum
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

import typer

if TYPE_CHECKING:
    from linework.project.project import Project
    from linework.server.running import Listening

app = typer.Typer()


class ProxyRole(StrEnum):
    guest = "guest"
    viewer = "viewer"
    editor = "editor"


@app.command()
def edit(
    path: Annotated[
        Path, typer.Argument(exists=True, help="A drawing to open, or anything in the project.")
    ] = Path(),
    port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65535, metavar="<int>", help="By default the last one used, or 8765."
        ),
    ] = None,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    browser: Annotated[bool, typer.Option(help="Open the login link in a browser.")] = True,
    url: Annotated[
        str | None, typer.Option(help="Behind a proxy: where people reach the server.")
    ] = None,
    trust_proxy: Annotated[
        list[str] | None,
        typer.Option(
            help="A proxy whose identity header is believed. Repeatable.",
            metavar="<address|network>",
        ),
    ] = None,
    identity_header: Annotated[
        str, typer.Option(help="The proxy's header that names who signed in.")
    ] = "X-Forwarded-User",
    proxy_role: Annotated[
        ProxyRole, typer.Option(help="Of those whom a proxy lets in uninvited.")
    ] = ProxyRole.guest,
) -> None:
    """Edit diagrams in a browser, with other people and with agents."""
    from linework.languages import format_of
    from linework.project.project import find_project
    from linework.server.access import Proxy
    from linework.server.running import Listening
    from linework.workspace.refusals import Refusal

    try:
        networks = tuple(ipaddress.ip_network(each) for each in trust_proxy or ())
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--trust-proxy") from None
    proxy = Proxy(networks, identity_header, proxy_role.value) if networks else None
    project, path = find_project(path), path.resolve()
    if not project.docs.is_dir():
        raise typer.BadParameter(f"the project has no docs folder {project.docs}")
    drawing = ""
    if format_of(path.name):
        if not path.is_relative_to(project.docs):
            raise typer.BadParameter(f"only drawings under {project.docs} can be edited")
        drawing = path.relative_to(project.docs).as_posix()
    try:
        _run(project, Listening(host, port, url and _origin(url), proxy), drawing, browser)
    except Refusal as refusal:
        typer.echo(refusal.message, err=True)
        raise typer.Exit(1) from None


def _origin(url: str) -> str:
    parts = urlsplit(url.lower())
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise typer.BadParameter("give one like https://draw.example.com", param_hint="--url")
    if parts.path.strip("/"):
        problem = "it takes no path, since any other page of that host could act as its editors"
        raise typer.BadParameter(f"{problem}; give a name or port of its own", param_hint="--url")
    usual = ":443" if parts.scheme == "https" else ":80"  # An Origin has no default port.
    return f"{parts.scheme}://{parts.netloc.removesuffix(usual)}"


def _run(project: Project, where: Listening, drawing: str, browser: bool) -> None:
    from contextlib import closing

    from linework.server.access import is_loopback
    from linework.server.running import serve
    from linework.tools.forwarding import server_or_workspace
    from linework.workspace.storage.lock import Address, ProjectLock
    from linework.workspace.storage.people import People, login_link
    from linework.workspace.storage.store import Store

    def show_link(store: Store, heading: str, serving: bool) -> None:
        people, url = People(store), store.setting("url") or ""
        link = login_link(url, people.owner_link(), drawing)
        typer.echo(f"{heading}\n\n    {link}\n\nWhoever has this link owns the project.")
        if browser:
            link = login_link(url, people.owner_link(once=True), drawing)
            Thread(target=webbrowser.open, args=[link], daemon=serving).start()

    lock = ProjectLock(project.root)
    with server_or_workspace(project, lock) as found:
        if isinstance(found, Address):
            with closing(Store(lock.database)) as store:
                show_link(store, "The workbench is running already. Log in with:", False)
            return
        if not is_loopback(where.host) and not (where.url or "").startswith("https"):
            typer.echo("Other machines can reach this server, and nothing is encrypted.", err=True)
        heading = f"Editing {project.docs} (Ctrl+C stops). Log in with:"
        serve(found, lock, where, lambda: show_link(found.store, heading, True))
