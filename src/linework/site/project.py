"""A docs project: its folders and Linework's settings, read without loading its plugins."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from linework import limits
from linework.diagnostics import Diagnostic, DiagramError
from linework.site.settings import Settings, SettingsError
from linework.source import Options, Source, format_of

_CONFIG_NAMES = ("mkdocs.yml", "mkdocs.yaml", "properdocs.yml", "properdocs.yaml", "zensical.toml")


@dataclass(frozen=True)
class Project:
    root: Path
    """The folder of the configuration file, resolved."""
    docs: Path
    settings: Settings = field(default_factory=Settings)
    icons: tuple[Path, ...] = ()
    config_file: Path | None = None
    snippets: Mapping[str, Any] | None = None
    """The options of `pymdownx.snippets`, if the site uses it."""

    @property
    def mermaid(self) -> bool:
        return self.settings.mermaid

    @cached_property
    def options(self) -> Options:
        theme = self.settings.theme
        return Options(
            theme=str(self._theme_file(theme)) if Path(theme).suffix else theme,
            style=self.settings.style,
            fonts=tuple(self.root / font for font in self.settings.fonts),
            ignore=frozenset(self.settings.ignore),
            root=self.root if self.docs.is_relative_to(self.root) else self._common_folder(),
            docs=self.docs,
            icons=self.icons,
            templates=tuple(self.root / folder for folder in self.settings.templates),
        )

    def name(self, path: Path) -> str:
        """What diagnostics call a file."""
        return (path.relative_to(self.root) if path.is_relative_to(self.root) else path).as_posix()

    def files(self, folder: Path | None = None) -> Iterator[Path]:
        """The pages and diagram files under a folder (by default the docs), in a fixed order."""
        for parent, folders, names in os.walk(folder or self.docs, followlinks=True):
            folders[:] = sorted(x for x in folders if x[0] != "." and x != "node_modules")
            for name in sorted(names):
                if name[0] != "." and (is_page(name) or format_of(name)):
                    yield Path(parent, name)

    def embedded(self, page: Path, target: str) -> Path:
        """Where an image's path leads from a page."""
        start = self.docs if target.startswith("/") else page.parent
        return Path(os.path.normpath(start / target.lstrip("/")))

    def read(self, path: Path, frame: str | None = None) -> Source:
        """A diagram file. Raises `DiagramError` if it is missing, too large or outside."""
        name, kind = self.name(path), format_of(path.name)
        assert kind is not None and self.options.root is not None
        try:
            if not path.resolve().is_relative_to(self.options.root):
                hint = "move it into the folder of the site's configuration"
                message = f'"{path.name}" is outside the project'
                raise DiagramError(Diagnostic("file.outside_project", message, hint=hint))
            limits.require(path.stat().st_size, limits.DRAWING_BYTES, f"bytes in {name}")
            return Source(path.read_bytes(), kind, name, path.parent, frame=frame)
        except (OSError, ValueError, RuntimeError) as error:
            missing = isinstance(error, FileNotFoundError)
            cause = getattr(error, "strerror", None) or error
            message = f'no file "{name}"' if missing else f'cannot read "{name}": {cause}'
            code = "file.not_found" if missing else "file.unreadable"
            raise DiagramError(Diagnostic(code, message)) from None

    def _theme_file(self, name: str) -> Path:
        return next(
            (x for x in (self.root / name, self.docs / name) if x.exists()), self.root / name
        )

    def _common_folder(self) -> Path:
        """With `docs_dir: ../docs`, the project is what holds both folders."""
        return Path(os.path.commonpath([self.root, self.docs]))


def is_page(name: str) -> bool:
    return name.lower().endswith((".md", ".markdown")) and not format_of(name)


def icon_folders(theme_folders: Iterable[str | Path]) -> tuple[Path, ...]:
    return tuple(icons for x in theme_folders if (icons := Path(x, ".icons").resolve()).is_dir())


def find_project(start: Path) -> Project:
    """The project of the nearest configuration file at or above `start`, else the current folder.

    Raises `SettingsError` if that file is wrong.
    """
    start = start.resolve()
    for folder in (start, *start.parents):
        for name in _CONFIG_NAMES:
            if (folder / name).is_file():
                return read_project(folder / name)
    here = Path.cwd().resolve()
    root = here if start.is_relative_to(here) else start if start.is_dir() else start.parent
    return Project(root, root)


def read_project(config_file: Path) -> Project:
    from linework.site import configuration

    root = config_file.parent
    try:
        config = configuration.load(config_file)
        given = configuration.entry(config.get("markdown_extensions"), "linework") or {}
        settings = Settings.read(configuration.entry(config.get("plugins"), "linework") or given)
    except SettingsError as error:
        raise SettingsError(f"{config_file}: {error}") from None
    return Project(
        root,
        (root / str(config.get("docs_dir") or "docs")).resolve(),
        settings,
        icon_folders(configuration.theme_folders(config_file, config.get("theme"))),
        config_file,
        configuration.entry(config.get("markdown_extensions"), "pymdownx.snippets"),
    )
