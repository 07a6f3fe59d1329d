"""Names a page's diagrams, so that a published address keeps its diagram.

A diagram's key is its id, its file's path, its title or else a digest of its text. It never comes
from the diagram's position, and a key that two diagrams claim goes to neither. So an address can
end, but does not pass to a neighbour.
"""

from __future__ import annotations

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256

from linework.languages import LANGUAGES, stem_of
from linework.project.fences import Fence

_UNTITLED = "diagram"
_MAX_LENGTH = 48


@dataclass(frozen=True, slots=True)
class NameSources:
    """What a diagram can be named after."""

    fingerprint: str
    """Tells it from another diagram with the same name."""
    name: str = ""
    """Its id or its file's path, as a key."""
    title: str = ""

    @classmethod
    def of_fence(cls, fence: Fence, title: str) -> NameSources:
        language, text = LANGUAGES[fence.format], fence.content
        if (declared := fence.id) and not language.is_scene:
            text = language.write_key(text, "id", None)
        return cls(_fingerprint(*text.split()), slug(declared or ""), slug(title))

    @classmethod
    def of_file(cls, path: str, frame: str | None) -> NameSources:
        """`path` starts at the page's folder."""
        folder, file = posixpath.split(path)
        name = slug(f"{stem_of(file)} {frame or ''}")
        return cls(_fingerprint(path, frame or ""), name and posixpath.join(folder, name))


class Keys:
    """The keys of one page's diagrams."""

    def __init__(self) -> None:
        self._by_name: defaultdict[str, set[str]] = defaultdict(set)
        self._by_title: defaultdict[str, set[str]] = defaultdict(set)

    def add(self, diagrams: Iterable[NameSources]) -> None:
        """Add all the diagrams that are known before asking for the key of one."""
        for each in diagrams:
            self._by_name[each.name].add(each.fingerprint)
            self._by_title[each.title].add(each.fingerprint)

    def key(self, diagram: NameSources) -> str:
        if not diagram.name:
            return self.key_without_id(diagram)
        return _unless_shared(diagram.name, diagram, self._by_name[diagram.name])

    def all_keys(self, fence: NameSources) -> list[str]:
        """A fence that its author gave an id also keeps the key that it had before."""
        is_generated = not fence.title and re.fullmatch(f"{_UNTITLED}-[0-9a-f]{{6}}", fence.name)
        keys = [self.key(fence)] if is_generated else [self.key(fence), self.key_without_id(fence)]
        return list(dict.fromkeys(keys))

    def key_without_id(self, diagram: NameSources) -> str:
        """What a fence was called before it had an id. As its id, this keeps its address."""
        key = diagram.title or f"{_UNTITLED}-{diagram.fingerprint}"
        return _unless_shared(key, diagram, self._by_name[key] | self._by_title[key])


def slug(text: str) -> str:
    """Its words, in any script, joined by hyphens."""
    return "-".join(re.findall(r"[^\W_]+", text.lower()))[:_MAX_LENGTH].rstrip("-")


def readable_part(key: str) -> str:
    """What a file's name shows of a key: only characters that need no escape in a URL."""
    return "-".join(re.findall(r"[a-z0-9]+", posixpath.basename(key))) or _UNTITLED


def _unless_shared(key: str, diagram: NameSources, claimants: set[str]) -> str:
    if claimants <= {diagram.fingerprint}:
        return key
    # Short enough to be a slug itself, since it may become an id.
    start = key[: _MAX_LENGTH - len(diagram.fingerprint) - 1].rstrip("-")
    return f"{start}-{diagram.fingerprint}"


def _fingerprint(*words: str) -> str:
    return sha256(" ".join(words).encode(errors="replace")).hexdigest()[:6]
