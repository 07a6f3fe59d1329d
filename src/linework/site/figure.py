"""The HTML of a diagram on a page, and of the box that stands in for one with errors."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from html import escape

from linework.diagnostics import Diagnostic
from linework.site.artifact import Artifact

_DOWNLOADS = {"svg": "SVG", "png": "PNG", "excalidraw": "Excalidraw"}
_LENGTH = re.compile(r"(\d+(?:\.\d+)?)(px|%|r?em|vw|vh|ch|cm|mm|in|pt)?")
_NOT_COPIED = {"src", "alt", "title", "class", "style", "width", "height", "align", "loading"}
_HINTS_NAME_HIDDEN_PARTS = {"scene.unknown_frame"}


@dataclass(frozen=True, slots=True)
class Figure:
    artifact: Artifact
    name: str
    """Unique in the site, and the same from build to build."""
    svg: str
    """With its links resolved and its ids made unique."""
    attributes: Mapping[str, str]
    """What the author gave the image or the fence."""
    urls: Mapping[str, str] = field(default_factory=dict)
    """Its published files by suffix, and "edit" while the site is being served."""
    head: str = ""
    """Styles and scripts, if it is the first on its page."""
    anchor: str = ""
    """Its `id`, unless the author gave it one. By default its name."""

    @property
    def caption(self) -> str:
        return self.attributes.get("title") or self.artifact.title

    @property
    def label(self) -> str:
        return self.attributes.get("alt") or self.caption or default_label(self.artifact)

    def html(self) -> str:
        given = self.attributes
        kind = ["linework", *given.get("class", "").split()]
        if given.get("align") in ("left", "right"):
            kind.append(f"lw-{given['align']}")
        copied = {key: value for key, value in given.items() if key not in _NOT_COPIED}
        own = {"class": " ".join(kind), "data-lw-name": self.name, "style": self._style()}
        own["id"] = self.anchor or self.name
        subtitle = self.artifact.subtitle and f" <small>{escape(self.artifact.subtitle)}</small>"
        caption = escape(self.caption) + subtitle
        caption = caption and f"<figcaption>{caption}</figcaption>"
        about = self.artifact.description and f"<p>{escape(self.artifact.description)}</p>"
        return (
            f"<figure{_attributes(own | copied)}>{self.head}"
            f'<div class="lw-picture">{self._picture()}</div>\n'
            f'<div class="lw-outline" data-search-exclude>{about}{self.artifact.outline}</div>\n'
            f"{self._toolbar()}\n{caption}</figure>"
        )

    def _style(self) -> str:
        """The picture's width, and the least that it may shrink to. The author's size wins."""
        width, least = f"{self.artifact.width:.0f}px", self.artifact.legible_width
        if given := _LENGTH.fullmatch(self.attributes.get("width", "")):
            width = given[1] + (given[2] or "px")
            least = least if width.endswith("px") and float(given[1]) >= least else 0
        elif given := _LENGTH.fullmatch(self.attributes.get("height", "")):
            ratio = self.artifact.width / self.artifact.height
            width, least = f"{float(given[1]) * ratio:.1f}{given[2] or 'px'}", 0
        size = f"--lw-width:{width};--lw-least:{least:.0f}px"
        return ";".join(filter(None, (size, self.attributes.get("style"))))

    def _picture(self) -> str:
        # The outline says what an image's children would; links must stay within reach, though.
        role = "group" if "<a " in self.svg else "img"
        named = _attributes({"role": role, "aria-label": self.label})
        return self.svg.replace("<svg", f"<svg{named}", 1)

    def _toolbar(self) -> str:
        urls = self.urls
        tools = []
        if "edit" in urls:
            tools.append(_edit_button(urls["edit"]))
        items = [
            f'<a href="{escape(urls[suffix])}" download>{label}</a>'
            for suffix, label in _DOWNLOADS.items()
            if suffix in urls
        ]
        if "txt" in urls:
            items.append(f'<a href="{escape(urls["txt"])}">Source</a>')
        if items:
            summary = f"<summary{icon('download', 'Download')}></summary>"
            tools.append(
                f'<details class="lw-menu">{summary}<span>{" ".join(items)}</span></details>'
            )
        if "html" in urls:
            tools.append(f'<a{icon("open", "Open in the viewer")} href="{urls["html"]}"></a>')
        tools.append(f"<button{icon('expand', 'Full screen')}></button>")
        return f'<div class="lw-tools" data-search-exclude>{"".join(tools)}</div>'


def default_label(artifact: Artifact) -> str:
    """Names a diagram that has no title after the first things in it."""
    words = artifact.words
    nodes = [texts[0] for place, texts in words.items() if place.startswith("node=")]
    labels = list(dict.fromkeys(nodes or (text for texts in words.values() for text in texts)))
    names = [x if len(x) <= 40 else f"{x[:39].rstrip()}…" for x in labels[:4]]
    if len(labels) > 4:
        names[3] = f"{len(labels) - 3} more"
    listed = " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
    return f"Diagram of {listed}" if listed else "Diagram"


def image(url: str, attributes: Mapping[str, str]) -> str:
    """For where a figure cannot stand: in a link, a heading or emphasis."""
    return f"<img{_attributes({'alt': ''} | dict(attributes) | {'src': url})}>"


def error_box(diagnostics: Iterable[Diagnostic], head: str, edit_url: str | None = None) -> str:
    items = "".join(
        f"<li><code>{escape(x.file)}:{x.line}:{x.column}: {x.severity}[{escape(x.code)}]</code>"
        f" {escape(x.message if x.code in _HINTS_NAME_HIDDEN_PARTS else x.text)}</li>"
        for x in diagnostics
        if x.severity != "info"
    )
    return (
        f'<div class="linework-error" role="note" data-search-exclude>{head}'
        f"{_edit_button(edit_url) if edit_url else ''}"
        f"<p>This diagram could not be drawn</p><ul>{items}</ul></div>"
    )


def _edit_button(url: str) -> str:
    return f"<a{icon('edit', 'Edit')}{_attributes({'href': url, 'target': 'linework'})}></a>"


@cache
def icon(kind: str, label: str) -> str:
    """The attributes that make an empty element an icon button."""
    return _attributes({"class": f"lw-icon lw-{kind}", "title": label, "aria-label": label})


def _attributes(attributes: Mapping[str, str]) -> str:
    return "".join(f' {escape(key)}="{escape(value)}"' for key, value in attributes.items())
