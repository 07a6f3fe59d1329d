"""The one way in which an operation says no."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from linework.diagnostics import DiagramError

_STATUS = {
    "invalid_arguments": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "too_large": 413,
    "invalid_content": 422,
    "internal_error": 500,
    "unavailable": 503,
    "disk_error": 507,
    "not_saved": 507,
}


class Refusal(Exception):
    """Nothing was changed, unless the code is `not_saved`. The message says why, and what to do."""

    def __init__(self, code: str, message: str, **details: Any) -> None:
        super().__init__(message)
        self.code, self.message, self.details = code, message, details

    @property
    def status(self) -> int:
        return _STATUS.get(self.code, 409)

    def to_json(self) -> dict[str, Any]:
        return {"error": {"code": self.code, "message": self.message, **self.details}}


@contextmanager
def refusing() -> Iterator[None]:
    """Turn bad content and a failing disk into refusals."""
    try:
        yield
    except DiagramError as error:
        errors = [found for found in error.diagnostics if found.severity == "error"]
        first = (errors or error.diagnostics)[0]
        found = [each.to_json() for each in error.diagnostics]
        message = f"line {first.line}: {first.text}"
        raise Refusal("invalid_content", message, diagnostics=found) from None
    except (OSError, sqlite3.OperationalError) as error:
        cause = getattr(error, "strerror", None) or error
        file = getattr(error, "filename", None)
        # The folders are no visitor's business.
        where = f" ({Path(str(file)).name})" if file else ""
        raise Refusal("disk_error", f"the disk refused: {cause}{where}") from None
