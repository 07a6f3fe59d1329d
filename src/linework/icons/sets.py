"""What every icon set has: names, aliases, and the content of each icon."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from functools import cached_property

_PUNCTUATION = re.compile(r"[\W_]+")


def name_key(name: str) -> str:
    """What is compared: `Route 53`, `route-53` and `route53` are one name."""
    return _PUNCTUATION.sub("", name).casefold()


def media_type(content: bytes) -> str:
    return "image/png" if content.startswith(b"\x89PNG") else "image/svg+xml"


class IconSet(ABC):
    """The icons whose names start with one prefix, such as `aws`. Its own names lack the prefix."""

    optional_words: tuple[str, ...] = ()
    """Words that a name may start with or not, such as "amazon"."""

    @property
    @abstractmethod
    def names(self) -> Collection[str]: ...

    @property
    def aliases(self) -> Mapping[str, str]:
        """Each leads to one of the names."""
        return {}

    @abstractmethod
    def read(self, name: str) -> bytes:
        """SVG or PNG. Raises `DiagramError`."""

    def resolve(self, typed: str) -> str | None:
        """The name of the icon that is meant."""
        if typed in self.names:
            return typed
        key = name_key(typed)
        keys = [key, *(key.removeprefix(word) for word in self.optional_words)]
        if self.optional_words:  # vendors name some services in the plural
            keys += [other for each in keys for other in (f"{each}s", each.removesuffix("s"))]
        return next((self._by_key[each] for each in keys if each in self._by_key), None)

    @cached_property
    def _by_key(self) -> dict[str, str]:
        pairs = [*self.aliases.items(), *((name, name) for name in self.names)]
        return {name_key(word): name for word, name in pairs}
