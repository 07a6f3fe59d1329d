"""What a room needs of the thing that it shares, be it a text or a scene."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Generic, Protocol, Self, TypeVar

from pycrdt import Doc

Value = TypeVar("Value")


@dataclass(frozen=True, slots=True)
class Stored(Generic[Value]):
    """What is, or is about to be, on disk."""

    content: bytes
    value: Value

    def read_back_as(self, content: bytes) -> Self:
        """A fence gives back its text with tabs expanded and a last line feed."""
        return replace(self, content=content)


class Shared(Protocol[Value]):
    """A Yjs document with a known layout. Its values are snapshots, which nobody changes."""

    doc: Doc[Any]

    @property
    def value(self) -> Value: ...

    def set(self, value: Value) -> None:
        """Make the document hold `value`, by the smallest difference."""

    def settle(self, trusted: bool = False) -> None:
        """Take in what updates have changed, and put back whatever breaks the layout."""

    def migrate(self) -> None:
        """Bring a document that an older Linework stored up to the present layout."""

    def decode(self, content: bytes) -> Stored[Value]:
        """Raises `DiagramError` if the content does not parse."""

    def encoder(self, base: Stored[Value], value: Value) -> Callable[[], Stored[Value]]:
        """Any thread may call it for `value` as a file, as like `base` as can be."""

    def merge(self, base: Value, ours: Value, theirs: Value) -> tuple[Value, bool]:
        """Both sides' changes, theirs where they collide; and whether any did."""

    def close(self) -> None: ...
