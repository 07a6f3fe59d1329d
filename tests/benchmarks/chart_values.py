"""Compare the geometry of our charts with Mermaid 13's, on seeded sources.

    npm install --prefix FOLDER mermaid@13
    PYTHONPATH=tests python tests/benchmarks/chart_values.py FOLDER [SOURCES_PER_TYPE] [SEED]

Both pictures are measured: where tasks start and end, slice angles, bar lengths, points, scores,
and the sizes of a Sankey diagram's nodes and flows. The two use different scales, so each list of
measures is first mapped onto the range 0 to 1.
"""

import math
import os
import random
import re
import sys
from datetime import datetime, timedelta
from xml.etree import ElementTree

from mermaid_oracle import drawn_by_mermaid
from scoring import verdict
from support.charts import corners, marks

import linework

TOLERANCE = 0.004
FORMATS = {
    "YYYY-MM-DD": "%Y-%m-%d", "DD.MM.YYYY": "%d.%m.%Y", "YYYY-MM-DD HH:mm": "%Y-%m-%d %H:%M",
    "MMM DD YYYY": "%b %d %Y", "YY/MM/DD": "%y/%m/%d",
}  # fmt: skip


def gantt(rng):
    name = rng.choice(list(FORMATS))
    first = datetime(2024, 1, 1) + timedelta(days=rng.randrange(700))

    def day(offset):
        return (first + timedelta(days=offset)).strftime(FORMATS[name])

    lines = ["gantt", f"dateFormat {name}"]
    # Mermaid moves an end date past excluded days unless it is in the default format.
    has_days_off = rng.random() < 0.5
    if has_days_off:
        holiday = (first + timedelta(days=rng.randrange(9))).strftime("%Y-%m-%d")
        lines.append(f"excludes {rng.choice(['weekends', 'monday', f'weekends, {holiday}'])}")
        lines += rng.choice([[], ["weekend friday"], [f"includes {holiday}"]])
    lines += ["inclusiveEndDates"] * (rng.random() < 0.3)
    lines.append(f"Last :last, {day(400)}, 9d" if rng.random() < 0.2 else "")
    can_wait = bool(lines[-1]) and not has_days_off
    for index in range(rng.randint(2, 9)):
        lines += [f"section S{index}"] * (rng.random() < 0.3)
        offset = rng.randrange(20)
        end = rng.choice(["3d", "5d", "1w", "36h", "2d", "1M", "10d", "until last"][: 7 + can_wait])
        start = day(offset)
        if index and rng.random() < 0.6:
            start = "after " + " ".join(f"t{n}" for n in rng.sample(range(index), min(index, 2)))
        elif rng.random() < 0.4 and (name == "YYYY-MM-DD" or not has_days_off):
            end = day(offset + rng.randint(2, 15))
        tags = rng.choice(["", "", "done, ", "crit, active, ", "milestone, "]) * bool(index)
        lines.append(f"T{index} :{tags}t{index}, {start}, {end}")
        lines += [f"F{index} : {rng.randint(2, 6)}d"] * (rng.random() < 0.2)
    return "\n".join(lines)


def numbers(rng, count, low=1):
    unit = rng.choice([0.01, 1, 1000])
    return [f"{rng.randint(low, 99) * unit:g}" for _ in range(count)]


def pie(rng):
    values = numbers(rng, rng.randint(2, 9), 15)
    return "\n".join(["pie", *(f'"S{n}" : {value}' for n, value in enumerate(values))])


def xychart(rng):
    count, kinds = rng.randint(2, 9), rng.choices(["bar", "line"], k=rng.randint(1, 3))
    lines = [f"xychart {rng.choice(['', 'horizontal'])}"]
    lines.append(rng.choice(["", "x-axis 0 --> 50", f"x-axis [{', '.join('abcdefghi'[:count])}]"]))
    lines.append(rng.choice(["", "y-axis 0 --> 100"]))
    for kind in sorted(kinds):
        lines.append(f"{kind} [{', '.join(map(str, rng.sample(range(1, 99), count)))}]")
    return "\n".join(lines)


def quadrant(rng):
    points = (f"P{n}: [{rng.random():.2f}, {rng.random():.2f}]" for n in range(rng.randint(3, 12)))
    return "\n".join(["quadrantChart", *(x.replace("1.00", "1") for x in points)])


def journey(rng):
    scores = [1, 5, *rng.choices(range(1, 6), k=rng.randint(0, 12))]
    return "\n".join(["journey", *(f"T{n}: {score}: Me" for n, score in enumerate(scores))])


def sankey(rng):
    pairs = [(a, b) for a in range(7) for b in range(a + 1, 7)]
    flows = zip(rng.sample(pairs, rng.randint(3, 10)), numbers(rng, 10, 15), strict=False)
    return "\n".join(["sankey", *(f"n{a},n{b},{value}" for (a, b), value in flows)])


def found(svg, tag, name=""):
    """The elements that have the class, or whose parent has a class that starts with it."""
    return [
        child
        for parent in svg.iter()
        for child in parent
        if child.tag.endswith(f"}}{tag}")
        and (name in child.get("class", "").split() or parent.get("class", "").startswith(name))
    ]


def path_numbers(path):
    return [float(x) for x in re.findall(r"-?[\d.]+(?:e-?\d+)?", path.get("d"))]


def measure_gantt(text, svg, drawing):
    names = {x.get("data-id"): x.text.strip() for x in found(svg, "text", "taskText")}
    for side in "Left", "Right":
        names |= {
            x.get("data-id"): x.text.strip() for x in found(svg, "text", f"taskTextOutside{side}")
        }
    by_label = {task.shown(x): marks(drawing)[x] for x, task in drawing.diagram.tasks.items()}
    theirs, ours = [], []
    for rect in found(svg, "rect", "task"):
        bar = by_label[names[rect.get("data-id")]]
        x, width = float(rect.get("x")), float(rect.get("width"))
        is_wide = bar["width"] > 3  # we draw nothing thinner
        for share in [0.5] if bar["type"] == "diamond" else [0, 1] if is_wide else [0]:
            theirs.append(x + share * width)
            ours.append(bar["x"] + share * bar["width"])
    return [(theirs, ours)]


def measure_pie(text, svg, drawing):
    theirs = [path_numbers(path)[:2] for path in found(svg, "path", "pieCircle")]
    ours = [corners(line)[0] for line in marks(drawing).values()]
    turns = [[math.atan2(x, -y) % math.tau for x, y in starts] for starts in (theirs, ours)]
    return [[[0, math.tau, *((x - angles[0]) % math.tau for x in angles[1:])] for angles in turns]]


def measure_xychart(text, svg, drawing):
    axis = 0 if "horizontal" in text else 1
    theirs = [
        float(bar.get("y")) if axis else float(bar.get("x")) + float(bar.get("width"))
        for bar in found(svg, "rect", "bar-plot")
    ]
    theirs += [x for path in found(svg, "path", "line-plot") for x in path_numbers(path)[axis::2]]
    ours = []
    for mark in marks(drawing).values():
        if mark["type"] == "line":
            ours += [point[axis] for point in corners(mark)]
        else:
            ours.append(mark["y"] if axis else mark["x"] + mark["width"])
    return [(theirs, ours)]


def measure_quadrant(text, svg, drawing):
    points = [x for x in svg.iter() if x.get("class") == "data-point"]
    ours = marks(drawing)
    return [
        (
            [float(x[0].get(f"c{key}")) for x in points],
            [ours[x.get("data-id")][key] for x in points],
        )
        for key in "xy"
    ]


def measure_journey(text, svg, drawing):
    faces = marks(drawing).values()
    is_down = len({face["y"] for face in faces}) == len(faces) > 5
    theirs = [-float(face.get("cy")) for face in found(svg, "circle", "face")]
    return [(theirs, [face["x"] if is_down else -face["y"] for face in faces])]


def measure_sankey(text, svg, drawing):
    theirs, ours = [0], [0]
    for group in svg.iter():
        name = group.get("data-id", "").partition(":")[2]
        if group.get("class") == "node":
            theirs.append(float(group[0].get("height")))
            ours.append(marks(drawing)[name]["height"])
        elif group.get("class") == "link":
            points = marks(drawing, "edge")[name.replace("->", " -> ")]["points"]
            theirs.append(float(group[0].get("stroke-width")))
            ours.append(points[-2][1] - points[0][1])
    return [(theirs, ours)]


CHARTS = {
    gantt: measure_gantt, pie: measure_pie, xychart: measure_xychart, quadrant: measure_quadrant,
    journey: measure_journey, sankey: measure_sankey,
}  # fmt: skip


def normalised(values):
    return [(value - min(values)) / (max(values) - min(values) or 1) for value in values]


def error(pairs):
    return max(
        abs(a - b)
        for theirs, ours in pairs
        for a, b in zip(normalised(theirs), normalised(ours), strict=True)
    )


def main(folder, count="200", seed="1"):
    os.environ["TZ"] = "UTC"  # Mermaid's days would otherwise follow daylight saving
    checks = {}
    for make, measure in CHARTS.items():
        rng = random.Random(f"{make.__name__} {seed}")
        sources, alike = [make(rng) for _ in range(int(count))], 0
        for text, result in zip(sources, drawn_by_mermaid(folder, sources), strict=True):
            drawing = linework.loads(text, "mermaid")
            if "svg" not in result or not drawing.ok:
                print(f"{text!r}\n    {result.get('error') or drawing.diagnostics[0]}")
            elif (
                off := error(measure(text, ElementTree.fromstring(result["svg"]), drawing))
            ) > TOLERANCE:
                print(f"{text!r}\n    off by {off:.3f}")
            else:
                alike += 1
        checks[f"{make.__name__} {alike} of {count}"] = alike == int(count)
    return verdict(checks)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
