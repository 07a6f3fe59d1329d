"""The project's `linework.reviews.yml`, read again whenever it changes on disk."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from linework.diagnostics import DiagramError
from linework.project.reviews import FILE, FORMAT, Decision, Record, Reviews, read_reviews
from linework.workspace.refusals import Refusal
from linework.workspace.storage import files


class ReviewsFile:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._stamp: files.Stamp | None = None
        self._reviews = Reviews(format=FORMAT)
        self._sign_offs: dict[str, Decision] = {}

    def read(self) -> Reviews:
        """Do not change it. Refuses with `unreadable`: a damaged file is never written over."""
        if (stamp := files.stamp(self._root / FILE)) != self._stamp:
            self._reviews, self._stamp = self._load(), stamp
            self._sign_offs = self._reviews.sign_offs()
        return self._reviews

    def _load(self) -> Reviews:
        try:
            return read_reviews(self._root)
        except DiagramError as error:
            raise Refusal("unreadable", f"{error}; mend that first") from None

    @contextmanager
    def changing(self) -> Iterator[Reviews]:
        reviews = self._load()
        before = reviews.to_yaml()
        yield reviews
        if (after := reviews.to_yaml()) != before:
            files.write(self._root / FILE, after.encode())

    def decision(self, drawing: str, content: str) -> Decision | None:
        """What holds for content with this hash. A person's word outweighs an agent's."""
        record = self.read().drawings.get(drawing)
        own = [x for x in record.decisions if x.hash == content] if record else []
        by_weight = sorted(own, key=lambda each: each.kind == "person")
        return self._sign_offs.get(content) or (by_weight[-1] if own else None)

    def may_have_passed(self, drawing: str) -> bool:
        """Spares a listing the hash of every drawing, in a project that has no reviews."""
        with suppress(Refusal):
            return drawing in self.read().drawings or bool(self._sign_offs)
        return False

    def set_apart(self, old: str, new: str) -> None:
        """Move a deleted drawing's comments and decisions to `new`, since another takes its id.

        The count of rejections stays too, or an agent could reset it by making the drawing again.
        """
        with suppress(Refusal, OSError):
            record = self.read().drawings.get(old)
            if record and (record.comments or record.decisions):
                with self.changing() as reviews:
                    record = reviews.drawings[new] = reviews.drawings[old]
                    count = Record(rejections=record.rejections, rejected=[*record.rejected])
                    reviews.drawings[old] = count

    def rename(self, old: str, new: str) -> None:
        """What is left of a deleted drawing under the new name joins it: no run is shortened."""
        with suppress(Refusal, OSError):  # the drawing has its new name already
            if old not in self.read().drawings:
                return
            with self.changing() as reviews:
                record = reviews.drawings.pop(old)
                if left := reviews.drawings.get(new):
                    record.rejections = max(record.rejections, left.rejections)
                    record.rejected = sorted({*record.rejected, *left.rejected})
                reviews.drawings[new] = record
