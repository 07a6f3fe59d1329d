"""Our regular expressions mean the same on every Python that we support."""

import re
from pathlib import Path

import linework

TOKEN = re.compile(r"\\.|\[\^?(?:\\.|[^\]\\])+\]|\(\?>|\(|\)(?:[*+?]\+)?")


def unsafe_repeats(pattern):
    opened = []
    for token in TOKEN.findall(pattern):
        if token[0] == "(":
            opened.append(token)
        elif token[0] == ")" and (opened.pop() if opened else "(") != "(?>" and token != ")":
            yield token


def test_a_group_that_repeats_possessively_is_atomic():
    """Before Python 3.11.5, and so on Debian 12, `(?:...)*+` keeps what its last, failed round
    consumed: `A -- No --> B` was a syntax error. `(?>...)*+` is right everywhere."""
    assert list(unsafe_repeats(r"(?:-(?!-))*+(?>a|[)]\))++(?:b)*")) == [")*+"]
    found = [
        f"{path.name}:{number}"
        for path in Path(linework.__file__).parent.rglob("*.py")
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if any(unsafe_repeats(line))
    ]
    assert found == []
