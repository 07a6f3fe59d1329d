"""The manual's pages, and the examples in them."""

import re
from pathlib import Path
from textwrap import dedent

from linework.ir import parse_document
from linework.ir.graph.models import GraphDiagram
from linework.kinds.reader import model_of

ROOT = Path(__file__).parents[2]
MANUAL = ROOT / "example-site"


def page(name):
    return (MANUAL / name).read_text("utf-8")


def blocks(markdown, language):
    """The content of each code block in that language, be it in a tab or in an example."""
    found = re.findall(rf"(?ms)^( *)```{language}\b[^\n]*\n(.*?)^\1```", markdown)
    return [dedent(content) for _, content in found]


GALLERY = blocks(page("gallery.md"), "diagram")
GRAPHS = [text for text in GALLERY if issubclass(model_of(parse_document(text)), GraphDiagram)]
"""The gallery's diagrams that have nodes."""
