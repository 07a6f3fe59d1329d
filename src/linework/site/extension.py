"""The Python-Markdown extension. It loads the pipeline only for a page that has a diagram."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor

from linework.languages import FENCES, SUFFIXES
from linework.project.settings import Settings
from linework.site.html_pass.blocks import may_hold_diagram

if TYPE_CHECKING:
    from linework.site.conversion import Conversion
    from linework.site.events import BuildEvents
    from linework.site.hosts.base import Host
    from linework.site.hosts.mkdocs.build import MkDocsBuild

# An Obsidian drawing that a host takes for a page has one of the first two.
_SIGNS = ("excalidraw", "compressed-json", *SUFFIXES)
_OPENINGS = (re.compile(r"```(.+)"), re.compile(r"~~~(.+)"))

_CRITIC_MARKS = ("{++", "{--", "{==", "{>>", "{~~")
# Unicode keeps these two for a program's own use.
_HIDE_BRACES = str.maketrans("{}", "\ufdd0\ufdd1")
_SHOW_BRACES = str.maketrans("\ufdd0\ufdd1", "{}")


class LineworkExtension(Extension):
    """Takes the plugin's options. The plugin also gives it the build that is under way."""

    def __init__(self, build: Callable[[], MkDocsBuild] | None = None, **options: Any) -> None:
        self.build = build
        self.settings = Settings.read(options) if options else None

    def extendMarkdown(self, md: Markdown) -> None:
        fences = _Fences(md, self)
        # Critic runs at 33 or at 31.1, by its version: before or after snippets bring in fences.
        for priority in 33.1, 31.2:
            md.preprocessors.register(_HideBraces(md), f"linework-{priority}", priority)
        md.preprocessors.register(_ShowBraces(md), "linework-after-critic", 31)
        # After snippets (32) and whitespace (30); before fenced code (25).
        md.preprocessors.register(fences, "linework", 27)
        # After attr_list (8); before lightboxes (7), the table of contents (5) and links (0).
        md.treeprocessors.register(_Figures(md, fences), "linework", 7.9)
        # After everything else. The table of contents runs postprocessors on its own parts too.
        last_pass = _LastPass(md, fences)
        md.treeprocessors.register(_TreeIsDone(md, last_pass), "linework-done", -100)
        md.postprocessors.register(last_pass, "linework", 1)

    def host(self, md: Markdown, text: str) -> Host:
        """No generator tells an extension its page, but each has a processor that knows it."""
        if "relpath" in md.treeprocessors:
            from linework.site.hosts.mkdocs.host import mkdocs_host

            return mkdocs_host(self.build() if self.build else self._events(md).current_build(), md)
        if "rendering_context" in md.preprocessors:
            from linework.site.hosts.zensical import session_for

            context = md.preprocessors["rendering_context"]
            return session_for(context, self.settings).host(context)
        from linework.project.project import Project
        from linework.site.compiler import Compiler
        from linework.site.hosts.base import Host
        from linework.site.page import Page

        here, settings = Path.cwd().resolve(), self.settings or Settings()
        project = self.build().compiler.project if self.build else Project(here, here, settings)
        return Host(Compiler(project), Page(project, project.docs / "<text>", text))

    def join_build(self, md: Markdown) -> None:
        """Without the plugin, even a page with no diagram must see to it that none is published."""
        if "relpath" in md.treeprocessors:
            if not self.build:
                self._events(md)
        elif "rendering_context" in md.preprocessors:
            from linework.site.hosts.zensical import session_for

            session_for(md.preprocessors["rendering_context"], self.settings)

    def _events(self, md: Markdown) -> BuildEvents:
        from linework.site.events import BuildEvents

        relpath: Any = md.treeprocessors["relpath"]
        return BuildEvents.join(relpath.config, self.settings)

    def may_draw(self, markdown: str) -> bool:
        text = markdown.lower()
        settings = self.settings
        wanted = {
            word for word, name in FENCES.items() if not settings or settings.draws_fences(name)
        }
        return any(sign in text for sign in _SIGNS) or any(
            word in header for x in _OPENINGS for header in x.findall(text) for word in wanted
        )


class _HideBraces(Preprocessor):
    """`pymdownx.critic` runs before fences are found, but in a diagram `{++x++}` is text."""

    def run(self, lines: list[str]) -> list[str]:
        if "critic" not in self.md.preprocessors:
            return lines
        from linework.project.fences import find_fences

        text, parts, done = "\n".join(lines), [], 0
        for fence in find_fences(text) if any(mark in text for mark in _CRITIC_MARKS) else ():
            start, end = fence.content_span
            parts += [text[done:start], text[start:end].translate(_HIDE_BRACES)]
            done = end
        return "".join([*parts, text[done:]]).split("\n")


class _ShowBraces(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        if "critic" not in self.md.preprocessors:
            return lines
        return [line.translate(_SHOW_BRACES) for line in lines]


class _Fences(Preprocessor):
    def __init__(self, md: Markdown, extension: LineworkExtension) -> None:
        super().__init__(md)
        self.extension = extension
        self.conversion: Conversion | None = None
        self.text = ""

    def run(self, lines: list[str]) -> list[str]:
        self.text = text = "\n".join(lines)
        self.conversion = None
        if not self.extension.may_draw(text):
            self.extension.join_build(self.md)
            return lines
        from linework.site.conversion import Conversion

        self.conversion = Conversion(self.md, self.extension.host(self.md, text))
        return self.conversion.take_fences(text).split("\n")


class _Figures(Treeprocessor):
    def __init__(self, md: Markdown, fences: _Fences) -> None:
        super().__init__(md)
        self.fences = fences

    def run(self, root: Element) -> None:
        if self.fences.conversion:
            self.fences.conversion.place_figures(root)


class _LastPass(Postprocessor):
    def __init__(self, md: Markdown, fences: _Fences) -> None:
        super().__init__(md)
        self.fences = fences
        self.is_due = False

    def run(self, text: str) -> str:
        is_due, self.is_due = self.is_due, False
        extension, conversion = self.fences.extension, self.fences.conversion
        # Without options of its own, the extension learns the site's only from its host.
        if not is_due or not may_hold_diagram(text, extension.settings or Settings(mermaid=True)):
            return text
        from linework.site.html_pass.finish import finish_html
        from linework.site.html_pass.mkdocstrings import current_docstring

        host = conversion.host if conversion else extension.host(self.md, self.fences.text)
        host.page.docstring = current_docstring(self.md)
        return finish_html(text, host)


class _TreeIsDone(Treeprocessor):
    def __init__(self, md: Markdown, last_pass: _LastPass) -> None:
        super().__init__(md)
        self.last_pass = last_pass

    def run(self, root: Element) -> None:
        self.last_pass.is_due = True
