"""Puts a story's narration, and never its speech, in the simple past that novels are told in.

A model that learnt from news tells a story with an auxiliary in every clause, which is the largest
single reason why its French is less varied than a translator's.
"""

from collections.abc import Iterator, Sequence
from functools import cache

import regex

from workbench.book.inflection import dictionary
from workbench.book.languages import rules
from workbench.book.text import Text
from workbench.book.typography import edited
from workbench.tailoring.choice import Choice
from workbench.tailoring.narration.adjacent import Adjacent
from workbench.tailoring.narration.bracket import Bracket

_DASHES = ("—", "–", "-")  # open a speech that has no quotation marks
_QUOTE = regex.compile(r"""(?P<opens>(?<![^\s(\[—–])[“‘"'](?=\S))|[”"]|(?<=\p{P})[’']""")  # the source's
_WORD = regex.compile(r"\p{L}+")
_LEAST_SPOKEN = 0.02  # of the segments; with fewer, the book may be one that does not mark its speech
_MOSTLY = 2  # times as many sentences in the past as in the present


class Teller:
    """One language's."""

    def __init__(self, language: str) -> None:
        table = rules("narration", language)
        self._grammar = (Adjacent if table["order"] == "adjacent" else Bracket)(table, dictionary(language))
        quotes = [mark.strip() for mark in rules("typography", language)["quotes"]]
        self._steps = dict(zip(quotes, (1, -1, 1, -1), strict=True))
        self._quotes = regex.compile(r"\L<quotes>", quotes=quotes)

    def retold(self, text: Text, depth: int = 0, gender: str = "") -> Text:
        """`depth` counts the quotations that are open where the text begins."""
        stretches = (stretch for *stretch, level in self.stretches(text.plain, depth) if not level)
        edits = [
            edit for start, end in stretches for edit in self._grammar.edits(text.plain, start, end, gender)
        ]
        # A mark that begins or ends within a verb would have no place in the new one.
        edges = [edge for mark in text.marks for edge in (mark.start, mark.end)]
        if any(start < edge < end for start, end, _ in edits for edge in edges):
            return text
        return edited(text, edits) if edits else text

    def stretches(self, text: str, depth: int) -> Iterator[tuple[int, int, int]]:
        """The start and end of each run between quotation marks, and how many are open round it."""
        start = 0
        for mark in self._quotes.finditer(text):
            step = self._steps[mark[0]]
            yield start, mark.start(), max(depth, -step)  # what is closed was open
            start, depth = mark.end(), max(depth + step, 0)
        yield start, len(text), depth


@cache
def teller(language: str) -> Teller | None:
    return Teller(language) if rules("narration", language)["order"] else None


def object_gender(source: str, language: str) -> str:
    """That of the sentence's object pronouns. Empty unless they all have the same."""
    genders = rules("narration", language)["genders"]
    found = {genders[word] for word in _WORD.findall(source.lower()) if word in genders}
    return str(found.pop()) if len(found) == 1 else ""


class Narration:
    """One book's. It is false where the book is not a story told in the past, with its speech marked."""

    def __init__(self, choices: Sequence[Choice], source_language: str, target_language: str) -> None:
        self._teller = teller(target_language)
        self._depths: dict[int, int] = {}  # of the segments that may be retold
        self._genders: dict[int, str] = {}
        table = rules("narration", source_language)
        if not (self._teller and table["past"]):
            return
        past = regex.compile(r"\b\L<words>\b", words=table["past"].split())
        present = regex.compile(table["present"])
        paragraph, depth, dashed, spoken, lead = None, 0, False, 0, 0
        quoting = False
        for segment, choice in enumerate(choices):
            text, source = choice.candidates[choice.usual].text.plain, choice.source.plain
            if choice.paragraph != paragraph:
                paragraph, depth, dashed, quoting = choice.paragraph, 0, source.startswith(_DASHES), False
            levels = [level for _, _, level in self._teller.stretches(text, depth)]
            marks = [bool(mark["opens"]) for mark in _QUOTE.finditer(source)]
            lost = (quoting or bool(marks)) and not any(levels)  # a model may drop the quotation marks
            quoting = marks[-1] if marks else quoting
            if dashed or lost or any(levels):
                spoken += 1
                if not (dashed or lost or all(levels)):
                    self._depths[segment] = depth
            elif present.search(source):
                lead -= _MOSTLY
            else:
                self._depths[segment] = depth
                lead += bool(past.search(source))
            depth = levels[-1]
            self._genders[segment] = object_gender(source, source_language)
        if lead <= 0 or spoken < _LEAST_SPOKEN * len(choices):
            self._depths.clear()

    def __bool__(self) -> bool:
        return bool(self._depths)

    def retold(self, segment: int, text: Text) -> Text:
        depth = self._depths.get(segment)
        return (
            text
            if depth is None or not self._teller
            else self._teller.retold(text, depth, self._genders[segment])
        )
