"""The tool that finds an icon's name."""

from __future__ import annotations

import asyncio

from pydantic import Field

from linework.icons import INSTALL_EXTRA, IconLibrary
from linework.tools.registry import Arguments, Call, Result, tool

_LISTED = 20


class SearchIcons(Arguments):
    query: str = Field(max_length=200, description="Such as kafka, or aws/queue for one set.")


@tool("diagram", read_only=True)
async def search_icons(call: Call, args: SearchIcons) -> Result:
    """Find names for `icon`, best first: cloud services, product logos and general symbols."""
    library = IconLibrary.of_project(call.workspace.project.options)
    found = await asyncio.to_thread(library.search, args.query)
    extras = {"more": max(0, len(found) - _LISTED), "notice": ""}
    if missing := library.missing_sets():
        extras["notice"] = f"The sets {', '.join(missing)} need: {INSTALL_EXTRA}"
    names = [match.name for match in found[:_LISTED]]
    return {"icons": names} | {key: value for key, value in extras.items() if value}
