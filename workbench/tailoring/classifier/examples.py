"""Labelled sentences, held out a work at a time and matched for length."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log2

from workbench.errors import CopiaError

_BANDS_AN_OCTAVE = 3


@dataclass(frozen=True, slots=True)
class Work:
    """A book's sentences. Works of one name, such as a book and its round trip, are held out together."""

    name: str
    original: bool
    sentences: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    original: bool


def length_band(sentence: str) -> int:
    """Sentences in one band differ in length by a quarter at most."""
    return int(_BANDS_AN_OCTAVE * log2(1 + len(sentence)))


def check_enough(originals: int, translations: int, least: int) -> None:
    if min(originals, translations) < least:
        raise CopiaError(
            f"This classifier needs at least {least} original books and {least} translations, so that it can "
            f"be tested on books that it has not seen, and has {originals} and {translations}; add books."
        )


def folds(works: Sequence[Work], most: int, seed: int) -> list[list[Work]]:
    """The works dealt into as many hands, up to `most`, as can each hold both kinds of text."""
    originals, translations = (
        {work.name for work in works if work.original is kind} for kind in (True, False)
    )
    count = min(most, len(originals), len(translations))
    shuffler, both = random.Random(seed), originals & translations
    paired, *alone = (
        shuffler.sample(sorted(names), len(names)) for names in (both, originals - both, translations - both)
    )
    hand = {name: index % count for names in alone for index, name in enumerate([*paired, *names])}
    return [[work for work in works if hand[work.name] == number] for number in range(count)]


def without(hands: Sequence[Sequence[Work]], *held_out: int) -> list[Work]:
    return [work for number, hand in enumerate(hands) if number not in held_out for work in hand]


def matched(works: Iterable[Work], seed: int) -> list[Example]:
    """As many original sentences as translated ones of every length, shuffled: length alone scores 50%."""
    bands: dict[int, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for work in works:
        for sentence in work.sentences:
            bands[length_band(sentence)][work.original].append(sentence)
    shuffler = random.Random(seed)
    examples = [
        Example(sentence, original)
        for band in bands.values()
        for original in (True, False)
        for sentence in shuffler.sample(band[original], min(map(len, band)))
    ]
    if not examples:
        raise CopiaError("The originals and the translations have no sentences of like length; add books.")
    shuffler.shuffle(examples)
    return examples
