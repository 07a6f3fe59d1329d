"""Random pages give the same diagrams here as they give to the real SuperFences."""

import random
import re
from itertools import count

import markdown
import pytest

from linework.project.fences import find_fences

HEADERS = [
    "diagram", "diagram", " diagram ", ".diagram", "{.diagram}", "{ .diagram width=300 }",
    "{#x .diagram}", '{title="a .yaml b" .diagram .wide}', "diagram {#y}", 'diagram {title="`a`"}',
    "", "yaml", "{.yaml .diagram}", "yaml {.diagram}", 'text title="`diagram`"', "diagrams",
    "{#diagram .text}",
]  # fmt: skip
CONTAINERS = [
    ("!!! note", "    "), ('??? tip "Why"', "    "), ('=== "Tab"', "    "), ("- item", "    "),
    ("1. step", "    "), ("> Quote", "> "), ("!!! note", "\t"),
]  # fmt: skip


def random_fence(rng, numbers):
    marker = rng.choice(["```", "```", "````", "~~~", "~~~~"])
    others = [x for x in ("```", "````", "~~~", "~~~~") if x != marker]
    oddities = ["", "  ", "\tkey: x", "a --> b", "<!--", "> text", f"  {marker}", f"{marker} x"]
    body = rng.choices([*oddities, *others, f"{others[0]}diagram"], k=rng.randrange(4))
    closing = marker + rng.choice(["", "", "  "])
    return [marker + rng.choice(HEADERS), f"number: {next(numbers)}", *body, closing]


def random_blocks(rng, numbers, depth=0):
    lines = []
    for _ in range(rng.randint(1, 4)):
        kind = rng.choices(
            ["fence", "text", "nested", "code", "comment", "cut"], [6, 3, 4, 1, 1, 1]
        )
        match kind[0]:
            case "fence":
                lines += rng.choice([[], [], ["Text"], ["# Heading"]]) + random_fence(rng, numbers)
            case "nested" if depth < 3:
                opening, prefix = rng.choice(CONTAINERS)
                if depth:  # After a quote mark, a tab is too narrow to indent anything.
                    prefix = prefix.expandtabs(4)
                inner = ["", *random_blocks(rng, numbers, depth + 1)]
                lines += [opening, *((prefix + x) if x else prefix.rstrip() for x in inner), "End"]
            case "code":
                above = rng.choice([["Text", ""], ["# Heading"], ["Text"]])
                lines += [*above, *("    " + x for x in random_fence(rng, numbers))]
            case "comment" if not depth:
                lines += ["<!--", "", *random_fence(rng, numbers), "", "-->"]
            case "cut" if not depth:
                prefix = rng.choice(["    ", "> "])
                lines += ["!!! note", "", f"{prefix}```diagram", f"{prefix}a", "", "```", "Text"]
            case _:
                lines += [rng.choice(["Text", "```inline``` code", "## Heading", "* * *"])]
        lines.append("")
    return lines


@pytest.fixture(scope="module")
def shown_by_superfences():
    sources = []

    def note(source, *_, **__):
        sources.append(source + "\n")
        return f"<div>diagram {len(sources) - 1}</div>"

    fences = [{"name": "diagram", "class": "diagram", "format": note}]
    md = markdown.Markdown(
        extensions=["admonition", "pymdownx.details", "pymdownx.tabbed", "pymdownx.superfences"],
        extension_configs={"pymdownx.superfences": {"custom_fences": fences}},
    )

    def shown(page):
        html = re.sub(r"<!--.*?-->", "", md.reset().convert(page), flags=re.DOTALL)
        return [sources[int(x)] for x in re.findall(r"<div>diagram (\d+)</div>", html)]

    return shown


def test_random_pages(shown_by_superfences):
    compared = 0
    for seed in range(400):
        rng = random.Random(seed)
        page = rng.choice(["\n", "\n", "\r\n", "\r"]).join(random_blocks(rng, count()))
        expected = shown_by_superfences(page)
        assert [fence.content for fence in find_fences(page)] == expected, (seed, page)
        compared += len(expected)
    assert compared > 400
