"""Reads an SVG into a tree of only what draws, and writes it again.

These are lists of what stays, since every editor keeps notes and sources under names of its own.
In the tree, tags have no namespace, and the root of each part in another language has an `xmlns`.
"""

from __future__ import annotations

import re
from base64 import b64decode
from collections.abc import Iterator
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from linework.scene import bitmaps
from linework.scene.colors import parse_color
from linework.scene.curves import Point
from linework.scene.publishing.paints import is_noticed
from linework.scene.publishing.svg.styles import Style, inline_styles, style_of, value_of
from linework.scene.safety import picture_url

URL_START = "data:image/svg+xml;base64,"
SHAPES = frozenset(["circle", "ellipse", "line", "path", "polygon", "polyline", "rect"])
DEFINITIONS = frozenset(
    [
        "clipPath",
        "filter",
        "linearGradient",
        "marker",
        "mask",
        "pattern",
        "radialGradient",
        "symbol",
    ]
)
"""Drawn only where something refers to them, like all that is in `<defs>`."""

_SVG = "http://www.w3.org/2000/svg"
_HTML = ("http://www.w3.org/1999/xhtml", "http://www.w3.org/1998/Math/MathML")
_TEXTS = frozenset(["text", "textPath", "tspan"])
_GROUPS = frozenset(["a", "defs", "g", "svg", "switch"])
_TAGS = SHAPES | DEFINITIONS | _TEXTS | _GROUPS | {"foreignObject", "image", "stop", "use"}
_UNSEEN_HTML = frozenset(
    """annotation annotation-xml audio datalist embed head iframe input link meta noscript object
    script style template title video""".split()  # noqa: SIM905
)
_ATTRIBUTES = re.compile(
    r"""id|href|style|viewBox|preserveAspectRatio|transform(-origin)?|d|points|pathLength|version
    |[cdfr]?[xy]|[xy][12]|f?r|z|width|height|rotate|offset|opacity|display|visibility|overflow
    |(fill|stroke|stop|flood|lighting|font|text|clip|marker|mask|color)(-[a-z]+)*|filter|direction
    |(letter|word)-spacing|(alignment|dominant)-baseline|baseline-shift|writing-mode|unicode-bidi
    |(shape|image)-rendering|paint-order|vector-effect|textLength|lengthAdjust|startOffset|side
    |[a-z][A-Za-z]+Units|(gradient|pattern)Transform|spreadMethod|marker(Width|Height)|ref[XY]
    |orient|required(Features|Extensions)|systemLanguage|xml:(space|lang)
    |size|face|align|valign|dir|(col|row)span|border|cell(padding|spacing)|bgcolor|start
    |mathvariant|stretchy|displaystyle""",
    re.VERBOSE,
)
_REFERENCE = re.compile(r"""url\(\s*["']?#([^"')\s]+)["']?\s*\)""")
_ZERO = re.compile(r"[0.]+[a-z%]*")
_MAX_DEPTH = 200


def parse(url: str) -> Element:
    """Raises `SyntaxError`, `ValueError` or `LookupError` for what is no SVG."""
    root = ElementTree.fromstring(b64decode(url.partition(",")[2]).lstrip())
    if root.tag not in ("svg", f"{{{_SVG}}}svg"):
        raise ValueError("it has no <svg>")
    fonts = inline_styles(root)
    _keep_what_draws(root, None, {}, 0)
    prune(root)
    _add_fonts(root, fonts)
    return root


def data_url(root: Element) -> str:
    return bitmaps.as_url(ElementTree.tostring(root), "svg+xml")


def showing(url: str, size: Point, crop: dict[str, float] | None = None) -> str:
    """An SVG of this size that is filled by a picture, or by a crop of it."""
    view, whole = (0.0, 0.0, *size), size
    if crop:
        view = crop["x"], crop["y"], crop["width"], crop["height"]
        whole = crop["naturalWidth"], crop["naturalHeight"]
    stretched = 'width="{}" height="{}" preserveAspectRatio="none"'
    return (
        f'<svg xmlns="{_SVG}" viewBox="{" ".join(map(str, view))}" {stretched.format(*size)}>'
        f'<image {stretched.format(*whole)} href="{url}"/></svg>'
    )


def remove(parent: Element, unwanted: set[Element]) -> None:
    """Its children among `unwanted`. The text that follows each stays."""
    kept: list[Element] = []
    for child in parent:
        if child not in unwanted:
            kept.append(child)
        elif child.tail and kept:
            kept[-1].tail = (kept[-1].tail or "") + child.tail
        elif child.tail:
            parent.text = (parent.text or "") + child.tail
    parent[:] = kept


def prune(root: Element) -> None:
    """Removes the definitions that nothing drawn refers to, and numbers the ids that are left."""
    by_id = {x.get("id"): x for x in reversed([*root.iter()])}
    used: dict[str, str] = {}
    needed, pending = set(), [root]
    while pending:
        if (element := pending.pop()) not in needed:
            needed.add(element)
            if element.tag != "defs":
                pending += (child for child in element if child.tag not in DEFINITIONS)
            for name in filter(by_id.__contains__, _references(element)):
                used.setdefault(name, f"a{len(used)}")
                pending.append(by_id[name])
    for element in reversed([*root.iter()]):  # children first
        remove(element, {x for x in element if not len(x) and not _is_needed(x, element, needed)})
        if by_id.get(name := element.attrib.pop("id", "")) is element and name in used:
            element.set("id", used[name])
        for key, value in element.items():
            if key == "href" and value.startswith("#"):
                element.set(key, f"#{used.get(value[1:], '')}")
            elif key != "href" and "url(" in value:
                element.set(key, _REFERENCE.sub(lambda x: f"url(#{used.get(x[1], '_')})", value))


def _is_needed(leaf: Element, parent: Element, needed: set[Element]) -> bool:
    """An empty group counts only as a choice of a `<switch>`, which rules out the later ones."""
    is_empty_group = leaf.tag in _GROUPS and not leaf.text and parent.tag != "switch"
    return leaf in needed and not is_empty_group


def _references(element: Element) -> Iterator[str]:
    for key, value in element.items():
        if key != "href":
            yield from _REFERENCE.findall(value)
        elif value.startswith("#"):
            yield value[1:]


def _keep_what_draws(element: Element, outer: str | None, inherited: Style, depth: int) -> None:
    """`outer` is the namespace of its parent. Only in HTML is `inherited` looked at."""
    if depth > _MAX_DEPTH:
        raise ValueError("it is nested too deeply")
    space, element.tag = _split(element.tag)
    is_html = space in _HTML
    element.attrib = dict(_attributes(element)) | ({} if space == outer else {"xmlns": space})
    style = style_of(element) if is_html else {}
    inherited = inherited | {
        k: style[k] for k in ("color", "font-size", "visibility") if k in style
    }
    in_text = element.tag in _TEXTS or (element.tag == "a" and "in-text" in inherited)
    if in_text:
        inherited = inherited | {"in-text": ""}
    may_hold_html = is_html or element.tag == "foreignObject"
    remove(element, {child for child in element if not _draws(child, may_hold_html)})
    for child in element:
        _keep_what_draws(child, space, inherited, depth + 1)
    if not (_shows_text(inherited) if is_html else in_text):
        element.text = None
        for child in element:
            child.tail = None


def _split(tag: str) -> tuple[str, str]:
    space, _, name = tag.removeprefix("{").rpartition("}")
    return space or _SVG, name


def _draws(element: Element, may_be_html: bool) -> bool:
    space, name = _split(element.tag)
    if not set(element.get("requiredExtensions", "").split()).issubset(_HTML):
        return False  # no browser has any other, so each passes it over
    if space == _SVG and name == "rect":  # Mermaid writes an empty one for each label
        return bool(value_of(element, "width"))
    if space == _SVG:
        return name in _TAGS or bool(re.match("fe[A-Z]", name))
    style = style_of(element)
    is_hidden = style.get("display") == "none" or "hidden" in element.attrib
    is_hidden = is_hidden or bool(_ZERO.fullmatch(style.get("opacity", "1")))
    return may_be_html and space in _HTML and name not in _UNSEEN_HTML and not is_hidden


def _shows_text(style: Style) -> bool:
    color = parse_color(style.get("color", "#000"))
    return not (
        style.get("visibility") in ("hidden", "collapse")
        or _ZERO.fullmatch(style.get("font-size", "1"))
        or (color and not is_noticed(color[3]))
    )


def _attributes(element: Element) -> Iterator[tuple[str, str]]:
    for key, value in element.items():
        name = key.replace("{http://www.w3.org/XML/1998/namespace}", "xml:")
        name = name.removeprefix("{http://www.w3.org/1999/xlink}") if "href" in name else name
        if name in ("href", "src"):
            # An image neither follows links nor loads other files.
            if value.startswith("#") and element.tag != "a":
                yield name, value
            elif element.tag in ("image", "feImage", "img") and (url := _picture(value)):
                yield name, url
        elif _ATTRIBUTES.fullmatch(name) or (element.tag[:2] == "fe" and name.isalnum()):
            yield name, value


def _picture(url: str) -> str | None:
    if not (found := re.match(r"\s*data:image/([\w+-]+)([^,]*),", url)):
        return None
    data = unquote_to_bytes(url[found.end() :])
    content = b64decode(data + b"==") if found[2].endswith("base64") else data
    return picture_url({"dataURL": bitmaps.as_url(content, found[1])})


def _add_fonts(root: Element, fonts: list[Style]) -> None:
    named = " ".join(x for each in root.iter() for key, x in each.items() if key != "href").lower()
    used = [x for x in fonts if x.get("font-family", "\0").strip("\"'").lower() in named]
    if used:
        rules = (";".join(f"{key}:{value}" for key, value in font.items()) for font in used)
        root.insert(0, sheet := Element("style"))
        sheet.text = "".join(f"@font-face{{{rule}}}" for rule in rules)
