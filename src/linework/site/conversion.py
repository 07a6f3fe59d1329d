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

from linework.project.fences import Fence, split_target, verbatim_spans
from linework.site.hosts.base import Host, Occurrence
from linework.site.html_pass.finish import HOLDS_ONLY_TEXT
from linework.site.html_pass.mkdocstrings import current_docstring
from linework.site.markup import COMMENT, edited
from linework.site.page import PageDiagram
from linework.site.publishing.originals import diagram_name

_PLACEHOLDER = re.compile(r"!\[\]\((linework:\d+)\)")
_ADDRESS = re.compile(r"linework:\d+")


class Conversion:
    def __init__(self, md: Markdown, host: Host) -> None:
        self.md = md
        self.host = host
        self._fences: dict[str, Occurrence] = {}

    def take_fences(self, text: str) -> str:
        if diagram_name(self.host.page.path):  # an Obsidian drawing, taken for a page
            return ""
        self.host.page.docstring = current_docstring(self.md)
        self.host.reporter.report(self.host.page.unclosed_fences())
        text = self._without_commented_fences(text)
        edits = []
        for fence in self.host.page.fences(text):
            diagram = self.host.draw_fence(fence)
            if not diagram.artifact.skipped:
                edits.append((fence.span, self._placeholder(diagram, fence)))
                continue
            if self.host.shows_reason(diagram):
                box = f"{self._placeholder(diagram, fence)}{fence.prefix}\n"
                edits.append(((fence.span[0], fence.span[0]), box))
            lines = self.host.leave_to_theme(fence).rstrip("\n").split("\n")
            edits.append((fence.content_span, "".join(f"{fence.prefix}{x}\n" for x in lines)))
        return edited(text, edits)

    def _placeholder(self, diagram: PageDiagram, fence: Fence) -> str:
        address = f"linework:{len(self._fences)}"
        self._fences[address] = Occurrence(diagram, _parsed(fence.attributes), fence)
        return f"{fence.prefix}![]({address})\n"

    def place_figures(self, root: Element) -> None:
        # A host may have been used for a docstring of the page meanwhile.
        self.host.page.docstring = current_docstring(self.md)
        self._drop_commented_placeholders()
        images = {
            image: occurrence
            for image in root.iter("img")
            if (occurrence := self._occurrence(image))
        }
        in_html = self._fences  # those that no image has claimed
        if not images and not in_html:
            return
        parents = {child: parent for parent in root.iter() for child in parent}
        for image, occurrence in images.items():
            occurrence.inline = parents[image].tag in HOLDS_ONLY_TEXT
        markup = iter(self.host.show([*images.values(), *in_html.values()]))
        for image, occurrence in images.items():
            _replace(image, self.md.htmlStash.store(next(markup)), parents, occurrence.inline)
        if in_html:
            self._fill_raw_html(root, dict(zip(in_html, markup, strict=True)))

    def _without_commented_fences(self, text: str) -> str:
        """Markdown copies a comment into the page, and would copy a fence's source with it."""
        edits = []
        for start, end in verbatim_spans(text) if "<!--" in text else ():
            block = text[start:end]
            if block.lstrip(" >").startswith("<!--"):
                # With other characters of the same length, its fences are found like any other.
                for fence in self.host.page.fences(block.replace("<!--", "note")):
                    edits.append(((start + fence.span[0], start + fence.span[1]), "\n"))
        return edited(text, edits)

    def _drop_commented_placeholders(self) -> None:
        """Those in a comment that opens in the middle of a line."""

        def dropped(placeholder: re.Match[str]) -> str:
            self._fences.pop(placeholder[0], None)
            return ""

        blocks = self.md.htmlStash.rawHtmlBlocks
        for index, block in enumerate(blocks):
            if isinstance(block, str) and "<!--" in block and "linework:" in block:
                blocks[index] = COMMENT.sub(lambda x: _ADDRESS.sub(dropped, x[0]), block)

    def _occurrence(self, image: Element) -> Occurrence | None:
        unescape = UnescapeTreeprocessor(self.md).unescape
        attributes = {key: html.unescape(unescape(value)) for key, value in image.items()}
        address = attributes.get("src", "")
        if occurrence := self._fences.pop(address, None):
            occurrence.attributes = attributes | occurrence.attributes
            return occurrence
        if not (target := split_target(address)):
            return None
        diagram = self.host.draw_file(*target)
        return None if diagram.is_plain_image else Occurrence(diagram, attributes)

    def _fill_raw_html(self, root: Element, figures: dict[str, str]) -> None:
        """A fence inside raw HTML is still a fence, but Markdown leaves an image there as text."""
        stash = self.md.htmlStash
        for index, block in enumerate(stash.rawHtmlBlocks):
            if isinstance(block, str):
                stash.rawHtmlBlocks[index] = _PLACEHOLDER.sub(
                    lambda x: figures.get(x[1], x[0]), block
                )
        for code in root.iter("code"):
            if _PLACEHOLDER.search(code.text or ""):
                code.text = _PLACEHOLDER.sub(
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
