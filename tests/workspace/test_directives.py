"""A source's `id` and `scene`, written and removed in any spelling of it."""

import pytest

from linework.project.fences import declared_id
from linework.workspace.operations import directives


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("diagram", "# note\n---\nnodes:\n  id: inner\n"),
        ("diagram", "  edges: [a -> b]\n"),
        ("diagram", '{"edges": ["a -> b"]}\n'),
        ("diagram", "{}"),
        ("diagram", "nodes: {half typed\n"),
        ("mermaid", "---\ntitle: T\n---\ngraph LR\n"),
    ],
)
@pytest.mark.parametrize("value", ["plain", "../a: #b.excalidraw"])
def test_a_directive_comes_and_goes_without_a_trace(kind, text, value):
    assert directives.read(text, kind, "id") is None
    written = directives.write(directives.write(text, kind, "id", "other"), kind, "id", value)
    assert directives.read(written, kind, "id") == declared_id(written, kind) == value
    assert directives.write(written, kind, "id", None) == text
