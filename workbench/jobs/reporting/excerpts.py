"""Sentences set side by side for a page, with words marked."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from workbench.book.difference import differing
from workbench.book.structure import REFERENCE, SOURCE
from workbench.jobs.comparing import Passage
from workbench.jobs.comparing.marking import spans_of
from workbench.metrics.tokens import words as words_in

LONGEST = 700  # characters of one text; a unit may be a whole chapter

_LEAD = 200  # characters before the first mark, in a text that is cut


@dataclass(frozen=True, slots=True)
class Quote:
    rendering: str
    language: str
    pieces: tuple[tuple[str, bool], ...]  # text, and whether it is marked
    differences: bool = False  # the marks are on what another text lacks, and not on words that count


@dataclass(frozen=True, slots=True)
class Excerpt:
    place: str
    value: str
    quotes: tuple[Quote, ...]


@dataclass(frozen=True, slots=True)
class Excerpts:
    title: str
    note: str
    excerpts: Sequence[Excerpt]


def counted(rendering: str, language: str, text: str, words: Collection[str]) -> Quote:
    """With these words marked, in any case."""
    wanted = frozenset(word for each in words for word in words_in(each))
    return Quote(rendering, language, _pieces(text, spans_of(text, wanted)))


def contrasted(rendering: str, language: str, text: str, other: str) -> Quote:
    """With the words marked that the other text lacks there."""
    spans = differing(text[: 2 * LONGEST], other[: 2 * LONGEST])
    return Quote(rendering, language, _pieces(text, spans, from_start=True), differences=True)


def quoted(
    passage: Passage, languages: tuple[str, str], shown: Sequence[str], marks: Mapping[str, Collection[str]]
) -> tuple[Quote, ...]:
    """The source, the reference and those `shown`. With no `marks`, the last's differences are marked."""
    texts, quotes = passage.texts, []
    names = [name for name in dict.fromkeys((SOURCE, REFERENCE, *shown)) if name in texts]
    for name in names:
        language = languages[name != SOURCE]
        if name == shown[-1] and name not in (SOURCE, REFERENCE) and REFERENCE in texts and not marks:
            quotes.append(contrasted(name, language, texts[name], texts[REFERENCE]))
        else:
            quotes.append(counted(name, language, texts[name], marks.get(name, ())))
    return tuple(quotes)


def _pieces(
    text: str, spans: Sequence[tuple[int, int]], *, from_start: bool = False
) -> tuple[tuple[str, bool], ...]:
    late = spans and not from_start and spans[0][1] > LONGEST
    at = max(spans[0][0] - _LEAD, 0) if late else 0
    end = min(at + LONGEST, len(text))
    pieces = [("…", False)] * (at > 0)
    for start, stop in spans:
        if stop <= end:
            pieces += [(text[at:start], False), (text[start:stop], True)]
            at = stop
    pieces.append((text[at:end] + "…" * (end < len(text)), False))
    return tuple(piece for piece in pieces if piece[0])
