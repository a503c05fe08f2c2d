"""The book and its renderings, as the user sees them now."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from workbench.book.candidate import Candidate
from workbench.book.structure import PLAIN, TAILORED, Book, Rendering
from workbench.book.text import Text
from workbench.jobs.tailor import last_target
from workbench.progress import Job, Progress
from workbench.project.store import Write, open_project
from workbench.tailoring.target import Target


@dataclass
class Desk:
    path: Path
    identity: str
    book: Book
    target_language: str
    renderings: dict[str, dict[int, Text]]
    candidates: dict[int, Sequence[Candidate]]
    pinned: set[int]
    target: Target | None

    def pick(self, segment: int, text: Text) -> Write:
        """Make a candidate the tailored text for good. Returns the write that saves that."""
        self.renderings[TAILORED][segment] = text
        self.pinned.add(segment)
        return lambda project: project.renderings.pin(segment, text)

    def receive(self, candidates: Mapping[int, Sequence[Candidate]]) -> dict[str, Rendering]:
        """Take in a batch that a translation has committed. Returns what changed, by rendering."""
        self.candidates.update(candidates)
        plain = {segment: found[0].text for segment, found in candidates.items()}
        self.renderings[PLAIN].update(plain)
        return {PLAIN: plain, TAILORED: self.retailor(plain)}

    def retailor(self, texts: Rendering) -> Rendering:
        """Take in a tailoring's choices wherever the user has made none. Returns those that are new."""
        tailored = self.renderings[TAILORED]
        new = {s: text for s, text in texts.items() if s not in self.pinned and tailored.get(s) != text}
        tailored.update(new)
        return new


def open_desk(path: Path) -> Job[Desk]:
    yield Progress("Opening")
    with open_project(path) as project:
        names = dict.fromkeys([*project.renderings.names(), PLAIN, TAILORED])
        return Desk(
            path,
            project.identity,
            project.book(),
            project.target_language,
            {name: project.renderings.get(name) for name in names},
            dict(project.candidates.all()),
            set(project.renderings.pinned()),
            last_target(project),
        )
