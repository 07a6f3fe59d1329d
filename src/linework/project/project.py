"""A docs project: its folders and Linework's settings, read without loading its plugins."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pathspec import GitIgnoreSpec

from linework.diagnostics import Diagnostic, DiagramError, did_you_mean
from linework.files import read_limited
from linework.languages import format_of, readable_format_of
from linework.project.settings import Settings, SettingsError
from linework.source import Format, Options, Source

if TYPE_CHECKING:
    from mkdocs.config.defaults import MkDocsConfig

_CONFIG_NAMES = ("mkdocs.yml", "mkdocs.yaml", "properdocs.yml", "properdocs.yaml", "zensical.toml")


@dataclass(frozen=True)
class Project:
    root: Path
    """The folder of the configuration file, resolved."""
    docs: Path
    settings: Settings = field(default_factory=Settings)
    icons: tuple[Path, ...] = ()
    """The icon folders of the site's theme."""
    config_file: Path | None = None
    snippets: Mapping[str, Any] | None = None
    """The options of `pymdownx.snippets`, if the site uses it."""
    exclude_docs: str = ""

    def __post_init__(self) -> None:
        _patterns(self.settings.publish)
        if self.root.drive.lower() != self.docs.drive.lower():
            raise SettingsError("the docs folder must be on the drive of the configuration file")
        for name, path in zip(self.settings.icons, self.icon_sets, strict=True):
            if not (is_file(path) if path.suffix.lower() == ".json" else os.path.isdir(path)):  # noqa: PTH112
                message = f'the option "icons" names "{name}", which is no folder and no .json file'
                raise SettingsError(message)
        cache = self.cache_folder
        if cache and cache.is_relative_to(self.docs) and self.docs != self.root:
            raise SettingsError('the option "cache_dir" must lie outside the docs folder')

    def edits_fences(self, format: Format) -> bool:
        """The workbench edits the fences that the site draws, and all where there is no site."""
        return self.config_file is None or self.settings.draws_fences(format)

    @cached_property
    def boundary(self) -> Path:
        """No file outside it is read. It is the root, unless `docs_dir` lies outside that."""
        return Path(os.path.commonpath([self.root, self.docs]))

    @property
    def cache_folder(self) -> Path | None:
        """The folder of the build cache. A project without a configuration file has none."""
        return (self.root / self.settings.cache_dir).resolve() if self.config_file else None

    @cached_property
    def icon_sets(self) -> tuple[Path, ...]:
        """What the option `icons` names."""
        return tuple(Path(os.path.normpath(self.root / name)) for name in self.settings.icons)

    @property
    def snippet_folders(self) -> list[Path]:
        given = (self.snippets or {}).get("base_path") or "."
        # A `!relative` tag is no path when the file is read as data: it mostly means the docs.
        folders = given if isinstance(given, list) else [given]
        return [self.root / x if isinstance(x, str) else self.docs for x in folders]

    @cached_property
    def options(self) -> Options:
        theme = self.settings.theme
        return Options(
            theme=str(self._theme_file(theme)) if Path(theme).suffix else theme,
            style=self.settings.style,
            fonts=tuple(self.root / font for font in self.settings.fonts),
            ignore=frozenset(self.settings.ignore),
            root=self.boundary,
            docs=self.docs,
            icons=(*self.icon_sets, *self.icons),
            templates=tuple(self.root / folder for folder in self.settings.templates),
        )

    def publishes(self, path: Path) -> bool:
        """Whether the option `publish` names a file. Its patterns are those of `exclude_docs`."""
        if not self.settings.publish or not path.is_relative_to(self.docs):
            return False
        return _patterns(self.settings.publish).match_file(path.relative_to(self.docs))

    def name(self, path: Path) -> str:
        """What diagnostics call a file."""
        return _name(path, self.root, self.boundary)

    def files(self, folder: Path | None = None) -> Iterator[Path]:
        """The pages and diagram files under a folder (by default the docs), in a fixed order."""
        for parent, folders, names in os.walk(folder or self.docs, followlinks=True):
            folders[:] = sorted(x for x in folders if x[0] != "." and x != "node_modules")
            for name in sorted(names):
                if name[0] != "." and (is_page(name) or format_of(name)):
                    yield Path(parent, name)

    def embedded(self, page: Path, target: str) -> Path:
        """Where an image's path leads from a page."""
        target = target.replace("\\", "/")
        start = self.docs if target.startswith("/") else page.parent
        return Path(os.path.normpath(start / target.lstrip("/")))

    def read(self, path: Path, frame: str | None = None) -> Source:
        """A diagram file. Raises `DiagramError` if it is missing or outside the project."""
        name, kind = self.name(path), readable_format_of(path.name)
        assert kind is not None
        try:
            real = Path(os.path.realpath(path))
        except ValueError:  # a null, or a letter that the locale's file names cannot have
            message = f'no file can be called "{name}" on this system'
            raise DiagramError(Diagnostic("file.missing", message)) from None
        if not real.is_relative_to(self.boundary):
            message = f'"{path.name}" is outside the project'
            raise DiagramError(Diagnostic("file.outside", message))
        if not is_file(path):
            beside = os.listdir(path.parent) if os.path.isdir(path.parent) else []  # noqa: PTH112, PTH208
            hint = did_you_mean(path.name, filter(format_of, sorted(beside)))
            raise DiagramError(Diagnostic("file.missing", f'no file "{name}"', hint=hint))
        return Source(read_limited(path), kind, name, path.parent, frame=frame)

    def _theme_file(self, name: str) -> Path:
        return next(
            (x for x in (self.root / name, self.docs / name) if x.exists()), self.root / name
        )


@lru_cache(maxsize=4)
def _patterns(publish: tuple[str, ...]) -> GitIgnoreSpec:
    try:
        return GitIgnoreSpec.from_lines(publish)
    except ValueError as error:
        raise SettingsError(f'the option "publish" has a wrong pattern: {error}') from None


@lru_cache(maxsize=256)
def _name(path: Path, root: Path, boundary: Path) -> str:
    return Path(os.path.relpath(path, root) if path.is_relative_to(boundary) else path).as_posix()


def is_file(path: Path) -> bool:
    """Unlike `Path.is_file`, it also says no to a name that is too long."""
    return os.path.isfile(path)  # noqa: PTH113


def is_page(name: str) -> bool:
    return name.lower().endswith((".md", ".markdown")) and not format_of(name)


def read_page(path: Path) -> str:
    """A page's text, or nothing if it is generated. The host reports one that is not UTF-8."""
    try:
        return path.read_text("utf-8-sig", "replace")
    except OSError:
        return ""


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


def mkdocs_project(config: MkDocsConfig, settings: Settings) -> Project:
    """The project of a build that is under way."""
    config_file = Path(config.config_file_path or "mkdocs.yml").absolute()
    uses_snippets = "pymdownx.snippets" in config.markdown_extensions
    return Project(
        config_file.parent.resolve(),
        Path(config.docs_dir).resolve(),
        settings,
        icon_folders(config.theme.dirs),
        config_file,
        config.mdx_configs.get("pymdownx.snippets", {}) if uses_snippets else None,
    )


def read_project(config_file: Path) -> Project:
    from linework.project import configuration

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
        str(config.get("exclude_docs") or ""),
    )
