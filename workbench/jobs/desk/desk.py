"""The book and all work on it, as the user sees it now. It changes only through `edits`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from workbench.book.address import Addresses
from workbench.book.candidate import Candidate
from workbench.book.glossary import Term
from workbench.book.link import Alignment
from workbench.book.structure import DRAFT, PLAIN, SOURCE, TAILORED, Book, Chapter, Paragraph, Segment
from workbench.book.study import Study
from workbench.book.text import Text
from workbench.jobs.provenance import reference_is_model_written
from workbench.jobs.tailor import Aim, last_aim
from workbench.progress import Job, Progress
from workbench.project.candidates import Offers
from workbench.project.runs import Run
from workbench.project.store import open_project


@dataclass(frozen=True, slots=True)
class Place:
    index: int  # in `Desk.order`
    segment: Segment
    paragraph: Paragraph
    chapter: Chapter


@dataclass
class Desk:
    """Every mapping of work is by segment id, and has only segments that the book has now."""

    path: Path
    identity: str
    book: Book
    target_language: str
    renderings: dict[str, dict[int, Text]]  # always has source, plain, tailored and draft
    candidates: Offers
    pinned: set[int]  # where the tailored text is the user's pick
    confirmed: set[int]
    notes: dict[int, str]
    terms: tuple[Term, ...]
    alignments: dict[str, Alignment]  # by rendering
    aim: Aim
    run: Run | None  # the translation whose candidates these are
    last_id: int
    model_written: bool = False  # the reference is no human's
    addresses: Addresses = field(default_factory=Addresses)
    studies: Mapping[str, Study] = field(default_factory=dict)  # by id; replaced whole, never changed
    order: Sequence[int] = field(init=False)
    places: Mapping[int, Place] = field(init=False)
    _retired: dict[int, list[Any]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._survey()

    def snapshot(self) -> "Desk":
        """A copy for another thread to read while this one goes on changing."""
        copy = object.__new__(Desk)
        vars(copy).update(vars(self))
        copy.renderings = {name: dict(texts) for name, texts in self.renderings.items()}
        copy.candidates, copy.alignments = self.candidates.copy(), dict(self.alignments)
        copy.pinned, copy.confirmed, copy.notes = set(self.pinned), set(self.confirmed), dict(self.notes)
        return copy

    def shown_candidate(self, segment: int) -> Candidate | None:
        """The candidate that the tailored text is. One that tailoring combined is none."""
        text = self.renderings[TAILORED].get(segment)
        return next((each for each in self.candidates.get(segment, ()) if each.text == text), None)

    def offer(self, segment: int, candidates: Sequence[Candidate]) -> None:
        """Give a segment its candidates, or with none take them away. The machine's texts follow."""
        plain, tailored = self.renderings[PLAIN], self.renderings[TAILORED]
        if candidates:
            self.candidates[segment] = candidates
            plain[segment] = candidates[0].text
            tailored.setdefault(segment, candidates[0].text)
        else:
            self.candidates.pop(segment, None)
            plain.pop(segment, None)

    def resegment(self, number: int, segments: tuple[Segment, ...]) -> tuple[Segment, ...]:
        """Give a paragraph other segments, and return its old ones. Work goes and comes with them."""
        chapter, paragraph = next((c, p) for c in self.book.chapters for p in c.paragraphs if p.id == number)
        paragraphs = tuple(replace(p, segments=segments) if p is paragraph else p for p in chapter.paragraphs)
        chapters = tuple(replace(c, paragraphs=paragraphs) if c is chapter else c for c in self.book.chapters)
        self.book = replace(self.book, chapters=chapters)
        self._survey()
        mappings: list[Any] = [
            self.candidates,
            self.notes,
            *(self.renderings[n] for n in (PLAIN, TAILORED, DRAFT)),
        ]
        for segment in _ids(paragraph.segments) - _ids(segments):
            held = [mapping.pop(segment, None) for mapping in mappings]
            self._retired[segment] = [held, segment in self.pinned, segment in self.confirmed]
            self.pinned.discard(segment)
            self.confirmed.discard(segment)
            del self.renderings[SOURCE][segment]
        for segment in _ids(segments) & self._retired.keys():
            held, pinned, confirmed = self._retired.pop(segment)
            for mapping, value in zip(mappings, held, strict=True):
                if value is not None:
                    mapping[segment] = value
            self.pinned |= {segment} if pinned else set()
            self.confirmed |= {segment} if confirmed else set()
        self.renderings[SOURCE].update({segment.id: segment.text for segment in segments})
        self.last_id = max(self.last_id, *_ids(segments))
        return paragraph.segments

    def _survey(self) -> None:
        found = ((s, p, c) for c in self.book.chapters for p in c.paragraphs for s in p.segments)
        self.places = {place[0].id: Place(index, *place) for index, place in enumerate(found)}
        self.order = list(self.places)


def _ids(segments: Iterable[Segment]) -> set[int]:
    return {segment.id for segment in segments}


def open_desk(path: Path) -> Job[Desk]:
    yield Progress("Opening")
    with open_project(path) as project:
        book, candidates = project.book(), project.candidates.all()
        always: dict[str, dict[int, Text]] = {name: {} for name in (SOURCE, PLAIN, TAILORED, DRAFT)}
        renderings = always | project.renderings.all(book, candidates)
        return Desk(
            path,
            project.identity,
            book,
            project.target_language,
            renderings,
            candidates,
            set(project.renderings.pinned()),
            project.drafts.confirmed(),
            project.drafts.notes(),
            tuple(project.termbase.terms()),
            {name: found for name in renderings if (found := project.alignments.get(name))},
            last_aim(project),
            project.runs.current(),
            project.last_segment_id(),
            reference_is_model_written(project),
            project.addresses.get(),
            project.studies.all(),
        )
