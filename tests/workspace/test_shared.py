"""The text and the order of elements that a room shares."""

from hypothesis import given, settings
from hypothesis import strategies as st

from linework.languages import DIAGRAMIR
from linework.workspace.sync.ordering import is_index, rising
from linework.workspace.sync.texts import SharedText

quickly = settings(max_examples=150, deadline=None, derandomize=True, database=None)
TEXTS = st.text("ab\n文😀", max_size=14)


def test_texts_merge_by_lines_and_a_collision_gives_the_disks():
    merge = SharedText(DIAGRAMIR, is_fence=False).merge
    assert merge("a\nb\nc\n", "A\nb\nc\n", "a\nb\nC\n") == ("A\nb\nC\n", False)
    assert merge("a\nb\n", "A\nb\n", "A\nb\n") == ("A\nb\n", False)
    assert merge("a\nb\n", "x\nb\n", "y\nb\n") == ("y\nb\n", True)


@quickly
@given(st.lists(TEXTS, max_size=4))
def test_a_text_becomes_what_it_is_set_to(texts):
    shared = SharedText(DIAGRAMIR, is_fence=False)
    for text in texts:
        shared.set(text)
        assert shared.value == text


@quickly
@given(st.lists(st.sampled_from([None, "Zz", "a0", "a0V", "a1", "a2", "b00"]), max_size=9))
def test_indices_rise_and_those_that_did_are_kept(indices):
    result = rising(indices)
    assert len(result) == len(indices) and result == sorted(set(result))
    assert all(map(is_index, result)) and rising(result) == result
