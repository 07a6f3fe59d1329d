"""The Python-Markdown extension. It loads the pipeline only for a page that has a diagram."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor

from linework.languages import FENCES, SUFFIXES
from linework.project.settings import Settings

if TYPE_CHECKING:
    from linework.site.conversion import Conversion
    from linework.site.hosts.mkdocs import MkDocsBuild

# An Obsidian drawing that a host takes for a page has one of the first two.
_SIGNS = ("excalidraw", "compressed-json", *SUFFIXES)
_OPENINGS = (re.compile(r"```(.+)"), re.compile(r"~~~(.+)"))


class LineworkExtension(Extension):
    """Takes the plugin's options. The plugin also gives it the build that is under way."""

    def __init__(self, build: Callable[[], MkDocsBuild] | None = None, **options: Any) -> None:
        self.build = build
        self.settings = Settings.read(options) if options else None

    def extendMarkdown(self, md: Markdown) -> None:
        fences = _Fences(md, self)
        # After snippets (32) and whitespace (30); before fenced code (25).
        md.preprocessors.register(fences, "linework", 27)
        # After attr_list (8); before lightboxes (7), the table of contents (5) and links (0).
        md.treeprocessors.register(_Figures(md, fences), "linework", 7.9)

    def may_draw(self, markdown: str) -> bool:
        text = markdown.lower()
        settings = self.settings
        wanted = {
            word for word, name in FENCES.items() if not settings or settings.draws_fences(name)
        }
        return any(sign in text for sign in _SIGNS) or any(
            word in header for x in _OPENINGS for header in x.findall(text) for word in wanted
        )


class _Fences(Preprocessor):
    def __init__(self, md: Markdown, extension: LineworkExtension) -> None:
        super().__init__(md)
        self.extension = extension
        self.conversion: Conversion | None = None

    def run(self, lines: list[str]) -> list[str]:
        text, self.conversion = "\n".join(lines), None
        if not self.extension.may_draw(text):
            if not self.extension.build:
                from linework.site.hosts import guard_drawings

                guard_drawings(self.md, self.extension.settings)
            return lines
        from linework.site.conversion import Conversion
        from linework.site.hosts import host_for

        build = self.extension.build() if self.extension.build else None
        self.conversion = Conversion(
            self.md, host_for(self.md, text, self.extension.settings, build)
        )
        return self.conversion.take_fences(text).split("\n")


class _Figures(Treeprocessor):
    def __init__(self, md: Markdown, fences: _Fences) -> None:
        super().__init__(md)
        self.fences = fences

    def run(self, root: Element) -> None:
        if self.fences.conversion:
            self.fences.conversion.place_figures(root)
