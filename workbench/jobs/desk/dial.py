"""Tailoring the open book again from its stored candidates."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from workbench.book.address import Addresses
from workbench.book.candidate import Candidate
from workbench.book.glossary import Term
from workbench.book.structure import PLAIN, TAILORED, Segment
from workbench.book.text import Text
from workbench.collecting import uncollected
from workbench.errors import CopiaError
from workbench.jobs.aim import RANKED, STEERED, Aim
from workbench.jobs.choices import choices_for
from workbench.jobs.desk.desk import Desk
from workbench.jobs.desk.edits import SetAim, SetTailored
from workbench.jobs.desk.journal import Change
from workbench.jobs.desk.makeup import makeup
from workbench.jobs.methods import Picks, Selection, pick
from workbench.jobs.originality import classifier_of
from workbench.jobs.ranking import rank_for
from workbench.jobs.targets import resolve_target, tokens_of
from workbench.metrics.lexical import diversity
from workbench.progress import Job, Progress
from workbench.tailoring.choice import Choice
from workbench.tailoring.classifier import Classifier
from workbench.tailoring.ranked import unfitness
from workbench.tailoring.steered import Helm
from workbench.tailoring.target import TOLERANCE, Target

NOTCHES = 12  # the dial's steps from plainest to richest
_BEYOND = 1.1  # an end of the dial asks for this much more, so as to get all that there is
_PINNED, _PASSED_OVER = "Your pick, which tailoring keeps", "Passed over for your pick"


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
    remarks: Sequence[str] = ()

    @classmethod
    def of(cls, desk: Desk, segments: Sequence[Segment], aim: Aim, picks: Picks) -> "Plan":
        texts = {segment.id: text for segment, text in zip(segments, picks.texts, strict=True)}
        tailored, mtld = desk.renderings[TAILORED], diversity(tokens_of(texts, segments)).mtld
        changed = {segment: text for segment, text in texts.items() if text != tailored.get(segment)}
        return cls(aim, changed, mtld, picks.on_target is not False, picks.remarks)

    def change(self) -> Change:
        return Change("tailoring", [SetAim(self.aim), SetTailored(self.texts)])


def planned(desk: Desk, aim: Aim) -> Job[Plan]:
    """By any method, from a snapshot, with nothing prepared beforehand."""
    yield Progress("Tailoring")
    segments = _translated(desk)
    assert desk.run
    choices, target = _choices(desk, segments), _target(desk, segments, aim.asked)
    aim, picks = yield from pick(
        Selection(choices, target, desk.book, desk.target_language, aim, desk.run.recipe)
    )
    return Plan.of(desk, segments, aim, picks)


def _translated(desk: Desk) -> list[Segment]:
    segments = [desk.places[number].segment for number in desk.order if number in desk.candidates]
    if not segments:
        raise CopiaError("Nothing is translated yet; translate the book first.")
    return segments


def _pins(desk: Desk) -> dict[int, Text]:
    return {segment: desk.renderings[TAILORED][segment] for segment in desk.pinned}


def _choices(desk: Desk, segments: Sequence[Segment]) -> list[Choice]:
    languages = desk.book.language, desk.target_language
    addresses = desk.addresses.by_segment(desk.book)
    return choices_for(
        segments, desk.candidates, _pins(desk), desk.terms, *languages, addresses=addresses, book=desk.book
    )


def _target(desk: Desk, segments: Sequence[Segment], asked: str) -> Target:
    languages = desk.book.language, desk.target_language
    return resolve_target(desk.renderings, segments, asked, *languages, desk.confirmed, desk.run)


def _ranking_reasons(desk: Desk, segment: int) -> list[str]:
    assert desk.run
    [choice] = _choices(desk, [desk.places[segment].segment])
    rank, shown = rank_for(desk.aim, desk.run.recipe.candidates), desk.renderings[TAILORED].get(segment)
    entrants = rank.entrants(replace(choice, pinned=None))
    found = []
    for index, candidate in enumerate(desk.candidates[segment]):
        if segment in desk.pinned:
            found.append(_PINNED if candidate.text == shown else _PASSED_OVER)
        elif candidate.text == shown and index in entrants and entrants[1:]:
            scaled = f", scaled to these {len(entrants)}" if len(entrants) < rank.among else ""
            found.append(f"Chosen: rank {rank.rank} of {rank.among}{scaled}")
        elif candidate.text == shown:
            found.append("Chosen, with no other to rank")
        elif unfit := unfitness(choice, index):
            found.append(f"Ruled out: it {unfit}")
        else:
            found.append("" if index in entrants else f"Not among the {rank.among} likeliest")
    return found


def _bare_reasons(desk: Desk, segment: int) -> list[str]:
    """A plugin's method gives none of its own."""
    shown, pinned = desk.renderings[TAILORED].get(segment), segment in desk.pinned
    chosen, other = (_PINNED, _PASSED_OVER) if pinned else (f"Chosen by the method “{desk.aim.method}”", "")
    return [chosen if candidate.text == shown else other for candidate in desk.candidates[segment]]


@dataclass(frozen=True, slots=True)
class _Basis:
    """What the guards' verdicts rest on."""

    segments: Sequence[Segment]
    candidates: Mapping[int, Sequence[Candidate]]
    terms: tuple[Term, ...]
    addresses: Addresses
    classifier: Classifier | None = None


class Dial:
    """Is given snapshots, on one thread. It prepares the book again only as far as it has changed."""

    def __init__(self) -> None:
        self._basis = _Basis((), {}, (), Addresses())
        self._index: dict[int, int] = {}
        self._pinned: dict[int, Text] = {}
        self._choices: Sequence[Choice] = ()
        self._helm: Helm | None = None
        self._loaded: dict[str | None, Classifier | None] = {}  # the one in use, by its path

    @uncollected()
    def reach(self, desk: Desk, rough: bool = False) -> Reach | None:
        """None where the candidates leave no choice. A `rough` one is for a user who is waiting."""
        keep = bool(desk.aim.keep_tenses)
        ends = self._prepared(desk).reach(keep_tenses=keep, rough=rough) if desk.candidates else None
        now = diversity(tokens_of(desk.renderings[TAILORED], self._basis.segments)).mtld
        return Reach.between(*ends, now) if ends and now and ends[0] < ends[-1] else None

    @uncollected()
    def plan(self, desk: Desk, asked: str) -> Plan:
        """`asked` is plain, auto, reference, draft or an MTLD figure."""
        if asked != PLAIN:
            self._classifier(desk)  # the book is never steered without the one that the user chose
        helm, segments = self._prepared(desk), self._basis.segments
        aim = desk.aim.anew(PLAIN) if asked == PLAIN else desk.aim.anew(STEERED, asked)
        target = _target(desk, segments, aim.asked)
        picks = Picks([each.candidates[each.start].text for each in self._choices])
        if asked != PLAIN:
            steering = helm.steer(target, keep_tenses=bool(aim.keep_tenses))
            picks = Picks(steering.texts, steering.on_target)
        return Plan.of(desk, segments, replace(aim, target=target), picks)

    def reasons(self, desk: Desk, segment: int) -> list[str]:
        """For each of a segment's candidates, why tailoring chose it or did not.

        Where the tailored text is none of them, one more phrase says what it is made of.
        """
        if segment not in desk.candidates:
            return []
        explaining = {
            STEERED: self._steering_reasons,
            PLAIN: self._steering_reasons,
            RANKED: _ranking_reasons,
        }
        found = explaining.get(desk.aim.method, _bare_reasons)(desk, segment)
        if not desk.shown_candidate(segment):
            [choice] = _choices(desk, [desk.places[segment].segment])
            shown = desk.renderings[TAILORED][segment]
            found.append(makeup(choice, shown, desk.book.language, desk.target_language))
        return found

    def _steering_reasons(self, desk: Desk, segment: int) -> list[str]:
        candidates = desk.candidates[segment]
        # A change elsewhere in the book barely bears on this sentence, so it is not worth preparing again.
        known = self._basis.candidates.get(segment) == candidates and self._basis.terms == desk.terms
        known = known and self._basis.addresses == desk.addresses
        helm = self._helm if self._helm and known else self._prepared(desk)
        place, shown = self._index[segment], desk.renderings[TAILORED].get(segment)
        found = []
        for index, candidate in enumerate(candidates):
            chosen = candidate.text == shown
            if segment in desk.pinned and chosen:
                found.append(_PINNED)
            elif segment in desk.pinned and not helm.guards.barred(place, index):
                found.append(_PASSED_OVER)
            elif desk.aim.method == PLAIN and not helm.guards.barred(place, index):
                found.append("Not tried, as tailoring is off" if index else "The model's first choice")
            else:
                found.append(helm.reason(place, index, shown))
        return found

    def _classifier(self, desk: Desk) -> Classifier | None:
        if desk.aim.classifier not in self._loaded:
            self._loaded = {desk.aim.classifier: classifier_of(desk.aim, desk.target_language)}
        return self._loaded[desk.aim.classifier]

    def _prepared(self, desk: Desk) -> Helm:
        segments, pinned, classifier = _translated(desk), _pins(desk), None
        with suppress(CopiaError):  # its file may have gone, and the book can still be read about
            classifier = self._classifier(desk)
        basis = _Basis(segments, dict(desk.candidates), desk.terms, desk.addresses, classifier)
        if self._helm and basis == self._basis and pinned == self._pinned:
            return self._helm
        choices = _choices(desk, segments)
        if self._helm and basis == self._basis:
            self._helm.repin(choices)
        else:
            self._helm = Helm(choices, desk.book.language, desk.target_language, classifier)
        self._basis, self._pinned, self._choices = basis, pinned, choices
        self._index = {segment.id: index for index, segment in enumerate(segments)}
        return self._helm
