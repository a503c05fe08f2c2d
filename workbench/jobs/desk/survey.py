"""How far the work on each segment and chapter has come."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

from workbench.book.address import pronouns
from workbench.book.candidate import Flag, flags_of
from workbench.book.link import WEAK, Alignment
from workbench.book.structure import DRAFT, PLAIN, TAILORED, Chapter
from workbench.jobs.desk.desk import Desk
from workbench.metrics.precedence import precedence

_FIRST_WORDS = 60  # characters


class State(StrEnum):
    TRANSLATED = "translated"  # by the machine or by the user
    DRAFTED = "drafted"
    UNREVIEWED = "unreviewed"
    FLAGGED = "flagged"
    TAILORED = "changed by tailoring"
    WEAK = "weakly aligned"
    NOTED = "noted"
    MISADDRESSED = "in the other form of address"


class Survey:
    """The segments in each state, and their number by chapter id. It holds for one structure of the book."""

    def __init__(self, desk: Desk) -> None:
        self.segments: dict[State, set[int]] = {state: set() for state in State}
        self.counts: dict[State, Counter[int]] = {state: Counter() for state in State}
        self.sizes = Counter(place.chapter.id for place in desk.places.values())
        self._alignments: list[Alignment] = []
        self._weak: set[int] = set()
        self.update(desk, desk.order)

    def update(self, desk: Desk, segments: Iterable[int]) -> set[int]:
        """Look at some segments again. Returns the chapters whose counts have changed."""
        if list(map(id, desk.alignments.values())) != list(map(id, self._alignments)):
            self._alignments = list(desk.alignments.values())
            links = (link for alignment in self._alignments for link in alignment.links)
            self._weak = {segment for link in links if link.confidence < WEAK for segment in link.sources}
        chapters = set()
        for segment in segments:
            precedence.give_way()
            chapter = desk.places[segment].chapter.id
            for state, holds in self._states(desk, segment):
                members = self.segments[state]
                if holds != (segment in members):
                    members ^= {segment}
                    self.counts[state][chapter] += 1 if holds else -1
                    chapters.add(chapter)
        return chapters

    def _states(self, desk: Desk, segment: int) -> Iterable[tuple[State, bool]]:
        plain, tailored = desk.renderings[PLAIN].get(segment), desk.renderings[TAILORED].get(segment)
        drafted = segment in desk.renderings[DRAFT]
        return (
            (State.TRANSLATED, drafted or tailored is not None),
            (State.DRAFTED, drafted),
            (State.UNREVIEWED, segment not in desk.confirmed),
            (State.FLAGGED, bool(open_flags(desk, segment))),
            (State.TAILORED, plain is not None and tailored is not plain and tailored != plain),
            (State.WEAK, segment in self._weak),
            (State.NOTED, segment in desk.notes),
            (State.MISADDRESSED, misaddressed(desk, segment)),
        )


def open_flags(desk: Desk, segment: int) -> tuple[Flag, ...]:
    """What the checks found in the tailored text. Confirming a sentence settles that."""
    if segment in desk.confirmed or segment not in desk.candidates:
        return ()
    first = desk.candidates.first(segment)  # mostly the one, and it spares reading the others
    shown = desk.renderings[TAILORED].get(segment, first.text)
    return first.flags if shown == first.text else flags_of(shown, desk.candidates[segment])


def misaddressed(desk: Desk, segment: int) -> bool:
    """Whether the draft, or else the tailored text, goes against the setting. Confirming settles that."""
    place = desk.places[segment]
    form = desk.addresses.at(place.chapter.id, segment)
    if form is None or segment in desk.confirmed:
        return False
    text = desk.renderings[DRAFT].get(segment, desk.renderings[TAILORED].get(segment))
    reader = pronouns(desk.book.language, desk.target_language)
    return text is not None and form.other in reader.forms(place.segment.text.plain, text.plain)


def chapter_name(chapter: Chapter) -> str:
    """Its title, or else its first words."""
    if chapter.title:
        return chapter.title
    opening = next(filter(None, (" ".join(s.text.plain.split()) for s in chapter.segments())), "Untitled")
    return opening if len(opening) <= _FIRST_WORDS else opening[:_FIRST_WORDS].rsplit(" ", 1)[0] + "…"
