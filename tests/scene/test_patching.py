import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linework.scene.formats.jsontext import dumps
from linework.scene.formats.patching import ParsedTexts, patched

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


@pytest.mark.parametrize(
    "text",
    [
        '{"inner": {"c": "old"}, "c" :  "old"}',
        '{"word": "c", "c": "old"}',
        '{"word": "a \\"c", "c": "old"}',
        '{"inner": {"c": "old"}, "\\u0063": "old"}',
        '{"n": 1.50,\n"c"\n:"old"}',
    ],
)
def test_a_changed_string_is_not_mistaken_for_its_likeness(text):
    new = json.loads(text) | {"c": 'n"ew'}
    before, _, after = text.rpartition('"old"')
    assert patched(f"[{text}]", [new], " ") == f'[{before}"n\\"ew"{after}]'


def test_what_is_remembered_of_the_last_text_changes_no_byte():
    rng, parsed = random.Random(1), ParsedTexts()
    values = ["red", "c", "文", 1, True, None, [1], {"c": "red"}]
    elements = [{"id": f"e{k}", "c": "red", "more": "x" * 200} for k in range(80)]
    text = json.dumps({"elements": elements}, indent=1)
    for turn in range(60):
        elements = [
            x | {rng.choice("cd"): rng.choice(values)} if rng.random() < 0.3 else x
            for x in elements
        ]
        elements.pop(rng.randrange(len(elements)))
        elements.insert(rng.randrange(len(elements)), {"id": f"n{turn}", "more": "y" * 200})
        if turn % 10 == 9:  # Somebody else has written the file.
            text = text.replace('"red"', '"blue"')
        expected = patched(text, {"elements": elements}, " ")
        text = patched(text, {"elements": elements}, " ", parsed)
        assert text == expected and json.loads(text) == {"elements": elements}
    assert len(parsed.by_text) == 2
