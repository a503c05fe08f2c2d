"""A text engine's offers made into candidates: checked, scored, marked and typeset as a model's are."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial

import regex

from workbench.book.candidate import Candidate, Flag
from workbench.book.glossary import Glossary, Term
from workbench.book.glosses import glosses
from workbench.book.inflection import dictionary
from workbench.book.text import Text
from workbench.book.typography import neutral
from workbench.engines.assembly import Parted, assembled
from workbench.engines.checks import Checker
from workbench.engines.clauses import Clause, Splitter
from workbench.engines.interface import Offer, Request, TextEngine
from workbench.engines.lexicon import WORD, lexicon
from workbench.engines.placing import Placed, marked_phrases, place_by_glosses
from workbench.engines.quoting import requoted, straight, stretches
from workbench.engines.search import Search
from workbench.engines.text_process import Ask, Brief
from workbench.engines.versions import Reading, Version, best, joined
from workbench.engines.wording import Wording
from workbench.errors import CopiaError

_LONGEST = 1500  # characters sent as one; a longer stretch goes clause by clause
_CONTEXT = 1200  # characters of the last paragraph, and as many of the sentence's own
_CONTROL = regex.compile(r"[\p{Cc}\p{Cs}]")
# Estimated scores, in nats. They put a word for a word at about what a fork loses.
_USUAL, _PER_RANK, _PER_WORD = -0.5, 0.2, 1.5


@dataclass(frozen=True, slots=True)
class _Task:
    wording: Wording
    request: Request
    checker: Checker


class TextTranslator:
    """What it makes of a sentence does not depend on the others in the call."""

    def __init__(self, engine: TextEngine, source: str, target: str) -> None:
        self._engine, self._source, self._target = engine, source, target
        self._lexicons = lexicon(source), lexicon(target)
        self._glossary = lru_cache(1)(partial(Glossary, source_language=source, target_language=target))

    def translate(self, asks: Sequence[Ask], brief: Brief, search: Search) -> list[tuple[Candidate, ...]]:
        """Each one's distinct candidates, sound ones first, likeliest first; none if the engine failed."""
        passages = {passage: self._read(passage) for passage in {ask.passage for ask in asks}}
        plans = [self._plan(ask, *passages[ask.passage], brief) for ask in asks]
        tasks = [task for _, own in plans for task in own if not _is_name(task)]
        offered = self._offers([task.request for task in tasks], search.candidates, search.seed)
        phrases = list({phrase: None for task in tasks for phrase in marked_phrases(task.wording.text)})
        alone = self._offers([Request(straight(phrase)) for phrase in phrases], 1, search.seed)
        meanings = {phrase: [each.text for each in own] for phrase, own in zip(phrases, alone, strict=True)}
        answers = iter(offered)
        found = []
        for segment, own in plans:
            parts = [
                [_as_it_is(task)] if _is_name(task) else self._versions(task, next(answers)) for task in own
            ]
            versions = joined([best(each, search.candidates) for each in parts], search.candidates)
            found.append(tuple(self._candidate(segment, version, meanings) for version in versions))
        return found

    def _read(self, passage: Sequence[Text]) -> tuple[list[Parted], frozenset[str]]:
        segments, clauses = [], []
        for text in neutral(passage, self._source):
            splitter = Splitter(text.plain, self._lexicons[0], _LONGEST)
            own = splitter.clauses()
            whole = list(stretches(text.plain)) if own else []
            fits = all(len(each.text) <= _LONGEST for each in whole)
            segments.append(Parted(text, splitter, whole if fits else own))
            clauses += own
        return segments, self._lexicons[0].names(clause.text for clause in clauses)

    def _plan(
        self, ask: Ask, segments: list[Parted], names: frozenset[str], brief: Brief
    ) -> tuple[Parted, list[_Task]]:
        segment = segments[ask.index]
        earlier = " ".join(each.text.plain for each in segments[: ask.index])[-_CONTEXT - 1 :]
        [previous] = neutral([Text(_tail(ask.previous))], self._source)
        tasks = []
        for clause in segment.clauses:
            own = _tail(f"{earlier} {segment.text.plain[max(clause.start - _CONTEXT - 1, 0) : clause.start]}")
            preceding = "\n\n".join(each for each in (previous.plain, own) if WORD.search(each))
            terms: list[Term] = self._glossary(brief.terms).terms_in(clause.text)
            pairs = tuple((term.source, term.target) for term in terms if term.target)
            request = Request(straight(clause.text), straight(preceding), pairs, ask.address, brief.style)
            wording = Wording(clause, Text(clause.text, segment.marks_in(clause)), (), "")
            tasks.append(_Task(wording, request, Checker(clause.text, *self._lexicons, names)))
        return segment, tasks

    def _offers(self, requests: list[Request], count: int, seed: int) -> list[list[Offer]]:
        found = self._engine.translate(requests, count, seed) if requests else []
        if len(found) != len(requests):
            raise CopiaError(
                f"The engine gave {len(found)} answers to {len(requests)} sentences; update its plugin."
            )
        return [[offer for offer in offers if offer.text.strip()] for offers in found]

    def _versions(self, task: _Task, offers: list[Offer]) -> Iterator[Version]:
        lines = (Text(" ".join(_CONTROL.sub(" ", offer.text).split())) for offer in offers)
        quoted = [requoted(neutral([line], self._target)[0].plain, task.wording.plain) for line in lines]
        faults = task.checker.faults([text for text, _ in quoted])
        for offer, (text, complete), own in zip(_scored(offers), quoted, faults, strict=True):
            if text:
                flags = (*own, *[Flag.OMISSION] * (not complete))
                yield Version.of(Reading(task.wording, (), text, offer.score or 0.0, offer.pieces, flags))

    def _candidate(self, segment: Parted, version: Version, meanings: dict[str, list[str]]) -> Candidate:
        flags = {fault for reading in version.readings for fault in reading.faults}
        parts: list[tuple[Clause, Text]] = []
        for reading in version.readings:
            source, placed = reading.wording.text, Placed(Text(reading.text))
            if source.marks:
                placed = place_by_glosses(source, reading.text, meanings, self._may_mean)
            flags |= {Flag.UNPLACED_MARK for _ in placed.unsure}
            parts.append((reading.wording.clause, placed.text))
        return assembled(segment, version, parts, flags, self._target)

    def _may_mean(self, word: str, phrase: str) -> bool:
        known, lemmas = glosses(self._source, self._target), dictionary(self._target)
        forms = {(lemmas.get(form) or form).casefold() for form in (word, word.lower())}
        return known is not None and any(forms & known.of(each) for each in WORD.findall(phrase))


def _tail(text: str) -> str:
    """Its last whole words."""
    return (text if len(text) <= _CONTEXT else text[-_CONTEXT:].split(" ", 1)[-1]).strip()


def _is_name(task: _Task) -> bool:
    return task.checker.is_name and not task.request.terms


def _as_it_is(task: _Task) -> Version:
    return Version.of(Reading(task.wording, (), task.wording.plain, 0.0, 0, ()))


def _scored(offers: list[Offer]) -> list[Offer]:
    """With the engine's scores if all have one. Otherwise the first is the likeliest, and another loses
    by its rank and by each word that the first lacks, less so the more offers agree on that word.
    """
    sized = [
        replace(each, pieces=each.pieces if each.pieces > 0 else len(each.text) // 4 + 1) for each in offers
    ]
    if all(each.score is not None and math.isfinite(each.score) for each in sized):
        return sized
    worded = [set(WORD.findall(each.text.lower())) for each in sized]
    votes = Counter(word for words in worded for word in words)
    losses = (
        _PER_RANK * rank + sum(_PER_WORD / votes[word] for word in sorted(words - worded[0]))
        for rank, words in enumerate(worded)
    )
    return [
        replace(each, score=_USUAL - loss / sized[0].pieces) for each, loss in zip(sized, losses, strict=True)
    ]
