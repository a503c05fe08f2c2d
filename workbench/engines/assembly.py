"""A segment parted into clauses, and its clauses' translations put together again with its marks."""

from dataclasses import dataclass

from workbench.book.candidate import Candidate, Flag
from workbench.book.text import Mark, Text
from workbench.book.typography import edited, typeset
from workbench.engines.clauses import Clause, Splitter
from workbench.engines.decoder import Decoder
from workbench.engines.placing import Placed, nested, place
from workbench.engines.versions import Version
from workbench.engines.vocabulary import Vocabulary
from workbench.engines.wording import CAPITALS, Editor


@dataclass(frozen=True, slots=True)
class Parted:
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


class Assembler:
    def __init__(self, decoder: Decoder, vocabulary: Vocabulary, editor: Editor, target: str) -> None:
        self._decoder, self._vocabulary, self._editor, self._target = decoder, vocabulary, editor, target

    def candidates(self, segments: list[Parted], chosen: list[list[Version]]) -> list[list[Candidate]]:
        readings = [reading for versions in chosen for version in versions for reading in version.readings]
        jobs = list({(r.wording.text, r.pieces): None for r in readings if r.wording.text.marks})
        placed = dict(zip(jobs, place(jobs, self._decoder, self._vocabulary), strict=True))
        return [
            [self._candidate(segment, version, placed) for version in versions]
            for segment, versions in zip(segments, chosen, strict=True)
        ]

    def _candidate(
        self, segment: Parted, version: Version, placed: dict[tuple[Text, tuple[str, ...]], Placed]
    ) -> Candidate:
        flags = {fault for reading in version.readings for fault in reading.faults}
        parts = []
        for reading in version.readings:
            text = Text(reading.text)
            if marked := placed.get((reading.wording.text, reading.pieces)):
                text, _ = self._editor.finish(reading.wording, marked.text)
                flags |= {Flag.UNPLACED_MARK for mark in marked.unsure if mark.origin != CAPITALS}
            parts.append((reading.wording.clause, text))
        return assembled(segment, version, parts, flags, self._target)


def assembled(
    segment: Parted, version: Version, parts: list[tuple[Clause, Text]], flags: set[Flag], target: str
) -> Candidate:
    """A version's clauses in their places in the segment, with the segment's marks among them."""
    edits, inner = [], []
    shift = 0
    for clause, text in parts:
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
    text = typeset(Text(text.plain, nested(marks, segment.text.marks)), target)
    return Candidate(text, version.score, version.pieces, tuple(flag for flag in Flag if flag in flags))
