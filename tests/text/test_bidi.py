import pytest

from linework.text import bidi

A, B, SALAM = "אב", "גד", "سلام"


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        (f"to {A} {B} now", [("to ", False), (f"{A} {B}", True), (" now", False)]),
        (f"{A} an API!", [("!", True), ("an API", False), (f"{A} ", True)]),
        (f"{A} 1.5% {B}", [(f" {B}", True), ("1.5%", False), (f"{A} ", True)]),
        (f"{SALAM} 15%", [("%", True), ("15", False), (f"{SALAM} ", True)]),
        (f"{A} (v2)", [(")", True), ("v2", False), (f"{A} (", True)]),
        (f"{A} f(x)", [("f(x)", False), (f"{A} ", True)]),
        (f"a {A} 12 {B}", [("a ", False), (f" {B}", True), ("12", False), (f"{A} ", True)]),
    ],
)
def test_stretches_are_given_from_the_left(line, shown):
    assert bidi.from_the_left(line, bidi.starts_right_to_left(line)) == shown
