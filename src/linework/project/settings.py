"""The options of the plugin and of the extension, read and checked in one place."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal

from linework.diagnostics import did_you_mean
from linework.languages import LANGUAGES
from linework.source import Format


class SettingsError(ValueError):
    """The site's configuration is wrong. The message says how."""


@dataclass(frozen=True, slots=True)
class Settings:
    """The options as the site's configuration gives them. Paths start at its folder."""

    mermaid: bool = False
    png: bool = True
    png_scale: float = 1.0
    viewer: bool = True
    theme: str = "classic"
    style: Literal["clean", "sketch"] = "clean"
    fonts: tuple[str, ...] = ()
    icons: tuple[str, ...] = ()
    templates: tuple[str, ...] = ()
    publish: tuple[str, ...] = ()
    require_review: bool = False
    ignore: tuple[str, ...] = ()
    cache_dir: str = ".cache/plugin/linework"

    @classmethod
    def read(cls, given: Mapping[str, Any]) -> Settings:
        defaults = {field.name: field.default for field in fields(cls)}
        values = {}
        for name, value in given.items():
            if name == "enabled" or value is None:  # MkDocs gives every plugin `enabled`
                continue
            if name not in defaults:
                hint = did_you_mean(str(name), defaults) or f"there are {', '.join(defaults)}"
                raise SettingsError(f'no option "{name}"; {hint}')
            values[name] = _checked(name, value, defaults[name])
        return cls(**values)

    def draws_fences(self, format: Format) -> bool:
        option = LANGUAGES[format].fence_option
        return option is None or bool(getattr(self, option))


def _checked(name: str, value: Any, default: object) -> Any:
    if isinstance(default, bool):
        wanted, right = "true or false", isinstance(value, bool)
    elif isinstance(default, float):
        wanted, right = (
            "a number from 0.1 to 10",
            type(value) in (int, float) and 0.1 <= value <= 10,
        )
    elif isinstance(default, tuple):
        items = value if isinstance(value, list | tuple) else [value]
        wanted, right = "a list of text", all(isinstance(item, str) for item in items)
        value = tuple(items) if right else value
    elif name == "style":
        wanted, right = "clean or sketch", value in ("clean", "sketch")
    else:
        wanted, right = "text", isinstance(value, str) and value != ""
    if not right:
        raise SettingsError(f'the option "{name}" must be {wanted}, not {value!r}')
    return value
