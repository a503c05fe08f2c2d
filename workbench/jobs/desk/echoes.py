"""Close repetition that a translation has and its source has not, and the other way round."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

import regex

from workbench.book.candidate import Candidate
from workbench.book.glossary import Glossary
from workbench.book.structure import DRAFT, SOURCE, TAILORED
from workbench.book.text import Text
from workbench.jobs.desk.desk import Desk
from workbench.jobs.desk.journal import Change
from workbench.jobs.desk.pairing import Counterpart, Pairing, Sense, Sentence, read_sentence
from workbench.jobs.desk.picking import follows_picks, pick
from workbench.tailoring.lexicon import Lexicon, lexicon
from workbench.tailoring.repetition import NEARBY

_CLOSE = 30  # words; a reader hears no echo from further off
_SURE = 0.2  # the least affinity of the better-known of a find's two pairings
_STEM = 4  # letters that two words share if one is made from the other


@dataclass(frozen=True, slots=True)
class Use:
    """A word in one segment's source or translation."""

    segment: int
    lemma: str
    written: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Echo:
    lost: bool  # the author repeats and the translation varies; otherwise the translation alone repeats
    source: tuple[Use, Use]
    translation: tuple[Use, Use]
    weight: float


@dataclass(frozen=True, slots=True)
class Mend:
    segment: int
    candidate: Candidate


def translation_of(desk: Desk, segment: int) -> tuple[str, Text]:
    """The draft where there is one, or else the tailored text, with its rendering's name."""
    name = DRAFT if segment in desk.renderings[DRAFT] else TAILORED
    return name, desk.renderings[name].get(segment, Text())


class EchoFinder:
    """Is given snapshots, on one thread. It reads a sentence only once for as long as it stands."""

    def __init__(self) -> None:
        self._read: tuple[dict[str, Sentence], dict[str, Sentence]] = ({}, {})

    def find(self, desk: Desk, span: range) -> list[Echo]:
        """In a span of the desk's order, the most telling first."""
        languages = lexicon(desk.book.language), lexicon(desk.target_language)
        texts = (
            [desk.renderings[SOURCE][segment].plain for segment in desk.order],
            [translation_of(desk, segment)[1].plain for segment in desk.order],
        )
        for read, plains, language in zip(self._read, texts, languages, strict=True):
            for plain in read.keys() - plains:
                del read[plain]
            read.update({plain: read_sentence(plain, language) for plain in set(plains) - read.keys()})
        sides = [[read[plain] for plain in plains] for read, plains in zip(self._read, texts, strict=True)]
        pairing = Pairing(sides[0], sides[1], *languages)

        def use(side: int, index: int, sense: Sense) -> Use:
            return Use(desk.order[index], sense.lemma, sense.written, *_place(texts[side][index], sense))

        found = []
        for side in (0, 1):
            counts = Counter(sense.lemma for sentence in sides[side] for sense in sentence.senses)
            total = counts.total()
            for (here, one), (there, other), distance in _repeats(sides[side], span):
                first, second = pairing.of(side, here, one), pairing.of(side, there, other)
                if not (first and second and _varied(first, second, languages[1 - side])):
                    continue
                # The other text may repeat the word all the same, with one use wrongly paired.
                usual = max(first, second, key=lambda each: each.affinity).sense.lemma
                own, opposite = (
                    [s.lemma for i in {here, there} for s in sides[k][i].senses] for k in (side, 1 - side)
                )
                if sum(_akin(lemma, usual) for lemma in opposite) >= own.count(one.lemma):
                    continue
                repeated = use(side, here, one), use(side, there, other)
                varied = use(1 - side, here, first.sense), use(1 - side, there, second.sense)
                rarity, closeness = math.log(1 + total / counts[one.lemma]), 1 - distance / _CLOSE / 2
                weight = rarity * closeness * math.sqrt(first.affinity * second.affinity)
                found.append(Echo(not side, *((varied, repeated) if side else (repeated, varied)), weight))
        return sorted(found, key=lambda echo: -echo.weight)


def mends(desk: Desk, echo: Echo) -> list[Mend]:
    """The sound candidates that end an echo or restore a lost one. None replaces the user's own words."""
    language, found = lexicon(desk.target_language), []
    glossary = Glossary(desk.terms, desk.book.language, desk.target_language)
    first, second = echo.translation
    for own, other in ((second, first), (first, second)):
        candidates, text = desk.candidates.get(own.segment, ()), translation_of(desk, own.segment)[1]
        if own.segment in desk.renderings[DRAFT] and not follows_picks(desk, own.segment):
            continue
        terms = glossary.terms_in(desk.renderings[SOURCE][own.segment].plain)
        lacking = set(glossary.lacking(terms, text.plain))
        before = _lemmas(text, language)
        for candidate in candidates:
            after = _lemmas(candidate.text, language)
            replaced = after[own.lemma] < before[own.lemma] and after.total() >= before.total()
            restored = after[other.lemma] > before[other.lemma]
            new = (
                sense
                for sense in read_sentence(candidate.text.plain, language).senses
                if sense.lemma not in before
            )
            real = all(language.is_word(sense.written) for sense in new)
            faithful = candidate.sound and lacking.issuperset(glossary.lacking(terms, candidate.text.plain))
            if faithful and replaced and real and (restored or not echo.lost):
                found.append(Mend(own.segment, candidate))
    return sorted(dict.fromkeys(found), key=lambda mend: -mend.candidate.score)


def mending(desk: Desk, mend: Mend) -> Change:
    return replace(
        pick(desk, mend.segment, mend.candidate.text), label="mending an echo", segment=mend.segment
    )


def _lemmas(text: Text, language: Lexicon) -> Counter[str]:
    return Counter(sense.lemma for sense in read_sentence(text.plain, language).senses)


def _repeats(
    sentences: Sequence[Sentence], span: range
) -> Iterator[tuple[tuple[int, Sense], tuple[int, Sense], int]]:
    """Each use of a word that closely follows another, with that other and the words between them."""
    last: dict[str, tuple[int, Sense, int]] = {}
    offset = 0
    for index in span:
        for sense in sentences[index].senses:
            if sense.lemma in last:
                earlier, before, position = last[sense.lemma]
                distance = offset + sense.position - position
                if distance <= _CLOSE and index - earlier <= NEARBY:
                    yield (earlier, before), (index, sense), distance
            last[sense.lemma] = index, sense, offset + sense.position
        offset += len(sentences[index].wording.tokens)


def _varied(first: Counterpart, second: Counterpart, language: Lexicon) -> bool:
    """Whether two counterparts of one word are different words of a kind, and can be trusted."""
    one, other = first.sense, second.sense
    if max(first.affinity, second.affinity) < _SURE or not (first.trusted and second.trusted):
        return False
    # A capital inside a sentence marks a name, or in German a noun, which no verb is a variation on.
    if len({sense.written.istitle() for sense in (one, other) if sense.position}) > 1:
        return False
    forms = (
        {language.skeleton(form) for form in (each.lemma, each.written.casefold())} for each in (one, other)
    )
    return not any(_akin(*pair) for pair in product(*forms))


def _akin(one: str, other: str) -> bool:
    """Whether two lemmas echo each other themselves, as a word does its compounds and derivatives."""
    short, long = sorted((one, other), key=len)
    return short[: max(_STEM, len(short) - 2)] in long


def _place(text: str, sense: Sense) -> tuple[int, int]:
    """Where a word stands. One that tokenising has respelt beyond finding gets no characters."""
    letters = r"[\u00ad\u2060]?".join(
        r"\p{P}" if letter in "'-" else regex.escape(letter) for letter in sense.written
    )
    found = list(regex.finditer(rf"(?<!\p{{L}}-?){letters}(?!-?\p{{L}})", text, regex.IGNORECASE))
    return found[min(sense.earlier, len(found) - 1)].span() if found else (0, 0)
