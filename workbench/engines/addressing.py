"""Have the model translate in a given form of address."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from workbench.book.address import Address, pronouns
from workbench.book.languages import rules
from workbench.engines.decoder import Decoder, Exploration, Fork, Hypothesis, Pieces, Viable
from workbench.engines.decoders import decoder_on
from workbench.engines.models import Model
from workbench.engines.recasting import Recaster
from workbench.engines.search import Search
from workbench.engines.translator import Translator
from workbench.engines.vocabulary import Vocabulary

_PRIMED_BEAMS = 3


@dataclass(frozen=True, slots=True)
class _Offer:
    spellings: Sequence[tuple[str, ...]]  # of one sentence in the wanted form, for the model to pick among
    score: float = 0.0  # of the hypothesis that it was recast from


@dataclass(slots=True)
class _Addressed:
    """A hypothesis that was put into the wanted form has no forks: they belong to the model's own."""

    hypotheses: list[tuple[Hypothesis, ...]]
    own: Exploration
    is_astray: Callable[[int, Pieces], bool]

    def forks(self, viable: Viable) -> list[list[Fork]]:
        kept = [ours == theirs for ours, theirs in zip(self.hypotheses, self.own.hypotheses, strict=True)]
        found = self.own.forks(lambda index, *fork: kept[index] and viable(index, *fork))
        return [[fork for fork in forks if self._holds(index, fork)] for index, forks in enumerate(found)]

    def _holds(self, index: int, fork: Fork) -> bool:
        pieces = self.hypotheses[index][0].pieces
        return not self.is_astray(index, (*pieces[: fork.start], *fork.pieces, *pieces[fork.stop :]))


def addressing_translator(
    model: Model, source: str, target: str, form: Address, device: str = "cpu"
) -> Translator:
    vocabulary = Vocabulary(model, source, target)
    decoder = AddressingDecoder(decoder_on(device, model, vocabulary), vocabulary, form)
    return Translator(model, source, target, decoder=decoder)


class AddressingDecoder:
    """Its hypotheses have the wanted form or none. Where it finds no such one, it gives the model's own.

    A language with rules has the model's answers recast, and the model picks among what the rules leave
    open. For any other, the model is primed with a few words in the wanted form, which are then cut off.
    """

    def __init__(self, decoder: Decoder, vocabulary: Vocabulary, form: Address) -> None:
        self._decoder, self._vocabulary, self._form = decoder, vocabulary, form
        self.score, self.foresee = decoder.score, decoder.foresee
        self.complete, self.resume = decoder.complete, decoder.resume
        languages = vocabulary.source, vocabulary.target
        self._pronouns, self._recaster = pronouns(*languages), Recaster(vocabulary.target, form)
        self._leads: list[str] = [rules("address", code)["leads"].get(form, "") for code in languages]

    def decode(self, sentences: Sequence[Pieces], search: Search) -> list[tuple[Hypothesis, ...]]:
        return self._addressed(sentences, self._decoder.decode(sentences, search))

    def explore(self, sentences: Sequence[Pieces], given: Sequence[Pieces] = ()) -> Exploration:
        own, sources = self._decoder.explore(sentences, given), list(map(self._text_of, sentences))

        def is_astray(index: int, pieces: Pieces) -> bool:
            return self._is_astray(sources[index], pieces) and not self._pronouns.to_several(sources[index])

        return _Addressed(self._addressed(sentences, list(own.hypotheses)), own, is_astray)

    def _addressed(
        self, sentences: Sequence[Pieces], found: list[tuple[Hypothesis, ...]]
    ) -> list[tuple[Hypothesis, ...]]:
        sources = list(map(self._text_of, sentences))
        astray = [
            index
            for index, source in enumerate(sources)
            if any(self._is_astray(source, each.pieces) for each in found[index])
            and not self._pronouns.to_several(source)
        ]
        if self._recaster.has_rules:
            offers = [list(self._recast(sources[index], found[index])) for index in astray]
        else:
            offers = self._primed([sources[index] for index in astray])
        pairs = [
            (sentences[index], (*pieces, self._vocabulary.end))
            for index, own in zip(astray, offers, strict=True)
            for offer in own
            for pieces in offer.spellings
        ]
        scores = iter(self._decoder.score(pairs))
        for index, own in zip(astray, offers, strict=True):
            found[index] = _ranked(own, scores) or found[index]
        return found

    def _recast(self, source: str, hypotheses: Sequence[Hypothesis]) -> Iterator[_Offer]:
        """Only those in the other form: in one that it seldom uses, a model gets its verbs wrong."""
        for each in hypotheses:
            if each.finished and self._is_astray(source, each.pieces):
                text = self._pronouns.unambiguous(source, self._vocabulary.decode(each.pieces))
                spelt = map(self._spelt, self._recaster.versions(text))
                yield _Offer([pieces for pieces in spelt if not self._is_astray(source, pieces)], each.score)

    def _primed(self, sources: Sequence[str]) -> list[list[_Offer]]:
        theirs, ours = self._leads
        if not (theirs and ours):
            return [[] for _ in sources]
        begun, end = self._vocabulary.encode_target(ours), self._vocabulary.end
        pairs = [(self._vocabulary.encode(f"{theirs} {source}"), begun) for source in sources]
        return [
            [_Offer([rest[:-1]])] if rest and rest[-1] == end and not self._is_astray(source, rest) else []
            for source, rest in zip(sources, self._decoder.complete(pairs, _PRIMED_BEAMS), strict=True)
        ]

    def _spelt(self, text: str) -> tuple[str, ...]:
        """An unknown piece goes back into its word, where the translator can mend it."""
        parts = [part.strip() for part in text.split("⁇")]
        pieces = self._vocabulary.encode_target(parts[0])
        for part in parts[1:]:
            first, *rest = self._vocabulary.encode_target(part) or [""]
            pieces += filter(None, [self._vocabulary.unknown, first.removeprefix("▁"), *rest])
        return tuple(pieces)

    def _is_astray(self, source: str, pieces: Pieces) -> bool:
        return self._form.other in self._pronouns.forms(source, self._vocabulary.decode(pieces))

    def _text_of(self, sentence: Pieces) -> str:
        prompt = len(self._vocabulary.encode("")) - 1
        return "".join(sentence[prompt:-1]).replace("▁", " ").strip()


def _ranked(offers: Sequence[_Offer], scores: Iterator[Sequence[float]]) -> tuple[Hypothesis, ...]:
    """The likeliest spelling of each. The first has its own score, and the others trail it as before.

    A model is a poor judge between sentences in a form that it seldom uses.
    """
    ranked: list[Hypothesis] = []
    cost = 0.0
    for offer in offers:
        if scored := [(odds, pieces) for pieces in offer.spellings if (odds := next(scores))]:
            odds, pieces = max(scored, key=lambda each: sum(each[0]))
            cost = cost if ranked else offer.score - sum(odds) / len(odds)
            ranked.append(Hypothesis(pieces, offer.score - cost, True))
    return tuple(ranked)
