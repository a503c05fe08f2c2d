"""Which word of a translated sentence stands for which of its source."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from workbench.tailoring.lexicon import Lexicon, Wording
from workbench.tailoring.repetition import Repetition

_MOST_PAIRS = 10_000  # a segment with more is pages long, and its words go unpaired
_LIKELY, _OFTEN, _IN_PLACE = 0.05, 3, 2.5  # an affinity, a number of segments, a distance in words
_DRIFT = 0.35  # a word that has moved by this share of its sentence is half as likely to be the one


@dataclass(frozen=True, slots=True)
class Sense:
    """One use of a content word."""

    lemma: str
    written: str
    earlier: int  # uses of the same form before it in the sentence
    position: int  # among all the sentence's words
    share: float  # how far through the sentence that is


@dataclass(frozen=True, slots=True)
class Sentence:
    wording: Wording
    senses: Sequence[Sense]


@dataclass(frozen=True, slots=True)
class Counterpart:
    sense: Sense
    affinity: float  # from 0 to 1, and less where the pair has seldom met
    trusted: bool


def read_sentence(text: str, language: Lexicon) -> Sentence:
    wording, seen, found = language.wording(text), Counter[str](), []
    content = language.content(list(wording.written))
    lemmas = dict(zip(content, language.lemmas(wording, content), strict=True))
    for position, token in enumerate(wording.tokens):
        if token in lemmas and language.content([lemmas[token]]):
            share = (position + 0.5) / len(wording.tokens)
            found.append(Sense(lemmas[token], wording.written[token], seen[token], position, share))
            seen[token] += 1
    return Sentence(wording, found)


class Pairing(Repetition):
    """Pairs words one to one within a segment, by how often they share a segment across the book."""

    def __init__(
        self, sources: Sequence[Sentence], targets: Sequence[Sentence], source: Lexicon, target: Lexicon
    ) -> None:
        self._sides = sources, targets
        # An untranslated sentence is no evidence against any pair.
        translated = [pair for pair in zip(sources, targets, strict=True) if pair[1].senses]
        lemmas = [Wording([sense.lemma for sense in own.senses], {}) for own, _ in translated]
        super().__init__(lemmas, [other.wording for _, other in translated], source, target)
        self._pairs: dict[int, dict[tuple[int, Sense], Counterpart]] = {}

    def of(self, side: int, index: int, sense: Sense) -> Counterpart | None:
        """The counterpart of a word of the source (side 0) or the translation (1)."""
        if index not in self._pairs:
            source, target = (sentences[index] for sentences in self._sides)
            self._pairs[index] = self._paired(source.senses, target.senses, len(target.wording.tokens))
        return self._pairs[index].get((side, sense))

    def _paired(
        self, source: Sequence[Sense], target: Sequence[Sense], length: int
    ) -> dict[tuple[int, Sense], Counterpart]:
        def likelihood(pair: tuple[Sense, Sense]) -> float:
            one, other = pair
            return self._affinity(one.lemma, other.lemma) / (1 + ((one.share - other.share) / _DRIFT) ** 2)

        paired: dict[tuple[int, Sense], Counterpart] = {}
        pairs = product(source, target) if len(source) * len(target) <= _MOST_PAIRS else ()
        for one, other in sorted(pairs, key=likelihood, reverse=True):
            if (0, one) not in paired and (1, other) not in paired:
                affinity = self._affinity(one.lemma, other.lemma)
                met = len(self._word_places[one.lemma] & self._lemma_places[other.lemma])
                # A pair that meets here alone may be chance, unless its words stand in the same place.
                near = abs(one.share - other.share) * length <= _IN_PLACE
                trusted = affinity >= _LIKELY and (
                    met >= _OFTEN or (near and affinity >= _LIKELY * _OFTEN / met)
                )
                paired[0, one] = Counterpart(other, affinity * met / (met + 1), trusted)
                paired[1, other] = Counterpart(one, affinity * met / (met + 1), trusted)
        return paired
