"""A source's `id` and `scene`, written and removed in any spelling of it."""

import pytest

from linework.languages import LANGUAGES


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
    assert LANGUAGES[kind].read_key(text, "id") is None
    written = LANGUAGES[kind].write_key(LANGUAGES[kind].write_key(text, "id", "other"), "id", value)
    assert (
        LANGUAGES[kind].read_key(written, "id") == LANGUAGES[kind].read_key(written, "id") == value
    )
    assert LANGUAGES[kind].write_key(written, "id", None) == text
