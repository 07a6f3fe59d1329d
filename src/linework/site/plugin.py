"""The MkDocs plugin. The extension draws; this starts it early and tidies up after it."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files, InclusionLevel

from linework.languages import EXCALIDRAW, format_of
from linework.project.project import is_page, mkdocs_project, read_page
from linework.project.settings import Settings, SettingsError
from linework.site.extension import LineworkExtension

if TYPE_CHECKING:
    from jinja2 import Environment
    from mkdocs.config.base import ConfigErrors, ConfigWarnings
    from mkdocs.config.defaults import MkDocsConfig
    from mkdocs.livereload import LiveReloadServer

    from linework.site.hosts.mkdocs import MkDocsBuild
    from linework.site.workers import Workers


class LineworkPlugin(BasePlugin):  # type: ignore[type-arg, no-untyped-call]
    """One object serves every build of an `mkdocs serve`, so its workers stay warm."""

    serving = dirty = False
    server: LiveReloadServer | None = None
    workers: Workers | None = None
    build: MkDocsBuild | None = None
    """None until there is a diagram: a site without one loads no more than this module needs."""

    def load_config(
        self, options: dict[str, Any], config_file_path: str | None = None
    ) -> tuple[ConfigErrors, ConfigWarnings]:
        self.config = options
        return [], []

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.serving, self.dirty = command == "serve", dirty

    def on_config(self, config: MkDocsConfig) -> None:
        if self.build:
            self.build.close()
        self.build, self.site = None, config
        try:
            # A site that Zensical builds too lists the extension, perhaps with the options.
            settings = Settings.read(self.config or config.mdx_configs.get("linework", {}))
            self.project = mkdocs_project(config, settings)
        except SettingsError as error:
            raise PluginError(f"linework: {error}") from None
        extension = LineworkExtension(self._begin, mermaid=settings.mermaid)
        listed = (x for x in config.markdown_extensions if not isinstance(x, LineworkExtension))
        config["markdown_extensions"] = [*(x for x in listed if x != "linework"), extension]

        # MkDocs has much to do before it renders the first page: let the workers use that time.
        pages = ((path, read_page(path)) for path in self.project.files() if is_page(path.name))
        self.likely = {path: text for path, text in pages if extension.may_draw(text)}
        if self.likely:
            self._begin().prepare(self.likely)

    @event_priority(50)  # before the blog takes a drawing for a post
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        for file in files.documentation_pages():
            if format_of(file.src_uri):
                file.inclusion = InclusionLevel.EXCLUDED
            elif self.dirty and self.project.docs / file.src_uri in self.likely:
                # `--dirty` only knows whether the page changed, not whether its diagrams did.
                Path(file.abs_dest_path).unlink(missing_ok=True)

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        if self.build or any(format_of(name) == EXCALIDRAW.name for name in files.src_uris):
            self._begin().after_pages(config, files)

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        if self.build:
            self.build.finish()
        if self.serving:
            self._watch()
        else:
            self.on_shutdown()

    def on_serve(self, server: LiveReloadServer, /, **_: Any) -> None:
        self.server = server
        self._watch()

    def on_build_error(self, *, error: Exception) -> None:
        self.on_shutdown()

    def on_shutdown(self) -> None:
        if self.build:
            self.build.close()
        if self.workers:
            self.workers.stop()

    def _begin(self) -> MkDocsBuild:
        from linework.site.hosts.mkdocs import MkDocsBuild
        from linework.site.workers import Workers

        self.workers = self.workers or Workers(always=True)
        self.build = self.build or MkDocsBuild(self.project, self.site, self.workers, self.serving)
        return self.build

    def _watch(self) -> None:
        """MkDocs watches the docs. Watching those again would rebuild twice for one save."""
        project = self.project
        if self.server and self.build:
            for path in (*self.build.read, *project.options.fonts):
                ours = path.is_relative_to(project.boundary) and path.exists()
                if ours and not path.is_relative_to(project.docs):
                    self.server.watch(str(path))
