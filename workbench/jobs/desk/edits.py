"""Every way in which a desk can change. Each edit can be applied, saved and reversed."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from typing import Protocol

from workbench.book.address import Addresses
from workbench.book.candidate import Candidate
from workbench.book.glossary import Term
from workbench.book.link import Alignment
from workbench.book.structure import DRAFT, PLAIN, TAILORED, Segment
from workbench.book.text import Text
from workbench.jobs.desk.desk import Desk
from workbench.jobs.tailor import Aim, tailoring_recipe
from workbench.project.store import Project

RESTORED = "undo or redo"


@dataclass
class Touched:
    """What some edits changed, so that views need redo no more than that."""

    texts: dict[str, set[int]] = field(default_factory=dict)  # segments by rendering
    segments: set[int] = field(default_factory=set)  # those, and any with other candidates, notes or state
    terms: bool = False
    aim: bool = False  # anything that tailoring aims at, the form of address included
    addresses: bool = False
    structure: bool = False  # anything may have changed, even which segments and renderings there are

    def text(self, rendering: str, segments: Set[int]) -> None:
        self.texts.setdefault(rendering, set()).update(segments)
        self.segments |= segments


class Edit(Protocol):
    def apply(self, desk: Desk, touched: Touched) -> "Edit":
        """Change the desk, and return the edit that changes it back."""

    def save(self, project: Project) -> None: ...


def _set(texts: dict[int, Text], marked: set[int], new: Mapping[int, Text | None], mark: Set[int]) -> None:
    for segment, text in new.items():
        if text is None:
            texts.pop(segment, None)
        else:
            texts[segment] = text
        if text is not None and segment in mark:
            marked.add(segment)
        else:
            marked.discard(segment)


@dataclass(frozen=True, slots=True)
class SetDraft:
    texts: Mapping[int, Text | None]  # None empties a segment
    cause: str  # as the history shows it
    confirmed: Set[int] = frozenset()  # the others in `texts` become unconfirmed

    def apply(self, desk: Desk, touched: Touched) -> Edit:
        draft = desk.renderings[DRAFT]
        back = SetDraft({s: draft.get(s) for s in self.texts}, RESTORED, desk.confirmed & self.texts.keys())
        _set(draft, desk.confirmed, self.texts, self.confirmed)
        touched.text(DRAFT, self.texts.keys())
        return back

    def save(self, project: Project) -> None:
        for segment, text in self.texts.items():
            project.drafts.write(segment, text, self.cause, confirmed=segment in self.confirmed)


@dataclass(frozen=True, slots=True)
class SetTailored:
    texts: Mapping[int, Text | None]  # None goes back to the plain text
    pinned: Set[int] = frozenset()  # the others in `texts` become the machine's choices

    def apply(self, desk: Desk, touched: Touched) -> Edit:
        tailored, plain = desk.renderings[TAILORED], desk.renderings[PLAIN]
        back = SetTailored({s: tailored.get(s) for s in self.texts}, desk.pinned & self.texts.keys())
        texts = {s: plain.get(s) if text is None else text for s, text in self.texts.items()}
        _set(tailored, desk.pinned, texts, self.pinned)
        touched.text(TAILORED, self.texts.keys())
        return back

    def save(self, project: Project) -> None:
        for segment, text in self.texts.items():
            project.renderings.choose(segment, text, pinned=segment in self.pinned)


@dataclass(frozen=True, slots=True)
class SetAim:
    """Goes before the `SetTailored` that it explains."""

    aim: Aim

    def apply(self, desk: Desk, touched: Touched) -> Edit:
        back, desk.aim, touched.aim = SetAim(desk.aim), self.aim, True
        return back

    def save(self, project: Project) -> None:
        if run := project.runs.current():
            project.runs.add(TAILORED, tailoring_recipe(run, self.aim))


@dataclass(frozen=True, slots=True)
class SetCandidates:
    """The first of each is the plain rendering. The project must have been translated at least in part."""

    candidates: Mapping[int, Sequence[Candidate]]

    def apply(self, desk: Desk, touched: Touched) -> Edit:
        back = SetCandidates({segment: desk.candidates.get(segment, ()) for segment in self.candidates})
        for segment, found in self.candidates.items():
            desk.offer(segment, found)
        touched.text(PLAIN, self.candidates.keys())
        touched.text(TAILORED, self.candidates.keys())
        return back

    def save(self, project: Project) -> None:
        if run := project.runs.current():
            project.candidates.replace(run.id, self.candidates)


@dataclass(frozen=True, slots=True)
class SetNote:
    segment: int
    text: str

    def apply(self, desk: Desk, touched: Touched) -> Edit:
        back = SetNote(self.segment, desk.notes.pop(self.segment, ""))
        if self.text:
            desk.notes[self.segment] = self.text
        touched.segments.add(self.segment)
        return back

    def save(self, project: Project) -> None:
        project.drafts.note(self.segment, self.text)


@dataclass(frozen=True, slots=True)
class SetTerms:
    terms: tuple[Term, ...]  # the whole glossary, each source once

    def apply(self, desk: Desk, touched: Touched) -> Edit:
        back, desk.terms, touched.terms = SetTerms(desk.terms), self.terms, True
        return back

    def save(self, project: Project) -> None:
        project.termbase.set_terms(self.terms)


@dataclass(frozen=True, slots=True)
class SetAddresses:
    addresses: Addresses  # all that are set

    def apply(self, desk: Desk, touched: Touched) -> Edit:
        back, desk.addresses = SetAddresses(desk.addresses), self.addresses
        touched.addresses = touched.aim = True
        old, new = back.addresses, self.addresses
        places = desk.places.items()
        touched.segments |= {s for s, p in places if old.at(p.chapter.id, s) != new.at(p.chapter.id, s)}
        return back

    def save(self, project: Project) -> None:
        project.addresses.replace(self.addresses)


@dataclass(frozen=True, slots=True)
class SetLinks:
    rendering: str
    alignment: Alignment  # the same sentences, with other links

    def apply(self, desk: Desk, touched: Touched) -> Edit:
        old = desk.alignments[self.rendering]
        desk.alignments[self.rendering] = self.alignment
        before, after = set(old.links), set(self.alignment.links)
        gone, come = before - after, replace(self.alignment, links=list(after - before))
        texts = desk.renderings[self.rendering]
        for link in gone:
            for segment in link.sources:
                texts.pop(segment, None)
        texts.update(come.rendering())
        touched.text(self.rendering, {segment for link in come.links for segment in link.sources})
        return SetLinks(self.rendering, old)

    def save(self, project: Project) -> None:
        project.alignments.relink(self.rendering, self.alignment)


@dataclass(frozen=True, slots=True)
class SetSegments:
    paragraph: int
    segments: tuple[Segment, ...]

    def apply(self, desk: Desk, touched: Touched) -> Edit:
        touched.structure = True
        return SetSegments(self.paragraph, desk.resegment(self.paragraph, self.segments))

    def save(self, project: Project) -> None:
        project.resegment(self.paragraph, self.segments)
