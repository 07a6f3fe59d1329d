"""The skills: short guides for a model, served as a tool, as MCP prompts and as files."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml
from pydantic import Field

from linework import bundled
from linework.tools.registry import Arguments, Call, Result, tool
from linework.workspace.refusals import Refusal


@dataclass(frozen=True, slots=True)
class Guide:
    path: Path
    name: str
    description: str
    text: str


@cache
def guides() -> dict[str, Guide]:
    """The guides by topic, which is a skill's name without the product's name in front."""
    found = {}
    for path in sorted(bundled.SKILLS.glob("*/SKILL.md")):
        _, head, text = path.read_text("utf-8").split("---\n", 2)
        about = yaml.safe_load(head)
        guide = Guide(path, about["name"], about["description"], text.strip())
        found[guide.name.removeprefix("linework-")] = guide
    return found


def find_guide(topic: str) -> Guide:
    if guide := guides().get(topic.removeprefix("linework-")):
        return guide
    raise Refusal("not_found", f'no guide "{topic[:100]}"; there are {", ".join(guides())}')


class GetGuide(Arguments):
    topic: str = Field("diagram", json_schema_extra={"enum": [*guides()]})


@tool("library", read_only=True)
def get_guide(call: Call, args: GetGuide) -> Result:
    """Read this first. `diagram`: technical diagrams, written as text and laid out for you.
    `drawing`: free drawing on an Excalidraw canvas. `whiteboard`: a drawing from a photo.
    """
    return {"guide": find_guide(args.topic).text}
