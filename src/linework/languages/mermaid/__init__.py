"""Mermaid as a source language. `reader.py` turns its text into a diagram."""

from __future__ import annotations

import re
from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING

from linework.files import Files, decode
from linework.languages.base import DiagramLanguage, PathChange
from linework.languages.diagramir.keys import scalar
from linework.languages.mermaid.comments import without_comments
from linework.source import Source

if TYPE_CHECKING:
    from linework.ir import ParsedDiagram
    from linework.ir.edit import Edit

_FRONT_MATTER = re.compile(rb"\A---\s.*?[\r\n]---\s+", re.DOTALL)
# Mermaid opens with a comment or a bare word, where YAML would have a key and a colon.
_START = re.compile(rb"%%|gitGraph\b|[A-Za-z][\w-]*+(?! *:)")
_COMMENT = re.compile(r"\s*%%(?!\{)")
_LINK_STATEMENT = re.compile(r"((?:^|;)[ \t]*(?:click|links?)[ \t])([^;\n]*)", re.MULTILINE)
# The first quoted text of `click a "url" "tip"`, or in a sequence `@ url` and `"Label": "url"`.
_ADDRESS = re.compile(
    r"""(?P<before>^[^"@{]*"|@[ \t]*|":[ \t]*")(?P<address>(?<=")[^"]+|[^\s"]+)"""
)
_C4_LINK = re.compile(r'(?P<before>\$link[ \t]*+=[ \t]*+")(?P<address>[^"\n]++)')
_PICTURE = re.compile(
    r"""(<img\b[^<>\n]*?\bsrc=['"]?|[{,\s]img: *+['"]?)([^\s'"<>,}:]+\.(?:svg|png))\b""",
    re.IGNORECASE,
)


class Mermaid(DiagramLanguage):
    name = "mermaid"
    title = "Mermaid"
    suffixes = (".mmd", ".mermaid")
    fence = "mermaid"
    fence_option = "mermaid"
    keywords = frozenset(
        """flowchart graph sequencediagram statediagram v2 classdiagram erdiagram mindmap timeline
        beta tb td bt lr rl subgraph end direction title acctitle accdescr section participant actor
        as note over left right of loop alt else opt par and critical option break rect box
        activate deactivate autonumber create destroy state class namespace style classdef
        linkstyle default click href blank shape label root icon fa br sub sup em strong code nbsp
        quot amp lt gt fill stroke color width dasharray font size weight bold px rgb rgba none
        init config theme look layout elk dagre base dark forest neutral small big span div ul ol
        li hr img src del gantt dateformat axisformat tickinterval excludes includes todaymarker off
        weekday weekend weekends topaxis inclusiveenddates displaymode crit vert yyyy yy mm dd hh ss
        pie showdata xychart axis bar line horizontal vertical quadrantchart quadrant journey sankey
        themevariables plotcolorpalette gitgraph commit branch checkout switch merge cherry pick id
        msg tag type order parent normal reverse highlight block columns space auto architecture
        service group junction in align row column c4 c4context c4container c4component c4dynamic
        c4deployment person system container component boundary node ext db queue enterprise
        deployment rel birel relindex back up down updateelementstyle updaterelstyle
        updatelayoutconfig c4shapeinrow c4boundaryinrow offsetx offsety showcommitlabel false true
        showbranches mainbranchname mainbranchorder parallelcommits rotatecommitlabel""".split()  # noqa: SIM905
    )

    def recognises(self, start: bytes) -> bool:
        return bool(_START.match(_FRONT_MATTER.sub(b"", start)))

    def starter(self, file_name: str) -> str:
        return "flowchart LR\n  start[Start] --> finish[Finish]\n"

    def read(self, source: Source, files: Files) -> ParsedDiagram:
        from linework.languages.mermaid.reader import read_mermaid

        return read_mermaid(decode(source.content), files)

    def edit(self, source: Source, files: Files, edits: Sequence[Edit]) -> str:
        from linework.languages.mermaid.edit import edit_mermaid

        return edit_mermaid(source.content.decode(), edits, files)

    def meaning(self, source: Source) -> object:
        lines = [line for line in decode(source.content).splitlines() if line.strip()]
        said = [line.rstrip() for line in lines if not _COMMENT.match(line)]
        # Only a mind map's indentation means anything.
        if any(line.strip() == "mindmap" for line in said):
            return said
        return [line.strip() for line in said]

    def read_key(self, text: str, key: str) -> str | None:
        if not (found := _key_line(text, key)):
            return None
        return scalar(found["value"]) if key == "title" else found["value"].strip() or None

    def write_key(self, text: str, key: str, value: str | None) -> str:
        line = "" if value is None else f"%% {key}: {value}\n"
        if old := _key_line(text, key):
            return text[: old.start()] + line + text[old.end() :]
        # It goes last, since the front matter has to come first.
        return text + ("\n" if line and text and not text.endswith("\n") else "") + line

    def rewrite_paths(self, text: str, change: PathChange) -> str:
        def statement(line: re.Match[str]) -> str:
            return line[1] + _ADDRESS.sub(address, line[2])

        def address(found: re.Match[str]) -> str:
            return found["before"] + change(found["address"], "link")

        def picture(found: re.Match[str]) -> str:
            return found[1] + change(found[2], "file")

        text = _PICTURE.sub(picture, super().rewrite_paths(text, change))
        return _LINK_STATEMENT.sub(statement, _C4_LINK.sub(address, text))

    def published_source(self, source: Source) -> bytes:
        return without_comments(decode(source.content)).encode()

    def theme_markup(self, text: str) -> str:
        return f'<pre class="mermaid"><code>{escape(without_comments(text))}</code></pre>'


def _key_line(text: str, key: str) -> re.Match[str] | None:
    """A key stands in a comment, but for the title, which is in the front matter."""
    lead = "" if key == "title" else r"[ \t]*%%[ \t]*"
    return re.search(rf"^{lead}{key}:(?P<value>.*)\n?", text, re.MULTILINE | re.IGNORECASE)
