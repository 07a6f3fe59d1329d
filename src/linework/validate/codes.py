"""Every code that validation reports. The codes are stable: sites list them under `ignore`."""

from __future__ import annotations

from typing import NamedTuple

from linework.diagnostics import Severity


class Code(NamedTuple):
    meaning: str
    hint: str
    laid_out: Severity = "warning"
    """Its severity in a diagram that Linework laid out."""
    by_hand: Severity = "info"
    """Its severity in a hand drawing, where overlap is often meant."""

    @property
    def hint_by_hand(self) -> str:
        """Without the advice about keys that only DiagramIR has."""
        return self.hint.partition(", or remove its `")[0]


class Finding(NamedTuple):
    code: str
    message: str
    ids: tuple[str, ...] = ()


_MOVE = "move one of them, or remove its `position`"
_REROUTE = "reroute the edge, or remove its `via` and ports"

NOT_YOURS = "Linework placed this, so the source needs no change"
"""The hint for a fault of geometry in a diagram whose author placed nothing."""

CODES: dict[str, Code] = {
    "reference.duplicate_id": Code("Two elements have the same id.", "give each its own id"),
    "reference.dangling_binding": Code(
        "An arrow is bound to an element that is gone.", "attach that end again"
    ),
    "reference.dangling_container": Code(
        "A text belongs to a shape that is gone.", "delete the text, or put it in a shape"
    ),
    "reference.dangling_frame": Code(
        "An element belongs to a frame that is gone.", "move it into a frame, or clear `frameId`"
    ),
    "reference.dangling_bound_element": Code(
        "A shape lists a label that is gone.", "label it again, or correct `boundElements`"
    ),
    "layout.node_overlap": Code("Two nodes overlap.", _MOVE),
    "layout.group_overlap": Code("Two groups overlap, and neither holds the other.", _MOVE),
    "layout.outside_group": Code(
        "A node or group sticks out of its group.", "move it inside, or take it out of the group"
    ),
    "layout.foreign_node": Code(
        "A node lies on a group that it does not belong to.", "move it out, or add it to the group"
    ),
    "layout.note_collision": Code("A note, legend or heading covers something else.", _MOVE),
    "routing.edge_node_collision": Code("An edge runs through an unrelated node.", _REROUTE),
    "routing.edge_through_own_node": Code("An edge runs through one of its own ends.", _REROUTE),
    "routing.edge_title_collision": Code("An edge runs through a group's title.", _REROUTE),
    "routing.edge_label_collision": Code("An edge runs through another's label.", _REROUTE),
    "routing.edge_note_collision": Code(
        "An edge runs through a note, legend or heading.", "move the note, or reroute the edge"
    ),
    "routing.edge_overlap": Code("Two edges lie on each other and cannot be told apart.", _REROUTE),
    "routing.edge_detached": Code(
        "An edge ends far from the element that it is bound to.", "attach that end again"
    ),
    "routing.excessive_crossings": Code(
        "Edges cross so often that they are hard to follow.",
        "try another direction, or split the diagram",
        laid_out="info",
    ),
    "text.node_overflow": Code(
        "A text does not fit in its shape.", "shorten the text, or make the shape larger"
    ),
    "text.split_word": Code(
        "A word of up to 45 letters is broken across two lines.",
        "make its shape wider, or break the line yourself",
    ),
    "text.label_node_collision": Code(
        "An edge's label or a group's title lies on a node.", "shorten it, or make room for it"
    ),
    "text.label_collision": Code("Two texts overlap.", "shorten them, or move them apart"),
    "text.missing_glyph": Code(
        "No font has a character, so it is drawn as a box.",
        "add a font that has it to the `fonts` option",
        by_hand="warning",
    ),
    "canvas.outside_frame": Code(
        "A shape or text is cut off by its frame.", "move it inside, or enlarge the frame"
    ),
    "canvas.stray_element": Code(
        "Something lies so far from the rest that the picture is mostly empty.",
        "move it closer, or delete it",
        laid_out="info",
    ),
    "validation.incomplete": Code(
        "So much lies in the same place that not every pair was checked.",
        "split the diagram",
        laid_out="info",
    ),
}
