"""Single-use tickets, with which a browser opens a share that needs a login."""

from __future__ import annotations

import secrets
import time

_SECONDS = 60


class Tickets:
    def __init__(self) -> None:
        self._expiry: dict[tuple[str, str], float] = {}

    def issue(self, token: str) -> str:
        """Return a new ticket for the share with this token."""
        now, ticket = time.monotonic(), secrets.token_urlsafe(16)
        self._expiry = {key: end for key, end in self._expiry.items() if end > now}
        self._expiry[token, ticket] = now + _SECONDS
        return ticket

    def redeem(self, token: str, ticket: str) -> bool:
        return self._expiry.pop((token, ticket), 0) > time.monotonic()
