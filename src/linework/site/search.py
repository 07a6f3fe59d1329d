"""Shows a site's search plugin each diagram's words in place of its markup.

So every label is indexed once and whole, the toolbar and the outline not at all, and the plugin's
HTML parser is spared the SVG, on which it would spend longer than the rest of a cached build.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mkdocs.plugins import PluginCollection
    from mkdocs.structure.pages import Page

_FIGURE = re.compile(
    r'<figure class="linework[^>]*? data-lw-name="([\w-]+)"[^<]*+(?><(?!/figure>)[^<]*+)*+</figure>'
)
_WORDS = re.compile(r'<p data-lw-name="([\w-]+)">[^<]*</p>')


def index_words(plugins: PluginCollection, texts: Mapping[str, str]) -> None:
    """`texts` has each figure's words as HTML, by its name, by the time that pages are indexed."""
    searchers = [plugin for name, plugin in plugins.items() if name.split("/")[-1] == "search"]
    handlers = plugins.events["page_context"]
    for place, handler in enumerate(handlers):
        original = handler.original if isinstance(handler, _WithoutFigures) else handler
        if any(getattr(original, "__self__", None) is plugin for plugin in searchers):
            handlers[place] = _WithoutFigures(original, texts)


class _WithoutFigures:
    def __init__(self, handler: Callable[..., Any], texts: Mapping[str, str]) -> None:
        self.original = handler
        self._texts = texts

    def __call__(self, context: Any, *, page: Page, **more: Any) -> Any:
        figures = {}

        def words(figure: re.Match[str]) -> str:
            figures[figure[1]] = figure[0]
            return f'<p data-lw-name="{figure[1]}"> {self._texts.get(figure[1], "")} </p>'

        page.content = _FIGURE.sub(words, page.content or "")
        try:
            return self.original(context, page=page, **more)
        finally:
            page.content = _WORDS.sub(lambda found: figures.get(found[1], found[0]), page.content)
