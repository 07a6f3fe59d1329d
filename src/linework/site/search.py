"""Shows a site's search plugin each diagram's words in place of its markup.

So every label is indexed once and whole, the toolbar and the outline not at all, and the plugin's
HTML parser is spared the SVG, on which it would spend longer than the rest of a cached build.
"""

from __future__ import annotations

import re

_FIGURE = re.compile(
    r'<figure class="linework[^>]*? data-lw-name="([\w-]+)"[^<]*+(?><(?!/figure>)[^<]*+)*+</figure>'
)
_WORDS = re.compile(r'<p data-lw-words="(\d+)">[^<]*</p>')


class SearchText:
    def __init__(self) -> None:
        self.words: dict[str, str] = {}
        """Each figure's words as HTML, by its name. A figure without an entry is not indexed."""
        self._figures: list[str] = []

    def replace_figures(self, html: str) -> str:
        """Requires that the last page is finished: only one page's figures are remembered."""
        self._figures = []

        def words(figure: re.Match[str]) -> str:
            self._figures.append(figure[0])
            number, text = len(self._figures) - 1, self.words.get(figure[1], "")
            return f'<p data-lw-words="{number}"> {text} </p>'

        return _FIGURE.sub(words, html)

    def restore_figures(self, html: str) -> str:
        return _WORDS.sub(lambda found: self._figures[int(found[1])], html)


def figure_names(html: str) -> list[str]:
    return re.findall(r'data-lw-name="([\w-]+)"', html)
