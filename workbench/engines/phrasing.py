"""A sentence and its translation as a model meets them at work: clause by clause, in its own characters."""

from collections.abc import Callable, Collection
from dataclasses import replace

import regex

from workbench.book.text import Text
from workbench.book.typography import neutral
from workbench.engines.clauses import Clause, Splitter
from workbench.engines.lexicon import lexicon
from workbench.engines.wording import Editor, Manner

_LONGEST = 400  # characters in a clause
_SKEW = 1.7  # how far a clause's share of its sentence may differ between the two sides
_SLACK = 12  # characters, which keep that from holding short clauses to it


class Phrasing:
    def __init__(self, source: str, target: str, foreign: Callable[[str], Collection[str]]) -> None:
        self._source, self._target = source, target
        self._asking = Editor(source, target, foreign)
        # A letter that the model cannot write is not respelt, or it would learn the misspelling.
        self._answering = Editor(target, source, lambda _: ())

    def pairs(self, source: str, target: str) -> list[tuple[str, str]]:
        """A pair for each clause where both sides part alike, else one for the whole; none without words."""
        ours, theirs = _clauses(source, self._source), _clauses(target, self._target)
        if not (ours and theirs):
            return []
        if not _alike(ours, theirs):
            ours, theirs = [_whole(source, self._source)], [_whole(target, self._target)]
        return [self._worded(*clauses) for clauses in zip(ours, theirs, strict=True)]

    def _worded(self, ours: Clause, theirs: Clause) -> tuple[str, str]:
        led = ours.is_tag and bool(lexicon(self._source).assent and lexicon(self._target).assent)
        asked, answered = (
            editor.prepare(replace(clause, is_tag=led), (), frozenset(), Manner.AS_WRITTEN)
            for editor, clause in ((self._asking, ours), (self._answering, theirs))
        )
        answer = answered.text.plain
        for stand_in in asked.stand_ins:
            if stand_in.shown != stand_in.original:
                original = rf"(?<!\p{{L}}){regex.escape(stand_in.original)}(?!\p{{L}})"
                answer = regex.sub(original, stand_in.shown, answer)
        return asked.text.plain, answer


def _clauses(sentence: str, language: str) -> list[Clause]:
    return Splitter(_whole(sentence, language).text, lexicon(language), _LONGEST).clauses()


def _whole(sentence: str, language: str) -> Clause:
    [text] = neutral([Text(sentence)], language)
    return Clause(0, len(text.plain), text.plain, "", continues=False, is_tag=False)


def _alike(ours: list[Clause], theirs: list[Clause]) -> bool:
    if len(ours) != len(theirs):
        return False
    scale = sum(len(each.text) for each in theirs) / sum(len(each.text) for each in ours)
    return all(
        1 / _SKEW < (len(one.text) * scale + _SLACK) / (len(other.text) + _SLACK) < _SKEW
        for one, other in zip(ours, theirs, strict=True)
    )
