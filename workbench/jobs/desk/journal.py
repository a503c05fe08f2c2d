"""Making changes so that they are saved and can be undone."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from workbench.jobs.desk.desk import Desk
from workbench.jobs.desk.edits import Edit, SetLinks, SetSegments, Touched
from workbench.project.store import Project, Write

_PAUSE = 1.5  # seconds after which typing starts a new step of undo


@dataclass(frozen=True, slots=True)
class Change:
    """One thing that the user did."""

    label: str  # completes "Undo ..."; a change with none is not the user's and cannot be undone
    edits: Sequence[Edit]
    segment: int | None = None  # where to look once it is made
    flowing: bool = False  # it sets the same things again at each key, so a run of it is undone as one


class Journal:
    def __init__(self, desk: Desk, save: Callable[[Write], None]) -> None:
        self._desk, self._save = desk, save
        self.undoable: list[Change] = []
        self.redoable: list[Change] = []
        self._last: tuple[str, int | None] | None = None
        self._when = 0.0

    def do(self, change: Change, looking_at: int | None = None) -> Touched:
        touched, back = self._apply(change, looking_at)
        if change.label:
            kind, now = (change.label, looking_at), time.monotonic()
            if not (change.flowing and kind == self._last and now - self._when < _PAUSE):
                self.undoable.append(back)
            self.redoable.clear()
            self._last, self._when = kind if change.flowing else None, now
        return touched

    def undo(self, looking_at: int | None = None) -> tuple[Change, Touched]:
        return self._cross(self.undoable, self.redoable, looking_at)

    def redo(self, looking_at: int | None = None) -> tuple[Change, Touched]:
        return self._cross(self.redoable, self.undoable, looking_at)

    def _cross(
        self, origin: list[Change], goal: list[Change], looking_at: int | None
    ) -> tuple[Change, Touched]:
        change, self._last = origin.pop(), None
        touched, back = self._apply(change, looking_at if _restructures(change) else change.segment)
        goal.append(back)
        return change, touched

    def _apply(self, change: Change, looking_at: int | None) -> tuple[Touched, Change]:
        touched = Touched()
        backs = [edit.apply(self._desk, touched) for edit in change.edits]
        self._save(partial(_save_all, change.edits))
        # Links name segments, so whichever way a split goes, the segments come back before the links do.
        backs.reverse()
        backs.sort(key=lambda edit: isinstance(edit, SetLinks))
        return touched, replace(change, edits=backs, segment=looking_at)


def _save_all(edits: Sequence[Edit], project: Project) -> None:
    for edit in edits:
        edit.save(project)


def _restructures(change: Change) -> bool:
    return any(isinstance(edit, SetSegments) for edit in change.edits)
