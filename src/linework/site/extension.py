"""The Python-Markdown extension: turns diagram fences and images into figures.

A fence first becomes an image with a made-up address, so that Markdown itself puts it in the right
list, tab or admonition. Once the tree is built and `attr_list` has run, every image that is a
diagram is replaced.
"""

from __future__ import annotations

import html
import re
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.extensions.attr_list import get_attrs_and_remainder
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor, UnescapeTreeprocessor

from linework.site.fences import split_target
from linework.site.hosts import host_for
from linework.site.hosts.base import Host, Use
from linework.site.hosts.mkdocs import MkDocsBuild
from linework.site.settings import Settings
from linework.source import format_of

_STAND_IN = re.compile(r"!\[\]\((linework:\d+)\)")
_HOLDS_ONLY_TEXT = {"a", "em", "strong", "span", "summary", "dt", *(f"h{n}" for n in range(1, 7))}


class LineworkExtension(Extension):
    """Takes the plugin's options. The plugin instead gives it the build that is under way."""

    def __init__(self, build: MkDocsBuild | None = None, **options: Any) -> None:
        self.build = build
        self.settings = Settings.read(options) if options else None

    def extendMarkdown(self, md: Markdown) -> None:
        conversion = _Conversion(self)
        # After snippets (32) and whitespace (30); before fenced code (25).
        md.preprocessors.register(_Fences(md, conversion), "linework", 27)
        # After attr_list (8); before lightboxes (7), the table of contents (5) and links (0).
        md.treeprocessors.register(_Figures(md, conversion), "linework", 7.9)


@dataclass
class _Conversion:
    """What the two passes over one document share."""

    extension: LineworkExtension
    host: Host = field(init=False)
    fences: dict[str, Use] = field(default_factory=dict)


class _Fences(Preprocessor):
    def __init__(self, md: Markdown, conversion: _Conversion) -> None:
        super().__init__(md)
        self.conversion = conversion

    def run(self, lines: list[str]) -> list[str]:
        text, extension = "\n".join(lines), self.conversion.extension
        host = self.conversion.host = host_for(self.md, text, extension.settings, extension.build)
        uses = self.conversion.fences = {}
        if format_of(host.page.path.name):  # an Obsidian drawing that the host takes for a page
            return []
        parts, done = [], 0
        for fence in host.page.fences(text):
            diagram = host.draw_fence(fence)
            if not diagram.artifact.skipped:
                uses[address := f"linework:{len(uses)}"] = Use(
                    diagram, _parsed(fence.attributes), fence
                )
                parts += [text[done : fence.span[0]], f"{fence.prefix}![]({address})\n"]
                done = fence.span[1]
        return "".join([*parts, text[done:]]).split("\n") if uses else lines


class _Figures(Treeprocessor):
    def __init__(self, md: Markdown, conversion: _Conversion) -> None:
        super().__init__(md)
        self.conversion = conversion

    def run(self, root: Element) -> None:
        if not hasattr(self.conversion, "host"):  # another extension runs this on a tree of its own
            return
        images = {image: use for image in root.iter("img") if (use := self._use(image))}
        in_html = self.conversion.fences  # those that no image has claimed
        if not images and not in_html:
            return
        parents = {child: parent for parent in root.iter() for child in parent}
        for image, use in images.items():
            use.inline = parents[image].tag in _HOLDS_ONLY_TEXT
        markup = iter(self.conversion.host.show([*images.values(), *in_html.values()]))
        for image in images:
            _replace(image, self.md.htmlStash.store(next(markup)), parents, images[image].inline)
        if in_html:
            self._fill_raw_html(root, dict(zip(in_html, markup, strict=True)))

    def _use(self, image: Element) -> Use | None:
        unescape = UnescapeTreeprocessor(self.md).unescape
        attributes = {key: html.unescape(unescape(value)) for key, value in image.items()}
        if use := self.conversion.fences.pop(attributes.get("src", ""), None):
            use.attributes = attributes | use.attributes
            return use
        if not (target := split_target(attributes.get("src", ""))):
            return None
        diagram = self.conversion.host.draw_file(*target)
        is_a_picture = (
            diagram.artifact.skipped and diagram.source and diagram.source.format != "mermaid"
        )
        return None if is_a_picture else Use(diagram, attributes)

    def _fill_raw_html(self, root: Element, figures: dict[str, str]) -> None:
        """A fence inside raw HTML is still a fence, but Markdown leaves an image there as text."""
        stash = self.md.htmlStash
        for index, block in enumerate(stash.rawHtmlBlocks):
            if isinstance(block, str):
                stash.rawHtmlBlocks[index] = _STAND_IN.sub(lambda x: figures.get(x[1], x[0]), block)
        for code in root.iter("code"):
            if _STAND_IN.search(code.text or ""):
                code.text = _STAND_IN.sub(
                    lambda x: stash.store(figures.get(x[1], x[0])), code.text or ""
                )


def _replace(image: Element, text: str, parents: dict[Element, Element], inline: bool) -> None:
    """Puts text in an image's place. A figure cannot be in a paragraph, so it splits that."""
    parent = parents[image]
    index = list(parent).index(image)
    following = parent[index + 1 :]
    parent.remove(image)
    if inline or parent.tag != "p":
        _append(parent, index, text + (image.tail or ""))
        return
    del parent[index:]
    outer = parents[parent]
    place = list(outer).index(parent) + 1
    tail, parent.tail = parent.tail or "", None
    if following or (image.tail or "").strip():
        rest = Element("p")
        rest.text, rest.tail, tail = image.tail, tail, ""
        rest.extend(following)
        outer.insert(place, rest)
        parents |= dict.fromkeys(following, rest) | {rest: outer}
    if not len(parent) and not (parent.text or "").strip():
        outer.remove(parent)
        place -= 1
    _append(outer, place, f"\n{text}\n{tail}")


def _append(parent: Element, index: int, text: str) -> None:
    """Adds text just before the child at `index`."""
    if index:
        parent[index - 1].tail = (parent[index - 1].tail or "") + text
    else:
        parent.text = (parent.text or "") + text


def _parsed(attributes: str) -> dict[str, str]:
    pairs = [(key, value or "") for key, value in get_attrs_and_remainder(attributes)[0]]
    classes = " ".join(value for key, value in pairs if key == ".")
    return {key: value for key, value in pairs if key != "."} | {"class": classes}
