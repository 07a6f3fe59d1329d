"""Says how far the work has come, every few seconds and only while someone waits for it."""

from __future__ import annotations

import logging
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import Any, TypeVar

from linework.site.workers import result_of

T = TypeVar("T")

# MkDocs prints what is logged under its name, and counts the warnings for `--strict`.
log = logging.getLogger("mkdocs.plugins.linework")

SECONDS_BETWEEN_REPORTS = 3.0


class Progress:
    def __init__(self) -> None:
        self._started: defaultdict[str, int] = defaultdict(int)
        self._ended: list[str] = []
        self._due = time.monotonic() + SECONDS_BETWEEN_REPORTS

    def count(self, kind: str, future: Future[Any]) -> None:
        """`kind` is a noun in the plural."""
        self._started[kind] += 1
        future.add_done_callback(lambda _: self._ended.append(kind))

    def result(self, future: Future[T]) -> T:
        while not wait([future], max(0, self._due - time.monotonic())).done:
            counts = ((self._ended.count(kind), n, kind) for kind, n in self._started.items())
            parts = (f"{done} of {total} {kind}" for done, total, kind in counts if done < total)
            log.info("linework: %s", ", ".join(parts))
            self._due = time.monotonic() + SECONDS_BETWEEN_REPORTS
        return result_of(future)


@contextmanager
def log_to_terminal() -> Iterator[None]:
    """For a command, which has no MkDocs to print the log."""
    log.addHandler(handler := logging.StreamHandler())
    log.setLevel(logging.INFO)
    try:
        yield
    finally:
        log.removeHandler(handler)
        log.setLevel(logging.NOTSET)
