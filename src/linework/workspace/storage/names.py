"""Keeps the names of files in the docs working on Linux, macOS and Windows alike."""

from __future__ import annotations

import os
import re
from pathlib import Path

from linework.files import folded
from linework.workspace.refusals import Refusal

# From "Naming Files, Paths, and Namespaces" in the documentation of Windows.
_FORBIDDEN = re.compile(r'[<>:"|?*]')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³]) *(?:\.|$)", re.I)


def require_valid_on_windows(part: str) -> None:
    """`part` is the name of one file or folder."""
    if found := _FORBIDDEN.search(part):
        cause = f"Windows allows no {found[0]} in a name"
    elif found := _DEVICE.match(part):
        cause = f'Windows keeps the name "{found[1]}" for a device'
    elif part.endswith((".", " ")):
        cause = "Windows allows no dot or space at the end of a name"
    else:
        return
    raise Refusal("invalid_arguments", f'{cause}; choose another name than "{part}"')


def require_portable(docs: Path, name: str, *, renaming: str | None = None) -> None:
    """Refuse a new path with which the repository could not be checked out on every system.

    The parts of it that exist already pass. So does a change in the case of the file `renaming`.
    """
    parts = name.split("/")
    for depth, part in enumerate(parts):
        beside = _names_in(docs.joinpath(*parts[:depth]))
        if part in beside:
            continue
        require_valid_on_windows(part)
        for twin in (x for x in beside if folded(x) == folded(part)):
            if (existing := "/".join([*parts[:depth], twin])) != renaming:
                cause = f'"{existing}" exists already, and is the same name on Windows and macOS'
                raise Refusal("already_exists", f"{cause}; spell it so, or choose another name")


def spelled_as_on_disk(docs: Path, name: str) -> str:
    """The name under which its folders list a file, where the disk accepts other spellings too."""
    if name.isascii() and not os.path.lexists(docs / name.swapcase()):
        return name  # The disk tells the cases apart, so no folder needs to be listed.
    parts: list[str] = []
    for part in name.split("/"):
        beside = _names_in(folder := docs.joinpath(*parts))
        if part not in beside and os.path.lexists(folder / part):
            part = next((x for x in beside if folded(x) == folded(part)), part)
        parts.append(part)
    return "/".join(parts)


def _names_in(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)  # noqa: PTH208
    except OSError:
        return []
