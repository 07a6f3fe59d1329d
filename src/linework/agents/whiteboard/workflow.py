"""The steps from a photo to a checked drawing."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from pydantic_ai import BinaryContent

from linework.agents.model import ModelConfig, explain_failure
from linework.agents.whiteboard import prompts
from linework.agents.whiteboard.asking import ModelReply, ask
from linework.agents.whiteboard.photo import prepare
from linework.agents.whiteboard.result import problems_in
from linework.agents.whiteboard.steps import StepName, Steps
from linework.agents.whiteboard.transcript import Transcript
from linework.diagnostics import DiagramError
from linework.editing.tracing import Traced, trace
from linework.render import render_png
from linework.source import Options
from linework.text import font_set
from linework.workspace.pictures import scale_for_model
from linework.workspace.refusals import Refusal, refusing


@dataclass(frozen=True, slots=True)
class ImportResult:
    traced: Traced | None
    """The best result, if there is any."""
    stop: Refusal | None
    """Why the import ended early."""
    is_confirmed: bool
    """Whether the model, shown this very result beside the photo, found nothing to correct."""


@dataclass(frozen=True, slots=True)
class _Candidate:
    transcript: Transcript
    traced: Traced | None
    problems: list[str]
    png: bytes = b""


class Workflow:
    def __init__(self, config: ModelConfig, options: Options, steps: Steps) -> None:
        self._model, self._settings = config.connect(), config.settings
        self._options, self._steps = options, steps
        self._pictures: list[BinaryContent] = []
        self._transcript = Transcript()
        self._best = _Candidate(self._transcript, None, [])
        self._is_confirmed = False
        self._work: asyncio.Task[None] | None = None

    async def run(self, photo: bytes) -> ImportResult:
        """Neither a failure nor cancelling raises: the result says why it ended."""
        stop, self._work = None, asyncio.create_task(self._take_steps(photo))
        try:
            with refusing():
                await self._work
        except asyncio.CancelledError:
            stop = Refusal("cancelled", "the import was cancelled")
        except Refusal as refusal:
            stop = refusal
        except Exception as error:  # whatever a provider's client raises, what was read is kept
            stop = explain_failure(error) or Refusal(
                "model_failed", f"it failed: {type(error).__name__}"
            )
        if self._transcript != self._best.transcript:
            with suppress(OSError):  # a full disk must not cost the result
                await self._convert()
        return ImportResult(self._best.traced, stop, self._is_confirmed)

    def cancel(self) -> None:
        if self._work:
            self._work.cancel()

    async def _take_steps(self, photo: bytes) -> None:
        async with self._model:
            await self._draw(await self._prepare(photo))

    async def _draw(self, size: tuple[int, int]) -> None:
        await self._read("read", prompts.read(*size))
        await self._read("review", prompts.review(self._transcript.csv))
        await self._convert()
        await self._repair()
        if not self._best.traced:
            raise Refusal("nothing_read", "the model found no diagram in the photo")
        for _ in range(prompts.COMPARISONS):
            picture = BinaryContent(self._best.png, media_type="image/png")
            if not await self._correct("compare", prompts.compare(self._transcript.csv), picture):
                break
            await self._repair()

    async def _prepare(self, content: bytes) -> tuple[int, int]:
        with self._steps.take("prepare"):
            photo = await asyncio.to_thread(prepare, content)
            self._steps.keep(".jpg", photo.jpeg)
        self._pictures = [BinaryContent(photo.jpeg, media_type="image/jpeg")]
        return photo.width, photo.height

    async def _read(self, name: StepName, question: str) -> None:
        """The rows that have come count, even if the answer breaks off."""
        with self._steps.take(name) as step:
            answer = self._answer()
            try:
                await ask(self._model, self._settings, [*self._pictures, question], answer)
            finally:
                with suppress(DiagramError):
                    amended = self._transcript.amended(answer.text)
                    step.changes = _changes(self._transcript, amended)
                    step.discarded = _removes_most(self._transcript, amended)
                    self._transcript = self._transcript if step.discarded else amended
                self._steps.keep("-answer.txt", answer.text)
                self._steps.keep(".csv", self._transcript.csv)

    async def _convert(self) -> None:
        with self._steps.take("convert"):
            self._best = await asyncio.to_thread(self._candidate, self._transcript)
            self._keep(self._best)

    async def _repair(self) -> None:
        while self._best.problems and self._steps.attempts("repair") < prompts.REPAIRS:
            question = prompts.repair(self._transcript.csv, self._best.problems[:40])
            if not await self._correct("repair", question):
                break

    async def _correct(self, name: StepName, question: str, *more: BinaryContent) -> bool:
        """Whether the model tried to change anything. A change for the worse is not taken."""
        with self._steps.take(name) as step:
            answer, best = self._answer(), self._best
            try:
                await ask(self._model, self._settings, [*self._pictures, *more, question], answer)
            finally:
                self._steps.keep("-answer.txt", answer.text)
            amended = self._transcript.amended(answer.text)
            step.changes, step.problems = _changes(self._transcript, amended), len(best.problems)
            if amended == self._transcript and prompts.is_all_well(answer.text):
                self._is_confirmed = name == "compare"
                return False
            candidate = await asyncio.to_thread(self._candidate, amended)
            self._keep(candidate)
            is_worse = name == "repair" and len(candidate.problems) > len(best.problems)
            step.discarded = bool(best.traced) and (
                is_worse or not candidate.traced or _removes_most(best.transcript, amended)
            )
            if not step.discarded:
                self._transcript, self._best = amended, candidate
            return True

    def _answer(self) -> ModelReply:
        step = self._steps.taken[-1]

        def count() -> None:
            step.lines = answer.text.count("\n")
            self._steps.on_change()

        answer = ModelReply(count)
        return answer

    def _candidate(self, transcript: Transcript) -> _Candidate:
        try:
            traced = trace(transcript.table, self._options)
        except DiagramError as error:
            return _Candidate(transcript, None, problems_in(list(error.diagnostics)))
        fonts = font_set(self._options.fonts)
        png = render_png(traced.scene, fonts, scale=scale_for_model(traced.scene, fonts, 1.5))
        return _Candidate(transcript, traced, problems_in(traced.diagnostics), png)

    def _keep(self, candidate: _Candidate) -> None:
        self._steps.taken[-1].problems = len(candidate.problems)
        self._steps.keep(".csv", candidate.transcript.csv)
        if candidate.traced:
            self._steps.keep(".png", candidate.png)
        if candidate.problems:
            self._steps.keep("-problems.txt", "".join(f"{line}\n" for line in candidate.problems))


def _changes(old: Transcript, new: Transcript) -> int:
    settled = {key for found in set(old.unread) - set(new.unread) for key in found.ids}
    return len(settled | {row.id for row in set(old.rows) ^ set(new.rows)})


def _removes_most(old: Transcript, new: Transcript) -> bool:
    """A correction that removes most of the drawing is the model's mistake."""
    return 2 * len(new.rows) < len(old.rows)
