"""Make unique ids for items that are named by their labels, which may repeat."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container


class Namer:
    """Gives "Name", then "Name (2)" and so on. The caller adds each name to one of `taken`."""

    def __init__(self, *taken: Container[str]) -> None:
        self._taken = taken
        self._repeats: Counter[str] = Counter()

    def unused(self, wanted: str) -> str:
        name = wanted
        while not name or any(name in names for names in self._taken):
            self._repeats[wanted] += 1
            name = f"{wanted} ({self._repeats[wanted] + 1})"
        return name
