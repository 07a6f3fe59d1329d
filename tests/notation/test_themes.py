"""Themes and colours. Contrast is measured on the finished scene."""

from typing import get_args

import pytest
from support.contrast import contrast
from support.diagrams import drawn, elements, faults

import linework
from linework.ir import vocabulary
from linework.notation import THEMES
from linework.scene.colors import darken, parse_color
from linework.scene.tags import tag_of

SLATE = (30, 33, 41)
KINDS, FLOWS = get_args(vocabulary.NodeKind), get_args(vocabulary.Flow)
EVERYTHING = {
    "nodes": {kind: {"kind": kind, "description": "more"} for kind in KINDS}
    | {"class": {"members": ["a", "b()"], "stereotype": "s"}, "row": {"attributes": ["a b PK"]}},
    "groups": {"outer": ["inner", *KINDS[:6]], "inner": list(KINDS[6:12])},
    "edges": [
        {f"{KINDS[n]} -> {KINDS[n + 6]}": {"flow": f, "label": f}} for n, f in enumerate(FLOWS)
    ]
    + [{"model -> tool": "plain"}],
    "notes": ["A note"],
    "legend": True,
}


def weak_spots(drawing, dark, least_text=4.5):
    scene = drawing.scene
    inverted = dark and not scene.meta.get("dark")

    def over(base, css):
        *rgb, alpha = darken(parse_color(css)) if inverted else parse_color(css)
        return [x + (y - x) * alpha for x, y in zip(base, rgb, strict=True)]

    def backdrop(element):
        """What is painted under the element's middle, or for an outline around the whole node."""
        is_line = element["type"] != "text"
        x, y = element["x"], element["y"]
        if not is_line:
            x, y = x + element["width"] / 2, y + element["height"] / 2
        color = (
            SLATE if inverted and scene.background == "#ffffff" else over(SLATE, scene.background)
        )
        for under in scene.elements[: scene.elements.index(element)]:
            corners = under.get("points") or [(0, 0), (under["width"], under["height"])]
            xs, ys = zip(*((under["x"] + dx, under["y"] + dy) for dx, dy in corners), strict=True)
            counts = not is_line or tag_of(under)["role"] == "group"
            if counts and min(xs) < x < max(xs) and min(ys) < y < max(ys):
                color = over(color, under["backgroundColor"])
        return color

    for element in scene.elements:
        if element["strokeColor"] != "transparent" and tag_of(element)["role"] != "group":
            behind = backdrop(element)
            found = contrast(over(behind, element["strokeColor"]), behind)
            if found < (least_text if element["type"] == "text" else 3):
                yield element["id"], element["type"], round(found, 2)


@pytest.mark.parametrize("dark", [False, True], ids=["light", "dark"])
@pytest.mark.parametrize("theme", THEMES)
def test_text_and_lines_stand_out(theme, dark):
    drawing = drawn(EVERYTHING, theme=theme)
    assert faults(drawing) == []
    assert list(weak_spots(drawing, dark)) == []


@pytest.mark.parametrize("fill", ["#333", "#4caf50", "yellow", "#f9f", "#326ce5", "#0008", "red"])
@pytest.mark.parametrize("text", [None, "#fff", "#000"])
def test_an_authors_colours_leave_text_legible(fill, text):
    look = {"fill": fill, "text_color": text}
    drawing = drawn(
        {"nodes": {"a": look, "b": {}}, "groups": {"g": look | {"nodes": ["a", "b"]}}}
        | {"edges": [{"a -> b": "label"}]}
    )
    for dark in (False, True):
        assert [s for s in weak_spots(drawing, dark, least_text=3) if s[1] == "text"] == []


def test_an_authors_colours_are_kept():
    drawing = drawn('nodes: {a: {fill: "#326ce5", stroke: "#abc", text_color: "#fff"}}')
    outline, text = drawing.scene.elements
    assert (outline["backgroundColor"], outline["strokeColor"]) == ("#326ce5", "#abc")
    assert text["strokeColor"] == "#fff"


def test_only_dark_themes_are_never_inverted():
    dark = [name for name in THEMES if drawn("nodes: [a]", theme=name).scene.meta.get("dark")]
    assert dark == ["cyberpunk-neon", "blueprint", "minimal-dark"]


def test_a_theme_file_gives_colours_and_classes(tmp_path):
    (tmp_path / "brand.yml").write_text(
        'extends: Solarized\ncolors: {brand: "#a3004f"}\nkinds: {process: brand}\n'
        "classes: {old: {line: dotted}}"
    )
    (tmp_path / "a.diagram.yaml").write_text("theme: brand.yml\nnodes: {a: {class: old}}")
    drawing = linework.load(tmp_path / "a.diagram.yaml")
    [node] = elements(drawing, "node")
    assert (node["strokeColor"], node["strokeStyle"]) == ("#a3004f", "dotted")
    assert drawing.scene.background == "#fdf6e3"
    assert drawing.dependencies == (tmp_path / "brand.yml",)


def test_errors_in_a_theme_file_point_into_it(tmp_path):
    (tmp_path / "brand.yml").write_text("text: blakc\ncolours: {}")
    (tmp_path / "a.diagram.yaml").write_text("theme: brand.yml\nnodes: [a]")
    assert faults(linework.load(tmp_path / "a.diagram.yaml")) == [
        'brand.yml:1:7: error[ir.invalid_value] "blakc" is not a colour',
        'brand.yml:2:1: error[ir.unknown_key] unknown key "colours"; did you mean "colors"?',
    ]


@pytest.mark.parametrize("theme", ["nordic", "/absent/brand.yml"])
def test_a_sites_wrong_theme_is_not_blamed_on_the_diagram(theme):
    [fault] = faults(linework.loads("nodes: [a]", options=linework.Options(theme=theme)))
    assert 'from the option "theme"' in fault


def test_unknown_names_are_reported_where_they_stand():
    assert faults(linework.loads("nodes: [a]\ntheme: nordic frots")) == [
        '<text>:2:1: error[theme.unknown] no theme "nordic frots"; did you mean "nordic-frost"?'
    ]
    drawing = drawn("nodes:\n  a: {color: gren}\n  b: {class: hot}")
    assert [(d.line, d.code) for d in drawing.diagnostics] == [
        (2, "style.unknown_color"),
        (3, "reference.unknown_class"),
    ]


@pytest.mark.parametrize(
    ("fill", "painted"), [("transparent", "transparent"), ("white", "#ffffff")]
)
def test_a_clear_fill_stays_clear(fill, painted):
    [node] = elements(drawn({"nodes": {"a": {"fill": fill}}}), "node")
    assert node["backgroundColor"] == painted
