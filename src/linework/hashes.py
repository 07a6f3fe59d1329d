"""What a source says, as a hash. Comments, spacing and Linework's own version do not change it."""

from __future__ import annotations

import json
import re
from hashlib import sha256

from linework.files import decode
from linework.ir import parse_document
from linework.source import Source

_MERMAID_COMMENT = re.compile(r"\s*%%(?!\{)")


def source_hash(source: Source) -> str:
    """Of DiagramIR or Mermaid, leaving out `id` and `scene`, which the workbench writes itself."""
    text = decode(source.content)
    if source.format == "mermaid":
        lines = [line for line in text.splitlines() if line.strip()]
        said = [line.rstrip() for line in lines if not _MERMAID_COMMENT.match(line)]
        # Only a mind map's indentation means anything.
        if not any(line.strip() == "mindmap" for line in said):
            said = [line.strip() for line in said]
        return _digest(said)
    data = parse_document(text).data
    if isinstance(data, dict):
        data = {key: data[key] for key in sorted(data) if key.lower() not in ("id", "scene")}
    return _digest(data)


def _digest(data: object) -> str:
    return sha256(json.dumps(data).encode()).hexdigest()[:32]
