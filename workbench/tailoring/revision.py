"""A book in the course of being steered: changes are made cheapest first, and measured as they go."""

import heapq
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, cycle, islice

from workbench.book.text import Text
from workbench.metrics.lexical import Diversity, diversity
from workbench.tailoring.changes import Change
from workbench.tailoring.ledger import Ledger
from workbench.tailoring.target import TOLERANCE
from workbench.tailoring.tokens import words

TRIVIAL = 0.2  # a smaller gain, in repeats avoided or new words, is no reason to change a sentence
CLOSE = TOLERANCE / 4  # a pursuit stops this near its goal
_EFFECT = 9  # a good change moves either measure by about this many parts in the book's words
_SINGLES = 3_000_000  # words measured for single changes, which only a short text needs many of

Worth = Callable[[float, float], float]  # of a change's gains for MTLD and for Yule's I


@dataclass(frozen=True, slots=True)
class Offer:
    change: Change
    cost: float  # in nats
    gains: tuple[float, float]  # before any other change


class Revision:
    def __init__(
        self,
        worded: Callable[[int, Sequence[Change]], Text],
        texts: Sequence[Sequence[str]],
        ledger: Ledger,
        offers: Sequence[Offer],
        allowed: Callable[[Change], bool],
    ) -> None:
        """`worded` gives a segment's text after some changes, and `texts` has its words before any."""
        self._worded, self._texts, self._ledger = worded, list(texts), ledger.copy()
        self._offers, self._allowed = offers, allowed
        self._made: dict[int, list[Change]] = {}
        self._stale: set[int] = set()
        self._measured: Diversity | None = None

    @property
    def made(self) -> Mapping[int, Sequence[Change]]:
        return self._made

    @property
    def is_short(self) -> bool:
        """Whether there is time to measure every change on its own."""
        return self.measure().tokens * len(self._offers) <= _SINGLES

    def measure(self) -> Diversity:
        if self._stale or not self._measured:
            for segment in self._stale:
                self._texts[segment] = words(self._worded(segment, self._made[segment]).plain)
            self._stale.clear()
            self._measured = diversity(list(chain.from_iterable(self._texts)))
        return self._measured

    def pursue(
        self,
        short: Callable[[Diversity], float],
        worth: Worth,
        shares: Sequence[float],
        dearest: float = math.inf,
    ) -> None:
        """Make changes until the book is `short` of nothing, at up to `dearest` nats a unit of worth."""

        def price(offer: Offer, value: float) -> float:
            return offer.cost / value / shares[offer.change.segment]

        values = (worth(*offer.gains) for offer in self._offers)
        queue = [(price(self._offers[k], value), k) for k, value in enumerate(values) if value >= TRIVIAL]
        heapq.heapify(queue)

        def make_next() -> tuple[float, int] | None:
            while queue and queue[0][0] <= dearest:
                listed, index = heapq.heappop(queue)
                change = (offer := self._offers[index]).change
                if any(map(change.clashes, self._made.get(change.segment, ()))):
                    continue
                # Earlier changes may have brought in the same word, or mended the same repeat.
                if (value := worth(*self._ledger.gains(change))) < TRIVIAL:
                    continue
                if (now := price(offer, value)) > 1.05 * listed:
                    heapq.heappush(queue, (now, index))
                elif self._allowed(change):
                    self._enter(change)
                    return listed, index
            return None

        size = max(self.measure().tokens, 1)
        most, singles = len(queue), _SINGLES // size + 20
        while singles and (lack := short(self.measure())) > CLOSE:
            step = min(max(int(min(lack, 1) * size / _EFFECT), 1), most)
            made = [entry for _ in range(step) if (entry := make_next())]
            if not made:
                return
            singles -= step == 1
            after = short(self.measure())
            # MTLD moves in steps that gains only estimate, and in a short text one change is a large one.
            if after < -min(lack, TOLERANCE) or (step == 1 and after >= lack):
                for entry in made:
                    self._enter(self._offers[entry[1]].change, undo=True)
                    if len(made) > 1:
                        heapq.heappush(queue, entry)
                most = max(len(made) // 2, 1)

    def polish(self, miss: Callable[[Diversity], float]) -> None:
        """Try each change in and out, by exact measure. In a short text, estimated gains often mislead."""
        if not self.is_short:
            return
        tries = _SINGLES // max(self.measure().tokens, 1)
        cheapest = [offer.change for offer in sorted(self._offers, key=lambda offer: offer.cost)]
        idle = 0
        for change in islice(cycle(cheapest), tries):
            if (before := abs(miss(self.measure()))) <= TOLERANCE or idle == len(cheapest):
                return
            idle += 1
            made = self._made.get(change.segment, ())
            undo = change in made
            if undo or (
                self._is_of_use(change) and not any(map(change.clashes, made)) and self._allowed(change)
            ):
                self._enter(change, undo=undo)
                if abs(miss(self.measure())) < before:
                    idle = 0
                else:
                    self._enter(change, undo=not undo)

    def _is_of_use(self, change: Change) -> bool:
        return max(map(abs, self._ledger.gains(change))) >= TRIVIAL

    def _enter(self, change: Change, *, undo: bool = False) -> None:
        made = self._made.setdefault(change.segment, [])
        made.remove(change) if undo else made.append(change)
        self._ledger.enter(change, undo=undo)
        self._stale.add(change.segment)
