"""The exception by which an operation refuses, and how other failures are turned into it."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from linework.diagnostics import DiagramError
from linework.languages import Language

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


def damaged_store() -> Refusal:
    message = (
        ".linework/workspace.sqlite is damaged. Stop `linework edit` and move that folder away; a "
        "new one is made. The drawings are in your files, but versions and logins are not"
    )
    return Refusal("unavailable", message)


@contextmanager
def refusing() -> Iterator[None]:
    """Turn bad content, a failing disk and a damaged store into refusals."""
    try:
        yield
    except DiagramError as error:
        errors = [found for found in error.diagnostics if found.severity == "error"]
        first = (errors or error.diagnostics)[0]
        found = [each.to_json() for each in error.diagnostics]
        message = f"line {first.line}: {first.text}"
        raise Refusal("invalid_content", message, diagnostics=found) from None
    except (OSError, sqlite3.DatabaseError) as error:
        if _shows_damage(error):
            raise damaged_store() from None
        if not isinstance(error, OSError | sqlite3.OperationalError):
            raise
        cause = getattr(error, "strerror", None) or error
        file = getattr(error, "filename", None)
        # The folders are no visitor's business.
        where = f" ({Path(str(file)).name})" if file else ""
        raise Refusal("disk_error", f"the disk refused: {cause}{where}") from None


def _shows_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # without the extended part
    is_garbled = str(error).startswith("Could not decode to UTF-8")  # Python's error has no code
    return is_garbled or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def require_editable(drawing: str, language: Language) -> None:
    if not language.is_editable:
        message = (
            f'"{drawing}" is a {language.title} file, which Linework shows but never writes; '
            f"edit it in {language.title}, or import it as an .excalidraw drawing"
        )
        raise Refusal("refused", message)
