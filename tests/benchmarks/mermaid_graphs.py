"""Compare git graphs and block diagrams with Mermaid 13's, and time them beside flowcharts.

    npm install --prefix FOLDER mermaid@13
    python tests/benchmarks/mermaid_graphs.py FOLDER [SOURCES_PER_TYPE] [SEED]

Both pictures of each seeded source are measured. A git graph must have the same links between
commits and the same order of branches. Blocks must be in the same rows, in the same order, and
in a diagram with no nesting in the same columns. Mermaid lets nested blocks overrun their cells.
"""

import random
import re
import sys
import time
from itertools import permutations
from statistics import median
from xml.etree import ElementTree

from mermaid_oracle import drawn_by_mermaid
from scoring import verdict

import linework


def git_source(rng, size=20, mistakes=0.01):
    """Mostly commands that git would accept."""
    lines = ["gitGraph" + rng.choice(("", " LR:", " TB:", " BT:")), 'commit id: "c0"']
    heads, current, made = {"main": "c0"}, "main", {"c0": "main"}
    for n in range(1, size):
        other, choice, is_careless = rng.choice(list(heads)), rng.random(), rng.random() < mistakes
        picked, name = rng.choice([x for x in made if x[0] == "c"]), f"c{n}"
        if choice < 0.15:
            heads[f"b{n}"], current = heads[current], f"b{n}"
            lines.append(f"branch {current}" + rng.choice(("", "", f" order: {rng.randint(0, 4)}")))
            continue
        if choice < 0.35:
            lines.append(f"{rng.choice(('checkout', 'switch'))} {(current := other)}")
            continue
        can_merge = heads[other] != heads[current] and made[heads[current]] != other
        if choice < 0.55 and (can_merge or is_careless):
            name = f"m{n}"
            lines.append(f'merge {other} id: "{name}"')
        elif choice < 0.65 and (made[picked] != current or is_careless):
            lines.append(f'cherry-pick id: "{picked}"')
            name = f"p{n}"
        else:
            lines.append(
                f'commit id: "{name}"' + rng.choice(("", "", ' tag: "v"', " type: REVERSE"))
            )
        heads[current], made[name] = name, current
    return "\n".join(lines)


def block_source(rng, size=14):
    deepest = rng.choice((0, 2))
    lines, depth = ["block-beta", f"columns {rng.choice((1, 2, 3, 4, 'auto'))}"], 0
    for n in range(size):
        span = rng.choice(("", "", "", ":2", ":3"))
        if rng.random() < 0.15 and depth < deepest:
            lines += [f"block:g{n}{span}", f"columns {rng.choice((1, 2, 3, 'auto'))}"]
            depth += 1
        lines += [f"space{span}"] * (rng.random() < 0.2)
        lines.append(f'n{n}["Block {n}"]{span}')
        if rng.random() < 0.2:
            lines.append(f"n{n} --> n{rng.randint(max(0, n - 3), n + 1)}")
        if depth and rng.random() < 0.3:
            lines.append("end")
            depth -= 1
    return "\n".join(lines + ["end"] * depth)


def tagged(drawing, *roles):
    pairs = ((element["customData"]["linework"], element) for element in drawing.scene.elements)
    return [(tag, element) for tag, element in pairs if tag["role"] in roles]


def with_class(svg, name):
    return [e for e in ElementTree.fromstring(svg).iter() if name in e.get("class", "").split()]


def git_agrees(drawing, svg):
    # Mermaid names a cherry-pick by its place in the history and a hash.
    ours = [tag["id"] for tag, _ in tagged(drawing, "node")]

    def named(name):
        return ours[int(name.partition("-")[0])] if "-" in name else name

    links = {tuple(map(named, e.get("data-id").split(">"))) for e in with_class(svg, "arrow")}
    lanes = [e.get("data-id") for e in with_class(svg, "branch-lane")]
    own = {(tag["from"], tag["to"]) for tag, _ in tagged(drawing, "edge")}
    return own == links and drawing.diagram.lanes == lanes


def block_agrees(drawing, svg):
    theirs = {}
    for node in with_class(svg, "node"):
        x, y = map(float, re.findall(r"-?[\d.]+", node.get("transform")))
        width, height = (float(node[0].get(key)) for key in ("width", "height"))
        theirs[node.get("data-id")] = x - width / 2, y - height / 2, x + width / 2, y + height / 2
    items = tagged(drawing, "node", "group")
    ours = {t["id"]: (e["x"], e["y"], e["x"] + e["width"], e["y"] + e["height"]) for t, e in items}
    parents = {tag["id"]: tag["parent"] for tag, _ in items}

    def order(boxes):
        """Whether each is left of each other, and whether above it."""
        pairs = ((a, b) for a, b in permutations(ours, 2) if parents[a] == parents[b])
        is_flat = not any(parents.values())
        return [
            (a[3] < b[1], a[2] < b[0] if is_flat else a[3] > b[1] and b[3] > a[1] and a[0] < b[0])
            for a, b in ((boxes[a], boxes[b]) for a, b in pairs)
        ]

    return ours.keys() == theirs.keys() and order(ours) == order(theirs)


def architecture_source(rng, size=12):
    lines = ["architecture-beta", "group g(cloud)[Cloud]"]
    lines += [f"service n{n}(server)[Host {n}] in g" for n in range(size)]
    sides = ("R --> L", "B --> T", "T --> B")
    links = (
        f"n{rng.randint(max(0, n - 3), n - 1)}:{rng.choice(sides)}:n{n}" for n in range(1, size)
    )
    return "\n".join([*lines, *links])


def c4_source(rng, size=12):
    lines = ["C4Container", *(f'Container(n{n}, "Part {n}", "Go")' for n in range(size))]
    links = (f'Rel(n{rng.randint(max(0, n - 3), n - 1)}, n{n}, "Uses")' for n in range(1, size))
    return "\n".join([*lines, *links])


def flowchart_like(drawing):
    """With the same nodes, groups and edges, and the same words and icons."""
    nodes, words, lines = getattr(drawing.diagram, "nodes", {}), {}, ["flowchart TD"]
    for tag, element in tagged(drawing, "node-text", "edge-text"):
        words[tag["id"]] = "<br>".join(
            filter(None, (words.get(tag["id"]), element["originalText"]))
        )
    items = tagged(drawing, "node", "group")
    names = {tag["id"]: f"n{index}" for index, (tag, _) in enumerate(items)}

    def declare(parent):
        for tag in (tag for tag, _ in items if tag["parent"] == parent):
            icon = "fa:fa-server " * bool(getattr(nodes.get(tag["id"]), "icon", None))
            declared = f'{names[tag["id"]]}["{icon}{words.get(tag["id"], tag["id"])}"]'
            lines.append(f"subgraph {declared}" if tag["role"] == "group" else declared)
            if tag["role"] == "group":
                declare(tag["id"])
                lines.append("end")

    declare(None)
    for tag, _ in tagged(drawing, "edge"):
        label = f'|"{words[tag["id"]]}"|' if tag["id"] in words else ""
        lines.append(f"{names[tag['from']]} -->{label} {names[tag['to']]}")
    return "\n".join(lines)


def milliseconds(text):
    start = time.process_time()
    linework.loads(text, "mermaid").to_svg()
    return 1000 * (time.process_time() - start)


def main(folder, count, seed):
    rng, results = random.Random(seed), {}
    for name, make, agrees in (
        ("git", git_source, git_agrees),
        ("block", block_source, block_agrees),
    ):
        sources, drawn, agreeing = [make(rng) for _ in range(count)], 0, 0
        for text, peer in zip(sources, drawn_by_mermaid(folder, sources), strict=True):
            if "svg" in peer:
                drawing = linework.loads(text, "mermaid")
                is_same = drawing.ok and agrees(drawing, peer["svg"])
                drawn, agreeing = drawn + 1, agreeing + is_same
                if not is_same:
                    print("differs:", text.replace("\n", "; "))
        results[f"{name}: {agreeing} of {drawn} as in Mermaid"] = agreeing == drawn
    for make in git_source, block_source, architecture_source, c4_source:
        drawings = (
            (text, linework.loads(text, "mermaid")) for text in (make(rng) for _ in range(21))
        )
        pairs = [(text, flowchart_like(drawing)) for text, drawing in drawings if drawing.ok]
        for _, flowchart in pairs:  # so that the caches have seen both
            milliseconds(flowchart)
        ours, flowchart = map(
            median, zip(*(map(milliseconds, pair) for pair in pairs), strict=True)
        )
        name = make.__name__.removesuffix("_source")
        results[f"{name}: {ours:.1f} ms, a flowchart {flowchart:.1f} ms"] = ours <= flowchart
    return verdict(results)


if __name__ == "__main__":
    given = sys.argv[1:]
    sys.exit(main(given[0], int(given[1]) if given[1:] else 200, int(given[2]) if given[2:] else 0))
