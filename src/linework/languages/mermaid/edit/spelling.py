"""Writes ids, labels, styles and properties in a way that Linework and Mermaid both read."""

from __future__ import annotations

import re

from linework.ir.edit import NeedsConversion
from linework.ir.markup import parse
from linework.languages.mermaid.draft import Fields
from linework.languages.mermaid.flowchart import DATA
from linework.languages.mermaid.labels import HTML, Syntax, read_label
from linework.text.styled import RULE, StyledRun

_KEYWORDS = re.compile(
    r"(?:end|graph|flowchart|subgraph|style|linkStyle|class|classDef|click|call|href|interpolate)\b"
)
_ID = re.compile(r"\w++(?>[.-]\w++)*+")
_NEEDS_NO_QUOTES = re.compile(r"\w++(?>(?:[,.:?!]? |['./-])\w++)*+[.?!]?")
_TAGS = {"code": "code", "underlined": "u", "italic": "i", "bold": "b", "struck": "s"}
_CODES = {'"': "#quot;", "<": "#lt;", ">": "#gt;", "&": "#amp;", "\n": "<br>"}
_CSS = {
    "fill": "fill", "stroke": "stroke", "text_color": "color", "stroke_width": "stroke-width",
    "line": "stroke-dasharray", "align": "text-align",
}  # fmt: skip
_BETWEEN_DECLARATIONS = r"[,;]\s*(?=[A-Za-z-]+\s*:)"
_PROPERTY = re.compile(r""""?(?P<key>\w++)"?\s*+:\s*+(?P<value>"[^"]*+"|'[^']*+'|[^,\n]*[^,\s])""")


def checked_id(name: str, keywords: re.Pattern[str] = _KEYWORDS) -> str:
    if not _ID.fullmatch(name) or keywords.match(name):
        raise NeedsConversion(f'"{name}" cannot be an id in Mermaid')
    return name


def label_text(markup: str, syntax: Syntax) -> str:
    """With as few entity codes as will do, and without any quotes around it."""
    wanted = parse(markup)
    always = r'\n|<(?=[\w/!])|%(?=%)|^`|"' if syntax.is_html else r"\n|<(?=[\w/!])|%(?=%)|[#;]"
    for signs in always, rf"{always}|[#&*_`~\\<>$\[:\"]":
        written = "".join(_html(run, signs) for run in wanted.runs())
        if parse(read_label(written, syntax, lambda _: None).markup) == wanted:
            break
    return written


def _html(run: StyledRun, signs: str) -> str:
    if run == RULE:
        return "<hr>"
    text, style = run
    text = re.sub(signs, lambda sign: _CODES.get(sign[0], f"#{ord(sign[0])};"), text)
    for tag in filter(None, [style.script, *(_TAGS[x] for x in _TAGS if getattr(style, x))]):
        text = f"<{tag}>{text}</{tag}>"
    css = [f"color:{style.color}"] * bool(style.color)
    css += [f"font-size:{style.size:.0%}"] * (style.size != 1)
    for declaration in css:
        text = f"<span style='{declaration}'>{text}</span>"
    return text


def flowchart_label(markup: str, icon: str | None, *, quoted: bool = False) -> str:
    """What stands between brackets or bars. Of icons, it can hold Font Awesome's."""
    text = label_text(markup, HTML)
    if icon and icon.startswith("fa/"):
        text = f"fa:fa-{icon[3:]} {text}".rstrip()
    return text if _NEEDS_NO_QUOTES.fullmatch(text) and not quoted else f'"{text or " "}"'


def quoted_address(address: str) -> str:
    if re.search(r'["\n]', address):
        raise NeedsConversion("Mermaid cannot hold an address with a quotation mark in it")
    return f'"{address}"'


def with_css(css: str, look: Fields) -> str:
    """Declarations such as `fill:#f9f,stroke:#333`, with a look's fields set; None removes one."""
    gap = found[1] if (found := re.search(rf"({_BETWEEN_DECLARATIONS})", css)) else ","
    declared = [each for each in re.split(_BETWEEN_DECLARATIONS, css.strip()) if each]
    for key in (key for key in look if key in _CSS):
        name, value = _CSS[key], look[key]
        if key == "line":
            value = {"dashed": "5 5", "solid": "0"}.get(value)
        elif isinstance(value, float):
            value = f"{value:g}px"
        elif value and "(" in value:
            raise NeedsConversion(f'Mermaid cannot hold the colour "{value}"; write it as #rrggbb')
        places = [n for n, x in enumerate(declared) if x.partition(":")[0].strip().lower() == name]
        if value and places:
            old = declared[places[-1]]
            declared[places.pop()] = re.split(r"(?<=:)(?!\s)|(?<=:\s)", old)[0] + value
        elif value:
            declared.append(f"{name}:{value}")
        declared = [each for n, each in enumerate(declared) if n not in places]
    return gap.join(declared)


def _properties(text: str) -> tuple[re.Match[str] | None, dict[str, re.Match[str]]]:
    data = DATA.search(text)
    pairs = _PROPERTY.finditer(text, *data.span(1)) if data else ()
    return data, {pair["key"]: pair for pair in pairs}


def get_property(text: str, key: str) -> str | None:
    """A value of the `@{ ... }` in the text, as it is written."""
    found = _properties(text)[1].get(key)
    return found["value"] if found else None


def with_property(text: str, key: str, value: str | None) -> str:
    """The text with a key of its `@{ ... }` set or removed. The braces come and go as needed."""
    data, pairs = _properties(text)
    found, others = pairs.get(key), list(pairs.values())
    if value is not None and found:
        return text[: found.start("value")] + value + text[found.end() :]
    if value is not None and data and others:
        lines = re.search(r"\n[ \t]*", data[1])
        gap = lines[0] if lines and "," not in _PROPERTY.sub("", data[1]) else ", "
        return f"{text[: others[-1].end()]}{gap}{key}: {value}{text[others[-1].end() :]}"
    if value is not None:
        return f"{DATA.sub('', text)}@{{ {key}: {value} }}"
    if not found:
        return text
    if len(others) == 1:
        return DATA.sub("", text)
    at = others.index(found)
    start, end = (others[at - 1].end(), found.end()) if at else (found.start(), others[1].start())
    return text[:start] + text[end:]
