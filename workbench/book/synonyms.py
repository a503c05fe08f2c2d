"""Words that can stand in each other's place with no other change, from resources/synonyms/."""

import json
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import repeat

import regex

from workbench.book.inflection import dictionary
from workbench.paths import RESOURCES

ENGLISH = "en"
COUNTS = RESOURCES / "synonyms" / "counts.json"
_ANY, _NONE, _STOP, _CAPITAL = "*", "-", ".", "^"
_TOKEN = regex.compile(r"[\p{L}\p{M}]+(?:-[\p{L}\p{M}]+)*(?:['’](?=\p{L}))?|\S")
_CONDITION = regex.compile(r"(not )?(after|before) (.+)")
_OPENS = frozenset('.!?:…“„«»‘‚"—–(')
_LONGEST = 4  # words in an entry


@dataclass(frozen=True, slots=True)
class Swap:
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class _Condition:
    side: int  # -1 for the word before, 1 for the word after
    words: frozenset[str]
    wanted: bool

    def holds(self, neighbour: str) -> bool:
        names = {neighbour.lower()} if neighbour[:1].isalpha() else {_STOP, neighbour}
        names |= {_CAPITAL} if neighbour[:1].isupper() else set()
        return names.isdisjoint(self.words) != self.wanted


@dataclass(frozen=True, slots=True)
class _Entry:
    senses: frozenset[str]
    conditions: tuple[_Condition, ...]
    others: tuple[str, ...]


class Synonyms:
    def __init__(self, listing: str) -> None:
        self._endings: dict[str, list[str]] = {}
        self._entries: dict[str, list[_Entry]] = defaultdict(list)
        self._senses: dict[str, set[str]] = defaultdict(set)
        for line in listing.replace("’", "'").splitlines():
            if line.startswith("@"):
                name, _, endings = line[1:].partition("=")
                self._endings[name.strip()] = ["" if each == _NONE else each for each in endings.split()]
            elif line.strip() and not line.startswith("#"):
                self._read(line)
        self._joined = frozenset(self._endings.get("joined", ()))
        self._openers: dict[str, int] = {}  # each with the most words of an entry that it opens
        for form in self._entries:
            first, *rest = _TOKEN.findall(form.lower())
            self._openers[first] = min(max(self._openers.get(first, 0), 1 + len(rest)), _LONGEST)

    def __bool__(self) -> bool:
        return bool(self._entries)

    def forms(self) -> Collection[str]:
        return self._senses.keys()

    def senses(self, word: str) -> Collection[str]:
        return self._senses.get(word) or self._senses.get(word.lower(), ())

    def swaps(self, text: str, senses: frozenset[str]) -> Iterator[Swap]:
        """Every way to exchange a word of a translation whose source has these senses."""
        tokens = list(_TOKEN.finditer(text))
        written = [_STOP, *(token[0].replace("’", "'") for token in tokens), _STOP]
        taken = 0
        for first, token in enumerate(tokens):
            if first < taken or not (most := self._openers.get(written[first + 1].lower())):
                continue
            before = written[first]
            for stop in range(min(first + most, len(tokens)), first, -1):
                span = token.start(), tokens[stop - 1].end()
                words = text[span[0] : span[1]].replace("’", "'")
                if found := self._others(words, before, written[stop + 1], senses):
                    yield from (Swap(*span, other) for other in found)
                    taken = stop
                    break

    def _others(self, words: str, before: str, after: str, senses: frozenset[str]) -> list[str]:
        entries = self._entries.get(words, [])
        opening = words[0].isupper() and before in _OPENS
        if opening and not entries:
            entries = self._entries.get(words[0].lower() + words[1:], [])
        if not entries:
            return []
        found = [
            other[0].upper() + other[1:] if opening else other
            for entry in entries
            if _ANY in entry.senses or not entry.senses.isdisjoint(senses)
            if all(each.holds(before if each.side < 0 else after) for each in entry.conditions)
            for other in entry.others
            if before.lower() not in self._joined or _sound(other) == _sound(words)
        ]
        return list(dict.fromkeys(found))

    def _read(self, line: str) -> None:
        keys, _, rest = line.partition(":")
        members, *limits = (part.strip() for part in rest.split("|"))
        senses, conditions = frozenset(keys.split()), tuple(map(_condition, limits))
        words = [(each[0], self._inflected(each.lstrip("<>"))) for each in map(str.strip, members.split("="))]
        if len({len(forms) for _, forms in words}) != 1:
            raise ValueError(f"These words have unequal numbers of forms: {line}")
        for sign, forms in words:
            for form in dict.fromkeys(form for form in forms if form != _NONE):
                self._senses[form] |= senses - {_ANY}
                answers = (
                    {theirs for ours, theirs in zip(forms, other, strict=True) if ours == form}
                    for its_sign, other in words
                    if its_sign != "<" and sign != ">"
                )
                others = [each.pop() for each in answers if len(each) == 1 and not each & {form, _NONE}]
                if others:
                    self._entries[form].append(_Entry(senses, conditions, tuple(others)))

    def _inflected(self, word: str) -> list[str]:
        forms = []
        for part in word.split("/"):
            stem, _, name = part.strip().partition("@")
            forms += [stem + ending for ending in self._endings[name]] if name else [stem]
        return forms


def _condition(text: str) -> _Condition:
    if not (match := _CONDITION.fullmatch(text)):
        raise ValueError(f"No condition: {text}")
    return _Condition(-1 if match[2] == "after" else 1, frozenset(match[3].lower().split()), not match[1])


def _sound(word: str) -> str:
    """Whether it opens with a vowel. Only a dictionary knows of an h or a y, so each is a kind of its own."""
    letter = unicodedata.normalize("NFD", word)[0].lower()
    return "vowel" if letter in "aeiouœ" else word if letter in "hy" else "consonant"


@cache
def synonyms(language: str) -> Synonyms:
    path = RESOURCES / "synonyms" / f"{language}.txt"
    return Synonyms(path.read_text(encoding="utf-8") if path.exists() else "")


@cache
def uses(language: str) -> dict[str, int]:
    """How often novels use each listed word, case-folded."""
    return dict(json.loads(COUNTS.read_bytes()).get(language, {}))


def senses_of(text: str, language: str) -> frozenset[str]:
    """The English lemmas that a source's words stand for."""
    return frozenset().union(*map(_senses_in, text.split(), repeat(language)))


@lru_cache(100_000)
def _senses_in(run: str, language: str) -> tuple[str, ...]:
    return tuple(sense for token in _TOKEN.findall(run) for sense in _senses(token.rstrip("'’"), language))


@lru_cache(100_000)
def _senses(word: str, language: str) -> Collection[str]:
    if language != ENGLISH:
        return synonyms(language).senses(word)
    parts = word.lower().split("-")
    return {*parts, *(dictionary(language).get(part, part) for part in parts)}
