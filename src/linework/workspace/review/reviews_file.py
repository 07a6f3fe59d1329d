"""Reads and changes the project's `linework.reviews.yml` for the workspace."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from pathlib import Path

from linework.diagnostics import DiagramError
from linework.project.reviews import FILE, FORMAT, Decision, Record, Reviews, read_reviews
from linework.workspace.refusals import Refusal
from linework.workspace.review.writer import write_reviews
from linework.workspace.storage import files


class ReviewsFile:
    def __init__(self, root: Path) -> None:
        self._root, self._path = root, root / FILE
        self._noticed = files.stamp(self._path)
        self._stamp: files.Stamp | None = None
        self._reviews = Reviews(format=FORMAT)
        self._sign_offs: dict[str, Decision] = {}

    def read(self) -> Reviews:
        """Return the cached reviews, which must not be changed. Refuses with `unreadable`."""
        if (stamp := files.stamp(self._path)) != self._stamp:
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
        """Yield the reviews as they are on disk, and write back what the block changes."""
        was_noticed, reviews = self._noticed == files.stamp(self._path), self._load()
        before = deepcopy(reviews)
        yield reviews
        if reviews != before:
            old_content = self._path.read_bytes() if self._path.exists() else b""
            files.write(self._path, write_reviews(reviews, old_content))
            if was_noticed:
                self._noticed = files.stamp(self._path)
            with suppress(OSError):  # the review is saved, and merges by hand are still safe
                self._have_git_keep_both_sides()

    def _have_git_keep_both_sides(self) -> None:
        """Set git's `union` merge for the file, unless `.gitattributes` already names it."""
        if not any((folder / ".git").exists() for folder in (self._root, *self._root.parents)):
            return
        path = self._root / ".gitattributes"
        content = path.read_bytes() if path.exists() else b""
        if FILE.encode() not in content:
            newline = b"\r\n" if b"\r\n" in content else b"\n"
            content += newline if content and not content.endswith(b"\n") else b""
            files.write(path, content + f"/{FILE} merge=union".encode() + newline)

    def changed_elsewhere(self) -> bool:
        """Whether another program has changed the file since the last call."""
        noticed, self._noticed = self._noticed, files.stamp(self._path)
        return noticed != self._noticed

    def decision(self, drawing: str, content: str) -> Decision | None:
        """Return the decision on the content with this hash. A person's outweighs an agent's."""
        record = self.read().drawings.get(drawing)
        own = [x for x in record.decisions if x.hash == content] if record else []
        by_weight = sorted(own, key=lambda each: each.kind == "person")
        return self._sign_offs.get(content) or (by_weight[-1] if own else None)

    def drawings(self) -> dict[str, bool]:
        """Each drawing that has a record, and whether a person has ever passed it."""
        with suppress(Refusal):
            records = self.read().drawings.items()
            return {name: any(x.is_sign_off for x in each.decisions) for name, each in records}
        return {}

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
        """Move a record. It is merged with any record that the new name already has."""
        with suppress(Refusal, OSError):  # the drawing has its new name already
            if old not in self.read().drawings:
                return
            with self.changing() as reviews:
                record = reviews.drawings.pop(old)
                if left := reviews.drawings.get(new):
                    record.rejections = max(record.rejections, left.rejections)
                    record.rejected = sorted({*record.rejected, *left.rejected})
                    record.decisions += [x for x in left.decisions if x not in record.decisions]
                    for comment in [x for x in left.comments if x not in record.comments]:
                        comment.id = max((x.id for x in record.comments), default=0) + 1
                        record.comments.append(comment)
                reviews.drawings[new] = record
