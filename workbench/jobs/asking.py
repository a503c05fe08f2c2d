"""Putting a book's sentences to a text engine, with their context."""

import time
from collections.abc import Generator, Iterator, Sequence, Set
from concurrent.futures import wait
from itertools import chain, islice

from workbench.book.address import Address, words_for
from workbench.book.candidate import Candidate
from workbench.book.structure import Book, Paragraph, ParagraphKind, Segment
from workbench.engines.search import Search
from workbench.engines.text_process import Ask, Brief, TextModel
from workbench.jobs.engines import started
from workbench.project.store import Project

_PASSAGE = 60  # segments that are read together, to see what quotations are open and what is a name
_SECONDS, _MOST = 2.0, 512  # what a call should take, and so all that a failure can cost; and its sentences

Answers = Generator[dict[Segment, Sequence[Candidate]], None, None]
"""Segments' candidates, some at a time and in order; and nothing, often, while the engine works."""


def by_segment(
    passages: Sequence[Sequence[Segment]], found: Sequence[Sequence[Sequence[Candidate]]]
) -> dict[Segment, Sequence[Candidate]]:
    return dict(zip(chain(*passages), chain(*found), strict=True))


def ask_about(paragraph: Paragraph, index: int, previous: Paragraph | None, address: str) -> Ask:
    first = index - index % _PASSAGE
    passage = tuple(each.text for each in paragraph.segments[first : first + _PASSAGE])
    before = paragraph.segments[:first] or (previous.segments if previous else ())
    return Ask(passage, index - first, " ".join(each.text.plain for each in before[-_PASSAGE:]), address)


def address_word(form: Address | None, language: str) -> str:
    return words_for(language).get(form, "") if form else ""


def answers(
    project: Project, book: Book, wanted: Set[int], model: TextModel, search: Search, style: str
) -> Answers:
    if not wanted:
        return
    waiting, size = _asks(project, book, wanted), 1
    brief = Brief(tuple(project.termbase.terms()), style)
    with started(model, book.language, project.target_language) as process:
        while batch := dict(islice(waiting, size)):
            began, answer = time.monotonic(), process.translate(list(batch.values()), brief, search)
            while not wait([answer], timeout=0.1).done:
                yield {}
            size = min(size * 2, _MOST) if time.monotonic() - began < _SECONDS else max(size // 2, 1)
            yield dict(zip(batch, answer.result(), strict=True))


def _asks(project: Project, book: Book, wanted: Set[int]) -> Iterator[tuple[Segment, Ask]]:
    forms, previous = project.addresses.get().by_segment(book), None
    for paragraph in book.paragraphs():
        for index, segment in enumerate(paragraph.segments):
            if segment.id in wanted and paragraph.kind is not ParagraphKind.VERBATIM:
                address = address_word(forms.get(segment.id), project.target_language)
                yield segment, ask_about(paragraph, index, previous, address)
        previous = paragraph
