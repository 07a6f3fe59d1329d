"""Who does something, and what they may do."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Literal

from linework.workspace.refusals import Refusal

Role = Literal["guest", "viewer", "editor", "owner"]
"""A guest was signed in by the trusted proxy, and invited by nobody."""

_RANKS: tuple[Role, ...] = ("guest", "viewer", "editor", "owner")


@dataclass(frozen=True, slots=True)
class Actor:
    id: str
    kind: Literal["person", "agent", "disk"]
    name: str
    role: Role
    via: str = "workbench"

    def has(self, role: Role) -> bool:
        return _RANKS.index(self.role) >= _RANKS.index(role)

    def require(self, role: Role) -> None:
        if not self.has(role):
            raise Refusal("forbidden", f"this takes the role {role}, and yours is {self.role}")

    def as_agent(self, name: str, via: str) -> Actor:
        """An agent that works for this actor: never a person, and never more than an editor."""
        role: Role = "editor" if self.has("editor") else self.role
        name = display_name(name) or "Agent"
        return Actor(f"{self.id}/{name}", "agent", name, role, via)

    def to_json(self) -> dict[str, str]:
        return asdict(self)


AGENT = Actor("token", "agent", "Agent", "editor", "http")
"""Whoever holds the agent token, or runs a command in the project's folder."""
DISK = Actor("disk", "disk", "A change on disk", "editor", "disk")


def display_name(text: str) -> str:
    """A name that is safe in a terminal and short enough for a cursor."""
    return "".join(filter(str.isprintable, text[:200])).strip()[:60]
