"""Untranslated and misspelt words: those that no spelling dictionary of the language has."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from workbench.book.languages import rules
from workbench.engines.lexicon import WORD, Role, lexicon
from workbench.jobs.desk.hunspell_process import Hunspell
from workbench.jobs.measuring.measure import Family, Measure, Need
from workbench.jobs.measuring.reading import Reading, signed
from workbench.jobs.stretches import stretches
from workbench.language_data.finding import Missing, how_to_get_spelling, spelling_dictionaries
from workbench.metrics.figure import Figure, Sums, ratio
from workbench.metrics.numbered import Numbered, Numbering
from workbench.metrics.tokens import words, written_words
from workbench.progress import Job, Progress

_AT_ONCE = 500_000  # characters between two chances to cancel
_ASKED_AT_ONCE = 5000  # words


@dataclass(frozen=True, slots=True)
class _Checked:
    words: Numbered[str]  # as they are written
    unknown: NDArray[np.bool_]  # for each token
    dictionaries: str

    def suspects(self) -> Iterator[tuple[int, list[tuple[int, str]]]]:
        """Each unit that has unknown tokens, with their places and words."""
        places, words = np.flatnonzero(self.unknown), self.words
        units = words.bounds.searchsorted(places, "right") - 1
        for unit, group in groupby(zip(units.tolist(), places.tolist(), strict=True), key=itemgetter(0)):
            yield unit, [(place, words.vocabulary[words.numbers[place]]) for _, place in group]


def _written(texts: Sequence[str]) -> Job[Numbered[str]]:
    numbering = Numbering[str]()
    for some in stretches(texts, _AT_ONCE):
        yield Progress("Checking spelling", some.start, len(texts), "sentences")
        numbering.add(map(written_words, texts[some]))
    return numbering.done()


def _refused(words: Sequence[str], dictionary: Path) -> Job[list[str]]:
    """A word may have lost an abbreviation's stop or a half compound's hyphen, or join known words."""
    refused = []
    with closing(Hunspell(dictionary)) as hunspell:
        for start in range(0, len(words), _ASKED_AT_ONCE):
            yield Progress("Checking spelling", start, len(words), "words")
            some = words[start : start + _ASKED_AT_ONCE]
            asked = list({form for word in some for form in (word, f"{word}.", f"{word}-", *word.split("-"))})
            known = {
                form for form, yes in zip(asked, hunspell.knows(asked), strict=True) if yes or len(form) < 2
            }
            refused += [
                word
                for word in some
                if known.isdisjoint((word, f"{word}.", f"{word}-")) and not known.issuperset(word.split("-"))
            ]
    return refused


def _checked(reading: Reading) -> Job[_Checked]:
    # Most countries' dictionaries are links to one file.
    dictionaries = sorted({path.resolve() for path in spelling_dictionaries(reading.language)})
    if not dictionaries:
        raise Missing(how_to_get_spelling(reading.language))
    words = yield from _written(reading.sample.texts)
    unknown = words.vocabulary
    for dictionary in dictionaries:
        unknown = yield from _refused(unknown, dictionary)
    refused = np.fromiter(map(set(unknown).__contains__, words.vocabulary), bool)
    editions = (f"{path.stem}-{hashlib.sha256(path.read_bytes()).hexdigest()[:8]}" for path in dictionaries)
    return _Checked(words, refused[words.numbers], ",".join(editions))


def _copied(reading: Reading) -> Job[NDArray[np.bool_]]:
    """Which tokens are unknown, and stand in their unit's source as something other than a name."""
    source, language = reading.sample.source or (), lexicon(reading.source_language)
    checked = yield from reading.once(_checked)
    copied = np.zeros_like(checked.unknown)
    for count, (unit, suspects) in enumerate(checked.suspects()):
        if not count % 1000:
            yield Progress("Finding untranslated words", unit, len(source), "sentences")
        text = " ".join(written_words(source[unit]))
        theirs = set(text.casefold().split())
        if shared := [(place, word) for place, word in suspects if word.casefold() in theirs]:
            ordinary = {
                word.casefold() for word, role in language.roles(text) if role in (Role.WORD, Role.NOUN)
            }
            for place, word in shared:
                copied[place] = max(WORD.findall(word.casefold()), key=len, default="") in ordinary
    return copied


def _name_test(reading: Reading) -> Job[Callable[[str], bool]]:
    """With no source, any unknown word with a capital may be a name."""
    if reading.sample.source is None:
        return lambda word: any(map(str.isupper, word))
    source = yield from _written(reading.sample.source)
    names = {
        part.casefold() for word in source.vocabulary for part in WORD.findall(word) if part[0].isupper()
    }
    endings = ["", *rules("terms", reading.language)["endings"].split()]
    return lambda word: any(
        part[0].isupper() and part.casefold().removesuffix(ending) in names
        for part in WORD.findall(word)
        for ending in endings
    )


def _untranslated(reading: Reading) -> Job[Figure]:
    copied = yield from reading.once(_copied)
    shows = "Words of the source that are not names, and that the translation's language lacks."
    return _figure((yield from reading.once(_checked)), copied, "names:source", shows)


def _misspelt(reading: Reading) -> Job[Figure]:
    checked, source = (yield from reading.once(_checked)), reading.sample.source
    is_name = yield from _name_test(reading)
    misspelt = np.zeros_like(checked.unknown)
    for unit, suspects in checked.suspects():
        theirs = set(words(source[unit])) if source else set()
        for place, word in suspects:
            misspelt[place] = not (word.casefold() in theirs or is_name(word))
    names = "names:capitals" if source is None else "names:source"
    return _figure(
        checked, misspelt, names, "Words that no dictionary has, and that are not names or copies."
    )


def _figure(checked: _Checked, counted: NDArray[np.bool_], names: str, shows: str) -> Figure:
    bounds = checked.words.bounds
    counts = np.diff(np.flatnonzero(counted).searchsorted(bounds))
    sums = Sums(np.column_stack([1000.0 * counts, np.diff(bounds)]), ratio)
    return Figure(
        sums.whole(),
        signed(f"spelling:{checked.dictionaries}", names, "per:1000-words"),
        recount=sums,
        evidence=partial(checked.words.evidence, counted),
        shows=shows,
    )


MEASURES = (
    Measure(
        "untranslated",
        "Untranslated ‰",
        Family.QUALITY,
        1,
        False,
        _untranslated,
        (Need.SOURCE, Need.SPELLING),
    ),
    Measure("misspelt", "Misspelt ‰", Family.QUALITY, 1, False, _misspelt, (Need.SPELLING,)),
)
