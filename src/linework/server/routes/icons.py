"""The route with which the source editor completes an icon's name."""

from __future__ import annotations

import asyncio
from base64 import b64encode

from linework.diagnostics import DiagramError
from linework.icons import IconLibrary, media_type
from linework.server.routing import Answer, ApiRequest, route
from linework.tools.icons import SearchIcons

_LISTED = 30
_LARGEST_PICTURE = 100_000


@route("GET", "/api/icons", "viewer")
async def icons(request: ApiRequest, args: SearchIcons) -> Answer:
    """The icons that match best, each with its aliases and, unless it is large, its picture."""
    library = IconLibrary.of_project(request.workspace.project.options)

    def search() -> Answer:
        found = library.search(args.query)[:_LISTED]
        return {"icons": [x._asdict() | {"picture": _picture(library, x.name)} for x in found]}

    return await asyncio.to_thread(search)


def _picture(library: IconLibrary, name: str) -> str | None:
    try:
        content = library.read(name)
    except DiagramError:  # a diagram that uses it will say why
        return None
    if len(content) > _LARGEST_PICTURE:
        return None
    return f"data:{media_type(content)};base64,{b64encode(content).decode()}"
