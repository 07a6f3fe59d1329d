"""Finds a Zensical project that would be built without Linework.

Zensical ignores plugins. It then copies every drawing to the site, deleted elements included.
"""

from __future__ import annotations

from importlib.util import find_spec
from pathlib import Path
from typing import Any

from linework.diagnostics import Diagnostic
from linework.project import configuration
from linework.project.project import Project, read_page

_CONFIG_NAMES = ("zensical.toml", "mkdocs.yml", "mkdocs.yaml")  # in Zensical's order


def missing_extension(project: Project) -> Diagnostic | None:
    files = (project.root / name for name in _CONFIG_NAMES)
    if not project.config_file or not (file := next(filter(Path.is_file, files), None)):
        return None
    config = configuration.load(file)
    if configuration.entry(config.get("markdown_extensions"), "linework") is not None:
        return None
    if not (evidence := _evidence(file, config)):
        return None
    lines = read_page(file).split("\n")
    line = next((number for number, text in enumerate(lines, 1) if "linework" in text), 1)
    message = f"Zensical ignores plugins, and would publish the raw diagram files ({evidence})"
    hint = (
        "add the line `[project.markdown_extensions.linework]`"
        if file.suffix == ".toml"
        else "add the line `markdown_extensions: [linework]`, or `- linework` to that list"
    )
    return Diagnostic("host.extension_missing", message, line=line, file=file.name, hint=hint)


def _evidence(file: Path, config: dict[str, Any]) -> str | None:
    """Why Zensical is taken to build the site: `mkdocs.yml` alone does not say."""
    theme = config.get("theme")
    theme = theme if isinstance(theme, dict) else {"name": theme}
    if file.suffix == ".toml" or theme.get("name") == "zensical" or "variant" in theme:
        return "this file configures it"
    site = file.parent / str(config.get("site_dir") or "site")
    pages = (read_page(site / name) for name in ("index.html", "404.html"))
    if any('content="zensical-' in page or "content=zensical-" in page for page in pages):
        return "it built the site last"
    if find_spec("zensical") and not find_spec("material"):
        return "it is installed, and Material for MkDocs is not"
    return None
