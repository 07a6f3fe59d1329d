"""What holds for every kind of chart, on seeded random ones."""

import json
import random
from itertools import combinations
from math import dist
from operator import mul

import jsonschema
import pytest
import yaml
from support.charts import chart, touching_texts
from support.sites import Site, fence

from linework.diff.drawings import compare
from linework.ir.writer import to_data, to_yaml
from linework.kinds.charts.palette import COLORS, series_color
from linework.kinds.schema import json_schema
from linework.notation import THEMES, built_in_theme
from linework.notation.contrast import in_the_dark

WORDS = "a plan **review** internationalisation 订单 Q3 of `the` rollout, 2024 v1.2".split()  # noqa: SIM905


def label(rng):
    return " ".join(rng.choices(WORDS, k=rng.choice([1, 1, 2, 3, 7])))


def items(rng, most, make):
    count = rng.choice([1, 2, most // 3, most])
    return {f"i{n}": {"label": label(rng)} | make(n) for n in range(count)}


def amount(rng):
    return round(rng.paretovariate(0.7), 2)


def gantt(rng):
    unit = rng.choice(["ms", "m", "h", "d", "w", "y"])

    def task(n):
        start = {"after": [f"i{rng.randrange(n)}"]} if n else {"start": "2024-01-30"}
        flags = {x: True for x in ("critical", "milestone", "marker") if rng.random() < 0.15}
        return start | flags | {"duration": f"{rng.randint(0, 9)}{unit}", "section": f"S{n // 4}"}

    return {
        "tasks": items(rng, 24, task),
        "compact": rng.random() < 0.4,
        "excludes": ["weekends"] * (unit == "d"),
        "axis_format": rng.choice(["", "", "%A %d %B %Y"]),
    }


def xy_chart(rng):
    count = rng.choice([1, 4, 12, 40, 90])

    def series(_):
        return {"values": [amount(rng) * rng.choice([1, 1, -1]) for _ in range(count)]}

    lines = {f"line {name}": each for name, each in items(rng, 4, series).items()}
    names = [label(rng) for _ in range(count * (rng.random() < 0.8))]
    return {
        "x": {"title": label(rng), "categories": names},
        "y": label(rng),
        **rng.choice([{"bars": items(rng, 3, series)}, {"lines": lines}]),
        **{key: rng.random() < 0.4 for key in ("horizontal", "stacked", "show_values")},
    }


def pie(rng):
    return {"slices": items(rng, 24, lambda _: {"value": amount(rng)}), "show_values": True}


def quadrant(rng):
    def point(_):
        return {key: rng.choice([0, 1, 0.5, round(rng.random(), 2)]) for key in "xy"}

    names = {"top-left": label(rng), "bottom-right": label(rng)}
    return {"x": [label(rng), label(rng)], "quadrants": names, "points": items(rng, 30, point)}


def journey(rng):
    actors = [label(rng).replace(",", "") for _ in range(3)]

    def step(n):
        return {
            "score": rng.randint(0, 7),
            "actors": rng.sample(actors, 2),
            "section": f"S{n // 2}",
        }

    return {"steps": items(rng, 12, step)}


def sankey(rng):
    pairs = [sorted(rng.sample(range(12), 2)) for _ in range(rng.choice([1, 6, 25]))]
    return {
        "flows": [{f"n{a} -> n{b}": amount(rng)} for a, b in pairs],
        "nodes": {f"n{n}": label(rng) for pair in pairs for n in pair},
    }


KINDS = {
    make.__name__.replace("_", "-"): make
    for make in (gantt, xy_chart, pie, quadrant, journey, sankey)
}


def random_chart(kind, seed):
    rng = random.Random(f"{kind} {seed}")
    return {"kind": kind, "style": rng.choice(["clean", "sketch"])} | KINDS[kind](rng)


@pytest.mark.parametrize("kind", KINDS)
def test_no_text_touches_another(kind):
    for seed in range(12):
        drawing = chart(json.dumps(random_chart(kind, seed)))
        assert touching_texts(drawing) == [], seed


@pytest.mark.parametrize("kind", KINDS)
def test_the_terse_form_reads_back_and_the_schema_takes_both_forms(kind):
    validator = jsonschema.Draft202012Validator(json_schema())
    for seed in range(4):
        data = random_chart(kind, seed)
        diagram = chart(json.dumps(data)).diagram
        assert to_data(chart(to_yaml(diagram)).diagram) == to_data(diagram)
        for form in data, json.loads(json.dumps(yaml.safe_load(to_yaml(diagram)), default=str)):
            validator.validate(form)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("gantt\ntasks: {a: '2024-01-01, Nd'}", 'End of a: "2024-01-03" to "2024-01-04"'),
        ("xy-chart\nx: [Q1, Q2]\nbars: {Web: [N, 5]}", 'Web of Q1: "2" to "3"'),
        ("pie\nslices: {a: N, b: 1}", 'Value of a: "2" to "3"'),
        ("quadrant\npoints: {a: [0.N, 0.1]}", 'x of a: "0.2" to "0.3"'),
        ("journey\nsteps: {a: N}", 'Score of a: "2" to "3"'),
        ("sankey\nflows: [a -> b: N, a -> c: 1]", 'Value of a to b: "2" to "3"'),
    ],
)
def test_a_diff_names_the_value_that_changed(text, said):
    found = compare(*(chart(f"kind: {text}".replace("N", value)) for value in "23"))
    assert f"Changed the {said}" in found.lines()


@pytest.mark.parametrize(
    "text",
    [
        "gantt\ntasks: {a: {duration: 1d, HIDDEN}, b: {after: a, marker: true, HIDDEN}}",
        "xy-chart\nbars: {a: {values: [1], HIDDEN}}",
        "pie\nslices: {a: {value: 1, HIDDEN}}",
        "quadrant\npoints: {a: {x: 0, y: 0, HIDDEN}}\nquadrants: {top-left: {HIDDEN}}",
        "journey\nsteps: {a: {score: 1, HIDDEN}}",
        "sankey\nflows: [a -> b: 1]\nnodes: {a: {HIDDEN}}",
    ],
)
def test_a_transparent_label_is_in_neither_the_picture_nor_the_table(text):
    text = text.replace("HIDDEN", "label: Codename, class: unseen")
    drawing = chart(f"classes: {{unseen: {{text_color: transparent}}}}\nkind: {text}")
    assert "Codename" not in drawing.to_html() + drawing.to_excalidraw()


def test_a_site_has_each_mermaid_chart_with_its_table_link_and_source(tmp_path):
    sources = [
        'gantt\ndateFormat DD.MM.YYYY\nsection Build\nTesting :crit, t, 03.01.2024, 2d\n'
        'click t href "other.md"\n',
        'xychart-beta\nx-axis [Jan, Feb]\ny-axis "Sales" 0 --> 10\nbar "Web" [3, 4]\n',
        'pie showData\n"Cats" : 3\n"Dogs" : 1\n',
        "quadrantChart\nx-axis Cheap --> Dear\nSearch: [0.2, 0.7] radius: 9\n",
        "journey\nsection Home\nMake tea: 5: Me\n",
        "sankey-beta\nCoal,Power,12.5\n",
    ]  # fmt: skip
    page = "".join(fence(text, "mermaid") for text in sources)
    site = Site(tmp_path, {"index.md": page, "other.md": "# Other"}, {"mermaid": True})
    site.build()
    html = site.html()
    assert html.count('<table class="lw-values"') == 6 and 'class="mermaid"' not in html
    assert "<td>2024-01-03</td><td>2024-01-05</td>" in html
    assert 'href="other/"' in html[html.index("<figure") : html.index("</figure>")]
    assert {path.read_text("utf-8") for path in site.assets("*.txt")} == set(sources)


# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISIONS = {
    "typical": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
TO_XYZ = ((0.434, 0.376, 0.190), (0.213, 0.715, 0.072), (0.018, 0.109, 0.873))  # over D65's white


def seen(color, vision):
    """In CIELAB."""
    channels = [((x / 255 + 0.055) / 1.055) ** 2.4 for x in bytes.fromhex(color[1:])]
    for matrix in vision, TO_XYZ:
        channels = [max(0, sum(map(mul, channels, row))) for row in matrix]
    x, y, z = (each ** (1 / 3) for each in channels)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@pytest.mark.parametrize("name", THEMES)
def test_any_two_series_differ_for_any_colour_vision(name):
    theme = built_in_theme(name)
    light = [series_color(theme, index) for index in range(COLORS)]
    for colors in light, light if theme.dark else list(map(in_the_dark, light)):
        for vision in VISIONS.values():
            least = min(dist(seen(a, vision), seen(b, vision)) for a, b in combinations(colors, 2))
            assert least > (12 if name == "classic" else 8)
