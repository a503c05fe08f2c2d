"""A clause as the model should see it, and the model's answer as the clause should stand in the book."""

import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import count

import regex
from rapidfuzz import fuzz

from workbench.book.text import Mark, MarkKind, Text, join
from workbench.book.typography import LITERAL, OPENING, QUOTES, Edit, edited, for_model, neutral, substituted
from workbench.engines.clauses import Clause
from workbench.engines.lexicon import ROMAN, WORD, Lexicon, Role, lexicon

CAPITALS = "capitals"
"""The `origin` of a mark over words that were lowered for the model and go back into capitals."""

_TOKEN = regex.compile(
    f"(?x) (?P<literal> {LITERAL} )"
    + r"""
    | (?P<amount> \p{Sc}(?P<sum>\d(?:[\d.,]*\d)?) )
    | (?P<word> \p{L}[\p{L}\p{M}]* )
    | (?: (?![\w\s"'()\[\].,;:!?—¿¡-])\X | _ )+ | \X"""
)
_SYMBOL = regex.compile(r"[\p{S}&#@*_\\§†‡]")
_SHOUT = regex.compile(r"\b(?:\p{Lu}[\p{Lu}']*\b[ ,-]{0,2})*(?<=\p{Lu})\b")
_QUOTE = regex.compile(f"[{QUOTES}]")
_HYPHEN = regex.compile(r"(?<=\p{L}{2})-(?=\p{L}{2})")
_LEAD = regex.compile(r"""(?:["\p{Pi}\p{Pf}„'] ?\w+[,.!]? ?["\p{Pi}\p{Pf}'] ?,?|\w{1,4},) *(?=\w)""")
_OUTER_STOPS = regex.compile(r"^[\s.,;:—-]+|(?<![\s.,;:!?—-])[\s.,;:!?—。！？，-]+$")
_STOP_IN_QUOTE = regex.compile(r"[.,;:!?]+(?=[”’]+$)")
_BASE_LETTER = regex.compile(r"LATIN (SMALL|CAPITAL) (?:LETTER|LIGATURE) (?:DOTLESS )?([A-Z]{1,2})\b")
_STOPS = str.maketrans("。！？，；", ".!?,;")


class Manner(Enum):
    AS_WRITTEN = auto()
    PLAINER = auto()  # capitalised nouns lowered and hyphens opened, for a model that copied them
    QUOTED = auto()  # in quotation marks, which hold a model closer to the words


@dataclass(frozen=True, slots=True)
class StandIn:
    shown: str  # to the model
    original: str
    position: float  # how far through the clause
    joins: tuple[bool, bool]  # whether it touched the word before it, and the word after it
    required: bool  # an ordinary word that was respelt may well be translated


@dataclass(frozen=True, slots=True)
class Wording:
    clause: Clause
    text: Text
    stand_ins: tuple[StandIn, ...]
    lead: str  # made-up speech at the start of the text, to be taken off the answer

    @property
    def plain(self) -> str:
        return self.text.plain[len(self.lead) :]

    def without_lead(self, answer: Text) -> Text | None:
        """None if the model moved or dropped the made-up speech."""
        if not self.lead:
            return answer
        lead = _LEAD.match(answer.plain)
        return edited(answer, [(0, lead.end(), "")]) if lead else None


class Editor:
    def __init__(self, source: str, target: str, foreign: Callable[[str], Collection[str]]) -> None:
        self._source, self._target = lexicon(source), lexicon(target)
        self._language = target
        self._foreign = foreign

    def prepare(
        self, clause: Clause, marks: tuple[Mark, ...], names: frozenset[str], manner: Manner
    ) -> Wording:
        text = for_model(Text(clause.text, marks))
        replaced = list(self._stand_ins(text.plain))
        text = edited(text, [edit for edit, _ in replaced])
        text = self._lowered(text, clause)
        if manner is Manner.PLAINER:
            roles = zip(WORD.finditer(text.plain), self._source.roles(text.plain, names), strict=True)
            nouns = [word for word, (_, role) in roles if role in (Role.NOUN, Role.WORD) and len(word[0]) > 1]
            if not self._source.capital_nouns:
                text = edited(text, [(*word.span(), word[0].lower()) for word in nouns])
            text = substituted(text, _HYPHEN, " ")
        ending = clause.ending.translate(_STOPS)
        stop = "?" if "?" in ending else "!" if "!" in ending else "." if ending else ""
        assent = self._source.assent
        lead = f'"{assent}," ' if assent and clause.is_tag and manner is Manner.AS_WRITTEN else ""
        quote = '"' if manner is Manner.QUOTED and '"' not in text.plain else ""
        text = join([lead, quote, text, stop, quote])
        return Wording(clause, text, tuple(kept for _, kept in replaced), lead)

    def _lowered(self, text: Text, clause: Clause) -> Text:
        """Models copy or garble words in capitals, so they see them in ordinary case."""
        whole = text.plain.isupper()
        edits: list[Edit] = []
        marks = []
        for run in _SHOUT.finditer(text.plain):
            words = [word for word in WORD.finditer(text.plain, *run.span()) if not self._is_numeral(word[0])]
            if run[0] in ("I'M", "I'D"):  # which look like numerals
                words = list(WORD.finditer(text.plain, run.start() + 1, run.end()))
            elif not any(len(word[0]) > 1 and (whole or self._source.knows(word[0])) for word in words):
                continue
            for word in words:
                begins = word.start() == 0 and not clause.continues
                lower = not begins and (self._source.lists(word[0].lower()) or len(word[0]) < 3)
                edits.append((*word.span(), word[0].lower() if lower else word[0].capitalize()))
            # An I beside the run is no part of it, unless it is that of I'LL.
            start = words[0].start() - 2 * text.plain.endswith("I'", 0, words[0].start())
            marks.append(Mark(MarkKind.STYLE, start, words[-1].end(), origin=CAPITALS))
        if marks and whole:
            marks = [marks[0].moved(0, len(text.plain))]
        return edited(Text(text.plain, (*text.marks, *marks)), edits)

    def _is_numeral(self, word: str) -> bool:
        return bool(ROMAN.fullmatch(word)) and not (word.strip("IVX") and self._source.lists(word.lower()))

    def _stand_ins(self, plain: str) -> Iterator[tuple[Edit, StandIn]]:
        foreign = set(self._foreign(plain))
        if not (foreign or _SYMBOL.search(plain) or "://" in plain or "www." in plain):
            return
        letters = (letter + (str(turn) if turn else "") for turn in count() for letter in "XZQ")
        unused = (letter for letter in letters if not regex.search(rf"\b{letter}\b", plain))
        for token in _TOKEN.finditer(plain):
            original, required = token[0], True
            strange = not foreign.isdisjoint(original)
            if token["amount"]:
                shown = token["sum"]
            elif token["word"] and strange:
                shown = "".join(_base_letter(char) if char in foreign else char for char in original)
                if self._foreign(shown) or not shown:
                    shown = next(unused)
                else:
                    required = original[0].isupper() and not self._source.capital_nouns
            elif strange or token["literal"]:
                shown = next(unused)
            elif _SYMBOL.search(original):
                shown = original
            else:
                continue
            start, end = token.span()
            # A stand-in must not fuse with its neighbours.
            left, right = (
                shown != original and char.isalnum()
                for char in (plain[start - 1 : start], plain[end : end + 1])
            )
            stand_in = StandIn(shown, original, start / len(plain), (left, right), required)
            yield (start, end, " " * left + shown + " " * right), stand_in

    def mended(
        self, pieces: tuple[str, ...], unknown: str, decode: Callable[[Iterable[str]], str]
    ) -> tuple[str, ...]:
        """The pieces with a letter in place of each unknown token where that makes a word, as in Ärmel."""
        mended = list(pieces)
        for index in (index for index, piece in enumerate(pieces) if piece == unknown):
            before, after = pieces[max(0, index - 5) : index], pieces[index + 1 : index + 6]
            plain = set(WORD.findall(decode([*before, *after])))
            letters = filter(self._foreign, self._target.letters)
            inside = before and before[-1][-1].isalpha()
            for letter in (letter for letter in letters if not (inside and letter.isupper())):
                new = set(WORD.findall(decode([*before, letter, *after]))) - plain
                if any(letter in word and self._target.knows(word) for word in new):
                    mended[index] = letter
                    break
        return tuple(mended)

    def finish(self, wording: Wording, answer: Text) -> tuple[Text, bool]:
        """The answer in neutral typography, and whether the model kept all that stood in for something."""
        clause = wording.clause
        [text] = neutral([wording.without_lead(answer) or answer], self._language)
        if quotes := _QUOTE.findall(clause.text):
            if len(quotes) == len(_QUOTE.findall(text.plain)):
                own = iter(quotes)
                text = substituted(text, _QUOTE, lambda _: next(own))
            else:
                quotes = []
        if not quotes:
            text = substituted(text, _QUOTE, "")
        if clause.ending or clause.text[-2:-1] not in ".,;:!?" or clause.text[-1] not in QUOTES or not quotes:
            text = substituted(substituted(text, _OUTER_STOPS, ""), _STOP_IN_QUOTE, "")
        text = self._cased(text, clause)
        shouted = sorted((mark.start, mark.end) for mark in text.marks if mark.origin == CAPITALS)
        for start, end in reversed(shouted):
            text = edited(text, [(start, end, text.plain[start:end].upper())])
        text, complete = _restored(text, wording.stand_ins)
        return text, complete and bool(quotes) == bool(_QUOTE.search(clause.text))

    def _cased(self, text: Text, clause: Clause) -> Text:
        """Models begin every answer as a sentence, or as its source begins, whatever stood before."""
        first = WORD.search(text.plain)
        if not first or text.plain[: first.start()].strip(OPENING + "([¿¡"):
            return text
        word = first[0]
        if not (clause.continues or clause.is_tag):
            return edited(text, [(first.start(), first.start() + 1, word[0].title())])
        addressed = not self._source.second_person.isdisjoint(WORD.findall(clause.text.lower())[:2])
        if (word in self._target.polite and addressed) or not _is_lower_word(
            first, self._target, clause.text
        ):
            return text
        return edited(text, [(first.start(), first.start() + 1, word[0].lower())])


def _is_lower_word(first: regex.Match[str], language: Lexicon, source: str) -> bool:
    word = first[0]
    if word == "I" or not word.istitle():
        return False
    if word.lower() in language.common:
        return True
    before_noun = first.string[first.end() : first.end() + 2].strip(" ").isupper()
    if word in source or (language.is_noun(word) and not before_noun):
        return False
    return language.lists(word.lower()) or not language.has_dictionary


def _base_letter(char: str) -> str:
    if unicodedata.combining(char):
        return ""
    named = _BASE_LETTER.match(unicodedata.name(char, ""))
    if not named:
        return char
    return named[2].lower() if named[1] == "SMALL" else named[2].capitalize()


def _restored(text: Text, stand_ins: tuple[StandIn, ...]) -> tuple[Text, bool]:
    """The originals in place of their stand-ins. One that the model lost goes back about where it stood."""
    edits: dict[int, Edit] = {}
    lost = []
    for stand_in in stand_ins:
        edge = r"(?<!\w)" if stand_in.shown[0].isalnum() else ""
        shown = regex.sub(r"\\?[.,]", r"[., ]?", regex.escape(stand_in.shown))
        pattern = edge + shown + (r"(?!\w)" if edge else "")
        places = [match.span() for match in regex.finditer(pattern, text.plain, flags=regex.IGNORECASE)]
        if not places and stand_in.required and len(stand_in.shown) > 3:
            words = WORD.finditer(text.plain)
            places = [word.span() for word in words if fuzz.ratio(word[0], stand_in.shown) >= 75]
        left, right = stand_in.joins
        widened = (
            (
                start - (left and text.plain.endswith(" ", 0, start)),
                end + (right and text.plain.startswith(" ", end)),
            )
            for start, end in places
        )
        free = (
            span
            for span in widened
            if all(span[1] <= low or high <= span[0] for low, high, _ in edits.values())
        )
        if span := next(free, None):
            edits[span[0]] = (*span, stand_in.original)
        elif stand_in.required:
            lost.append(stand_in)
    text = edited(text, sorted(edits.values()))
    for stand_in in lost:
        space = text.plain.find(" ", round(stand_in.position * len(text.plain))) if stand_in.position else 0
        offset = space if space >= 0 else len(text.plain)
        text = edited(
            text, [(offset, offset, f" {stand_in.original}" if offset else f"{stand_in.original} ")]
        )
    return text, not lost
