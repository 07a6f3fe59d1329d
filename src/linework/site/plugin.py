"""The MkDocs plugin. The extension draws; this starts it early and tidies up after it."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority

from linework.site.extension import LineworkExtension
from linework.site.hosts.base import log
from linework.site.hosts.mkdocs import MkDocsBuild
from linework.site.page import Page
from linework.site.project import is_page
from linework.site.searching import index_words
from linework.site.settings import Settings, SettingsError
from linework.site.withholding import exclude, withhold
from linework.site.workers import Workers
from linework.source import format_of

if TYPE_CHECKING:
    from jinja2 import Environment
    from mkdocs.config.base import ConfigErrors, ConfigWarnings
    from mkdocs.config.defaults import MkDocsConfig
    from mkdocs.livereload import LiveReloadServer
    from mkdocs.structure.files import Files


class LineworkPlugin(BasePlugin):  # type: ignore[type-arg, no-untyped-call]
    """One object serves every build of an `mkdocs serve`, so its workers stay warm."""

    build: MkDocsBuild

    def __init__(self) -> None:
        self.workers = Workers()
        self.serving = self.dirty = False
        self.server: LiveReloadServer | None = None
        self.pages_with_diagrams: set[Path] = set()

    def load_config(
        self, options: dict[str, Any], config_file_path: str | None = None
    ) -> tuple[ConfigErrors, ConfigWarnings]:
        self.config = options
        return [], []

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.serving, self.dirty = command == "serve", dirty

    def on_config(self, config: MkDocsConfig) -> None:
        if hasattr(self, "build"):
            self.build.close()
        try:
            # A site that Zensical builds too lists the extension, perhaps with the options.
            settings = Settings.read(self.config or config.mdx_configs.get("linework", {}))
            self.build = MkDocsBuild(config, settings, self.workers, self.serving)
        except SettingsError as error:
            raise PluginError(f"linework: {error}") from None
        self._start_drawing()
        others = [
            x
            for x in config.markdown_extensions
            if x != "linework" and not isinstance(x, LineworkExtension)
        ]
        config["markdown_extensions"] = [*others, LineworkExtension(self.build)]
        index_words(config.plugins, self.build.search_texts)

    @event_priority(50)  # before the blog takes a drawing for a post
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        for file in files.documentation_pages():
            if format_of(file.src_uri):
                exclude(file)
            elif (
                self.dirty
                and self.build.studio.project.docs / file.src_uri in self.pages_with_diagrams
            ):
                # `--dirty` only knows whether the page changed, not whether its diagrams did.
                Path(file.abs_dest_path).unlink(missing_ok=True)

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        withhold(self.build.studio, self.build.sources, files)
        if sheet := self.build.write_styles():
            config.extra_css.insert(0, sheet)

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self.build.finish()
        if shown := self.build.studio.shown:
            drawn = len(shown & self.build.studio.drawn)
            log.info("linework: %d drawn, %d from the cache", drawn, len(shown) - drawn)
        if self.serving:
            self._watch()
        else:
            self.workers.stop()

    def on_serve(self, server: LiveReloadServer, /, **_: Any) -> None:
        self.server = server
        self._watch()

    def on_build_error(self, *, error: Exception) -> None:
        self.workers.stop()

    def on_shutdown(self) -> None:
        if hasattr(self, "build"):
            self.build.close()
        self.workers.stop()

    def _start_drawing(self) -> None:
        """MkDocs has much to do before it renders the first page: let the workers use that time."""
        project = self.build.studio.project
        pages = (Page(project, path) for path in project.files() if is_page(path.name))
        sources = {page.path: list(page.sources(page.text)) for page in pages}
        self.pages_with_diagrams = {path for path, found in sources.items() if found}
        self.build.studio.prepare(source for found in sources.values() for source in found)

    def _watch(self) -> None:
        """MkDocs watches the docs. Watching those again would rebuild twice for one save."""
        project = self.build.studio.project
        for path in (*self.build.read, *project.options.fonts) if self.server else ():
            ours = path.is_relative_to(project.boundary) and not path.is_relative_to(project.docs)
            if self.server and ours and path.exists():
                self.server.watch(str(path))
