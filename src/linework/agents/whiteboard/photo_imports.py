"""Run photo imports in the edit server, whether or not their author's page stays open."""

from __future__ import annotations

import asyncio
import secrets
from dataclasses import asdict, dataclass, field
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Any

from linework.agents.model import ModelConfig, configured_model
from linework.agents.whiteboard.result import SUFFIXES, OutputForm, file_of
from linework.agents.whiteboard.steps import Steps
from linework.source import Options, numbered
from linework.workspace.actors import Actor
from linework.workspace.operations import editing, lifecycle
from linework.workspace.places import Place
from linework.workspace.refusals import Refusal, refusing
from linework.workspace.workspace import Workspace

if TYPE_CHECKING:
    from linework.agents.whiteboard.workflow import Workflow

FEATURE = "Reading a photo"
_MOST_AT_ONCE = 3
_REMEMBERED = 50


@dataclass(slots=True)
class PhotoImport:
    actor: Actor
    name: str
    """The result's path under the docs, without its suffix."""
    form: OutputForm
    steps: Steps
    workflow: Workflow | None
    """None once it has ended."""
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    drawing: str | None = None
    stop: Refusal | None = None
    problems: list[str] = field(default_factory=list)
    is_confirmed: bool = False

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "name": self.name,
            "running": self.workflow is not None,
            "steps": [asdict(step) for step in self.steps.taken],
            "drawing": self.drawing,
            "stop": self.stop.to_json()["error"] if self.stop else None,
            "problems": self.problems,
            "confirmed": self.is_confirmed,
        }


def _load(config: ModelConfig, options: Options, steps: Steps) -> Workflow:
    """The model's libraries take seconds to import, so this runs in a thread."""
    from linework.agents.whiteboard.workflow import Workflow

    return Workflow(config, options, steps)


class PhotoImports:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._imports: list[PhotoImport] = []
        self._tasks: set[asyncio.Task[None]] = set()

    def of(self, actor: Actor) -> list[PhotoImport]:
        """A photo may show more than its drawing, so only its author sees an import."""
        return [job for job in self._imports if job.actor.id == actor.id]

    def find(self, actor: Actor, key: str) -> PhotoImport:
        if found := next((job for job in self.of(actor) if job.id == key), None):
            return found
        raise Refusal("not_found", "you have no such import")

    async def start(self, actor: Actor, name: str, form: OutputForm, photo: bytes) -> PhotoImport:
        """Checks all that it can before the first request to the model, which costs money."""
        config, project = configured_model(FEATURE), self._workspace.project
        name = name.removesuffix(SUFFIXES[form])
        place = Place.of_new_file(self._workspace.docs, name + SUFFIXES[form])
        if lifecycle.exists(self._workspace, place.id):
            raise Refusal("already_exists", f'"{place.id}" exists already; choose another name')
        steps = Steps(project.root, PurePosixPath(name).name)
        workflow = await asyncio.to_thread(_load, config, project.options, steps)
        if len(self._tasks) >= _MOST_AT_ONCE:
            raise Refusal("busy", f"{_MOST_AT_ONCE} photos are being read; wait for one to finish")
        job = PhotoImport(actor, name, form, steps, workflow)
        self._imports = [
            x for x in self._imports if x.workflow or x in self._imports[-_REMEMBERED:]
        ] + [job]
        self._tasks.add(task := asyncio.create_task(self._run(job, workflow, photo)))
        task.add_done_callback(self._tasks.discard)
        return job

    async def close(self) -> None:
        """Cancel the running imports. Each saves its best result so far."""
        for job in self._imports:
            if job.workflow:
                job.workflow.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _run(self, job: PhotoImport, workflow: Workflow, photo: bytes) -> None:
        workspace = self._workspace
        try:
            outcome = await workflow.run(photo)
            job.stop, job.is_confirmed = outcome.stop, outcome.is_confirmed
            if outcome.traced:
                with refusing():
                    content, job.problems = await asyncio.to_thread(
                        file_of, outcome.traced, job.form, workspace.project.options
                    )
                    job.drawing = self._save(job, content)
        except Refusal as refusal:
            job.stop = refusal
        finally:
            job.workflow = None

    def _save(self, job: PhotoImport, content: bytes) -> str:
        """Someone may have taken its name meanwhile."""
        workspace = self._workspace
        names = (name + SUFFIXES[job.form] for name in numbered(job.name))
        name = next(name for name in names if not lifecycle.exists(workspace, name))
        editing.create_file(workspace, job.actor, name, content)
        workspace.activity.record(job.actor, "import_drawing", name)
        return name
