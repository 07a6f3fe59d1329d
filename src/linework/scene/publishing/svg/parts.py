"""The parts of an SVG that can be left out one by one: shapes, images, `<use>`, HTML and words."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from linework.scene.publishing.svg import labels, markup

PART = "part"
"""The attribute that holds a part's number while the picture is examined."""
STENCILS = ("clipPath", "mask")

_WORD = re.compile(r"([\u2e80-\u9fff]|[^\s\u2e80-\u9fff]+)")


class Parts:
    """Numbers the parts in the tree itself, until `remove` is called."""

    def __init__(self, root: Element) -> None:
        self._root = root
        self.words = _wrap_words(root)
        found = [*_parts(root, self.words)]
        self.elements = [part for part, _ in found]
        self.defined = {number for number, (_, is_defined) in enumerate(found) if is_defined}
        """Those that are drawn through a reference."""
        self._switches = [*filter(labels.is_label, root.iter())]
        for number, part in enumerate(self.elements):
            part.set(PART, str(number))

    def remove(self, numbers: set[int], partly_hidden: Iterable[int]) -> None:
        """A label loses the words that its fallback loses. A partly hidden bitmap replaces it."""
        unseen = {self.elements[number] for number in numbers}
        bitmaps = {self.elements[number] for number in partly_hidden}
        for switch in self._switches:
            own = {x for x in switch.iter() if PART in x.attrib}
            for html in switch.findall("foreignObject"):
                if own & bitmaps:
                    unseen.add(html)
                elif own and own <= unseen:
                    unseen.update(switch)
                elif not labels.has_bitmap(switch):
                    words = filter(self.words.__contains__, switch[-1].iter())
                    labels.blank_words(html, (word in unseen for word in words))
        for parent in reversed([*self._root.iter()]):  # children first
            parent.attrib.pop(PART, None)
            for word in self.words.intersection(parent) - unseen:
                word.tail = f"{word.text}{word.tail}"
            empty = {x for x in parent if x.tag == "text" and not "".join(x.itertext()).strip()}
            markup.remove(parent, empty | {x for x in parent if x in unseen or x in self.words})


def _wrap_words(root: Element) -> set[Element]:
    """Puts each word of each text into a `<tspan>` of its own."""

    def wrapped(text: str | None) -> tuple[str, list[Element]]:
        start, *rest = _WORD.split(text or "")
        spans = [Element("tspan") for _ in rest[::2]]
        for span, word, gap in zip(spans, rest[::2], rest[1::2], strict=True):
            span.text, span.tail = word, gap
        words.update(spans)
        return start, spans

    words: set[Element] = set()
    for holder in dict.fromkeys(x for text in root.iter("text") for x in text.iter()):
        holder.text, children = wrapped(holder.text)
        for child in holder:
            child.tail, spans = wrapped(child.tail)
            children += (child, *spans)
        holder[:] = children
    return words


def _parts(
    parent: Element, words: set[Element], is_defined: bool = False, keeps_shapes: bool = False
) -> Iterator[tuple[Element, bool]]:
    """Each with whether it is drawn through a reference.

    A stencil's shapes are never seen, and a label's background stays for as long as its words do.
    """
    for child in parent:
        is_shape = child.tag in markup.SHAPES or child.tag == "use"
        has_fallback = parent.tag == "switch" and child is not parent[-1]
        if child in words or child.tag == "image" or (is_shape and not keeps_shapes):
            yield child, is_defined
        elif child.tag == "foreignObject":
            if not has_fallback:
                yield child, is_defined
        else:
            defines = child.tag == "defs" or child.tag in markup.DEFINITIONS
            keeps = keeps_shapes or child.tag in STENCILS or labels.is_label(child)
            yield from _parts(child, words, is_defined or defines, keeps)
