"""The last pass over a page's HTML, for the diagram files that Markdown's image syntax missed."""

from __future__ import annotations

import posixpath
import re
from collections import Counter
from html import escape

from linework.project.links import split_link
from linework.site.hosts.base import Host, Occurrence
from linework.site.markup import Tag, find_tags

HOLDS_ONLY_TEXT = frozenset(
    ["a", "dt", "em", "picture", "span", "strong", "summary", *(f"h{n}" for n in range(1, 7))]
)
"""In these a diagram becomes an `<img>`, since a figure cannot stand there."""

_EMPTY_PARAGRAPH = re.compile(r"<p>\s*</p>")


def finish_html(html: str, host: Host) -> str:
    """Draws each `<img>` that names a diagram file, and keeps a private page's links private."""
    images: list[tuple[Tag, Occurrence, bool]] = []
    edits: list[tuple[Tag, str]] = []
    depth: Counter[str] = Counter()
    for tag in find_tags(html, HOLDS_ONLY_TEXT | {"img", "p"}):
        if tag.name != "img":
            depth[tag.name] = max(0, depth[tag.name] + (-1 if tag.is_end else 1))
        if tag.is_end or tag.name not in ("a", "img"):
            continue
        attributes = tag.attributes
        target = host.html_target(attributes.get("src", ""))
        if target and not (diagram := host.draw_file(*target)).is_plain_image:
            inline = any(depth[name] for name in HOLDS_ONLY_TEXT)
            images.append((tag, Occurrence(diagram, attributes, inline=inline), depth["p"] > 0))
        elif private := _with_private_url(tag.name, attributes, host):
            edits.append((tag, private))
    figures = host.show([occurrence for _, occurrence, _ in images]) if images else []
    for (tag, occurrence, in_paragraph), figure in zip(images, figures, strict=True):
        edits.append(
            (tag, f"</p>{figure}<p>" if in_paragraph and not occurrence.inline else figure)
        )
    for tag, text in sorted(edits, key=lambda edit: -edit[0].start):
        html = html[: tag.start] + text + html[tag.end :]
    return _EMPTY_PARAGRAPH.sub("", html) if images else html


def _with_private_url(name: str, attributes: dict[str, str], host: Host) -> str | None:
    key = next((key for key in ("src", "href", "xlink:href") if key in attributes), None)
    if not key or not (url := host.private_url(attributes[key])):
        return None
    # Browsers download a data URL, but do not navigate to one.
    file = {"download": posixpath.basename(split_link(attributes[key])[0])} if name == "a" else {}
    pairs = (file | attributes | {key: url}).items()
    return f"<{name}" + "".join(f' {key}="{escape(value)}"' for key, value in pairs) + ">"
