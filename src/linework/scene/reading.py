"""Read a drawing from any of the files that can hold one. The content says which it is."""

from __future__ import annotations

import json
import re
from typing import Any, Literal

from linework import limits
from linework.diagnostics import Diagnostic, DiagramError
from linework.files import as_text
from linework.scene.formats import envelope, jsontext, obsidian
from linework.scene.model import Scene

Container = Literal["json", "svg", "png", "note"]

_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*(.?)", re.DOTALL)
_CONFLICT = re.compile(rb"\n<{7} ")
_TYPES = ("excalidraw", "excalidraw/clipboard")


class NoScene(DiagramError):
    """An ordinary SVG or PNG."""


def _refusal(code: str, message: str, hint: str, line: int = 1, column: int = 1) -> DiagramError:
    return DiagramError(Diagnostic(f"scene.{code}", message, line=line, column=column, hint=hint))


def container_of(content: bytes) -> Container:
    if content.startswith(envelope.PNG_SIGNATURE):
        return "png"
    start = _START.match(content)
    assert start
    return "svg" if start[1] == b"<" else "json" if start[1] in b"{[" else "note"


def read_scene(content: bytes, resolve: obsidian.Resolver | None = None) -> Scene:
    """`resolve` finds the pictures that an Obsidian note links to."""
    limits.require(len(content), limits.DRAWING_BYTES, "bytes in one drawing")
    container = container_of(content)
    text = "" if container == "png" else _decode(content)
    try:
        scene_json, first_line = _unpack(container, content, text)
    except (ValueError, RecursionError) as error:
        cause = "it is cut short" if isinstance(error, json.JSONDecodeError) else error
        message = f"the scene inside this file is damaged ({cause})"
        raise _refusal("damaged", message, "restore the file, or export it again") from None
    document = _parse(scene_json, first_line)
    if container == "note":
        obsidian.apply_sections(text, document)
    scene = Scene(document, obsidian.linked_files(text, resolve) if container == "note" else None)
    scene.text = text if first_line else ""
    return scene


def refuse_git_leftovers(content: bytes) -> None:
    """Raises `DiagramError` for what git leaves in place of a drawing, or in the middle of one."""
    if content.startswith(b"version https://git-lfs"):
        raise _refusal(
            "lfs_pointer", "this is a Git LFS pointer, not a drawing", "run git lfs pull"
        )
    if conflict := _CONFLICT.search(b"\n" + content):
        line = content.count(b"\n", 0, conflict.start()) + 1
        raise _refusal("conflict", "a git conflict marker", "resolve the merge", line)


def _decode(content: bytes) -> str:
    refuse_git_leftovers(content)
    return as_text(content)


def _unpack(container: Container, content: bytes, text: str) -> tuple[str, int]:
    """The scene's JSON and the file's line on which it starts, or 0 where it is encoded."""
    if container == "json":
        return text, 1
    if container == "note":
        if found := obsidian.from_note(text):
            return found
        hint = "expected Excalidraw's JSON, SVG or PNG, or an Obsidian note with a Drawing section"
        raise _refusal("not_a_drawing", "this is not an Excalidraw drawing", hint)
    scene_json = envelope.from_png(content) if container == "png" else envelope.from_svg(text)
    if scene_json is None:
        message = f"this {container.upper()} holds no Excalidraw scene"
        raise NoScene(Diagnostic("scene.absent", message, hint='export it with "Embed scene" on'))
    return scene_json, 0


def _parse(text: str, first_line: int) -> dict[str, Any]:
    if not text.strip():
        raise _refusal("empty", "the drawing's file is empty", "save it from Excalidraw")
    # Counted before parsing, since three bytes of JSON can take a hundred of memory.
    limits.require(text.count("["), limits.DRAWING_POINTS, "points in one drawing")
    limits.require(sum(map(text.count, ",[{")), limits.DRAWING_VALUES, "values in one drawing")
    try:
        document = jsontext.loads(text)
    except json.JSONDecodeError as error:
        place = (first_line + error.lineno - 1, error.colno) if first_line else (1, 1)
        # The decoder stops at the start of an unfinished word or string, so look at what is left.
        if error.msg.startswith("Unterminated") or re.fullmatch(
            r"[\w.+\\-]*\s*", text[error.pos :]
        ):
            message, hint = "the JSON is truncated", "restore the file, or save it again"
            raise _refusal("truncated", message, hint, *place) from None
        raise _refusal("invalid_json", f"invalid JSON: {error.msg}", "", *place) from None
    except RecursionError:
        raise _refusal("invalid_json", "the JSON is nested too deeply", "") from None
    except ValueError:
        raise _refusal("invalid_json", "the JSON has a number with too many digits", "") from None
    if (
        not isinstance(document, dict)
        or document.get("type", "excalidraw" if "elements" in document else None) not in _TYPES
        or not isinstance(document.get("elements") or [], list)
    ):
        hint = 'expected "type": "excalidraw" and a list of "elements"'
        raise _refusal("not_a_drawing", "this JSON is not an Excalidraw drawing", hint)
    limits.require(len(document.get("elements") or ()), limits.ELEMENTS, "elements")
    for element in document.get("elements") or ():
        if isinstance(element, dict) and isinstance(element.get("points"), list):
            limits.require(len(element["points"]), limits.LINE_POINTS, "points in one line")
    level: list[Any] = [document]
    for depth in range(limits.NESTING + 2):
        limits.require(depth if level else 0, limits.NESTING, "levels of nesting")
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) in (dict, list)
        ]
    return document
