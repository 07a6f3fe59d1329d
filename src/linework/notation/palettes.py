"""The seven built-in themes, in the same form as a site's own theme file."""

from typing import Any

HUES = ("red", "orange", "yellow", "green", "teal", "blue", "violet", "pink", "gray")

BLENDS = {
    "amber": ("orange", "yellow", 0.6),
    "lime": ("yellow", "green", 0.55),
    "emerald": ("green", "teal", 0.5),
    "cyan": ("teal", "blue", 0.35),
    "sky": ("teal", "blue", 0.7),
    "indigo": ("blue", "violet", 0.5),
    "purple": ("violet", "pink", 0.3),
    "fuchsia": ("violet", "pink", 0.65),
    "rose": ("pink", "red", 0.5),
    "slate": ("gray", "blue", 0.25),
    "brown": ("gray", "orange", 0.5),
}
"""The colours between a theme's nine hues: from, to, and how far."""

KINDS = {
    "process": "blue", "decision": "amber", "user": "sky", "agent": "violet", "model": "fuchsia",
    "api": "indigo", "service": "teal", "tool": "orange", "memory": "pink", "database": "green",
    "vector-store": "emerald", "graph-store": "lime", "queue": "purple", "document": "brown",
    "external": "gray", "state": "cyan", "entity": "rose", "actor": "slate", "note": "yellow",
}  # fmt: skip

FLOWS = {
    "primary": "blue", "control": "orange", "read": "teal", "write": "green", "async": "purple",
    "transform": "indigo", "feedback": "red", "neutral": "gray",
}  # fmt: skip

SERIES = ("blue", "orange", "green", "violet", "teal", "pink", "amber", "red")
"""For things that only need telling apart, such as branches."""


def _theme(
    canvas: str, text: str, line: str, tint: float, radius: int, hues: str
) -> dict[str, Any]:
    colors = dict(zip(HUES, (f"#{value}" for value in hues.split()), strict=True))
    return {"canvas": canvas, "text": text, "line": line, "tint": tint, "radius": radius,
            "colors": colors}  # fmt: skip


BUILT_IN = {
    "classic": _theme("#ffffff", "#1b2333", "#667085", 0.16, 10,
                      "ef4444 f97316 f5c211 22b455 10b5a5 3577f1 8150f0 ec4899 7b8494"),
    "nordic-frost": _theme("#ffffff", "#2e3440", "#616e88", 0.2, 8,
                           "bf616a d08770 e3bd6d 8fb573 6fb3b4 5e81ac 8d80b8 b48ead 7b879d"),
    "cyberpunk-neon": _theme("#0d0820", "#f6f1ff", "#a79bd6", 0.15, 3,
                             "ff4d6d ff9633 fcee0a 3dff8f 00ffd5 1ec8ff b072ff ff3ec8 948bb8"),
    "pastel-dream": _theme("#ffffff", "#3b3350", "#83789c", 0.36, 16,
                           "ff9aa2 ffb98a ffe07d 9fe0a4 8fe0d4 9ec2ff c3a6ff ffa8d8 bdb8cc"),
    "blueprint": _theme("#123a73", "#ffffff", "#c4dcff", 0.1, 0,
                        "ffb3ad ffcf9e fff0a3 b4f0cd a0eef0 d6e8ff cfc8ff ffc6e8 a9c1e6"),
    "minimal-dark": _theme("#16171a", "#ededf0", "#9498a3", 0.11, 8,
                           "d98c8c d4a27f cfc08a 93b899 88b5b3 9fb0cc aaa0cc c79bb5 8c909a"),
    "solarized": _theme("#fdf6e3", "#073642", "#657b83", 0.14, 6,
                        "dc322f cb4b16 b58900 859900 2aa198 268bd2 6c71c4 d33682 839496"),
}  # fmt: skip
