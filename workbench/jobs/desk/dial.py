"""Tailoring the open book again from its stored candidates."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from workbench.book.candidate import Candidate
from workbench.book.glossary import Term
from workbench.book.structure import PLAIN, TAILORED, Segment
from workbench.book.text import Text
from workbench.errors import CopiaError
from workbench.jobs.choices import choices_for
from workbench.jobs.desk.desk import Desk
from workbench.jobs.desk.edits import SetAim, SetTailored
from workbench.jobs.desk.journal import Change
from workbench.jobs.tailor import Aim
from workbench.jobs.targets import AUTO, resolve_target, tokens_of
from workbench.metrics.lexical import diversity
from workbench.tailoring.choice import Choice
from workbench.tailoring.steered import Helm
from workbench.tailoring.target import TOLERANCE

NOTCHES = 12  # the dial's steps from plainest to richest
_BEYOND = 1.1  # an end of the dial asks for this much more, so as to get all that there is


@dataclass(frozen=True, slots=True)
class Reach:
    """The MTLD that each notch of the dial stands for, and the tailored book's now."""

    stops: Sequence[float]
    now: float

    @classmethod
    def between(cls, low: float, plain: float, high: float, now: float) -> "Reach":
        """A target near the plain figure changes nothing, so that whole stretch is one notch."""
        under, over = plain / (1 + TOLERANCE), plain / (1 - TOLERANCE)
        down, up = max(under - low, 0), max(high - over, 0)
        lower = min(max(round(NOTCHES * down / (down + up or 1)), 1), NOTCHES - 1)
        plainer = [under - down * step / lower for step in range(lower, 0, -1)]
        richer = [over + up * step / (NOTCHES - lower) for step in range(1, NOTCHES - lower + 1)]
        return cls((*plainer, plain, *richer), now)

    @property
    def notch(self) -> int:
        return min(range(NOTCHES + 1), key=lambda notch: abs(self.stops[notch] - self.now))

    def asked(self, notch: int) -> str:
        return f"{self.stops[notch] * {0: 1 / _BEYOND, NOTCHES: _BEYOND}.get(notch, 1):.1f}"


@dataclass(frozen=True, slots=True)
class Plan:
    """What tailoring to an aim would do."""

    aim: Aim
    texts: Mapping[int, Text]  # only those that would change
    mtld: float | None  # of the tailored book
    on_target: bool

    def change(self) -> Change:
        return Change("tailoring", [SetAim(self.aim), SetTailored(self.texts)])


@dataclass(frozen=True, slots=True)
class _Basis:
    """What the guards' verdicts rest on."""

    segments: Sequence[Segment]
    candidates: Mapping[int, Sequence[Candidate]]
    terms: tuple[Term, ...]


class Dial:
    """Is given snapshots, on one thread. It prepares the book again only as far as it has changed."""

    def __init__(self) -> None:
        self._basis = _Basis((), {}, ())
        self._index: dict[int, int] = {}
        self._pinned: dict[int, Text] = {}
        self._choices: Sequence[Choice] = ()
        self._helm: Helm | None = None

    def reach(self, desk: Desk) -> Reach | None:
        """None where the candidates leave no choice."""
        ends = self._prepared(desk).reach() if desk.candidates else None
        now = diversity(tokens_of(desk.renderings[TAILORED], self._basis.segments)).mtld
        return Reach.between(*ends, now) if ends and now and ends[0] < ends[-1] else None

    def plan(self, desk: Desk, asked: str) -> Plan:
        """`asked` is plain, auto, reference, draft or an MTLD figure."""
        helm = self._prepared(desk)
        segments, tailored = self._basis.segments, desk.renderings[TAILORED]
        wanted = AUTO if asked == PLAIN else asked
        target = resolve_target(desk.renderings, segments, wanted, desk.book.language, desk.target_language)
        if asked == PLAIN:
            picks = tuple(choice.start for choice in self._choices)
            aim, on_target = Aim(PLAIN, wanted, target), True
        else:
            steering = helm.steer(target)
            picks, on_target, aim = steering.picks, steering.on_target, Aim(asked=wanted, target=target)
        chosen = zip(segments, self._choices, picks, strict=True)
        texts = {segment.id: choice.candidates[pick].text for segment, choice, pick in chosen}
        changed = {segment: text for segment, text in texts.items() if text != tailored[segment]}
        return Plan(aim, changed, diversity(tokens_of(texts, segments)).mtld, on_target)

    def reasons(self, desk: Desk, segment: int) -> list[str]:
        """For each of a segment's candidates, why tailoring chose it or did not."""
        candidates = desk.candidates.get(segment)
        if not candidates:
            return []
        # A change elsewhere in the book barely bears on this sentence, so it is not worth preparing again.
        known = self._basis.candidates.get(segment) == candidates and self._basis.terms == desk.terms
        helm = self._helm if self._helm and known else self._prepared(desk)
        place, shown = self._index[segment], desk.renderings[TAILORED].get(segment)
        found = []
        for index, candidate in enumerate(candidates):
            chosen = candidate.text == shown
            if segment in desk.pinned and chosen:
                found.append("Your pick, which tailoring keeps")
            elif segment in desk.pinned and not helm.guards.barred(place, index):
                found.append("Passed over for your pick")
            elif desk.aim.method == PLAIN and not helm.guards.barred(place, index):
                found.append("Not tried, as tailoring is off" if index else "The model's first choice")
            else:
                found.append(helm.reason(place, index, chosen))
        return found

    def _prepared(self, desk: Desk) -> Helm:
        segments = [desk.places[number].segment for number in desk.order if number in desk.candidates]
        if not segments:
            raise CopiaError("Nothing is translated yet; translate the book first.")
        basis = _Basis(segments, dict(desk.candidates), desk.terms)
        pinned = {segment: desk.renderings[TAILORED][segment] for segment in desk.pinned}
        if self._helm and basis == self._basis and pinned == self._pinned:
            return self._helm
        languages = desk.book.language, desk.target_language
        choices = choices_for(segments, basis.candidates, pinned, desk.terms, *languages)
        if self._helm and basis == self._basis:
            self._helm.repin(choices)
        else:
            self._helm = Helm(choices, *languages)
        self._basis, self._pinned, self._choices = basis, pinned, choices
        self._index = {segment.id: index for index, segment in enumerate(segments)}
        return self._helm
