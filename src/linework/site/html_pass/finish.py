"""Replaces the diagram sources and diagram files in a page's HTML with figures."""

from __future__ import annotations

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from linework.diagnostics import Diagnostic
from linework.project.fences import split_target
from linework.project.links import split_link
from linework.project.verbatim import Span
from linework.site.hosts.base import Host, Occurrence
from linework.site.html_pass.blocks import SourceElement, find_blocks
from linework.site.html_pass.mkdocstrings import is_inheritance_diagram, with_class_links
from linework.site.markup import edited, find_tags

HOLDS_ONLY_TEXT = frozenset(
    ["a", "dt", "em", "picture", "span", "strong", "summary", *(f"h{n}" for n in range(1, 7))]
)
"""In these a diagram becomes an `<img>`, since a figure cannot stand there."""

_EMPTY_PARAGRAPH = re.compile(r"<p>\s*</p>")
_KEPT_ATTRIBUTES = ("align", "alt", "id", "title")


@dataclass(frozen=True, slots=True)
class _Replacement:
    span: Span
    occurrence: Occurrence
    in_paragraph: bool


def finish_html(html: str, host: Host) -> str:
    """Also keeps a private page's links private. A second pass over the result changes nothing."""
    blocks = {block.fence.span[0]: block for block in _new_blocks(html, host)}
    figures: list[_Replacement] = []
    edits: list[tuple[Span, str]] = []
    depth: Counter[str] = Counter()
    done = 0
    for tag in find_tags(html, HOLDS_ONLY_TEXT | {"div", "img", "p", "pre"}):
        if tag.start < done:
            continue
        span, occurrence = (tag.start, tag.end), None
        if block := blocks.get(tag.start):
            span, occurrence = _draw_block(block, html, host, edits)
            done = block.fence.span[1]
        elif tag.name != "img":
            depth[tag.name] = max(0, depth[tag.name] + (-1 if tag.is_end else 1))
        if tag.name in ("a", "img") and not tag.is_end:
            attributes = tag.attributes
            target = host.html_target(attributes.get("src", ""))
            if target and not (diagram := host.draw_file(*target)).is_plain_image:
                inline = any(depth[name] for name in HOLDS_ONLY_TEXT)
                occurrence = Occurrence(diagram, attributes, inline=inline)
            elif private := _with_private_url(tag.name, attributes, host):
                edits.append((span, private))
        if occurrence:
            figures.append(_Replacement(span, occurrence, depth["p"] > 0 and not occurrence.inline))
    markup = host.show([each.occurrence for each in figures]) if figures else []
    for each, figure in zip(figures, markup, strict=True):
        edits.append((each.span, f"</p>{figure}<p>" if each.in_paragraph else figure))
    html = edited(html, sorted(edits))
    return _EMPTY_PARAGRAPH.sub("", html) if figures else html


def report_undrawn(html: str, host: Host) -> None:
    """For a finished page, to which its template or a plugin may have added a diagram."""
    found = []
    for block in _new_blocks(html, host):
        # The theme may draw it, and then it needs its sign-off like any other.
        diagram = host.page.draw_fence(host.compiler, block.fence)
        host.reporter.report(x for x in diagram.diagnostics if x.code.startswith("review."))
        found.append(f'the diagram that starts with "{block.fence.content.splitlines()[0][:40]}"')
    for tag in find_tags(html, frozenset(["img"])):
        target = split_target(tag.attributes.get("src", ""))
        if target and not target[0].lower().endswith((".png", ".svg")):
            found.append(f'"{posixpath.basename(target[0])}"')
    project = host.compiler.project
    if "page.not_drawn" not in project.options.ignore:
        cause = "is not drawn, since a template or a plugin adds it outside the page's content"
        hint, file = "put it in the page's Markdown", project.name(host.page.path)
        host.reporter.report(
            Diagnostic("page.not_drawn", f"{x} {cause}", "warning", file=file, hint=hint)
            for x in found
        )


def _new_blocks(html: str, host: Host) -> Iterator[SourceElement]:
    for block in find_blocks(html, host.compiler.project.settings):
        waits = is_inheritance_diagram(block) and host.awaits_other_pages
        if block.fence.content.strip() and not waits and not host.was_left_to_theme(block.fence):
            yield block


def _draw_block(
    block: SourceElement, html: str, host: Host, edits: list[tuple[Span, str]]
) -> tuple[Span, Occurrence | None]:
    """What to replace with which figure. A source that stays for the theme adds to `edits`."""
    typed, links = block.fence, None
    if is_inheritance_diagram(block):
        block, links = with_class_links(block, html, host.url_of_object)
    diagram = host.draw_fence(block.fence)
    attributes = {key: value for key, value in block.attributes.items() if key in _KEPT_ATTRIBUTES}
    occurrence = Occurrence(diagram, attributes, block.fence, links=links)
    if not diagram.artifact.skipped:
        return block.fence.span, occurrence
    edits.append((typed.content_span, escape(host.leave_to_theme(typed), quote=False)))
    start = typed.span[0]
    return (start, start), occurrence if host.shows_reason(diagram) else None


def _with_private_url(name: str, attributes: dict[str, str], host: Host) -> str | None:
    key = next((key for key in ("src", "href", "xlink:href") if key in attributes), None)
    if not key or not (url := host.private_url(attributes[key])):
        return None
    # Browsers download a data URL, but do not navigate to one.
    file = {"download": posixpath.basename(split_link(attributes[key])[0])} if name == "a" else {}
    pairs = (file | attributes | {key: url}).items()
    return f"<{name}" + "".join(f' {key}="{escape(value)}"' for key, value in pairs) + ">"
