"""Fits a diagram's files to the site that publishes them: their links, and the viewer's extras."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from html import escape

from linework.site.figure import icon

_SCRIPT_POLICY = re.compile(rb"script-src 'sha256-[^']*'")


def relink_scene(scene: bytes, targets: Mapping[str, str]) -> bytes:
    document = json.loads(scene)
    for element in document["elements"]:
        if isinstance(link := element.get("link"), str):
            element["link"] = targets.get(link.strip(), link)
    return json.dumps(document, separators=(",", ":")).encode()


def viewer_in_site(page: bytes, *, back: str, scene: str, title: str) -> bytes:
    """Adds what only a site knows. `title` heads the page of a diagram that has none itself."""
    replacements = {
        "<!--back-->": f'<a{icon("back", "Back to the page")} href="{escape(back)}"></a>',
        "<!--downloads-->": f'<a href="{escape(scene)}" download>Excalidraw</a>',
        ">Diagram</title>": f">{escape(title)}</title>",
        ">Diagram</h1>": f">{escape(title)}</h1>",
    }
    for old, new in replacements.items():
        page = page.replace(old.encode(), new.encode(), 1)
    return page


def allow_live_reload(page: bytes) -> bytes:
    """A preview server adds a script to each page, which asks the server for changes."""
    return _SCRIPT_POLICY.sub(b"script-src 'unsafe-inline'; connect-src 'self'", page, count=1)
