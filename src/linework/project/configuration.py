"""Reads `mkdocs.yml` or `zensical.toml` as plain data. Nothing that the file names is run."""

from __future__ import annotations

import tomllib
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import yaml
from yaml_env_tag import construct_env_tag  # type: ignore[import-untyped]

from linework.project.settings import SettingsError

_THEME_PACKAGES = {
    "material": ("material", "zensical_ui"),
    "materialx": ("material",),
    "zensical": ("zensical_ui",),
}


class _Loader(yaml.SafeLoader):
    """Knows `!ENV`. Other tags, such as those that import Python, stay as their YAML nodes."""


_Loader.add_constructor("!ENV", construct_env_tag)
_Loader.add_multi_constructor("", lambda _loader, _tag, node: node)


def load(path: Path, inheriting: tuple[Path, ...] = ()) -> dict[str, Any]:
    where = f"{path.name}: " if inheriting else ""
    try:
        text = path.read_text("utf-8-sig")
        config = tomllib.loads(text) if path.suffix == ".toml" else yaml.load(text, _Loader) or {}
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise SettingsError(f"{where}{error.problem} (at line {line})") from None
    except (OSError, ValueError, yaml.YAMLError) as error:
        raise SettingsError(where + " ".join(str(error).split())) from None
    if not isinstance(config, dict):
        raise SettingsError(f"{where}expected keys with values")
    if inherited := config.pop("INHERIT", None):
        parent = (path.parent / str(inherited)).resolve()
        if parent in inheriting:
            raise SettingsError("the configuration inherits from itself")
        config = _merged(load(parent, (*inheriting, parent)), config)
    return dict(config.get("project", config) if path.suffix == ".toml" else config)


def entry(listed: Any, name: str) -> dict[str, Any] | None:
    """The options of one plugin or extension in a list or table of them; None if it is absent."""
    for item in listed if isinstance(listed, list) else [listed]:
        if item == name:
            return {}
        if not isinstance(item, dict):
            continue
        if name in item:
            if not isinstance(options := item[name] or {}, dict):
                raise SettingsError(f'the options of "{name}" must be keys with values')
            return options
        package, _, rest = name.partition(".")
        if rest and package in item:  # TOML nests a name with dots
            return entry(item[package], rest)
    return None


def theme_folders(config_file: Path, theme: Any) -> Iterator[Path]:
    theme = theme if isinstance(theme, dict) else {"name": theme}
    if isinstance(custom := theme.get("custom_dir"), str):
        yield config_file.parent / custom
    name = "zensical" if config_file.suffix == ".toml" else str(theme.get("name"))
    for package in _THEME_PACKAGES.get(name, ()):
        if (spec := find_spec(package)) and spec.origin:
            yield Path(spec.origin).parent / "templates"
            return


def _merged(parent: dict[str, Any], child: dict[str, Any]) -> dict[str, Any]:
    return parent | {
        key: _merged(parent[key], value)
        if isinstance(value, dict) and isinstance(parent.get(key), dict)
        else value
        for key, value in child.items()
    }
