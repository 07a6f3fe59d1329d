"""Has a spare core compile the theme's templates while this process loads the pipeline.

MkDocs would compile them after the last page, with every other core idle. For Material that takes
as long as drawing ten diagrams. Jinja finds the code by each template's file and checksum, so the
pages come out the same.
"""

from __future__ import annotations

import marshal
import multiprocessing
import signal
from contextlib import suppress
from functools import cached_property
from multiprocessing.connection import Connection
from types import CodeType

from jinja2 import BytecodeCache, Environment, TemplateError
from jinja2.bccache import Bucket
from jinja2.meta import find_referenced_templates


class Precompiled(BytecodeCache):
    """MkDocs shows plugins its own environment only after the pages, so `draft` is a second one."""

    def __init__(self, draft: Environment) -> None:
        self._draft = draft
        self._line, far = multiprocessing.Pipe(duplex=False)
        context = multiprocessing.get_context("fork")
        self._process = context.Process(target=self._compile, args=[far], daemon=True)
        with far:
            self._process.start()

    def _compile(self, line: Connection) -> None:
        """A page's template, and those that it names. MkDocs will report a broken one."""
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        self._line.close()  # so that sending ends if the parent does
        draft, names, code = self._draft, ["main.html", "404.html"], {}
        assert draft.loader
        for name in names:
            with suppress(TemplateError, OSError, ValueError):
                source, file, _ = draft.loader.get_source(draft, name)
                tree = draft.parse(source, name, file)
                names.extend(x for x in find_referenced_templates(tree) if x and x not in names)
                key = self.get_cache_key(name, file), self.get_source_checksum(source)
                code[key] = draft.compile(tree, name, file)
        with suppress(OSError):
            line.send_bytes(marshal.dumps(code))

    @cached_property
    def _code(self) -> dict[tuple[str, str], CodeType]:
        code: dict[tuple[str, str], CodeType] = {}
        with self._line, suppress(EOFError, OSError):
            code = marshal.loads(self._line.recv_bytes())
        self._process.join()
        return code

    def load_bytecode(self, bucket: Bucket) -> None:
        """Not if a plugin has changed the environment, since it might compile to something else."""
        code = self._code.get((bucket.key, bucket.checksum))
        if _settings(bucket.environment) == _settings(self._draft):
            bucket.code = code

    def dump_bytecode(self, bucket: Bucket) -> None:
        """Nothing is kept beyond the build."""


def _settings(environment: Environment) -> object:
    """All of its state, but for what only finds templates or renders them."""
    unrelated = ("loader", "cache", "bytecode_cache", "globals", "extensions")
    state = {key: value for key, value in vars(environment).items() if key not in unrelated}
    # Extensions add their methods to it, and those are never equal.
    plain = {key: value for key, value in state.items() if not hasattr(value, "__self__")}
    return plain, list(environment.extensions)
