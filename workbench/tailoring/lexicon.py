"""What tailoring knows about one language's words."""

import unicodedata
from dataclasses import dataclass
from functools import cache

import regex

from workbench.book.dictionaries import Factory
from workbench.book.inflection import unlisted
from workbench.book.languages import rules
from workbench.metrics.tokens import words
from workbench.tailoring.tokens import written_words

_LONGEST_LIGHT = 3  # letters; stands in for the list of light words where a language has none
_ENDING, _SHORTEST_STEM = 2, 4  # letters
_NO_LETTER = regex.compile(r"\P{L}")


@dataclass(frozen=True, slots=True)
class Wording:
    """A text's words, with elisions opened out: `n'est` is `ne est`."""

    tokens: list[str]
    written: dict[str, str]  # each token as the text has it, which a dictionary needs


class Lexicon:
    def __init__(self, language: str) -> None:
        # simplemma takes a fifth of a second to import, which the window's first paint cannot spare.
        from simplemma.strategies import DictionaryLookupStrategy
        from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

        table = rules("meaning", language)
        self.negation = frozenset(words(table["negation"]))
        self.numbers = frozenset(words(table["numbers"]))
        self.auxiliaries = frozenset(words(table["auxiliaries"]))
        self.modals = frozenset(words(table["modals"]))
        self.persons = [frozenset(words(person)) for person in table["persons"]]
        self.bound = frozenset(words(table["bound"]))
        self._verb, self._tenses = regex.compile(table["verb"]), list(map(regex.compile, table["tenses"]))
        self.genders = [frozenset(words(gender)) for gender in table["genders"]]
        self.intensifiers = frozenset(words(table["intensifiers"]))
        self.spare = frozenset(words(table["spare"]))
        self.particles = frozenset(rules("narration", language)["particles"].split())
        self.tags = frozenset(words(table["tags"]))
        self._light = frozenset(words(table["light"]))
        self._abbreviations = frozenset(words(table["abbreviations"]))
        self._address = {form: regex.compile(pattern) for form, pattern in table["address"].items()}
        self._elisions: dict[str, str] = table["elisions"]
        self._spellings: dict[str, str] = table["spellings"]
        self._language, self._has_dictionary = language, language in SUPPORTED_LANGUAGES
        self._dictionary = DictionaryLookupStrategy(Factory())
        self._look_up, self._lemma = cache(self._listed), cache(self._folded)

    def wording(self, text: str) -> Wording:
        written = written_words(text)
        if self._elisions:
            written = [part for word in written for part in (self._opened(word) if "'" in word else (word,))]
        tokens = " ".join(written).casefold().split()
        return Wording(tokens, dict(zip(tokens, written, strict=True)))

    def content(self, tokens: list[str]) -> list[str]:
        """The tokens that carry the sense."""
        if light := self._light:
            return [token for token in tokens if token not in light]
        return [token for token in tokens if len(token) > _LONGEST_LIGHT]

    def address(self, text: str) -> list[int]:
        """How often each form of address is used."""
        return [len(pattern.findall(text)) for pattern in self._address.values()]

    def is_abbreviation(self, token: str) -> bool:
        return token in self._abbreviations or (len(token) == 1 and token not in self._light)

    def is_word(self, written: str) -> bool:
        """Whether the dictionary has it. Where the language has no dictionary, anything passes."""
        return not self._has_dictionary or self._look_up(written) is not None

    def lemmas(self, wording: Wording, tokens: list[str]) -> list[str]:
        """Of some of a text's tokens. The capital that opens a sentence makes no noun of a word."""
        opening, written, lemma = wording.tokens[:1], wording.written, self._lemma
        return [lemma(written[t].lower() if t in opening else written[t]) for t in tokens]

    def is_inflection(self, one: str, other: str) -> bool:
        """Whether two written words are forms of one, by the dictionary or by all but their last letters."""
        stem = max(len(one) - _ENDING, len(other) - _ENDING, _SHORTEST_STEM)
        return one[:stem].casefold() == other[:stem].casefold() or self._lemma(one) == self._lemma(other)

    def tense(self, written: str) -> int | None:
        """A number for each kind of ending that a verb may have. None for what is no verb."""
        if not self._verb.search(self._look_up(written) or ""):
            return None
        return next((kind for kind, ending in enumerate(self._tenses) if ending.search(written)), -1)

    def skeleton(self, token: str) -> str:
        """What a word shares with its variants in spelling, accents and hyphens."""
        if not (token.isascii() and token.isalpha()):
            token = _NO_LETTER.sub("", unicodedata.normalize("NFD", token))
        for variant, usual in self._spellings.items():
            token = token.replace(variant, usual)
        return token

    def _folded(self, written: str) -> str:
        return (self._look_up(written) or written).casefold()

    def _listed(self, written: str) -> str | None:
        lemma = self._dictionary.get_lemma(written, self._language) if self._has_dictionary else None
        return lemma or unlisted(self._language).get(written.lower())

    def _opened(self, word: str) -> list[str]:
        head, _, rest = word.partition("'")
        full = self._elisions.get(head.casefold()) if rest else None
        return [full, rest] if full else [word]


@cache
def lexicon(language: str) -> Lexicon:
    return Lexicon(language)
