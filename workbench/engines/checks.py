"""The faults of a translated clause: copying, loops, omissions, additions, lost names or numbers."""

import operator
from collections import Counter
from collections.abc import Sequence
from functools import partial

import regex
from rapidfuzz import fuzz

from workbench.book.candidate import Flag
from workbench.engines.lexicon import ROMAN, WORD, Lexicon, Role

_NUMBER = regex.compile(r"\d+(?:[., ]\d{3}(?!\d))*")
_STUTTER = regex.compile(r"(\p{L}{2,8}?)\1{2,}|(\S)\2{4,}")
_CLITIC = regex.compile(r"(?<=\p{L})'\p{L}{1,2}\b")


class Checker:
    """Checks the translations of one clause."""

    def __init__(
        self, clause: str, source: Lexicon, target: Lexicon, names: frozenset[str] = frozenset()
    ) -> None:
        self._clause = clause
        self._source, self._target = source, target
        self._roles = list(source.roles(_CLITIC.sub("", clause), names))
        self._words = [word.lower() for word in WORD.findall(clause)]
        self._refrain = _repeats(self._words)
        self._numbers = list(map(_digits, _NUMBER.findall(clause)))
        self._numerals = [word for word, _ in self._roles[1:] if word != "I" and ROMAN.fullmatch(word)]

    @property
    def is_name(self) -> bool:
        """Whether the clause is only a name that no dictionary has, which a model could only spoil."""
        return all(role is Role.NAME and not self._source.knows(word) for word, role in self._roles)

    def faults(self, translations: Sequence[str]) -> list[list[Flag]]:
        """A flag for each fault of each translation. They come best first, and show each other up."""
        worded = [WORD.findall(translation) for translation in translations]
        kept = [{word.lower() for word in words} for words in worded]
        always_kept = set.intersection(*kept) if kept else set()
        usable = [[] if self._length(*each) else each[1] for each in zip(translations, worded, strict=True)]
        expected = len(self._clause) * self._target.length / self._source.length
        full = [
            words for words, text in zip(usable, translations, strict=True) if len(text) >= 0.9 * expected
        ]
        return [
            [
                *(Flag.COPIED for _ in self._copied(words, always_kept)),
                *self._loops(translation, words),
                *(self._length(translation, words) or _overrun(words, usable[:rank], full)),
                *self._lost_names(words),
                *self._lost_numbers(translation, words),
            ]
            for rank, (translation, words) in enumerate(zip(translations, worded, strict=True))
        ]

    def copies(self, translation: str) -> list[str]:
        """The source's words, in lower case, that a translation leaves untranslated."""
        words = WORD.findall(translation)
        copied = self._copied(words, {word.lower() for word in words})
        return [max(self._words, key=partial(fuzz.ratio, word)) for word in copied]

    def _copied(self, words: list[str], always_kept: set[str]) -> list[str]:
        source, target = self._source, self._target
        lowered = [word.lower() for word in words]
        names = {word.lower() for word, role in self._roles if role in (Role.NAME, Role.EITHER)}
        suspects = {word.lower(): role for word, role in self._roles if word.lower() not in names}
        copied = []
        for written, word in zip(words, lowered, strict=True):
            if word in target.common or word in names:
                continue
            if word not in suspects:  # but a word that no language has may be a copy with a new ending
                unknown = len(word) > 4 and target.has_dictionary and not target.knows(word)
                foreign = unknown and any(fuzz.ratio(word, suspect) >= 82 for suspect in suspects)
            elif word in source.common and target.common:
                foreign = len(word) > 1 or word == "i"
            elif len(word) < 3 or not target.has_dictionary:
                foreign = False
            else:
                # Dictionaries list King and Queen as German; a sibling that translates them knows better.
                known = target.lists(word) if written.islower() else target.knows(word)
                foreign = not known or (suspects[word] is Role.NOUN and word not in always_kept)
            if foreign:
                copied.append(word)
        strays = [w for w in words if len(w) > 2 and w in source.common and w not in target.common]
        if target.common and len(strays) > 1:  # the model may also write the source language freely
            copied = max(copied, strays, key=len)
        if not copied:
            runs = set(_runs(self._words, 3)) & set(_runs(lowered, 3))
            copied = sorted({word for run in runs if len(set(run) & suspects.keys()) == 3 for word in run})
        return copied

    def _loops(self, translation: str, words: list[str]) -> list[Flag]:
        lowered = [word.lower() for word in words]
        stutters = _STUTTER.search(translation.replace("0", "")) and not _STUTTER.search(self._clause)
        looped = stutters or _repeats(lowered) > self._refrain
        if not looped and len(set(self._words)) == len(self._words):
            # The author repeats no word, so "tired and tired" is the model's own.
            echoes = any(first == last and len(first) > 4 for first, _, last in _runs(lowered, 3))
            looped = echoes or any(times > 1 for times in Counter(_runs(lowered, 4)).values())
        return [Flag.LOOP] if looped else []

    def _length(self, translation: str, words: list[str]) -> list[Flag]:
        scale = self._target.length
        expected, actual = len(self._clause) / self._source.length, len(translation) / scale
        if (
            not words
            or actual < 0.68 * expected - 6
            or (self._refrain > 2 and _repeats([word.lower() for word in words]) < self._refrain)
        ):
            return [Flag.OMISSION]
        only_names = all(role is Role.NAME for _, role in self._roles)
        if actual > 1.5 * expected + 12 or (only_names and len(words) > len(self._words)):
            return [Flag.ADDITION]
        return []

    def _lost_names(self, words: list[str]) -> list[Flag]:
        if not any(word[0].isupper() for word in words) and not any(word.islower() for word in words):
            return []  # a script without capitals spells names its own way
        capitals = [word for word in words if word[0].isupper()]
        new_capital = any(word.lower() not in self._words for word in capitals)
        lost = []
        for name in dict.fromkeys(word for word, role in self._roles if role is Role.NAME):
            if any(fuzz.ratio(name.lower(), word.lower()) >= 70 for word in words):
                continue
            # Germany becomes Allemagne, and another alphabet respells any name.
            exonym = self._source.lists(name) and not self._target.lists(name)
            respelt = not any(regex.match(r"\p{Latin}", word) for word in words) or not name.isascii()
            if not (new_capital and (exonym or respelt)):
                lost.append(Flag.LOST_NAME)
        return lost

    def _lost_numbers(self, translation: str, words: list[str]) -> list[Flag]:
        if not (self._numbers or self._numerals):
            return []
        found = {_digits(number) for number in _NUMBER.findall(translation)}
        found |= {_digits(number) for number in regex.findall(r"\d+", translation)}
        lost = []
        for number in self._numbers:
            stems = self._target.numbers.get(number, ())
            afternoon = len(number) < 3 and (str(int(number) + 12) in found or str(int(number) - 12) in found)
            clock = afternoon and regex.search(r"(?i)\b[ap]\.?m\b|\d[:.]\d\d", self._clause + translation)
            if not (number in found or clock or any(word.lower().startswith(stems) for word in words)):
                lost.append(number)
        lost += [numeral for numeral in self._numerals if not (numeral in words or found)]
        return [Flag.LOST_NUMBER] * len(lost)


def _overrun(words: list[str], better: list[list[str]], full: list[list[str]]) -> list[Flag]:
    """A beam that outlives a better one pads out its sentence; one that ends early drops the rest."""
    if any(other and len(words) > len(other) + 1 and words[: len(other)] == other for other in full):
        return [Flag.ADDITION]
    for other in filter(None, better):
        if len(words) > len(other) and words[: len(other)] == other:
            return [Flag.ADDITION]
        if len(words) < len(other) - 2 and other[: len(words)] == words:
            return [Flag.OMISSION]
    return []


def _digits(number: str) -> str:
    return "".join(str(int(char)) for char in number if char.isdigit()).lstrip("0") or "0"


def _runs(words: list[str], size: int) -> list[tuple[str, ...]]:
    return list(zip(*(words[start:] for start in range(size)), strict=False))


def _repeats(words: list[str]) -> int:
    """The most times that any phrase stands end to end. A short word twice is grammar: die die, nous nous."""
    most = 1
    for size in range(1, min(12, len(words) // 2) + 1):
        if not any(map(operator.eq, words, words[size:])):
            continue
        streak = 0
        for word, later in zip(words, words[size:], strict=False):
            streak = streak + 1 if word == later else 0
            if streak > 1 or (streak and len(word) > 4):
                most = max(most, 1 + streak // size)
    return most
