"""Asks the model for each clause, checks what it answers, and tries again where that is faulty."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from workbench.book.candidate import Flag
from workbench.book.glosses import glosses
from workbench.book.text import Text
from workbench.engines.assembly import Parted
from workbench.engines.checks import Checker
from workbench.engines.clauses import Clause
from workbench.engines.decoder import Decoder, Exploration, Hypothesis
from workbench.engines.forking import MOST_FORKS, Forking, Guide
from workbench.engines.invention import flag_inventions
from workbench.engines.lexicon import WORD, lexicon
from workbench.engines.search import BEAM, FORKS, QUICK, THOROUGH, Search
from workbench.engines.versions import Reading, Version, best, joined, singly
from workbench.engines.vocabulary import Vocabulary
from workbench.engines.wording import Editor, Manner, Wording

_GREEDY = Search(BEAM, candidates=1, greedy=True)
_FEW_COPIES = 1  # word that the model lacks; with more, it has failed to translate the clause
_RETRIED = 2  # candidates from each retry in a repair, which is a beam of two
_TELLING = 1500  # words that show what a book repeats
_EXPLORED, _EXPLORED_ON_GPU = 2400, 50_000  # source pieces at a time, whose keys are most of the memory


@dataclass(slots=True, eq=False)
class _Task:
    """A clause, and the best versions of it so far."""

    segment: Parted
    clause: Clause
    versions: list[Version]

    @property
    def faulty(self) -> bool:
        return bool(self.versions and self.versions[0].harm)

    @property
    def lacks_words(self) -> bool:
        """Whether its only fault is a copied word, for which a beam would find mere look-alikes."""
        return _is_fit_to_fork(self) and 0 < len(self.versions[0].readings[0].faults) <= _FEW_COPIES

    def improve(self, versions: list[Version], count: int) -> None:
        """A later attempt departs from the author's wording, so it counts only where it has less wrong."""
        better = [
            version for version in versions if not self.versions or version.harm < self.versions[0].harm
        ]
        self.versions = best([*better, *self.versions], count)

    def extend(self, versions: Iterable[Version]) -> None:
        """After its own, those that are in other words."""
        distinct: dict[str, Version] = {}
        for version in (*self.versions, *versions):
            distinct.setdefault(version.words, version)
        self.versions = list(distinct.values())


_Pending = tuple[_Task, Wording, Checker]


class Attempts:
    def __init__(
        self,
        decoder: Decoder,
        vocabulary: Vocabulary,
        editor: Editor,
        source: str,
        target: str,
        device: str = "cpu",
    ) -> None:
        self._decoder, self._vocabulary, self._editor = decoder, vocabulary, editor
        self._lexicons = lexicon(source), lexicon(target)
        self._room = _EXPLORED if device == "cpu" else _EXPLORED_ON_GPU
        known = glosses(source, target)
        self._forking = Forking(known, target) if known else None

    def versions(self, segments: list[Parted], names: frozenset[str], search: Search) -> list[list[Version]]:
        plans = [[_Task(segment, clause, []) for clause in segment.clauses] for segment in segments]
        tasks = [task for plan in plans for task in plan]
        if search.kind == QUICK:
            self._hasten(tasks, names, search.unforked)
        elif search.kind in (FORKS, THOROUGH) and self._forking:
            failed = self._fork(tasks, names, search.unforked, self._forking)
            if search.kind == THOROUGH:
                self._widen([task for task in tasks if task not in failed], names, search.unforked)
        else:
            self._search(tasks, names, search.unforked)
            return [joined([task.versions for task in plan], search.candidates) for plan in plans]
        return [singly([task.versions for task in plan], MOST_FORKS) for plan in plans]

    def _hasten(self, tasks: list[_Task], names: frozenset[str], repair: Search) -> None:
        """Translate greedily, and search wider only where a check fails."""
        self._attempt([(task, Manner.AS_WRITTEN) for task in tasks], names, _GREEDY)
        self._repair(tasks, names, repair)

    def _repair(self, tasks: list[_Task], names: frozenset[str], search: Search) -> list[_Task]:
        """Look again where the greedy translation is faulty. Gives the tasks with another first version."""
        forking = self._forking

        def is_broken(task: _Task) -> bool:
            return task.faulty and not (forking and task.lacks_words)

        failed = [task for task in tasks if is_broken(task) or not task.versions]
        for task in failed:
            task.versions = []
        self._attempt([(task, Manner.AS_WRITTEN) for task in failed], names, search)
        self._retry(list(filter(is_broken, failed)), names, replace(search, candidates=_RETRIED))
        mended = self._mend([task for task in tasks if task.lacks_words], names, forking) if forking else []
        return list(dict.fromkeys([*failed, *mended]))

    def _widen(self, tasks: list[_Task], names: frozenset[str], search: Search) -> None:
        """Add a beam's versions after those that each clause has."""
        afresh = [_Task(task.segment, task.clause, []) for task in tasks]
        self._attempt([(task, Manner.AS_WRITTEN) for task in afresh], names, search)
        for task, other in zip(tasks, afresh, strict=True):
            task.extend(other.versions)

    def _search(self, tasks: list[_Task], names: frozenset[str], search: Search) -> None:
        self._attempt([(task, Manner.AS_WRITTEN) for task in tasks], names, search)
        self._retry([task for task in tasks if task.faulty], names, search)

    def _fork(
        self, tasks: list[_Task], names: frozenset[str], repair: Search, forking: Forking
    ) -> set[_Task]:
        """Translate greedily, repair what fails a check, and fork from what stands. Gives what failed."""
        pending = self._worded([(task, Manner.AS_WRITTEN) for task in tasks], names)
        asking: dict[str, list[_Pending]] = {}
        for each in pending:
            asking.setdefault(each[1].text.plain, []).append(each)
        texts, lone = list(asking), _lone_words(tasks)
        for part in _parts([len(self._vocabulary.encode(text)) for text in texts], self._room):
            self._explore([each for index in part for each in asking[texts[index]]], names, lone, forking)
        repaired = self._repair(tasks, names, repair)
        mended = list(filter(_is_fit_to_fork, repaired))
        for part in _parts([task.versions[0].pieces for task in mended], self._room):
            self._retrace([mended[index] for index in part], names, lone, forking)
        return {*repaired, *(task for task in tasks if task.faulty)}

    def _mend(self, tasks: list[_Task], names: frozenset[str], forking: Forking) -> list[_Task]:
        """Take a fork that translates a copied word, or a plainer wording that copies less. Gives those."""
        plainer, forked = {}, []
        for task in tasks:
            first = task.versions[0]
            [reading] = first.readings
            copied = Checker(reading.wording.plain, *self._lexicons, names).copies(reading.text)
            # Unless the dictionary agrees, a runner-up without the word is a guess that hides the flag.
            for each in (each for each in task.versions if each.harm < first.harm):
                if forking.translates(copied, each.readings[0].text, reading.text):
                    task.versions = [each]
                    forked.append(task)
                    break
            if task.versions[0] is not first:
                continue
            task.versions = [each for each in task.versions if each.harm >= first.harm]
            # Only capitals and hyphens change, so a word with neither would be copied again.
            if not _bare_words(task.clause.text).issuperset(copied):
                plainer[task] = _Task(task.segment, task.clause, [first])
        self._attempt([(other, Manner.PLAINER) for other in plainer.values()], names, _GREEDY)
        mended = [task for task, other in plainer.items() if other.versions[0] is not task.versions[0]]
        for task in mended:
            task.versions = plainer[task].versions
        return forked + mended

    def _explore(
        self, pending: list[_Pending], names: frozenset[str], lone: set[str], forking: Forking
    ) -> None:
        """Give each clause its greedy version if that is sound or only lacks words, and its forks."""
        numbers = {text: k for k, text in enumerate({each.text.plain: None for _, each, _ in pending})}
        exploration = self._decoder.explore(list(map(self._vocabulary.encode, numbers)))
        answers = [exploration.hypotheses[numbers[wording.text.plain]] for _, wording, _ in pending]
        found = [self.readings(*each[1:], answer) for each, answer in zip(pending, answers, strict=True)]
        flagged = flag_inventions(found, self._decoder, self._vocabulary)
        sound = []
        for (task, wording, _), readings in zip(pending, flagged, strict=True):
            task.versions = list(map(Version.of, readings))
            if task.faulty and not task.lacks_words:
                task.versions = []
            if task.versions:
                sound.append((task, numbers[wording.text.plain]))
        self._add_forks(sound, exploration, names, lone, forking)

    def _retrace(self, mended: list[_Task], names: frozenset[str], lone: set[str], forking: Forking) -> None:
        """Fork from translations that a repair found."""
        firsts = [task.versions[0].readings[0] for task in mended]
        sources = [self._vocabulary.encode(each.wording.text.plain) for each in firsts]
        retraced = self._decoder.explore(sources, [each.pieces for each in firsts])
        faithful = [
            (task, number)
            for number, (task, own) in enumerate(zip(mended, retraced.hypotheses, strict=True))
            if own and own[0].pieces == firsts[number].pieces
        ]
        self._add_forks(faithful, retraced, names, lone, forking)

    def _add_forks(
        self,
        tasks: list[tuple[_Task, int]],
        exploration: Exploration,
        names: frozenset[str],
        lone: set[str],
        forking: Forking,
    ) -> None:
        """Each task comes with the number of its first version in the exploration."""
        guides = {}
        for task, number in tasks:
            first = task.versions[0].readings[0]
            own = replace(exploration.hypotheses[number][0], score=first.score)
            guides[number] = Guide(forking, first.wording.plain, own, lone)
        forks = exploration.forks(lambda number, *fork: number in guides and guides[number].viable(*fork))
        for task, number in tasks:
            if others := guides[number].others(forks[number]):
                wording = task.versions[0].readings[0].wording
                readings = self.readings(wording, Checker(wording.plain, *self._lexicons, names), others)
                task.extend(map(Version.of, readings))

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

    def _worded(self, tries: list[tuple[_Task, Manner]], names: frozenset[str]) -> list[_Pending]:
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
            self.readings(wording, checker, answers[wording.text.plain]) for _, wording, checker in pending
        ]
        flagged = flag_inventions(found, self._decoder, self._vocabulary)
        for (task, _, _), readings in zip(pending, flagged, strict=True):
            task.improve(list(map(Version.of, readings)), search.candidates)

    def readings(self, wording: Wording, checker: Checker, hypotheses: Sequence[Hypothesis]) -> list[Reading]:
        unknown, decode = self._vocabulary.unknown, self._vocabulary.decode
        mended = [self._editor.mended(each.pieces, unknown, decode) for each in hypotheses]
        known = [tuple(piece for piece in pieces if piece != unknown) for pieces in mended]
        spelt = list(map(decode, known))
        answers = [Text(each.replace("⁇", "")) for each in spelt]
        faults = checker.faults([(wording.without_lead(answer) or answer).plain for answer in answers])
        readings = []
        for index, hypothesis in enumerate(hypotheses):
            text, complete = self._editor.finish(wording, answers[index])
            found = {
                Flag.UNKNOWN_TOKEN: "⁇" in spelt[index] or unknown in mended[index],
                Flag.LOOP: not hypothesis.finished,
                Flag.OMISSION: not complete,
                Flag.ADDITION: wording.without_lead(answers[index]) is None,
            }
            own = (*faults[index], *(flag for flag, is_so in found.items() if is_so))
            count = len(hypothesis.pieces) + 1
            readings.append(Reading(wording, known[index], text.plain, hypothesis.score, count, own))
        return readings


def _parts(lengths: list[int], room: int) -> list[list[int]]:
    """Indices in the fewest even parts of about `room` at most. Like lengths together take fewer steps."""
    total, filled = sum(lengths), 0
    parts: list[list[int]] = [[] for _ in range(-(-total // room))]
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        parts[filled * len(parts) // total].append(index)
        filled += lengths[index]
    return parts


def _bare_words(text: str) -> set[str]:
    return {word for part in text.split() if "-" not in part for word in WORD.findall(part) if word.islower()}


def _lone_words(tasks: list[_Task]) -> set[str]:
    """Those that occur once. A short text shows too little of what its book repeats."""
    counts = Counter(word.lower() for task in tasks for word in WORD.findall(task.clause.text))
    return {word for word, count in counts.items() if count == 1} if counts.total() >= _TELLING else set()


def _is_fit_to_fork(task: _Task) -> bool:
    """In one piece, and with nothing worse than a word that the model has no translation of."""
    readings = task.versions[0].readings if task.versions else ()
    return len(readings) == 1 and set(readings[0].faults) <= {Flag.COPIED}
