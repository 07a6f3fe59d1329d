"""Tools for reviews, and for what changed between versions."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from dataclasses import replace
from difflib import unified_diff
from typing import Annotated

from pydantic import Field, StringConstraints

from linework.diff.drawings import compare
from linework.project.reviews import Verdict
from linework.source import Source
from linework.tools.registry import Arguments, Call, OnDrawing, Result, Write, tool
from linework.workspace.actors import Actor
from linework.workspace.library import LibraryEntry
from linework.workspace.operations import lifecycle
from linework.workspace.places import Place
from linework.workspace.refusals import Refusal
from linework.workspace.review import reviewing
from linework.workspace.storage.versions import Content
from linework.workspace.workspace import Workspace

_CHANGES, _SOURCE_LINES = 500, 400


def review_summary(workspace: Workspace, item: LibraryEntry) -> Result | None:
    """The state and open comments of a drawing's review, if it has one."""
    with suppress(Refusal):  # a damaged file stops reviews, and nothing else
        if not workspace.reviews.read().drawings:
            return None
        review = reviewing.review_of(workspace, item)
        told = {
            "decision": review["current"] and review["decision"],
            "signed_off": review["signed_off"],
            "corrections": review["corrections"],
            "exhausted": review["exhausted"] and reviewing.EXHAUSTED,
            "comments": [each for each in review["comments"] if not each["resolved"]],
        }
        return {key: value for key, value in told.items() if value}
    return None


class Issue(Arguments):
    ids: list[str] = Field(min_length=1, max_length=100, description="Of nodes, groups or edges.")
    correction: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)
    ]


class ReviewArguments(OnDrawing):
    expected_revision: str = Field(description="The revision that you looked at.")
    notes: str = Field("", max_length=2000)


class RecordReview(ReviewArguments):
    decision: Verdict
    issues: list[Issue] = Field([], max_length=100, description="For needs_revision.")


@tool("diagram")
async def record_review(call: Call, args: RecordReview) -> Write:
    """Record what you found in preview_diagram's picture; skipped if you cannot see pictures.
    needs_revision pins each issue to the canvas: correct it, resolve_comment, and look again. You
    get two corrections; a third needs_revision hands it to a person. A diagram with errors cannot
    pass, any change voids the decision, and only a person can sign off.
    """
    if call.actor.kind == "person" and args.decision == "passed":
        raise Refusal("forbidden", "a person passes a drawing by signing it off, in its review")
    issues = [(issue.ids, issue.correction) for issue in args.issues]
    await call.workspace.draw_in_thread(args.drawing)

    def write() -> Result:
        item = reviewing.decide(
            call.workspace,
            call.actor,
            args.drawing,
            args.decision,
            args.expected_revision,
            issues,
            args.notes,
        )
        review = reviewing.review_of(call.workspace, item)
        return review | ({"notice": reviewing.EXHAUSTED} if review["exhausted"] else {})

    return write


class ResolveComment(OnDrawing):
    comment: int = Field(description="Its id, from get_diagram or validate_diagram.")
    reply: str = Field("", max_length=2000)
    resolved: bool = Field(True, description="false only answers, or reopens it.")


@tool("diagram")
async def resolve_comment(call: Call, args: ResolveComment) -> Write:
    """Answer a review comment, and mark it resolved once you have made the correction."""
    await call.workspace.draw_in_thread(args.drawing)  # the review looks up ids in it

    def write() -> Result:
        item = reviewing.answer(
            call.workspace, call.actor, args.drawing, args.comment, args.reply, args.resolved
        )
        return reviewing.review_of(call.workspace, item)

    return write


class DiffVersions(OnDrawing):
    old: int = Field(description="A version's number.")
    new: int | None = Field(None, description="Default: the drawing as it is now.")


def sides(workspace: Workspace, drawing: str, *numbers: int | None) -> list[tuple[Source, str]]:
    """For each version, or None for now: what to draw, and its source's text."""
    found = []
    for number in numbers:
        if number is None:
            item = workspace.find(drawing)
            place, content = item.place, workspace.content(item)
        else:
            known = lifecycle.known_id(workspace, drawing)
            content = workspace.versions.content(known, number)
            place = Place.of(workspace.docs, known, content.format)
        found.append(side_of(workspace, place, content))
    return found


def side_of(workspace: Workspace, place: Place, content: Content) -> tuple[Source, str]:
    text = (content.source or b"").decode("utf-8-sig", "replace")
    if content.scene is None:  # the source may still name a scene that it would lose
        content = replace(content, source=content.language.write_key(text, "scene", None).encode())
    return workspace.source_of_content(place, content), text


@tool("library", read_only=True)
async def diff_versions(call: Call, args: DiffVersions) -> Result:
    """What was added, removed, relabelled, restyled, resized or moved between two versions."""
    workspace = call.workspace
    return await difference(
        workspace, call.actor, *sides(workspace, args.drawing, args.old, args.new)
    )


async def difference(workspace: Workspace, reader: Actor, *both: tuple[Source, str]) -> Result:
    (old, before), (new, after) = both
    draw = workspace.pictures.draw
    found = await asyncio.to_thread(lambda: compare(draw(old), draw(new)))
    result = found.to_json()
    if reader.kind != "person" and found.layout_line:  # the workbench folds these away itself
        intended = [change for change in result["changes"] if not change["incidental"]]
        result |= {"changes": intended, "layout": found.layout_line}
    if (more := len(result["changes"]) - _CHANGES) > 0:
        result |= {"changes": result["changes"][:_CHANGES], "more_changes": more}
    lines = list(unified_diff(before.splitlines(), after.splitlines(), n=1, lineterm=""))[2:]
    return result | ({"source_diff": "\n".join(lines[:_SOURCE_LINES])} if lines else {})
