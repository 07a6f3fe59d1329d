"""The closed sets of words that DiagramIR knows."""

from typing import Literal

VIEW_KEYS = ("from", "collapse", "show", "hide", "around", "depth", "highlight")
"""The top-level keys that make a diagram a view."""

NodeKind = Literal[
    "process", "decision", "user", "agent", "model", "api", "service", "tool", "memory",
    "database", "vector-store", "graph-store", "queue", "document", "external", "state", "entity",
    "actor", "note",
]  # fmt: skip

Shape = Literal[
    "rectangle", "rounded", "stadium", "subroutine", "circle", "double-circle", "ellipse",
    "diamond", "hexagon", "cylinder", "tube", "parallelogram", "parallelogram-left", "trapezoid",
    "trapezoid-down", "flag", "document", "note", "cloud", "text",
    "initial", "final", "choice", "fork", "history",
]  # fmt: skip

IconPosition = Literal["left", "top"]

GroupKind = Literal["container", "lane", "cluster", "region"]

Flow = Literal["primary", "control", "read", "write", "async", "transform", "feedback", "neutral"]

EdgeKind = Literal[
    "sync", "async", "reply",
    "inherits", "implements", "composes", "aggregates", "depends",
    "includes", "extends",
    "one-to-one", "one-to-many", "many-to-one", "many-to-many",
]  # fmt: skip

Head = Literal[
    "none", "arrow", "open", "triangle", "diamond", "hollow-diamond", "circle", "hollow-circle",
    "cross", "one", "many", "zero-or-one", "one-or-many", "zero-or-many",
]  # fmt: skip

Line = Literal["solid", "dashed", "dotted", "invisible"]
Direction = Literal["down", "right", "up", "left"]
Side = Literal["top", "right", "bottom", "left"]

FrameKind = Literal[
    "loop", "alt", "opt", "par", "critical", "break", "highlight", "else", "and", "option"
]  # fmt: skip
