"""Segments in, checked candidates out."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.book.candidate import Candidate
from workbench.book.text import Text
from workbench.book.typography import neutral
from workbench.engines.assembly import Assembler, Parted
from workbench.engines.attempts import Attempts
from workbench.engines.beginnings import apportioned, departing, grafted
from workbench.engines.checks import Checker
from workbench.engines.clauses import Splitter
from workbench.engines.decoder import Decoder
from workbench.engines.decoders import decoder_on
from workbench.engines.invention import flag_inventions
from workbench.engines.lexicon import lexicon
from workbench.engines.models import Model
from workbench.engines.search import Beginning, Search
from workbench.engines.steering import Steering
from workbench.engines.versions import Version, best
from workbench.engines.vocabulary import Vocabulary
from workbench.engines.wording import Editor
from workbench.errors import CopiaError

_LONGEST = 400  # characters in a clause
_LONGEST_STEERED = 4000  # characters in a segment that is carried on from a beginning


class Translator:
    """Safe to call from several threads. It keeps nothing from one call to the next."""

    def __init__(
        self, model: Model, source: str, target: str, decoder: Decoder | None = None, *, device: str = "cpu"
    ) -> None:
        self._source, self._target = source, target
        self._vocabulary = Vocabulary(model, source, target)
        self._decoder = decoder or decoder_on(device, model, self._vocabulary)
        editor = Editor(source, target, self._vocabulary.foreign_characters)
        self._lexicons = lexicon(source), lexicon(target)
        self._attempts = Attempts(self._decoder, self._vocabulary, editor, source, target, device)
        self._assembler = Assembler(self._decoder, self._vocabulary, editor, target)
        # Even at a piece a character, a clause must fit the model with room for a longer translation.
        self._longest = min(int(_LONGEST * self._lexicons[0].length), self._vocabulary.max_pieces * 4 // 5)

    def translate(
        self, paragraphs: Sequence[Sequence[Text]], search: Search
    ) -> list[list[tuple[Candidate, ...]]]:
        """Each segment's distinct candidates, the plain rendering first; none if the model failed."""
        segments = [
            self._segment(text) for paragraph in paragraphs for text in neutral(paragraph, self._source)
        ]
        names = self._lexicons[0].names(clause.text for segment in segments for clause in segment.clauses)
        found = self._assembler.candidates(segments, self._attempts.versions(segments, names, search))
        results = map(_distinct, found)
        return [[next(results) for _ in paragraph] for paragraph in paragraphs]

    def translate_one(self, passage: Sequence[Text], index: int, search: Search) -> tuple[Candidate, ...]:
        """One segment's candidates. Its neighbours only show open quotations, and what is a name."""
        segment, names = self._among(passage, index)
        versions = self._attempts.versions([segment], names, search.unforked)
        return _distinct(self._assembler.candidates([segment], versions)[0])

    def carry_on(
        self, passage: Sequence[Text], index: int, beginning: Beginning, search: Search
    ) -> tuple[Candidate, ...]:
        """Whole translations of one segment that start with exactly the given characters, best first."""
        if max(len(passage[index].plain), len(beginning.text)) > _LONGEST_STEERED:
            raise CopiaError(
                f"The model carries on sentences of up to {_LONGEST_STEERED:,} characters; split this one."
            )
        segment, names = self._among(passage, index)
        [unsteered] = self._attempts.versions([segment], names, search.unforked)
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
            self._attempts.readings(
                each.wording, Checker(each.wording.plain, *self._lexicons, names), hypotheses
            )
            for each, hypotheses in zip((*before, current), forced, strict=True)
        ]
        *heads, ways = flag_inventions(checked, self._decoder, self._vocabulary)
        head = [found[0] for found in heads]
        if not beginning.instead_of:  # the words are the user's own, and no fault of what is offered
            head = [replace(reading, faults=()) for reading in head]
        wholes = (sum(map(Version.of, (*head, way, *readings[len(forced) :])), Version()) for way in ways)
        [found] = self._assembler.candidates([segment], [best(wholes, len(ways))])
        joined_on = [replace(each, text=grafted(beginning.text, each.text)) for each in found]
        return _distinct(departing(joined_on, beginning))[: search.candidates]

    def _segment(self, text: Text) -> Parted:
        splitter = Splitter(text.plain, self._lexicons[0], self._longest)
        return Parted(text, splitter, splitter.clauses())

    def _among(self, passage: Sequence[Text], index: int) -> tuple[Parted, frozenset[str]]:
        segments = [self._segment(text) for text in neutral(passage, self._source)]
        return segments[index], self._lexicons[0].names(c.text for each in segments for c in each.clauses)


def _distinct(candidates: list[Candidate]) -> tuple[Candidate, ...]:
    first: dict[str, Candidate] = {}
    for candidate in candidates:
        first.setdefault(candidate.text.plain, candidate)
    return tuple(first.values())
