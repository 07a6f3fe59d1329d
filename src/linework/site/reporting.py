"""Reports a build's diagnostics, each once."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable

from linework.diagnostics import Diagnostic
from linework.site.progress import log

_LEVELS = {"error": logging.ERROR, "warning": logging.WARNING, "info": logging.INFO}
_MAX_INFORMATION = 3


def _to_log(found: Diagnostic) -> None:
    log.log(_LEVELS[found.severity], "%s", found)


class Reporter:
    def __init__(self, emit: Callable[[Diagnostic], None] = _to_log) -> None:
        self.reported: set[Diagnostic] = set()
        self._emit = emit

    def report(self, diagnostics: Iterable[Diagnostic]) -> None:
        """A hand drawing can have hundreds that are only information: most are just counted."""
        fresh = [found for found in diagnostics if found not in self.reported]
        self.reported.update(fresh)
        surplus = [found for found in fresh if found.severity == "info"][_MAX_INFORMATION:]
        left_out = set(surplus)
        for found in fresh:
            if found not in left_out:
                self._emit(found)
        if surplus:
            log.info("%s: `linework check` lists %d more", surplus[0].file, len(surplus))

    @property
    def has_unreviewed(self) -> bool:
        return any(found.code.startswith("review.") for found in self.reported)

    @property
    def has_problems(self) -> bool:
        return any(found.severity != "info" for found in self.reported)
