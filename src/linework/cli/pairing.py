"""Pairs each drawing on one side of a comparison with the same drawing on the other."""

from __future__ import annotations

from dataclasses import dataclass, replace

from linework.cli.revisions import DiffSide, changed_files
from linework.diagnostics import Diagnostic, DiagramError
from linework.diff.drawings import moved
from linework.drawing import Drawing
from linework.source import Source


@dataclass(slots=True)
class Pair:
    old: Drawing | None
    new: Drawing | None
    was_asked_for: bool
    """Whether the user named this drawing itself, and not its page or a whole revision."""


def paired_drawings(old: DiffSide, new: DiffSide) -> dict[str, Pair]:
    """The pairs, keyed by each drawing's new name, or its old one if it is gone."""
    if named := new if new.path else old if old.path else None:
        sides = [tuple(x if x.path else replace(named, revision=x.revision) for x in (old, new))]
    else:
        paths = changed_files(str(old.revision), str(new.revision))
        sides = [(replace(old, path=a), replace(new, path=b)) for a, b in paths]
    pairs = {}
    for a, b in sides:
        before, after = a.sources(), b.sources()
        # A file may be absent from one revision. If the two paths differ, it is a typing mistake.
        for side, own, other in (a, before, after), (b, after, before):
            is_absent = not own and (side.fence or side.read() is None)
            if named and is_absent and (a.path != b.path or not other):
                raise _missing(side)
        for key, sources in _paired(before, after).items():
            was, now = (
                side.draw(x) if x else None for side, x in zip((a, b), sources, strict=True)
            )
            if named or not any(drawing and drawing.skipped for drawing in (was, now)):
                name = "#".join(filter(None, (replace(b, revision=None).name, key or b.fence)))
                pairs[name] = Pair(was, now, bool(named and not key))
    gone = {name: x.old for name, x in pairs.items() if x.old and not x.new}
    come = {name: x.new for name, x in pairs.items() if x.new and not x.old}
    for name, former in moved(gone, come).items():
        pairs[name].old = pairs.pop(former).old
    return pairs


def _paired(old: dict[str, Source], new: dict[str, Source]) -> dict[str, list[Source | None]]:
    """A fence with no id is matched by its text, or else by its order among the changed fences."""
    pairs: dict[str, list[Source | None]] = {
        key: [old[key], source] for key, source in new.items() if key in old and not key.isdigit()
    }
    gone, come = ({key: x for key, x in side.items() if key not in pairs} for side in (old, new))
    for key, source in list(come.items()):
        if same := next((k for k, x in gone.items() if x.content == source.content), None):
            pairs[key] = [gone.pop(same), come.pop(key)]
    for key, source in come.items():
        numbered = next(filter(str.isdigit, gone), None)
        pairs[key] = [gone.pop(numbered) if numbered else None, source]
    return pairs | {f"{k} (was)" if k in pairs else k: [x, None] for k, x in gone.items()}


def _missing(side: DiffSide) -> DiagramError:
    message = f'no diagram "{side.fence}" in it' if side.fence else "there is no such file"
    return DiagramError(Diagnostic("file.missing", message, file=side.name))
