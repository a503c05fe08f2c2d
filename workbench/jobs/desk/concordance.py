"""Where words and similar sentences stand in the book and in the translation memory."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from pathlib import Path

from rapidfuzz import fuzz, process, utils
from rapidfuzz.distance import Indel

from workbench.book.difference import differing
from workbench.book.glossary import WORD, spelling
from workbench.book.structure import DRAFT, REFERENCE, SOURCE, TAILORED
from workbench.book.text import Text
from workbench.book.unit import Unit
from workbench.jobs.desk.desk import Desk
from workbench.project.store import open_project

MOST_HITS = 200  # from the book, and as many from the memory
LEAST_LIKENESS = 60  # per cent
_MOST_MATCHES, _SHORTLIST = 9, 60
_BATCH = 2000  # sentences; rapidfuzz keeps other threads waiting until it has done a batch
_INNER = 4  # letters; a query this long is also found inside words, for the sake of compounds
_FIRST_UNSPACED = "\u0e00"

Spans = Sequence[tuple[int, int]]


@dataclass(frozen=True, slots=True)
class Hit:
    """A sentence beside its translation, with the words of each that matter."""

    source: str
    target: Text
    origin: str  # a rendering, or the file that a memory came from
    segment: int | None  # None in the memory
    source_spans: Spans = ()
    target_spans: Spans = ()
    likeness: int = 0  # per cent, to the sentence that it is a match for


def read_memory(path: Path) -> list[Unit]:
    with open_project(path) as project:
        return project.termbase.memory()


class _Query:
    def __init__(self, typed: str) -> None:
        words = spelling(typed).split()
        self._longest = max(re.split("[' ]", " ".join(words).lower()), key=len)
        whole = len(" ".join(words)) < _INNER and words[0][0].isalnum() and words[0] < _FIRST_UNSPACED
        body = r"\s+".join(re.escape(word).replace("'", "['’‘ʼ]") for word in words)
        self._pattern = re.compile(rf"(?<!\w){body}(?!\w)" if whole else body, re.IGNORECASE)

    def spans(self, text: str) -> Spans:
        if self._longest not in text.lower():
            return ()
        return [found.span() for found in self._pattern.finditer(text)]


def concordance(desk: Desk, memory: Sequence[Unit], typed: str) -> tuple[list[Hit], bool]:
    """The book's hits in reading order and then the memory's, and whether there are more than those."""
    if not spelling(typed).strip():
        return [], False
    query = _Query(typed)
    parts = [list(islice(hits, MOST_HITS + 1)) for hits in (_in_book(desk, query), _in_memory(memory, query))]
    return [hit for part in parts for hit in part[:MOST_HITS]], any(len(part) > MOST_HITS for part in parts)


def _in_book(desk: Desk, query: _Query) -> Iterator[Hit]:
    names = [n for n in dict.fromkeys([DRAFT, REFERENCE, TAILORED, *desk.renderings]) if n in desk.renderings]
    renderings = [(name, desk.renderings[name]) for name in names if name != SOURCE]
    for segment in desk.order:
        source = desk.renderings[SOURCE][segment].plain
        marked = query.spans(source)
        shown: set[str] = set()
        for name, texts in renderings:
            text = texts.get(segment)
            if text is None or not text.plain or text.plain in shown:
                continue
            spans = query.spans(text.plain)
            # Beside the source's words, people's translations say enough.
            if (spans and not marked) or (marked and (name in (DRAFT, REFERENCE) or not shown)):
                shown.add(text.plain)
                yield Hit(source, text, name, segment, marked, spans)
        if marked and not shown:
            yield Hit(source, Text(), SOURCE, segment, marked)


def _in_memory(memory: Sequence[Unit], query: _Query) -> Iterator[Hit]:
    for unit in memory:
        target = unit.target or Text()
        marked, spans = query.spans(unit.source.plain), query.spans(target.plain)
        if marked or spans:
            yield Hit(unit.source.plain, target, unit.note, None, marked, spans)


def similar(desk: Desk, memory: Sequence[Unit], segment: int) -> list[Hit]:
    """Other translated sentences that are like a segment's source, the likest first."""
    sources = desk.renderings[SOURCE]
    sentence = sources[segment].plain
    own = [
        (name, other) for name in (DRAFT, REFERENCE) for other in _translated(desk, name) if other != segment
    ]
    choices = [sources[other].plain for _, other in own] + [unit.source.plain for unit in memory]
    hits: dict[tuple[str, str], Hit] = {}
    for index in _shortlist(sentence, choices):
        source = choices[index]
        if (likeness := _likeness(sentence, source)) < LEAST_LIKENESS:
            continue
        if index < len(own):
            origin, place = own[index]
            found: tuple[Text, str, int | None] = desk.renderings[origin][place], origin, place
        else:
            unit = memory[index - len(own)]
            found = unit.target or Text(), unit.note, None
        hit = Hit(source, *found, differing(source, sentence), likeness=likeness)
        hits.setdefault((source, hit.target.plain), hit)
    return sorted(hits.values(), key=lambda hit: -hit.likeness)[:_MOST_MATCHES]


def _translated(desk: Desk, rendering: str) -> Iterator[int]:
    """The segments with a text of their own. One before an empty segment renders both."""
    texts = desk.renderings.get(rendering, {})
    for segment, following in zip_longest(desk.order, desk.order[1:]):
        if segment in texts and texts[segment].plain and (following not in texts or texts[following]):
            yield segment


def _shortlist(sentence: str, choices: Sequence[str]) -> list[int]:
    """By characters, which is quick. In the choices' order, so that the user's own sentences win a tie."""
    scored = []
    for start in range(0, len(choices), _BATCH):
        found = process.extract(
            sentence,
            choices[start : start + _BATCH],
            scorer=fuzz.ratio,
            processor=utils.default_process,
            score_cutoff=LEAST_LIKENESS,
            limit=_SHORTLIST,
        )
        scored += [(-score, start + index) for _, score, index in found]
    return sorted(index for _, index in sorted(scored)[:_SHORTLIST])


def _likeness(one: str, other: str) -> int:
    """The share of their words that they have in the same order. Only the very same text makes 100."""
    if one == other:
        return 100
    ours, theirs = (WORD.findall(spelling(text).casefold()) for text in (one, other))
    return min(round(100 * Indel.normalized_similarity(ours, theirs)), 99) if ours else 0
