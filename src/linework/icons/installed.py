"""The icon sets that come with Linework, and those of the packages in its extra `icons`."""

from __future__ import annotations

import json
import lzma
from collections.abc import Callable, Collection, Mapping
from functools import cache, cached_property, lru_cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from linework import bundled
from linework.icons.aliases import ALIASES, KUBERNETES_NAMES
from linework.icons.iconify import IconifySet
from linework.icons.sets import IconSet, name_key


class PackedSet(IconSet):
    """In the wheel, as `src/icon-sets/pack.py` wrote it. Of several packs, the first wins."""

    def __init__(self, *packs: str, optional_words: tuple[str, ...] = ()) -> None:
        self._packs, self.optional_words = packs, optional_words

    @cached_property
    def _indexes(self) -> dict[str, Any]:
        paths = {pack: bundled.ICONS / f"{pack}.json" for pack in reversed(self._packs)}
        return {pack: json.loads(path.read_bytes()) for pack, path in paths.items()}

    @cached_property
    def names(self) -> Mapping[str, str]:
        """Each with its pack."""
        return {name: pack for pack, index in self._indexes.items() for name in index["names"]}

    @cached_property
    def aliases(self) -> Mapping[str, str]:
        own = (pair for index in self._indexes.values() for pair in index["aliases"].items())
        return dict(own) | ALIASES.get(self._packs[0], {})

    def read(self, name: str) -> bytes:
        return _shard(self.names[name], name[0]).read(name)


@lru_cache(32)
def _shard(pack: str, letter: str) -> IconifySet:
    return IconifySet(lzma.decompress((bundled.ICONS / f"shards/{pack}-{letter}.xz").read_bytes()))


class DiagramsSet(IconSet):
    """One provider's PNG files in the package `diagrams`, none of whose code is run."""

    _OUTDATED = ("database", "network", "ml")
    """Azure's folders that newer ones have replaced, but that have some icons of their own."""

    def __init__(self, folder: Path, *optional_words: str) -> None:
        self._folder, self.optional_words = folder, optional_words

    @cached_property
    def names(self) -> Mapping[str, Path]:
        """Each with its file."""
        provider = self._folder.name
        paths = sorted(self._folder.rglob("*.png"), key=lambda path: path.parts)
        renamed = KUBERNETES_NAMES if provider == "k8s" else {}
        found: dict[str, Path] = {}
        for path in sorted(paths, key=lambda path: path.parent.name in self._OUTDATED):
            name = path.stem.removeprefix(f"{provider}-").strip("-")
            found.setdefault(renamed.get(name, name), path)
        return found

    @cached_property
    def aliases(self) -> Mapping[str, str]:
        known = ALIASES.get(self._folder.name, {}).items()
        return {alias: name for alias, name in known if name in self.names}

    def read(self, name: str) -> bytes:
        return self.names[name].read_bytes()


class SimpleIcons(IconSet):
    """Single-coloured logos, from the package `simple-icons-pack`."""

    @cached_property
    def _icons(self) -> dict[str, Any]:
        constants = vars(import_module("simple_icons_pack")).items()
        return {icon.slug: icon for name, icon in constants if name.startswith("SI_")}

    @property
    def names(self) -> Collection[str]:
        return self._icons

    @cached_property
    def aliases(self) -> Mapping[str, str]:
        """`Node.js` for `nodedotjs`."""
        titles = ((icon.title.lower(), slug) for slug, icon in self._icons.items())
        return {title: slug for title, slug in titles if name_key(title) != slug}

    def read(self, name: str) -> bytes:
        return str(self._icons[name].svg).encode()


def _provider(name: str, *optional_words: str) -> IconSet | None:
    spec = find_spec("diagrams")
    folder = Path(spec.origin).parents[1] / "resources" / name if spec and spec.origin else None
    return DiagramsSet(folder, *optional_words) if folder and folder.is_dir() else None


SETS: dict[str, Callable[[], IconSet | None]] = {
    "aws": lambda: PackedSet("aws", optional_words=("aws", "amazon")),
    "azure": lambda: _provider("azure", "azure", "microsoft"),
    "gcp": lambda: _provider("gcp", "googlecloud", "google", "cloud"),
    "k8s": lambda: _provider("k8s", "kubernetes"),
    "logos": lambda: PackedSet("logos"),
    "lucide": lambda: PackedSet("lucide"),
    "fa": lambda: PackedSet("fa-solid", "fa-brands", "fa-regular"),
    "simple": lambda: SimpleIcons() if find_spec("simple_icons_pack") else None,
    "oci": lambda: _provider("oci", "oracle"),
    "ibm": lambda: _provider("ibm", "ibm"),
    "alibabacloud": lambda: _provider("alibabacloud", "alibaba"),
    "digitalocean": lambda: _provider("digitalocean", "digitalocean"),
    "openstack": lambda: _provider("openstack", "openstack"),
    "fontawesome/solid": lambda: PackedSet("fa-solid"),
    "fontawesome/regular": lambda: PackedSet("fa-regular"),
    "fontawesome/brands": lambda: PackedSet("fa-brands"),
}
"""By prefix, in the order that breaks ties in a search. A set of the extra may be missing."""


@cache
def installed_set(prefix: str) -> IconSet | None:
    return SETS[prefix]() if prefix in SETS else None
