"""Chooses the candidates that bring a book to its target at the least cost in model score."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import cycle, islice

import numpy as np
from numpy.typing import NDArray

from workbench.metrics.lexical import Diversity, diversity, yule_i
from workbench.metrics.tally import Tally
from workbench.metrics.tokens import words_of_each
from workbench.tailoring.choice import Choice
from workbench.tailoring.gains import Floats, Integers, Options, gains
from workbench.tailoring.guards import Guards
from workbench.tailoring.target import TOLERANCE, Band, Target

__all__ = ["Choice", "Helm", "Steering", "steer"]

_TRIVIAL = 0.2  # a smaller gain, in repeats avoided or new words, is no reason to change a sentence
_FEE = 0.3  # nats charged for any change, so that few sentences do the work
_DEAREST_WORD = 2.0  # nats; the most that is paid for one new word
_REACH = 1.2  # times MTLD; how far apart two uses of a word can be and still share a factor
_CLOSE = TOLERANCE / 4  # the search stops this near the target
_LEAST_STEP = 3  # a measured gain is trivial if a text this many words longer would gain as much
_PREVIEWS = 1500  # the most single changes that are tried when prices alone miss the target


@dataclass(frozen=True, slots=True)
class Steering:
    picks: tuple[int, ...]  # a candidate's index for each segment
    reached: Diversity
    on_target: bool  # MTLD is within 2% of its target, or has none


def steer(choices: Sequence[Choice], target: Target, source_language: str, target_language: str) -> Steering:
    return Helm(choices, source_language, target_language).steer(target)


class Helm:
    """A book prepared once, to be steered to any number of targets."""

    def __init__(self, choices: Sequence[Choice], source_language: str, target_language: str) -> None:
        self.guards = Guards(choices, source_language, target_language)
        self._barred = cache(self.guards.barred)
        self._words: dict[str, list[str]] = {}
        self.repin(choices)

    def repin(self, choices: Sequence[Choice]) -> None:
        """Take the same choices with other pins. The guards' verdicts, which cost most, still hold."""
        new = list({each.text.plain for choice in choices for each in choice.candidates} - self._words.keys())
        self._words.update(zip(new, words_of_each(new), strict=True))
        options = Options.of([[self._words[each.text.plain] for each in one.candidates] for one in choices])
        self._choices, self._options = choices, options
        self._plain = np.searchsorted(options.segments, np.arange(len(choices)))
        self._start = self._plain + np.array([choice.start for choice in choices], np.int64)
        self._unsteered = self._measure(self._start)
        self._costs = _FEE + np.array(
            [each.sacrifice(index) for each in choices for index in range(len(each.candidates))]
        )
        self._spread = self._novelty = np.zeros(len(self._costs))
        if self._unsteered.mtld:
            self._spread, self._novelty = gains(options, self._start, reach=_REACH * self._unsteered.mtld)

        self._free = np.array([choice.pinned is None for choice in choices], bool)[options.segments]
        vars(self).pop("_allowed", None)

    @cached_property
    def _allowed(self) -> NDArray[np.bool_]:
        allowed = self._free & (np.maximum(abs(self._spread), abs(self._novelty)) >= _TRIVIAL)
        for option in np.flatnonzero(allowed).tolist():
            segment = int(self._options.segments[option])
            allowed[option] = not self._barred(segment, option - int(self._plain[segment]))
        return np.asarray(allowed)

    def reach(self) -> tuple[float, float, float] | None:
        """The MTLD with every allowed change toward plainness, with none, and with all toward richness."""
        if (middle := self._unsteered.mtld) is None:
            return None
        low, high = (
            self._measure(self._best(np.where(self._allowed & (gain >= _TRIVIAL), gain, -np.inf))).mtld
            for gain in (-self._spread, self._spread)
        )
        return min(low or middle, middle), middle, max(high or middle, middle)

    def reason(self, segment: int, index: int, chosen: bool) -> str:
        """Why a candidate of a segment that is not pinned was chosen, or was not."""
        if barred := self._barred(segment, index):
            return f"{'Chosen earlier, but it' if chosen else 'Ruled out: it'} {barred}"
        usual = self._choices[segment].usual
        if index == usual:
            what = "The likeliest with the glossary's terms" if usual else "The model's first choice"
            return f"{what}; no change was worth its cost" if chosen else what
        option, plain = self._plain[segment] + index, self._plain[segment] + usual
        spread, novelty = (gain[option] - gain[plain] for gain in (self._spread, self._novelty))
        if spread >= _TRIVIAL:
            effect = "avoids a close repeat"
        elif novelty >= _TRIVIAL:
            effect = "widens the book's vocabulary"
        elif min(spread, novelty) <= -_TRIVIAL:
            effect = "is plainer"
        else:
            return "Chosen, though it now adds little" if chosen else "Adds too little variety to matter"
        return (
            f"Chosen: it {effect}" if chosen else f"It {effect}, but was not worth its cost for this target"
        )

    def steer(self, target: Target) -> Steering:
        chosen = self._start
        if target.mtld and self._allowed.any():
            chosen = self._search(target.mtld.value, target.yule_i)
        reached = self._measure(chosen)
        on_target = target.mtld is None or abs(_miss(reached.mtld, target.mtld.value)) <= TOLERANCE
        return Steering(tuple((chosen - self._plain).tolist()), reached, on_target)

    def _search(self, mtld: float, yule: Band | None) -> Integers:
        """Put a price on each measure's gains, and find the prices at which the book meets its target."""
        spread = self._spread * _heading(self._unsteered.mtld, mtld)
        novelty = self._novelty * (_heading(self._unsteered.yule_i, yule.value) if yule else 0)
        if not spread.any() and not novelty.any():
            return self._start
        useful = self._allowed & (np.maximum(spread, novelty) >= _TRIVIAL)

        def at_price(price: float) -> Integers:
            worth = price * self._spread
            # A price that runs against MTLD's own heading only holds back what Yule's I would buy.
            worth = np.where(spread >= _TRIVIAL, worth, np.minimum(worth, 0)) - self._costs
            worth[~useful] = -np.inf
            if yule is None or not novelty.any():
                return self._best(worth)
            sign = _heading(self._unsteered.yule_i, yule.value)
            return _bisect(
                lambda word_price: self._best(worth + word_price * novelty),
                lambda chosen: sign * _miss(self._yule_i(chosen), yule.value),
                (0, _DEAREST_WORD),
                steps=7,
            )

        def miss(chosen: Integers) -> float:
            return _miss(self._measure(chosen).mtld, mtld)

        # Prices on a hyperbolic scale: fine near zero, and in the end beyond any cost.
        chosen = _bisect(lambda level: at_price(np.sinh(level) / 4), miss, (-7, 7), steps=12)
        if abs(miss(chosen)) > max(abs(miss(self._start)), TOLERANCE):
            chosen = self._start
        return chosen if abs(miss(chosen)) <= TOLERANCE else self._trim(chosen, mtld)

    def _trim(self, chosen: Integers, mtld: float) -> Integers:
        """Single changes, each measured exactly: MTLD moves in steps that the gains only estimate."""
        options, chosen = self._options, chosen.copy()
        tally = Tally(map(options.tokens, chosen))
        miss = _miss(tally.diversity().mtld, mtld)
        movable = self._allowed & (self._spread * _heading(self._unsteered.mtld, mtld) > -_TRIVIAL)
        movable[self._start] = True
        changeable = np.bincount(options.segments, movable) > 1
        moves = np.flatnonzero(movable & changeable[options.segments])
        gain = -np.sign(miss) * (self._spread[moves] - self._spread[chosen][options.segments[moves]])
        ranked = moves[np.argsort(-gain / self._costs[moves], kind="stable")].tolist()
        least = _LEAST_STEP / self._unsteered.tokens * (1 + miss)
        idle = 0
        # A change moves the factors after it, so an option that failed may succeed on a later round.
        for option in islice(cycle(ranked), _PREVIEWS):
            if abs(miss) <= TOLERANCE or idle == len(ranked):
                break
            idle += 1
            segment, tokens = int(options.segments[option]), options.tokens(option)
            if option == chosen[segment]:
                continue
            nearer = _miss(tally.preview(segment, tokens).mtld, mtld)
            if abs(miss) - abs(nearer) > least:
                tally.replace(segment, tokens)
                chosen[segment], miss, idle = option, nearer, 0
        return chosen

    def _best(self, worth: Floats) -> Integers:
        """Each segment's option of greatest worth, where leaving it alone is worth nothing."""
        segments = self._options.segments
        winners = np.flatnonzero((worth > 0) & (worth == np.maximum.reduceat(worth, self._plain)[segments]))
        changed, first = np.unique(segments[winners], return_index=True)
        chosen = self._start.copy()
        chosen[changed] = winners[first]
        return chosen

    def _measure(self, chosen: Integers) -> Diversity:
        return diversity(self._options.text(chosen).tolist())

    def _yule_i(self, chosen: Integers) -> float | None:
        counts = np.bincount(self._options.text(chosen))
        return yule_i(int(np.count_nonzero(counts)), int(np.dot(counts, counts)))


def _miss(figure: float | None, goal: float) -> float:
    """The share by which a figure is over its goal. A text with no repeat is over any."""
    return np.inf if figure is None else figure / goal - 1


def _heading(figure: float | None, goal: float) -> int:
    """1 to steer up, -1 to steer down, 0 to leave alone."""
    miss = _miss(figure, goal)
    return 0 if abs(miss) <= TOLERANCE else -1 if miss > 0 else 1


def _bisect(
    choose: Callable[[float], Integers],
    miss: Callable[[Integers], float],
    span: tuple[float, float],
    steps: int,
) -> Integers:
    """The nearest of the choices met in halving the span, over which the miss broadly rises."""
    low, high = span
    met = []
    for _ in range(steps):
        middle = (low + high) / 2
        chosen = choose(middle)
        error = miss(chosen)
        met.append((abs(error), chosen))
        if abs(error) <= _CLOSE:
            break
        low, high = (middle, high) if error < 0 else (low, middle)
    return min(met, key=lambda each: each[0])[1]
