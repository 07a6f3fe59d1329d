"""draw.io's files as a source language. One page is read into a scene; none is ever written."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from linework.languages.base import SceneLanguage, hash_of
from linework.source import Source

if TYPE_CHECKING:
    from linework.files import Files
    from linework.scene import Scene

ALL_PAGES = "*"
"""In place of a page's name: every page, each in a frame."""

_START = re.compile(
    rb"(?><[?!][^<>]*+>\s*+)*+"
    rb"<(?:mxfile|mxGraphModel|svg\b[^>]*?\scontent=.(?:&lt;|%3C)(?:mxfile|mxGraphModel))"
    rb"|\x89PNG.*?[tz][ET]Xt(?:mxfile|mxGraphModel)\0",
    re.DOTALL,
)


class Drawio(SceneLanguage):
    name = "drawio"
    title = "draw.io"
    suffixes = (".drawio", ".drawio.xml", ".dio")
    image_suffixes = (".drawio.svg", ".drawio.png", ".dio.svg", ".dio.png")
    is_editable = False

    def recognises(self, start: bytes) -> bool:
        return bool(_START.match(start))

    def read(self, source: Source, files: Files) -> Scene:
        from linework.languages.drawio.reader import read_drawing

        return read_drawing(source, files, for_editing=False)

    def imported(self, source: Source, files: Files) -> Scene:
        from linework.languages.drawio.reader import read_drawing

        return read_drawing(source, files, for_editing=True)

    def parts(self, source: Source) -> list[str | None]:
        from linework.languages.drawio.pages import page_keys

        return [None, *page_keys(source.content)[1:]]

    def whole(self, source: Source) -> Source:
        return replace(source, frame=ALL_PAGES)

    def hash(self, source: Source) -> str:
        from linework.languages.drawio.meaning import meaning_of

        return hash_of(meaning_of(source.content))
