"""Turns one document's diagram fences and images into figures.

A fence first becomes an image with a made-up address, so that Markdown itself puts it in the right
list, tab or admonition. Once the tree is built and `attr_list` has run, every image that is a
diagram is replaced.
"""

from __future__ import annotations

import html
import re
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.extensions.attr_list import get_attrs_and_remainder
from markdown.treeprocessors import UnescapeTreeprocessor

from linework.languages import EXCALIDRAW, format_of
from linework.project.fences import split_target
from linework.site.hosts.base import Host, Use

_STAND_IN = re.compile(r"!\[\]\((linework:\d+)\)")
_HOLDS_ONLY_TEXT = {"a", "em", "strong", "span", "summary", "dt", *(f"h{n}" for n in range(1, 7))}


class Conversion:
    def __init__(self, md: Markdown, host: Host) -> None:
        self.md = md
        self.host = host
        self._fences: dict[str, Use] = {}

    def take_fences(self, text: str) -> str:
        if format_of(self.host.page.path.name):  # an Obsidian drawing, taken for a page
            return ""
        parts, done = [], 0
        for fence in self.host.page.fences(text):
            diagram = self.host.draw_fence(fence)
            if not diagram.artifact.skipped:
                address = f"linework:{len(self._fences)}"
                self._fences[address] = Use(diagram, _parsed(fence.attributes), fence)
                parts += [text[done : fence.span[0]], f"{fence.prefix}![]({address})\n"]
                done = fence.span[1]
        return "".join([*parts, text[done:]])

    def place_figures(self, root: Element) -> None:
        images = {image: use for image in root.iter("img") if (use := self._use(image))}
        in_html = self._fences  # those that no image has claimed
        if not images and not in_html:
            return
        parents = {child: parent for parent in root.iter() for child in parent}
        for image, use in images.items():
            use.inline = parents[image].tag in _HOLDS_ONLY_TEXT
        markup = iter(self.host.show([*images.values(), *in_html.values()]))
        for image, use in images.items():
            _replace(image, self.md.htmlStash.store(next(markup)), parents, use.inline)
        if in_html:
            self._fill_raw_html(root, dict(zip(in_html, markup, strict=True)))

    def _use(self, image: Element) -> Use | None:
        unescape = UnescapeTreeprocessor(self.md).unescape
        attributes = {key: html.unescape(unescape(value)) for key, value in image.items()}
        address = attributes.get("src", "")
        if use := self._fences.pop(address, None):
            use.attributes = attributes | use.attributes
            return use
        if not (target := split_target(address)):
            return None
        diagram = self.host.draw_file(*target)
        is_a_picture = diagram.artifact.skipped and format_of(target[0]) == EXCALIDRAW.name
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
