"""Records review decisions and comments, and limits how often an agent may send a drawing back.

The count of an agent's rejections runs until a person acts on the review. It follows the drawing
through renames, deletion and restores, and copies of the content share it, so that an agent cannot
start it again.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from linework.diagnostics import DiagramError, did_you_mean
from linework.drawing import Drawing
from linework.ir.graph.models import graph_of
from linework.project.reviews import Comment, Decision, Record, Reply, Reviews, Verdict, timestamp
from linework.scene.composites import composites_of
from linework.workspace.actors import Actor
from linework.workspace.library import LibraryEntry
from linework.workspace.listing import review_hash
from linework.workspace.operations import editing
from linework.workspace.refusals import Refusal
from linework.workspace.workspace import Workspace

CORRECTIONS = 2

EXHAUSTED = (
    f"{CORRECTIONS} corrections were not enough, so the review has gone back to a person. Stop, "
    "and tell them what is still wrong; it goes on once they have decided or answered a comment"
)

Issue = tuple[Sequence[str], str]
"""The ids of items, and the correction wanted."""


def review_of(workspace: Workspace, item: LibraryEntry) -> dict[str, Any]:
    reviews, content = workspace.reviews.read(), review_hash(workspace, item)
    record = reviews.drawings.get(item.id) or Record()
    current = workspace.reviews.decision(item.id, content)
    shown = current or (record.decisions[-1] if record.decisions else None)
    rejections = max(
        (x.rejections for x in _counted_together(workspace, reviews, item, content)), default=0
    )
    drawing = workspace.pictures.draw(workspace.current_source(item)) if record.comments else None
    return {
        "drawing": item.id,
        "revision": workspace.content(item).revision,
        "decision": shown and shown.decision,
        "by": shown and {"name": shown.by, "kind": shown.kind},
        "at": shown and timestamp(shown.at),
        "notes": shown.notes if shown else "",
        "current": current is not None,
        "signed_off": bool(current and current.is_sign_off),
        "corrections": min(rejections, CORRECTIONS),
        "exhausted": rejections > CORRECTIONS,
        "comments": [
            {"id": each.id, "ids": [_current_id(drawing, name) for name in each.ids]}
            | _remark_json(each)
            | {"resolved": each.resolved, "replies": [*map(_remark_json, each.replies)]}
            for each in record.comments
        ],
    }


def decide(
    workspace: Workspace,
    actor: Actor,
    drawing: str,
    verdict: Verdict,
    revision: str,
    issues: Sequence[Issue] = (),
    notes: str = "",
) -> LibraryEntry:
    """Record a decision on the `revision` that was looked at, with a comment for each issue."""
    item = editing.editable(workspace, drawing)
    editing.require_revision(workspace, item, revision)
    drawn, content = workspace.draw(item), review_hash(workspace, item)
    if actor.kind != "person":
        _require_agent_may_decide(workspace, item, content, verdict)
    # A diagram that is left to the site's theme is published too, so it can be passed.
    if not content or (verdict == "passed" and not (drawn.ok or drawn.skipped)):
        found = [each.to_json() for each in drawn.diagnostics]
        message = "it has errors, and cannot pass until they are mended"
        raise Refusal("review_refused", message, diagnostics=found)
    if bool(issues) != (verdict == "needs_revision"):
        message = "needs_revision takes at least one issue, and the other decisions take none"
        raise Refusal("invalid_arguments", message)
    named = [(_resolve_ids(drawn, ids), correction) for ids, correction in issues]
    workspace.reviews.read()  # refuse now, before a fence is given an id
    item, by = workspace.with_stable_id(item), _author_fields(actor)
    decision = Decision(decision=verdict, hash=content, notes=notes, **by)
    with workspace.reviews.changing() as reviews:
        record = _record_to_change(workspace, reviews, actor, item, content)
        if actor.kind == "person":
            for other in reviews.drawings.values():  # a sign-off holds for every copy
                other.decisions = [
                    x for x in other.decisions if x.hash != content or x.kind == "agent"
                ]
        elif verdict == "needs_revision":
            record.rejections += 1
            record.rejected = sorted({*record.rejected, content})
        record.decisions = [x for x in record.decisions if not _replaces(decision, x)] + [decision]
        for ids, correction in named:
            number = max((each.id for each in record.comments), default=0) + 1
            record.comments.append(Comment(id=number, ids=ids, text=correction, **by))
    return _announce(workspace, item)


def answer(
    workspace: Workspace, actor: Actor, drawing: str, number: int, reply: str, resolved: bool
) -> LibraryEntry:
    item = editing.editable(workspace, drawing)
    with workspace.reviews.changing() as reviews:
        record = _record_to_change(workspace, reviews, actor, item, review_hash(workspace, item))
        comment = next((each for each in record.comments if each.id == number), None)
        if comment is None:
            waiting = ", ".join(str(x.id) for x in record.comments if not x.resolved) or "none"
            raise Refusal("not_found", f'"{item.id}" has no comment {number}; open: {waiting}')
        comment.resolved = resolved
        if reply.strip():
            comment.replies.append(Reply(text=reply, **_author_fields(actor)))
    return _announce(workspace, item)


def inherit_rejections(workspace: Workspace, actor: Actor, item: LibraryEntry) -> LibraryEntry:
    """Give a copy its original's count of rejections, before an agent's edit hides the link."""
    with suppress(Refusal):
        reviews = workspace.reviews.read()
        if actor.kind == "person" or not any(x.rejections for x in reviews.drawings.values()):
            return item
        if _counted_together(workspace, reviews, item, content := review_hash(workspace, item)):
            item = workspace.with_stable_id(item)
            with workspace.reviews.changing() as reviews:
                _record_to_change(workspace, reviews, actor, item, content)
    return item


def _counted_together(
    workspace: Workspace, reviews: Reviews, item: LibraryEntry, content: str
) -> list[Record]:
    """Return the records whose count of rejections applies to this drawing."""

    def has_same_content(drawing: str) -> bool:
        other = workspace.library.get(drawing)
        return bool(content and other and review_hash(workspace, other) == content)

    return [
        record
        for drawing, record in reviews.drawings.items()
        if record.rejections
        and (drawing == item.id or content in record.rejected or has_same_content(drawing))
    ]


def _record_to_change(
    workspace: Workspace, reviews: Reviews, actor: Actor, item: LibraryEntry, content: str
) -> Record:
    """Return the drawing's record. An agent continues the count, and a person resets it."""
    related = _counted_together(workspace, reviews, item, content)
    record = reviews.drawings.setdefault(item.id, Record())
    record.rejections = max((each.rejections for each in related), default=0)
    record.rejected = sorted({content for each in related for content in each.rejected})
    for each in [*related, record] if actor.kind == "person" else ():
        each.rejections, each.rejected = 0, []
    return record


def _require_agent_may_decide(
    workspace: Workspace, item: LibraryEntry, content: str, verdict: Verdict
) -> None:
    related = _counted_together(workspace, workspace.reviews.read(), item, content)
    if any(record.rejections > CORRECTIONS for record in related):
        raise Refusal("review_exhausted", EXHAUSTED)
    held = workspace.reviews.decision(item.id, content)
    if held and held.kind == "person" and held.decision == "needs_revision" != verdict:
        message = f"{held.by} has asked for changes and none was made; get_diagram lists them"
        raise Refusal("review_refused", message)


def _replaces(new: Decision, old: Decision) -> bool:
    """The last pass is kept beside later decisions, so that undoing a change brings it back."""
    return new.kind == old.kind and (
        new.hash == old.hash or old.decision in (new.decision, "skipped")
    )


def _resolve_ids(drawing: Drawing, ids: Sequence[str]) -> list[str]:
    known: dict[str, None] = {}
    if drawing.scene:
        known = dict.fromkeys(thing.id for thing in composites_of(drawing.scene))
    elif drawing.diagram:
        graph = graph_of(drawing.diagram)
        known = dict.fromkeys([*graph.nodes, *graph.groups])
    else:
        raise DiagramError(*drawing.diagnostics)
    elements = {element["id"] for element in drawing.scene.elements} if drawing.scene else set()
    found = []
    for name in ids:
        if name not in known and name not in elements:
            if not (meant := graph_of(drawing.diagram).find(name)):
                hint = did_you_mean(name, known) or f"there are {', '.join([*known][:20])}"
                raise Refusal("invalid_arguments", f'no node, group or edge "{name}"; {hint}')
            name = meant
        found.append(name)
    return list(dict.fromkeys(found))


def _current_id(drawing: Drawing | None, name: str) -> str:
    """Find an edge again after its label, which is part of its id, was corrected."""
    diagram = graph_of(drawing.diagram) if drawing and " -> " in name else None
    if diagram is None or diagram.scene:
        return name
    return diagram.find(name) or diagram.find(name.partition(": ")[0]) or name


def _author_fields(actor: Actor) -> dict[str, Any]:
    at = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    return {"by": actor.name, "kind": "person" if actor.kind == "person" else "agent", "at": at}


def _remark_json(reply: Reply) -> dict[str, Any]:
    author = {"name": reply.by, "kind": reply.kind}
    return {"text": reply.text, "author": author, "at": timestamp(reply.at)}


def announce_file_change(workspace: Workspace) -> None:
    """Tell listeners if the reviews file changed on disk, which may alter any drawing's status."""
    if workspace.reviews.changed_elsewhere():
        workspace.library.touched.update(item.id for item in workspace.listed())
        workspace.events.emit("reviews", drawing=None)


def _announce(workspace: Workspace, item: LibraryEntry) -> LibraryEntry:
    workspace.library.touched.add(item.id)
    workspace.events.emit("reviews", drawing=item.id)
    return item
