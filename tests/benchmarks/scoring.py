"""What the benchmarks that judge generated scenes share."""

import json
import sys
from pathlib import Path
from typing import Any

import linework

sys.path.insert(0, str(Path(__file__).parents[1]))

Json = dict[str, Any]


def scene_of(source):
    """The published scene, or None if the source has an error."""
    drawing = linework.load(source)
    return json.loads(drawing.to_excalidraw()) if drawing.ok else None


def truth_of(source):
    """Mermaid's own reading of the source, which lies beside it."""
    return json.loads(source.with_suffix(".json").read_bytes())


def verdict(checks):
    """Print the checks on one line, misses first, and return the exit status."""
    ordered = sorted(checks.items(), key=lambda check: check[1])
    print("; ".join(text if held else f"MISS {text}" for text, held in ordered))
    return int(not all(checks.values()))
