"""Makes the changes that bring a book to its target at the least cost in model score."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import accumulate

from workbench.book.languages import rules
from workbench.book.text import Text
from workbench.collecting import uncollected
from workbench.metrics.lexical import Diversity, diversity
from workbench.metrics.tokens import words_of_each
from workbench.tailoring.changes import Change, changed, changes_in
from workbench.tailoring.choice import Choice
from workbench.tailoring.classifier import Classifier, classifier_for
from workbench.tailoring.costs import costs
from workbench.tailoring.guards import Guards
from workbench.tailoring.ledger import Ledger
from workbench.tailoring.narration import Narration
from workbench.tailoring.passages import Passages
from workbench.tailoring.revision import CLOSE, TRIVIAL, Offer, Revision
from workbench.tailoring.target import TOLERANCE, Target

_DEAREST = 7.0  # nats for a close repeat avoided, while the change is also bought for Yule's I
_NEW_WORD = 0.6  # close repeats that one is worth
_SLIGHT = 0.05  # close repeats; the most that a change for Yule's I may set MTLD back
_ROUNDS = 3  # mending one measure moves the other
_REACH = 1.3  # times MTLD; how far apart two uses of a word can be and still share a factor
_SAMPLE, _STRETCH = 12_000, 1000  # words that a rough reach is taken on, and in each of its stretches


@dataclass(frozen=True, slots=True)
class Steering:
    texts: tuple[Text, ...]
    changes: Mapping[int, Sequence[Change]]  # by the index of each segment that has any
    reached: Diversity
    on_target: bool  # MTLD is within 2% of its target, or has none


def steer(
    choices: Sequence[Choice],
    target: Target,
    source_language: str,
    target_language: str,
    classifier: Classifier | None = None,
    *,
    keep_tenses: bool = False,
) -> Steering:
    return Helm(choices, source_language, target_language, classifier).steer(target, keep_tenses=keep_tenses)


class Helm:
    """A book prepared once, to be steered to any number of targets."""

    @uncollected()
    def __init__(
        self,
        choices: Sequence[Choice],
        source_language: str,
        target_language: str,
        classifier: Classifier | None = None,
    ) -> None:
        self.guards = Guards(choices, source_language, target_language)
        self._allowed = cache(self.guards.allows)
        self._narration = Narration(choices, source_language, target_language)
        self._changes = [
            list(changes_in(choice, segment, source_language, target_language))
            for segment, choice in enumerate(choices)
        ]
        shipped = classifier is classifier_for(target_language)
        heeded = not shipped or rules("meaning", target_language)["heed_classifier"]
        self._costs = dict(costs(choices, self._changes, classifier if heeded else None, target_language))
        self.repin(choices)

    @uncollected()
    def repin(self, choices: Sequence[Choice]) -> None:
        """Take the same choices with other pins. The guards' verdicts, which cost most, still hold."""
        self._choices = choices
        self._ends: dict[tuple[int, bool], float] = {}
        self._texts = words_of_each(choice.candidates[choice.start].text.plain for choice in choices)
        self._retold = self._texts
        if self._narration:
            self._retold = words_of_each(self._worded(k, (), retell=True).plain for k in range(len(choices)))
        self._unsteered = diversity([word for text in self._texts for word in text])
        self._ledger = Ledger(self._texts, _REACH * (self._unsteered.mtld or 1))
        self._passages = Passages(choices, self._texts)
        self._offers = [
            Offer(change, self._costs[change], self._ledger.gains(change))
            for choice, changes in zip(choices, self._changes, strict=True)
            if choice.pinned is None
            for change in changes
        ]

    def reach(self, *, keep_tenses: bool = False, rough: bool = False) -> tuple[float, float, float] | None:
        """The MTLD with every allowed change toward plainness, with none, and with all toward richness.

        A `rough` one is scaled up from stretches throughout the book, unless the exact one is known.
        """
        if (middle := self._unsteered.mtld) is None:
            return None
        every = max(self._unsteered.tokens // _SAMPLE, 1) if rough else 1
        low, high = (self._end(way, way > 0 and not keep_tenses, every, middle) for way in (-1, 1))
        return min(low, middle), middle, max(high, middle)

    def _end(self, way: int, retell: bool, every: int, middle: float) -> float:
        """As far as the MTLD goes one way, judged by one stretch in `every`."""
        if exact := self._ends.get((way, retell)):
            return exact
        if every == 1:
            self._ends[way, retell] = self._utmost(way, retell).measure().mtld or middle
            return self._ends[way, retell]
        starts = accumulate(map(len, self._texts[:-1]), initial=0)
        sample = [segment for segment, start in enumerate(starts) if start // _STRETCH % every == 0]
        before = diversity([word for segment in sample for word in self._texts[segment]]).mtld
        after = self._utmost(way, retell, set(sample)).measure().mtld
        return middle * after / before if after and before else middle

    def reason(self, segment: int, index: int, shown: Text | None) -> str:
        """Why a candidate of a segment that is not pinned is in the text that is `shown`, or is not."""
        choice = self._choices[segment]
        chosen = choice.candidates[index].text == shown
        if barred := self.guards.barred(segment, index):
            return f"{'Chosen earlier, but it' if chosen else 'Ruled out: it'} {barred}"
        change = next((each for each in self._changes[segment] if each.candidate == index), None)
        if change is None:
            what = (
                "The likeliest with your terms and form of address" if index else "The model's first choice"
            )
            return f"{what}; no change was worth its cost" if chosen else what
        spread, novelty = self._ledger.gains(change)
        if spread >= TRIVIAL:
            effect = "avoids a close repeat"
        elif novelty >= TRIVIAL:
            effect = "widens the book's vocabulary"
        elif min(spread, novelty) <= -TRIVIAL:
            effect = "is plainer"
        else:
            return "Chosen, though it now adds little" if chosen else "Adds too little variety to matter"
        if chosen:
            return f"Chosen: it {effect}"
        usual = choice.candidates[choice.usual].text.plain
        if shown and shown.plain.count(change.new) > usual.count(change.new):
            return f"Its words were taken: it {effect}"
        return f"It {effect}, but was not worth its cost for this target"

    @uncollected()
    def steer(self, target: Target, *, keep_tenses: bool = False) -> Steering:
        """Steering up retells all the narration or none, since a story cannot change its tense halfway."""
        made: Mapping[int, Sequence[Change]] = {}
        reached, retell = self._unsteered, False
        if target.mtld and reached.mtld:
            mtld, yule = target.mtld.value, target.yule_i.value if target.yule_i else None
            before = max(abs(_miss(reached.mtld, mtld)), TOLERANCE)
            upward = _heading(reached.mtld, mtld) > 0 and bool(self._narration) and not keep_tenses
            for told in (True, False) if upward else (False,):
                revision = self._nearest(mtld, yule, told)
                miss = _miss(revision.measure().mtld, mtld)
                # In a short text the tense alone can pass the target, or lead away from it.
                if -before <= miss <= (TOLERANCE if told else before):
                    made, reached = {k: v for k, v in revision.made.items() if v}, revision.measure()
                    retell = told
                    break
        texts = tuple(self._worded(k, made.get(k, ()), retell=retell) for k in range(len(self._choices)))
        on_target = target.mtld is None or abs(_miss(reached.mtld, target.mtld.value)) <= TOLERANCE
        return Steering(texts, made, reached, on_target)

    def _worded(self, segment: int, changes: Sequence[Change], *, retell: bool) -> Text:
        text = changed(choice := self._choices[segment], changes)
        return self._narration.retold(segment, text) if retell and choice.pinned is None else text

    def _nearest(self, mtld: float, yule: float | None, retell: bool) -> Revision:
        """Where a short text misses, a second try starts from the end of its reach and comes back."""

        def miss(found: Diversity) -> float:
            return abs(_miss(found.mtld, mtld))

        first = self._revised(mtld, yule, retell)
        if miss(first.measure()) <= TOLERANCE or not first.is_short:
            return first
        second = self._utmost(_heading(self._unsteered.mtld, mtld), retell)
        second.polish(miss)
        return min(first, second, key=lambda each: miss(each.measure()))

    def _utmost(self, way: int, retell: bool, only: set[int] | None = None) -> Revision:
        return self._revised((self._unsteered.mtld or 1) * 100**way, None, retell, only)

    @uncollected()
    def _revised(
        self, mtld: float, yule: float | None, retell: bool, only: set[int] | None = None
    ) -> Revision:
        """Both measures while both are short, and then each in turn. MTLD is last, as it must land."""
        texts, offers = self._retold if retell else self._texts, self._offers
        if only is not None:
            texts = [text if segment in only else [] for segment, text in enumerate(texts)]
            offers = [offer for offer in offers if offer.change.segment in only]
        revision = Revision(partial(self._worded, retell=retell), texts, self._ledger, offers, self._allowed)
        shares = self._passages.shares(mtld / (self._unsteered.mtld or mtld))

        def headings() -> tuple[int, int]:
            return _heading(revision.measure().mtld, mtld), _heading(revision.measure().yule_i, yule)

        def pursue(way: int, varied: int, *, mtld_first: bool) -> None:
            def short(found: Diversity) -> float:
                lacks = [-way * _miss(found.mtld, mtld)] if way else []
                return min(lacks + ([] if mtld_first or not yule else [-varied * _miss(found.yule_i, yule)]))

            def worth(spread: float, novelty: float) -> float:
                words = _NEW_WORD * varied * novelty
                if not way:
                    return words - _NEW_WORD * abs(spread)
                return way * spread + words if way * spread >= (TRIVIAL if mtld_first else -_SLIGHT) else 0

            revision.pursue(short, worth, shares, math.inf if mtld_first else _DEAREST)

        begun = _heading(self._unsteered.mtld, mtld) != 0
        if all(headings()):
            pursue(*headings(), mtld_first=False)
        for _ in range(_ROUNDS):
            way, varied = headings()
            if varied and not way:
                pursue(0, varied, mtld_first=False)
            # Stopping at the near edge of the tolerance would leave every steered book a little short.
            if way := headings()[0] or _heading(revision.measure().mtld, mtld, CLOSE) * begun:
                pursue(way, headings()[1], mtld_first=True)
            if headings()[0] or not headings()[1]:
                break
        revision.polish(lambda found: _miss(found.mtld, mtld))
        return revision


def _miss(figure: float | None, goal: float) -> float:
    """The share by which a figure is over its goal. A text with no repeat is over any."""
    return math.inf if figure is None else figure / goal - 1


def _heading(figure: float | None, goal: float | None, tolerance: float = TOLERANCE) -> int:
    """1 to steer up, -1 to steer down, 0 to leave alone."""
    miss = _miss(figure, goal) if goal else 0
    return 0 if abs(miss) <= tolerance else -1 if miss > 0 else 1
