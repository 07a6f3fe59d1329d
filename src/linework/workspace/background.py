"""Running slow work in a thread, on input that people may go on editing meanwhile."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import TypeVar

_Input = TypeVar("_Input")
_Output = TypeVar("_Output")

_ATTEMPTS = 3


async def compute(
    read: Callable[[], _Input],
    work: Callable[[_Input], _Output],
    is_current: Callable[[_Input, _Output], bool] | None = None,
) -> _Output:
    """Return `work(read())`, valid for the workspace as it is until the caller's next `await`.

    `read` runs on the event loop and `work` in a thread; neither may write. The work is repeated
    if `is_current` rejects its result, which by default means that `read` now gives something
    else. The last attempt blocks the loop, so that constant editing cannot starve it.
    """
    for _ in range(_ATTEMPTS):
        given = read()
        result = await asyncio.to_thread(work, given)
        if is_current(given, result) if is_current else read() == given:
            return result
    return work(read())
