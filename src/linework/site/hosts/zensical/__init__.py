"""Zensical, which runs no plugins: the extension does their work too."""

from __future__ import annotations

import threading
from typing import Any

from linework.project.settings import Settings
from linework.site.hosts.zensical.session import Session

_session: Session | None = None
_starting = threading.Lock()


def session_for(context: Any, settings: Settings | None) -> Session:
    """To be called for each page that Zensical renders, with or without diagrams."""
    global _session
    with _starting:  # Zensical renders pages in several threads
        _session = _session or Session(context.config, settings)
    _session.start_page(context, settings)
    return _session
