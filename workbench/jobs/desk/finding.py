"""Finding words in any rendering, and replacing them in the draft."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from workbench.book.structure import Rendering
from workbench.book.text import Text
from workbench.jobs.desk.desk import Desk
from workbench.jobs.desk.edits import SetDraft
from workbench.jobs.desk.journal import Change

Span = tuple[int, int]

_CURLY = {"'": "‘’‚‛ʼ‹›", '"': "“”„‟«»"}
# A curly quote finds no other curly one, or replacing the opening ones would take the closing ones too.
_ALIKE = {
    **{straight: f"[{straight}{curly}]" for straight, curly in _CURLY.items()},
    **{one: f"[{straight}{one}]" for straight, curly in _CURLY.items() for one in curly},
    " ": r"\s",
}


@dataclass(frozen=True, slots=True)
class Hit:
    segment: int
    start: int
    end: int


class Query:
    def __init__(self, words: str, *, case: bool = False, whole: bool = False) -> None:
        words = unicodedata.normalize("NFC", words)
        pattern = "".join(_ALIKE.get(character) or re.escape(character) for character in words)
        self._pattern = re.compile(pattern or "(?!)", 0 if case else re.IGNORECASE)
        self._whole = whole

    def spans(self, plain: str) -> list[Span]:
        spans, offset = [], 0
        while match := self._pattern.search(plain, offset):
            if self._whole and any(_inside_word(plain, edge) for edge in match.span()):
                offset = match.start() + 1
            else:
                spans.append(match.span())
                offset = match.end()
        return spans

    def counts(self, texts: Rendering, order: Sequence[int]) -> dict[int, int]:
        """How often the words stand in each segment that has them, in reading order."""
        return {s: len(spans) for s in order if s in texts and (spans := self.spans(texts[s].plain))}

    def next_hit(self, desk: Desk, rendering: str, segment: int, offset: int, direction: int) -> Hit | None:
        """The first hit that starts at or after an offset, or with -1 before it, going round the book."""
        texts, order, index = desk.renderings[rendering], desk.order, desk.places[segment].index

        def hits(number: int) -> Iterator[Hit]:
            spans = self.spans(texts[number].plain) if number in texts else []
            return (Hit(number, *span) for span in spans[::direction])

        for hit in hits(segment):
            if (hit.start >= offset) == (direction > 0):
                return hit
        for number in (*(*order[index + 1 :], *order[:index])[::direction], segment):
            if number in texts and self._pattern.search(texts[number].plain):
                for hit in hits(number):
                    return hit
        return None

    def replaced(self, draft: Rendering, new: str) -> tuple[dict[int, Text], int]:
        """The texts that replacing every hit changes, and how many hits they had."""
        texts, count = {}, 0
        for segment, old in draft.items():
            text, spans = old, self.spans(old.plain)
            for start, end in reversed(spans):
                text = text.spliced(start, end, new)
            if spans and text != old:
                texts[segment], count = text, count + len(spans)
        return texts, count


def replacement(desk: Desk, texts: Mapping[int, Text]) -> Change:
    """The new words are the user's own choice, so what was confirmed stays so."""
    return Change("replacing", [SetDraft(texts, "replaced", desk.confirmed & texts.keys())])


def _inside_word(plain: str, offset: int) -> bool:
    # Vowel signs and accents that stand apart from their letters are part of the word.
    return 0 < offset < len(plain) and all(
        unicodedata.category(character)[0] in "LMN" for character in plain[offset - 1 : offset + 1]
    )
