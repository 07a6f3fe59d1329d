import json

from hypothesis import given, settings
from hypothesis import strategies as st

from linework.scene.formats.jsontext import dumps
from linework.scene.formats.patching import patched

WORDS = st.sampled_from(["id", "a", "", '"],\n文'])
VALUES = st.recursive(
    st.none() | st.integers(2, 4) | st.just(True) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=8,
)


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(VALUES, VALUES, st.sampled_from(["", "  ", "\t"]))
def test_any_value_comes_out_as_if_written_afresh(old, new, indent):
    text = patched(dumps(old, indent) + "\n", new, indent)
    assert json.loads(text) == new
    assert len(text) == len(dumps(new, indent) + "\n")


def test_a_file_laid_out_by_hand_keeps_its_layout():
    text = """{
  "elements": [
    { "id": "a", "x": 1, "points": [[0, 0], [1.0, 2]] },

    {"id": "b", "x": 5, "text": "\\u6587"},
    { "id": "gone" }
  ]
}"""
    document = json.loads(text)
    document["elements"][0]["x"] = 9
    document["elements"].pop()
    expected = text.replace('"x": 1', '"x": 9').replace(',\n    { "id": "gone" }', "")
    assert patched(text, document, "  ") == expected
