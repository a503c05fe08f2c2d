"""Finding a book's segments in the units of an exchange file, and revising the draft from them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import accumulate

from workbench.book.structure import DRAFT, SOURCE, Book
from workbench.book.text import Text, fitted, furnished, join
from workbench.book.unit import Unit
from workbench.project.store import Project

_OPENING = 24  # characters by which a long source is looked up

Span = tuple[int, ...]  # consecutive segments


def _squeezed(text: Text) -> str:
    return "".join(text.plain.split())


class _Finder:
    """Other tools cut a text at other places, so a unit may be any run of whole segments."""

    def __init__(self, source: Mapping[int, Text]) -> None:
        self._ids = [number for number, text in source.items() if text.plain.strip()]
        texts = [_squeezed(source[number]) for number in self._ids]
        self._book = "".join(texts)
        self._starts = list(accumulate(map(len, texts), initial=0))
        self._index_at = {start: index for index, start in enumerate(self._starts)}
        self._openings: dict[str, list[int]] = defaultdict(list)
        for index, start in enumerate(self._starts[:-1]):
            ends = self._starts[index + 1 : index + 1 + _OPENING]
            for opening in {self._book[start : min(end, start + _OPENING)] for end in ends}:
                self._openings[opening].append(index)

    def spans(self, text: str) -> Iterator[Span]:
        for index in self._openings.get(text[:_OPENING], ()):
            start = self._starts[index]
            if start + len(text) in self._index_at and self._book.startswith(text, start):
                yield tuple(self._ids[index : self._index_at[start + len(text)]])


def matched(book: Book, units: Iterable[Unit], *, reusable: bool) -> tuple[dict[Span, Unit], int]:
    """The units with a translation by their segments, and how many others there were.

    A unit goes by its id where this project sent it out, and else by its source, repeats in order.
    A memory holds each sentence once, so its units are `reusable` for the repeats that are left.
    """
    source = book.source()
    finder = _Finder(source)
    found: dict[Span, Unit] = {}
    taken: set[int] = set()
    searches: dict[str, tuple[Iterator[Span], Unit]] = {}
    strays = 0

    def place(spans: Iterator[Span], unit: Unit) -> bool:
        span = next((span for span in spans if taken.isdisjoint(span)), None)
        if span is not None:
            taken.update(span)
            if unit.target is not None:
                found[span] = replace(unit, target=fitted(unit.target, join(source[s] for s in span)))
        return span is not None

    for unit in units:
        if reusable and unit.target is None:
            continue
        key = _squeezed(unit.source)
        if unit.segment is not None and unit.segment in source and _squeezed(source[unit.segment]) == key:
            spans: Iterator[Span] = iter([(unit.segment,)])
        else:
            spans, _ = searches.setdefault(key, (finder.spans(key), unit))
        strays += not place(spans, unit) and unit.target is not None
    for spans, unit in searches.values() if reusable else ():
        while place(spans, unit):
            pass
    return found, strays


def revise(project: Project, units: Mapping[Span, Unit], cause: str) -> None:
    drafts, source = project.drafts, project.renderings.get(SOURCE)
    draft, confirmed, notes = project.renderings.get(DRAFT), drafts.confirmed(), drafts.notes()
    for span, unit in units.items():
        note, own = notes.get(span[0], ""), draft.get(span[0])
        if unit.note not in note:
            note = unit.note if note in unit.note else f"{note}\n{unit.note}"
        if (
            own
            and own != unit.target
            and not unit.untouched
            and unit.was_sent
            and not unit.was_sent(furnished(own, source[span[0]]))
        ):
            # The reviewer never saw this text, so the user has to choose between the two.
            note = f"{note}\nThe review replaced a later text: {own.plain}".strip()
            unit = replace(unit, confirmed=False)
        if note != notes.get(span[0], ""):
            drafts.note(span[0], note)
        assert unit.target is not None
        for number, text in zip(span, [unit.target, *[Text()] * (len(span) - 1)], strict=True):
            if draft.get(number) == text:
                drafts.write(number, text, cause, confirmed=unit.confirmed or number in confirmed)
            # What a reviewer left alone must not undo later work, or pass machine text off as the user's.
            elif not unit.untouched or (unit.confirmed and number not in draft):
                drafts.write(number, text, cause, confirmed=unit.confirmed)
