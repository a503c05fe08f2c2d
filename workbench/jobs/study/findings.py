"""What a study found. The sentence is the unit: its raters are averaged before anything else."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from statistics import fmean
from typing import Any

from workbench import __version__
from workbench.book.study import Answer, Card, Role, Study, Verdict
from workbench.jobs.study.order import cards, paraphrase_card, turns_taken
from workbench.metrics.judgement import (
    PairedTest,
    deviation,
    holm,
    mean,
    nominal_alpha,
    ordinal_alpha,
    paired_t,
)

_Ratings = dict[int, dict[str, int]]  # one system's, by item and then reader


@dataclass(frozen=True, slots=True)
class Score:
    by_item: Mapping[int, float]  # the sentences behind the number, as indices of `Study.items`

    @property
    def mean(self) -> float | None:
        return mean(self.by_item.values())

    @property
    def deviation(self) -> float | None:
        return deviation(list(self.by_item.values()))


@dataclass(frozen=True, slots=True)
class Verdicts:
    shares: Mapping[Verdict, Score]  # each from 0 to 1
    accurate: Score  # the share that is not wrong


@dataclass(frozen=True, slots=True)
class SystemResult:
    system: str
    rating: Score
    first_sight: Score  # ratings by readers who had seen no other version of the sentence
    verdicts: Verdicts
    paraphrases: Verdicts  # on what readers took its sentences to mean; a blank is wrong


@dataclass(frozen=True, slots=True)
class Contrast:
    first: str
    second: str
    differences: Score  # first less second
    test: PairedTest
    adjusted_p: float | None = None  # by Holm's method, among the contrasts of its kind


@dataclass(frozen=True, slots=True)
class BetterOfTwo:
    """The higher of a reader's two ratings of each sentence, tested against `gain.second` alone."""

    score: Score
    gain: Contrast


@dataclass(frozen=True, slots=True)
class Agreement:
    role: Role
    alpha: float | None  # Krippendorff's: ordinal for readers, nominal for judges
    raters: int
    texts: int  # with answers from two raters or more
    disputed: Score  # of each sentence's texts, the share on which they differ


@dataclass(frozen=True, slots=True)
class Headway:
    rater: str
    role: Role
    answered: int
    total: int


@dataclass(frozen=True, slots=True)
class Results:
    study: Study
    systems: tuple[SystemResult, ...]
    contrasts: tuple[Contrast, ...]
    better_of_two: tuple[BetterOfTwo, ...]
    agreement: tuple[Agreement, ...]
    raters: tuple[Headway, ...]

    @property
    def signature(self) -> str:
        plan = self.study.plan
        return (
            f"study|sentences:{len(self.study.items)}/{self.study.pool}|seed:{plan.seed}"
            f"|pool:{'differing' if plan.differing else 'all'}"
            f"|versions:{'every' if plan.every_version else 'one'}"
            f"|reference:{plan.reference or 'none'}|copia:{__version__}"
        )

    @property
    def summary(self) -> str:
        answered, total = sum(r.answered for r in self.raters), sum(r.total for r in self.raters)
        drawn = (
            f"{len(self.study.items):,} of {self.study.pool:,} sentences, drawn on {self.study.made[:10]}."
        )
        if not answered:
            return f"{drawn} Nobody has answered yet."
        state = "Every rater has finished" if answered == total else "Unfinished"
        return f"{drawn} {state}: {answered:,} of {total:,} answers."


def headway(study: Study) -> tuple[Headway, ...]:
    dealt = ((rater, cards(study, rater)) for rater in study.raters.values())
    return tuple(Headway(r.name, r.role, sum(map(r.has_answered, own)), len(own)) for r, own in dealt)


def results(study: Study) -> Results:
    ratings: dict[str, _Ratings] = {system: defaultdict(dict) for system in study.plan.systems}
    firsts: dict[str, list[tuple[Card, Answer]]] = defaultdict(list)
    verdicts: dict[str, list[tuple[int, Verdict]]] = defaultdict(list)
    for rater in study.raters.values():
        for turn in turns_taken(study, rater):
            answer = rater.answers[turn.card]
            if answer.verdict:
                verdicts[turn.system].append((turn.card.item, answer.verdict))
            if answer.rating:
                ratings[turn.system][turn.card.item][rater.name] = answer.rating
                if turn.first_sight:
                    firsts[turn.system].append((turn.card, answer))
    systems = tuple(
        SystemResult(
            system,
            _score((item, rating) for item, given in rated.items() for rating in given.values()),
            _score((card.item, answer.rating) for card, answer in firsts[system] if answer.rating),
            _shares(verdicts[system]),
            _shares(_understanding(study, firsts[system])),
        )
        for system, rated in ratings.items()
    )
    pairs = list(combinations(study.plan.systems, 2))
    contrasts = [_contrast(a, b, ratings[a], ratings[b], study.plan.every_version) for a, b in pairs]
    better = {(a, b): _better(ratings[a], ratings[b]) for pair in pairs for a, b in (pair[::-1], pair)}
    gains = [_contrast(a, b, best, ratings[b], within_reader=True) for (a, b), best in better.items()]
    scores = (Score({item: fmean(by.values()) for item, by in best.items()}) for best in better.values())
    return Results(
        study,
        systems,
        _adjusted(contrasts),
        tuple(map(BetterOfTwo, scores, _adjusted(gains))),
        (_agreement(study, Role.READER, ordinal_alpha), _agreement(study, Role.JUDGE, nominal_alpha)),
        headway(study),
    )


def _score(values: Iterable[tuple[int, float]]) -> Score:
    by_item = defaultdict(list)
    for item, value in values:
        by_item[item].append(value)
    return Score({item: fmean(by_item[item]) for item in sorted(by_item)})


def _shares(given: Sequence[tuple[int, Verdict]]) -> Verdicts:
    return Verdicts(
        {kind: _score((item, verdict is kind) for item, verdict in given) for kind in Verdict},
        _score((item, verdict is not Verdict.WRONG) for item, verdict in given),
    )


def _understanding(study: Study, read: Sequence[tuple[Card, Answer]]) -> list[tuple[int, Verdict]]:
    """A blank is wrong for each judge who has judged the translation, so blanks get no head start."""
    found: list[tuple[int, Verdict]] = []
    for judge in study.in_role(Role.JUDGE) if study.plan.paraphrases else ():
        for card, answer in read:
            written = paraphrase_card(card, answer.paraphrase)
            if not written.text and judge.has_answered(card):
                found.append((card.item, Verdict.WRONG))
            elif verdict := judge.answers.get(written, Answer()).verdict:
                found.append((card.item, verdict))
    return found


def _better(first: _Ratings, second: _Ratings) -> _Ratings:
    both = {item: first[item].keys() & second[item].keys() for item in sorted(first.keys() & second.keys())}
    return {
        item: {reader: max(first[item][reader], second[item][reader]) for reader in readers}
        for item, readers in both.items()
        if readers
    }


def _contrast(a: str, b: str, first: _Ratings, second: _Ratings, within_reader: bool) -> Contrast:
    pairs = {}
    for item in sorted(first.keys() & second.keys()):
        ours, theirs = first[item], second[item]
        if not within_reader:
            pairs[item] = fmean(ours.values()), fmean(theirs.values())
        elif readers := ours.keys() & theirs.keys():
            pairs[item] = fmean(ours[r] for r in readers), fmean(theirs[r] for r in readers)
    return Contrast(a, b, Score({item: x - y for item, (x, y) in pairs.items()}), paired_t(pairs.values()))


def _adjusted(contrasts: Sequence[Contrast]) -> tuple[Contrast, ...]:
    ps = holm([each.test.p for each in contrasts])
    return tuple(replace(each, adjusted_p=p) for each, p in zip(contrasts, ps, strict=True))


def _agreement(study: Study, role: Role, alpha: Callable[[Iterable[Any]], float | None]) -> Agreement:
    units: dict[Card, list[Hashable]] = defaultdict(list)
    raters = set()
    for rater in study.in_role(role):
        for card, answer in rater.answers.items():
            if answer.given:
                units[card].append(answer.verdict or answer.rating)
                raters.add(rater.name)
    shared = {card: given for card, given in units.items() if len(given) > 1}
    disputed = _score((card.item, len(set(given)) > 1) for card, given in shared.items())
    return Agreement(role, alpha(shared.values()), len(raters), len(shared), disputed)
