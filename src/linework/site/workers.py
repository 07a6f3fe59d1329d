"""Runs jobs in other processes, so that drawing overlaps with the site generator's own work.

Importing the pipeline costs as much as six diagrams. In the standard library's pools each process
pays that, or else the parent stands still for it. Here one process pays, and then forks the others.

Each process has a line to the parent, where a thread hands it one job after another.
"""

from __future__ import annotations

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any, TypeVar

from mkdocs.exceptions import PluginError

from linework.site.jobs import warm_up

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

T = TypeVar("T")
_Queue = SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None]

_MOST = 8
_JOBS_WORTH_A_PROCESS = 12
_SECONDS_TO_FINISH = 1


class WorkerDied(PluginError):
    """MkDocs reports its own kind of error without a traceback, wherever it is raised."""

    def __init__(self) -> None:
        super().__init__(
            "linework: a process that draws diagrams ended unexpectedly, perhaps out of memory; "
            "`linework render` on the largest diagrams will show whether one is the cause"
        )


class Workers:
    """Until `start` is called a job runs at once in this process, unless they are `always` used."""

    def __init__(self, *, always: bool = False) -> None:
        self._always = always
        self._queue: _Queue = SimpleQueue()
        self._processes: list[BaseProcess] = []
        self._relays: list[threading.Thread] = []

    def start(self, jobs: int) -> None:
        """Have enough processes for about this many jobs."""
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        count = min(cores, _MOST, jobs, 1 + jobs // _JOBS_WORTH_A_PROCESS) - len(self._relays)
        if count <= 0:
            return
        import multiprocessing

        # Forking is only safe on Linux, and there only with a single thread.
        chosen = multiprocessing.get_start_method(True)
        forks = sys.platform == "linux" and chosen in (None, "fork")
        method = "forkserver" if chosen == "forkserver" else "spawn"
        context: Any = multiprocessing.get_context(
            "fork" if forks and threading.active_count() == 1 else method
        )
        near, far = zip(*(context.Pipe() for _ in range(count)), strict=True)
        for lines in [far] if forks else zip(far):
            process = context.Process(target=_work, args=lines, daemon=True)
            process.start()
            self._processes.append(process)
        for line in far:
            line.close()  # so that a line ends when its process does
        for line in near:
            relay = threading.Thread(target=_relay, args=[line, self._queue], daemon=True)
            relay.start()
            self._relays.append(relay)

    def submit(self, job: Callable[..., T], *arguments: Any) -> Future[T]:
        """The future raises what the job does, or `WorkerDied`."""
        if self._always:
            self.start(jobs=self._queue.qsize() + 1)
        future: Future[T] = Future()
        if self._relays:
            self._queue.put((future, partial(job, *arguments)))
        else:
            _settle(future, *_attempt(partial(job, *arguments)))
        return future

    def stop(self) -> None:
        """Jobs that have not begun are cancelled, and a long one is not waited for."""
        queue, self._queue = self._queue, SimpleQueue()
        with suppress(Empty):
            while work := queue.get_nowait():
                work[0].cancel()
        for _ in self._relays:
            queue.put(None)
        for process in self._processes:
            process.join(_SECONDS_TO_FINISH)
            process.kill()
        self._processes, self._relays = [], []


def _relay(line: Connection, queue: _Queue) -> None:
    with line:
        for future, job in iter(queue.get, None):
            if future.set_running_or_notify_cancel():
                try:
                    line.send(job)
                    _settle(future, *line.recv())
                except (EOFError, OSError):
                    future.set_exception(WorkerDied())
                except Exception as error:  # something could not be pickled, or put together again
                    future.set_exception(error)
        with suppress(OSError):
            line.send(None)


def _attempt(job: Callable[[], T]) -> tuple[T | None, Exception | None]:
    try:
        return job(), None
    except Exception as error:
        return None, error


def _settle(future: Future[Any], result: object, error: Exception | None) -> None:
    if error:
        future.set_exception(error)
    else:
        future.set_result(result)


def _work(own: Connection, *others: Connection) -> None:
    """The life of a process. It serves its own line, and forks a twin for each of the others."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent
    # Imports and drawing make many objects and few cycles: collecting less often saves time.
    gc.freeze()
    gc.set_threshold(100_000)
    if others:
        warm_up()
        gc.freeze()
    twins = []
    for line in others:
        if not (twin := os.fork()):
            for unwanted in {own, *others} - {line}:
                unwanted.close()
            try:
                _serve(line)
            finally:
                os._exit(0)
        line.close()
        twins.append(twin)
    _serve(own)
    for twin in twins:
        os.waitpid(twin, 0)


def _serve(line: Connection) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with line, suppress(EOFError, OSError):
        for job in iter(line.recv, None):
            line.send(_attempt(job))


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
