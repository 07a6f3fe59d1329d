"""The manual and the README say what the code does."""

import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

import linework
from linework.catalog import Catalog
from linework.ir import models, vocabulary
from linework.notation import THEMES
from linework.source import Options

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "src/linework"


def page(name):
    return (ROOT / "example-site" / name).read_text("utf-8")


def test_the_example_site_builds_with_no_warning(tmp_path):
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    gallery = (tmp_path / "gallery/index.html").read_text("utf-8")
    assert gallery.count('<figure class="linework') == page("gallery.md").count("```diagram")


def test_every_kind_theme_and_template_is_shown():
    gallery = page("gallery.md")
    for kind in get_args(vocabulary.DiagramKind) + get_args(vocabulary.NodeKind):
        assert f"kind: {kind}" in gallery or f"kind `{kind}`" in gallery
    for theme in THEMES:
        assert f"theme: {theme}\n" in page("themes.md")
    for template in Catalog(Options()).search():
        assert page("templates.md").count(f"template: {template.key}\n") >= 2


def test_every_key_of_diagramir_is_described():
    text = page("diagramir.md")
    for model in (models.Diagram, models.Node, models.Group, models.Edge):
        for name, field in model.model_fields.items():
            assert re.search(rf"`(\{{from: a, )?{field.alias or name}[`:]", text), name


def test_the_diagnostics_page_lists_the_codes_that_are_raised():
    listed = set(re.findall(r"`([a-z]+\.[a-z_]+)`", page("diagnostics.md")))
    families = "|".join({code.split(".")[0] for code in listed})
    code = "\n".join(path.read_text("utf-8") for path in SOURCE.rglob("*.py"))
    raised = set(re.findall(rf'"((?:{families})\.(?!py"|js"|md"|json"|css")[a-z_]{{4,}})"', code))
    assert raised - listed == set()
    assert [name for name in listed - raised if f'"{name.split(".")[1]}"' not in code] == []


def test_every_command_is_described():
    for module in (SOURCE / "cli/commands").glob("[a-z]*.py"):
        assert f"`linework {module.stem.rstrip('_')}" in page("commands.md")


def test_the_readme_shows_a_picture_of_its_source():
    readme = (ROOT / "README.md").read_text("utf-8")
    drawing = linework.loads(re.search(r"```diagram\n(.*?)```", readme, re.DOTALL)[1])
    assert drawing.diagnostics == []
    for node in drawing.diagram.nodes.values():
        assert f">{node.label}<" in page("assets/checkout.svg")
    for target in re.findall(r"\]\(([^)]+)\)", readme):
        assert (ROOT / target).is_file(), target
