"""Makes a folder behave as on macOS: names keep their spelling, and any spelling finds them."""

import builtins
import io
import os
from pathlib import Path

from linework.files import folded


def ignore_case(root, patch=setattr):
    listdir = os.listdir

    def on_disk(given):
        if not (isinstance(given, str | Path) and Path(given).is_relative_to(root)):
            return given
        path = Path(root)
        for part in Path(given).relative_to(root).parts:
            try:
                path /= next(x for x in listdir(path) if folded(x) == folded(part))
            except (OSError, StopIteration):
                path /= part
        return str(path)

    def finding(call):
        return lambda path=".", *more, **options: call(on_disk(path), *more, **options)

    def moving(call):
        def move(old, new):
            old = on_disk(old)
            call(old, new if on_disk(new) == old else on_disk(new))

        return move

    for name in "access", "chmod", "listdir", "lstat", "mkdir", "open", "stat", "unlink":
        patch(os, name, finding(getattr(os, name)))
    for name in "rename", "replace":
        patch(os, name, moving(getattr(os, name)))
    for module in builtins, io:
        patch(module, "open", finding(module.open))
