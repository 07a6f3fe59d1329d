"""Stores invitations and login sessions. Only hashes of their secrets are kept.

A session's secret has two halves, and a request must bring both. One is a cookie, which no script
can read, but which a browser sends to every port of the host. The other is the key, which the
workbench keeps in the storage of its own origin and adds to each request.
"""

from __future__ import annotations

import hashlib
import secrets
import time
from typing import Any
from urllib.parse import urlencode

from linework.workspace.actors import Actor, Role, display_name
from linework.workspace.refusals import Refusal
from linework.workspace.storage.store import Store

SESSION_SECONDS = 30 * 24 * 3600
KEY_HEADER = "X-Linework-Key"


def login_link(url: str, secret: str, drawing: str = "") -> str:
    return f"{url}/login?{urlencode({'token': secret} | ({'drawing': drawing} if drawing else {}))}"


def join_secret(cookie: str, key: str) -> str:
    return f"{cookie}.{key}"


def split_secret(session_secret: str) -> tuple[str, str]:
    """Return the cookie's value and the key."""
    cookie, _, key = session_secret.partition(".")
    return cookie, key


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _name(chosen: str, role: Role) -> str:
    return chosen or role.title()


class People:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.cookie = f"linework_{store.setting('project')}"
        """The cookie's name. All ports of a host share their cookies, so it names the project."""

    def invite(self, role: Role, label: str, seconds: float | None) -> tuple[str, str]:
        """Return a new invitation's id and the secret of its link."""
        secret = secrets.token_urlsafe(32)
        return self._add(role, label, seconds, secret=_hashed(secret), printed=False), secret

    def invite_identity(self, role: Role, identity: str, seconds: float | None) -> str:
        """Give a role to someone whom the trusted proxy signs in under this name."""
        return self._add(role, identity, seconds, identity=identity.casefold(), printed=False)

    def owner_link(self, *, once: bool = False) -> str:
        """Return the secret of a link that admits owners until the server starts again.

        A link that works only `once` is for a browser's command line, which other users can read.
        """
        secret, seconds = secrets.token_urlsafe(32), 120 if once else None
        self._add("owner", "Printed link", seconds, secret=_hashed(secret), printed=True)
        return secret

    def retire_owner_links(self) -> None:
        """Disable the printed links. Their sessions go on, listed under a single invitation."""
        self._store.run("DELETE FROM sessions WHERE at < ?", time.time() - SESSION_SECONDS)
        printed = "SELECT id FROM invitations WHERE printed"
        first = f"{printed} AND id IN (SELECT invitation FROM sessions) ORDER BY at LIMIT 1"
        self._store.run(
            f"UPDATE sessions SET invitation = ({first}) WHERE invitation IN ({printed})"
        )
        unused = "id NOT IN (SELECT invitation FROM sessions)"
        self._store.run(f"DELETE FROM invitations WHERE printed AND {unused}")
        self._store.run("UPDATE invitations SET secret = NULL WHERE printed")

    def _add(self, role: Role, label: str, seconds: float | None, **columns: Any) -> str:
        key, now = secrets.token_hex(8), time.time()
        columns |= {"label": display_name(label), "expires": seconds and now + seconds}
        self._store.insert("invitations", replace=True, id=key, role=role, at=now, **columns)
        return key

    def revoke(self, invitation: str) -> str:
        """End an invitation and all its sessions, and return its label."""
        row = self._store.one("DELETE FROM invitations WHERE id = ? RETURNING label", invitation)
        if row is None:
            raise Refusal("not_found", "there is no such invitation")
        return str(row["label"])

    def invitations(self) -> list[dict[str, Any]]:
        query = (
            "SELECT id, label, role, at, expires, identity, printed FROM invitations ORDER BY at"
        )
        names = "SELECT name FROM sessions WHERE invitation = ? ORDER BY at"
        return [
            dict(row)
            | {"members": [_name(x[0], row["role"]) for x in self._store.all(names, row["id"])]}
            | {"printed": bool(row["printed"])}
            for row in self._store.all(query)
        ]

    def log_in(self, link_secret: str, session_secret: str = "", name: str = "") -> str | None:
        """Return a session's secret if the link is valid. A second login keeps the name."""
        query = "SELECT id, role FROM invitations WHERE secret = ? AND coalesce(expires > ?, 1)"
        if not (invitation := self._store.one(query, _hashed(link_secret), time.time())):
            return None
        used_up = "secret = NULL, expires = NULL WHERE id = ? AND printed AND expires NOT NULL"
        self._store.run(f"UPDATE invitations SET {used_up}", invitation["id"])
        known = self.person(session_secret)
        if known and known.has(invitation["role"]) and known.role != invitation["role"]:
            return session_secret  # an owner who tries out an invitation stays an owner
        query = "DELETE FROM sessions WHERE secret = ? RETURNING id, name"
        old = self._store.one(query, _hashed(session_secret))
        secret = join_secret(secrets.token_urlsafe(32), secrets.token_urlsafe(32))
        who = dict(old) if old else {"id": secrets.token_hex(8), "name": display_name(name)}
        columns = who | {"secret": _hashed(secret), "at": time.time(), "invitation": invitation[0]}
        self._store.insert("sessions", replace=False, **columns)
        return secret

    def person(self, session_secret: str) -> Actor | None:
        query = """SELECT sessions.id, name, role FROM sessions
            JOIN invitations ON invitation = invitations.id
            WHERE sessions.secret = ? AND sessions.at > ? AND coalesce(expires > ?, 1)"""
        now = time.time()
        row = self._store.one(query, _hashed(session_secret), now - SESSION_SECONDS, now)
        if row is None:
            return None
        return Actor(row["id"], "person", _name(row["name"], row["role"]), row["role"])

    def signed_in(self, identity: str, default: Role) -> Actor:
        """The person whom the trusted proxy vouches for."""
        query = "SELECT role FROM invitations WHERE identity = ? AND coalesce(expires > ?, 1)"
        row = self._store.one(query, identity.casefold(), time.time())
        key = f"proxy:{identity.casefold()}"
        return Actor(key, "person", display_name(identity), row[0] if row else default, "proxy")

    def invitation_of(self, actor: Actor) -> str | None:
        """Return the id of the invitation that gives this person their role."""
        query = """SELECT invitation FROM sessions WHERE id = ?1
            UNION SELECT id FROM invitations WHERE 'proxy:' || identity = ?1"""
        row = self._store.one(query, actor.id)
        return row[0] if row else None

    def is_named(self, actor: Actor) -> bool:
        return not self._store.one("SELECT 1 FROM sessions WHERE id = ? AND name = ''", actor.id)

    def set_name(self, actor: Actor, name: str) -> None:
        self._store.run("UPDATE sessions SET name = ? WHERE id = ?", display_name(name), actor.id)

    def log_out(self, actor: Actor) -> None:
        self._store.run("DELETE FROM sessions WHERE id = ?", actor.id)
