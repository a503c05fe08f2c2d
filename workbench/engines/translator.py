"""Segments in, checked candidates out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from workbench.book.candidate import Candidate, Flag
from workbench.book.glosses import glosses
from workbench.book.text import Mark, Text
from workbench.book.typography import edited, neutral, typeset
from workbench.engines.beginnings import apportioned, departing, grafted
from workbench.engines.checks import Checker
from workbench.engines.clauses import Clause, Splitter
from workbench.engines.decoder import Decoder, Hypothesis
from workbench.engines.decoders import Decoders
from workbench.engines.forking import MOST_FORKS, Forking, Guide
from workbench.engines.invention import flag_inventions
from workbench.engines.lexicon import lexicon
from workbench.engines.models import Model
from workbench.engines.placing import Placed, nested, place
from workbench.engines.search import FORKS, Beginning, Search
from workbench.engines.steering import Steering
from workbench.engines.versions import Reading, Version, best, joined, singly
from workbench.engines.vocabulary import Vocabulary
from workbench.engines.wording import CAPITALS, Editor, Manner, Wording
from workbench.errors import CopiaError

_LONGEST = 400  # characters in a clause
_LONGEST_STEERED = 4000  # characters in a segment that is carried on from a beginning


@dataclass(frozen=True, slots=True)
class _Segment:
    text: Text  # in neutral typography
    splitter: Splitter
    clauses: list[Clause]

    def marks_in(self, clause: Clause) -> tuple[Mark, ...]:
        """The marks that begin or end inside a clause, each with its index as its `ref`."""
        marks = []
        for index, mark in enumerate(self.text.marks):
            if clause.start < mark.start < clause.end or clause.start < mark.end < clause.end:
                start, end = max(mark.start, clause.start), min(mark.end, clause.end)
                marks.append(Mark(mark.kind, start - clause.start, end - clause.start, str(index)))
        return tuple(marks)


@dataclass(slots=True)
class _Task:
    """A clause, and the best versions of it so far."""

    segment: _Segment
    clause: Clause
    versions: list[Version]

    @property
    def faulty(self) -> bool:
        return bool(self.versions and self.versions[0].harm)

    def improve(self, versions: list[Version], count: int) -> None:
        """A later attempt departs from the author's wording, so it counts only where it has less wrong."""
        better = [
            version for version in versions if not self.versions or version.harm < self.versions[0].harm
        ]
        self.versions = best([*better, *self.versions], count)


class Translator:
    """Safe to call from several threads. It keeps nothing from one call to the next."""

    def __init__(self, model: Model, source: str, target: str, decoder: Decoder | None = None) -> None:
        self._source, self._target = source, target
        self._vocabulary = Vocabulary(model, source, target)
        self._decoder = decoder or Decoders(model, self._vocabulary)
        self._editor = Editor(source, target, self._vocabulary.foreign_characters)
        self._lexicons = lexicon(source), lexicon(target)
        known = glosses(source, target)
        self._forking = Forking(known, target) if known else None
        # Even at a piece a character, a clause must fit the model with room for a longer translation.
        self._longest = min(int(_LONGEST * self._lexicons[0].length), self._vocabulary.max_pieces * 4 // 5)

    def translate(
        self, paragraphs: Sequence[Sequence[Text]], search: Search
    ) -> list[list[tuple[Candidate, ...]]]:
        """Each segment's distinct candidates, sound ones first and best first; none if the model failed."""
        segments = [
            self._segment(text) for paragraph in paragraphs for text in neutral(paragraph, self._source)
        ]
        names = self._lexicons[0].names(clause.text for segment in segments for clause in segment.clauses)
        found = self._candidates(segments, self._versions(segments, names, search))
        results = map(_distinct, found)
        return [[next(results) for _ in paragraph] for paragraph in paragraphs]

    def translate_one(self, passage: Sequence[Text], index: int, search: Search) -> tuple[Candidate, ...]:
        """One segment's candidates. Its neighbours only show open quotations, and what is a name."""
        segment, names = self._among(passage, index)
        return _distinct(self._candidates([segment], self._versions([segment], names, search.unforked))[0])

    def carry_on(
        self, passage: Sequence[Text], index: int, beginning: Beginning, search: Search
    ) -> tuple[Candidate, ...]:
        """Whole translations of one segment that start with exactly the given characters, best first."""
        if max(len(passage[index].plain), len(beginning.text)) > _LONGEST_STEERED:
            raise CopiaError(
                f"The model carries on sentences of up to {_LONGEST_STEERED:,} characters; split this one."
            )
        segment, names = self._among(passage, index)
        [unsteered] = self._versions([segment], names, search.unforked)
        if not (unsteered and (readings := unsteered[0].readings)):
            return ()
        [typed] = neutral([Text(beginning.text)], self._target)
        *written, begun = apportioned(typed.plain, readings, segment.text.plain)
        before, current = readings[: len(written)], readings[len(written)]

        steering = Steering(self._decoder, self._vocabulary)
        forced = [steering.retold(each, words) for each, words in zip(before, written, strict=True)]
        # Some ways on will turn out to be faulty, or to open with the same word.
        forced.append(
            steering.ways_on(current, begun, search.candidates + 3, new_word=bool(beginning.instead_of))
        )
        checked = [
            self._readings(each.wording, Checker(each.wording.plain, *self._lexicons, names), hypotheses)
            for each, hypotheses in zip((*before, current), forced, strict=True)
        ]
        *heads, ways = flag_inventions(checked, self._decoder, self._vocabulary)
        head = [found[0] for found in heads]
        if not beginning.instead_of:  # the words are the user's own, and no fault of what is offered
            head = [replace(reading, faults=()) for reading in head]
        wholes = (sum(map(Version.of, (*head, way, *readings[len(forced) :])), Version()) for way in ways)
        [found] = self._candidates([segment], [best(wholes, len(ways))])
        joined_on = [replace(each, text=grafted(beginning.text, each.text)) for each in found]
        return _distinct(departing(joined_on, beginning))[: search.candidates]

    def _segment(self, text: Text) -> _Segment:
        splitter = Splitter(text.plain, self._lexicons[0], self._longest)
        return _Segment(text, splitter, splitter.clauses())

    def _among(self, passage: Sequence[Text], index: int) -> tuple[_Segment, frozenset[str]]:
        segments = [self._segment(text) for text in neutral(passage, self._source)]
        return segments[index], self._lexicons[0].names(c.text for each in segments for c in each.clauses)

    def _versions(
        self, segments: list[_Segment], names: frozenset[str], search: Search
    ) -> list[list[Version]]:
        plans = [[_Task(segment, clause, []) for clause in segment.clauses] for segment in segments]
        tasks = [task for plan in plans for task in plan]
        if search.kind == FORKS and self._forking:
            self._fork(tasks, names, search.unforked, self._forking)
            return [singly([task.versions for task in plan], MOST_FORKS) for plan in plans]
        self._search(tasks, names, search.unforked)
        return [joined([task.versions for task in plan], search.candidates) for plan in plans]

    def _search(self, tasks: list[_Task], names: frozenset[str], search: Search) -> None:
        self._attempt([(task, Manner.AS_WRITTEN) for task in tasks], names, search)
        self._retry([task for task in tasks if task.faulty], names, search)

    def _fork(self, tasks: list[_Task], names: frozenset[str], repair: Search, forking: Forking) -> None:
        """Translate greedily, search wider where a check fails, and fork from what stands after that."""
        pending = self._worded([(task, Manner.AS_WRITTEN) for task in tasks], names)
        numbers = {text: k for k, text in enumerate({each.text.plain: None for _, each, _ in pending})}
        exploration = self._decoder.explore(list(map(self._vocabulary.encode, numbers)))
        answers = [exploration.hypotheses[numbers[wording.text.plain]] for _, wording, _ in pending]
        found = [self._readings(*each[1:], answer) for each, answer in zip(pending, answers, strict=True)]
        flagged = flag_inventions(found, self._decoder, self._vocabulary)
        greedy = [list(map(Version.of, readings)) for readings in flagged]
        failed = (task for (task, _, _), own in zip(pending, greedy, strict=True) if not own or own[0].harm)
        self._search(list(failed), names, repair)

        standing, guides = [], {}
        for (task, wording, checker), own, answer in zip(pending, greedy, answers, strict=True):
            if own and (not task.versions or _as_good(own[0], task.versions[0])):
                standing.append((task, wording, checker, own[0]))
                guides[numbers[wording.text.plain]] = Guide(forking, wording.plain, answer[0])
        forks = exploration.forks(lambda number, *fork: number in guides and guides[number].viable(*fork))
        for task, wording, checker, first in standing:
            number = numbers[wording.text.plain]
            others = map(Version.of, self._readings(wording, checker, guides[number].others(forks[number])))
            distinct: dict[str, Version] = {}
            for version in (first, *others, *task.versions):
                distinct.setdefault(version.words, version)
            task.versions = list(distinct.values())

    def _candidates(self, segments: list[_Segment], chosen: list[list[Version]]) -> list[list[Candidate]]:
        readings = [reading for versions in chosen for version in versions for reading in version.readings]
        jobs = list({(r.wording.text, r.pieces): None for r in readings if r.wording.text.marks})
        placed = dict(zip(jobs, place(jobs, self._decoder, self._vocabulary), strict=True))
        return [
            [self._candidate(segment, version, placed) for version in versions]
            for segment, versions in zip(segments, chosen, strict=True)
        ]

    def _retry(self, tasks: list[_Task], names: frozenset[str], search: Search) -> None:
        """Try clauses that have no sound version again: in another manner, and then in shorter parts."""
        tries = [(task, Manner.PLAINER) for task in tasks]
        tries += [
            (task, Manner.QUOTED)
            for task in tasks
            if set(task.versions[0].readings[0].faults) != {Flag.COPIED}
        ]
        self._attempt(tries, names, search)
        split = []
        for task in tasks:
            # One copied word is a word that the model lacks, and a shorter clause will not teach it.
            parts = task.segment.splitter.finer(task.clause) if task.versions[0].harm > 1 else []
            if parts and parts[0] != task.clause:
                split.append((task, [_Task(task.segment, part, []) for part in parts]))
        self._attempt([(part, Manner.AS_WRITTEN) for _, plan in split for part in plan], names, search)
        for task, plan in split:
            task.improve(joined([part.versions for part in plan], search.candidates), search.candidates)

    def _worded(
        self, tries: list[tuple[_Task, Manner]], names: frozenset[str]
    ) -> list[tuple[_Task, Wording, Checker]]:
        """The tries that the model is needed for. A mere name stands as it is."""
        pending = []
        for task, manner in tries:
            wording = self._editor.prepare(task.clause, task.segment.marks_in(task.clause), names, manner)
            checker = Checker(wording.plain, *self._lexicons, names)
            if checker.is_name and not wording.lead:
                pieces = tuple(self._vocabulary.encode_target(wording.plain))
                task.versions = [Version.of(Reading(wording, pieces, task.clause.text, 0.0, 0, ()))]
            elif all(version.readings[0].wording.plain != wording.plain for version in task.versions):
                pending.append((task, wording, checker))
        return pending

    def _attempt(self, tries: list[tuple[_Task, Manner]], names: frozenset[str], search: Search) -> None:
        """Decode each wording once, and add what comes of it to the tasks' versions."""
        pending = self._worded(tries, names)
        sentences = list({wording.text.plain: None for _, wording, _ in pending})
        decoded = self._decoder.decode(list(map(self._vocabulary.encode, sentences)), search)
        answers = dict(zip(sentences, decoded, strict=True))
        found = [
            self._readings(wording, checker, answers[wording.text.plain]) for _, wording, checker in pending
        ]
        flagged = flag_inventions(found, self._decoder, self._vocabulary)
        for (task, _, _), readings in zip(pending, flagged, strict=True):
            task.improve(list(map(Version.of, readings)), search.candidates)

    def _readings(
        self, wording: Wording, checker: Checker, hypotheses: Sequence[Hypothesis]
    ) -> list[Reading]:
        unknown, decode = self._vocabulary.unknown, self._vocabulary.decode
        mended = [self._editor.mended(each.pieces, unknown, decode) for each in hypotheses]
        known = [tuple(piece for piece in pieces if piece != unknown) for pieces in mended]
        answers = [Text(decode(pieces).replace("⁇", "")) for pieces in known]
        faults = checker.faults([(wording.without_lead(answer) or answer).plain for answer in answers])
        readings = []
        for index, hypothesis in enumerate(hypotheses):
            text, complete = self._editor.finish(wording, answers[index])
            found = {
                Flag.UNKNOWN_TOKEN: "⁇" in decode(mended[index]),
                Flag.LOOP: not hypothesis.finished,
                Flag.OMISSION: not complete,
                Flag.ADDITION: wording.without_lead(answers[index]) is None,
            }
            own = (*faults[index], *(flag for flag, is_so in found.items() if is_so))
            count = len(hypothesis.pieces) + 1
            readings.append(Reading(wording, known[index], text.plain, hypothesis.score, count, own))
        return readings

    def _candidate(
        self, segment: _Segment, version: Version, placed: dict[tuple[Text, tuple[str, ...]], Placed]
    ) -> Candidate:
        """A version's clauses in their places in the segment, with the segment's marks among them."""
        flags = {fault for reading in version.readings for fault in reading.faults}
        edits, inner = [], []
        shift = 0
        for reading in version.readings:
            clause, text = reading.wording.clause, Text(reading.text)
            if marked := placed.get((reading.wording.text, reading.pieces)):
                text, _ = self._editor.finish(reading.wording, marked.text)
                flags |= {Flag.UNPLACED_MARK for mark in marked.unsure if mark.origin != CAPITALS}
            edits.append((clause.start, clause.end, text.plain))
            inner += [(clause, clause.start + shift, mark) for mark in text.marks if mark.origin != CAPITALS]
            shift += len(text.plain) - len(clause.text)
        text = edited(segment.text, edits)
        marks = list(text.marks)
        for clause, offset, part in inner:
            index = int(part.ref)
            original, mark = segment.text.marks[index], marks[index]
            # A mark that runs on into other words keeps that end; one that only takes in a stop does not.
            before = segment.text.plain[original.start : clause.start]
            after = segment.text.plain[clause.end : original.end]
            start = mark.start if any(map(str.isalnum, before)) else offset + part.start
            end = mark.end if any(map(str.isalnum, after)) else offset + part.end
            marks[index] = mark.moved(start, end)
        text = typeset(Text(text.plain, nested(marks, segment.text.marks)), self._target)
        return Candidate(text, version.score, version.pieces, tuple(flag for flag in Flag if flag in flags))


def _as_good(greedy: Version, repaired: Version) -> bool:
    """Whether both only copy as many words, which the model then has no translation of."""
    return greedy.harm <= repaired.harm and set(greedy.readings[0].faults) == {Flag.COPIED}


def _distinct(candidates: list[Candidate]) -> tuple[Candidate, ...]:
    first: dict[str, Candidate] = {}
    for candidate in candidates:
        first.setdefault(candidate.text.plain, candidate)
    return tuple(first.values())
