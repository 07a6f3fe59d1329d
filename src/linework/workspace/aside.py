"""Slow work beside the event loop, for steps that must run with nothing in between.

A step reads, works something out, and only then writes. On reaching slow work it is broken off,
another thread does that work, and the step starts again and finds the result waiting. So the run
that writes is still of one piece, sees the workspace as it is by then, and stays on its thread.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar

_T = TypeVar("_T")

_MOST_JOBS = 4
"""Edits can overtake the work again and again. After this many jobs, they have to wait for it."""


class Unready(BaseException):
    """No failure, so nothing but `patiently` should catch it."""

    def __init__(self, key: object, work: Callable[[], object]) -> None:
        self.key, self.work = key, work


_Jobs = list[tuple[object, asyncio.Future[Any]]]
_done: ContextVar[_Jobs | None] = ContextVar("done", default=None)


def aside(key: object, work: Callable[[], _T], holds: Callable[[_T], bool] = lambda _: True) -> _T:
    """The result of `work`, which must be safe on any thread. Call it before changing anything.

    An earlier result is used if it has an equal `key` and still `holds`. Outside `patiently`, the
    work is simply done.
    """
    if (done := _done.get()) is None:
        return work()
    job: asyncio.Future[_T]
    for known, job in reversed(done):
        if known == key and holds(job.result()):
            return job.result()
    if len(done) >= _MOST_JOBS:
        return work()
    raise Unready(key, work)


async def patiently(run: Callable[[], _T]) -> _T:
    """What `run` gives, with whatever it sets `aside` done while the loop serves others."""
    done: _Jobs = []
    while True:
        token = _done.set(done)
        try:
            return run()
        except Unready as unready:
            key, job = unready.key, asyncio.get_running_loop().run_in_executor(None, unready.work)
        finally:
            _done.reset(token)
        await asyncio.gather(job, return_exceptions=True)
        done.append((key, job))
