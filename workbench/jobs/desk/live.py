"""The run's own model, kept at hand for questions about one sentence."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from workbench.book.candidate import Candidate
from workbench.book.structure import ParagraphKind
from workbench.book.text import Text
from workbench.devices import choose_device, preference
from workbench.engines import cache
from workbench.engines.process import ModelProcess
from workbench.engines.search import OFFERS, Beginning, Search
from workbench.engines.text_process import Ask, Brief, TextProcess
from workbench.errors import CopiaError
from workbench.jobs.asking import address_word, ask_about
from workbench.jobs.desk.desk import Desk
from workbench.jobs.engines import started, text_model
from workbench.jobs.translate import MOST_CANDIDATES
from workbench.progress import finish

_NEIGHBOURS = 30  # segments on each side, which show what quotations are open
_WIDER = 15  # how many more candidates than a sentence has are looked through for new ones
_WAYS_ON = 5
_MORE_OFFERS = 6

Found = tuple[Candidate, ...]


class ModelMissing(CopiaError):
    """The live model never downloads: that is for a job with progress and a way to stop."""


@dataclass(frozen=True, slots=True)
class Sentence:
    """All that the model needs to know about a segment, safe to hand to another thread."""

    segment: int
    run: int
    model: str
    languages: tuple[str, str]
    search: Search
    passage: tuple[Text, ...]
    index: int  # of the segment in the passage
    verbatim: bool
    ask: Ask | None = None  # for a text engine
    brief: Brief = Brief()  # noqa: RUF009 (it is frozen)

    @staticmethod
    def of(desk: Desk, segment: int) -> "Sentence":
        if not desk.run:
            raise CopiaError("The book has not been translated yet, so there is no model to ask.")
        place, recipe = desk.places[segment], desk.run.recipe
        segments = place.paragraph.segments
        index = place.index - desk.places[segments[0].id].index
        first = max(0, index - _NEIGHBOURS)
        sentence = Sentence(
            segment,
            desk.run.id,
            recipe.model,
            (desk.book.language, desk.target_language),
            Search(recipe.search, recipe.candidates, recipe.seed),
            tuple(each.text for each in segments[first : index + _NEIGHBOURS + 1]),
            index - first,
            place.paragraph.kind is ParagraphKind.VERBATIM,
        )
        if recipe.search != OFFERS:
            return sentence
        before = place.index - index - 1
        previous = desk.places[desk.order[before]].paragraph if before >= 0 else None
        address = address_word(desk.addresses.at(place.chapter.id, segment), desk.target_language)
        ask = ask_about(place.paragraph, index, previous, address)
        return replace(sentence, ask=ask, brief=Brief(desk.terms, recipe.style))

    def stands_in(self, desk: Desk) -> bool:
        """Whether an answer about it still applies, after whatever has been split, merged or translated."""
        place = desk.places.get(self.segment)
        same_run = desk.run is not None and desk.run.id == self.run
        return same_run and place is not None and place.segment.text == self.passage[self.index]


class LiveModel:
    """Questions block, and come from one thread at a time. `rest` and `close` may come from any."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: ModelProcess | TextProcess | None = None
        self._rounds = count(1)  # so that a text engine is never asked again with the same seed
        self._loaded = "", ""  # the model, and the device that was asked for
        self._closed = False

    @property
    def awake(self) -> bool:
        return bool((process := self._process) and process.alive)

    def translate(self, sentence: Sentence, *, beyond: int = 0) -> Found:
        """Candidates as the run would give them, or from a search much wider than `beyond` of them."""
        if sentence.verbatim:
            return (Candidate(sentence.passage[sentence.index]),)
        search = sentence.search
        if ask := sentence.ask:
            search = Search(
                OFFERS, _MORE_OFFERS if beyond else search.candidates, search.seed + next(self._rounds)
            )
            found = self._ask(sentence, lambda engine: engine.translate([ask], sentence.brief, search))
            return tuple(found[0]) if found else ()
        if beyond:
            search = replace(search, candidates=min(max(beyond, search.candidates) + _WIDER, MOST_CANDIDATES))
        return tuple(
            self._ask(sentence, lambda model: model.translate_one(sentence.passage, sentence.index, search))
        )

    def carry_on(self, sentence: Sentence, beginning: Beginning) -> Found:
        if sentence.verbatim:
            return ()
        if sentence.ask:
            raise CopiaError(
                f"Only a neural model can carry on from given words, and {sentence.model} gives whole "
                "sentences; ask for more candidates instead."
            )
        search = replace(sentence.search, candidates=_WAYS_ON)
        passage, index = sentence.passage, sentence.index
        return tuple(self._ask(sentence, lambda model: model.carry_on(passage, index, beginning, search)))

    def rest(self) -> None:
        """Give the model's memory back. The next question starts it again."""
        with self._lock:
            process, self._process = self._process, None
        if process:
            process.close()

    def close(self) -> None:
        self._closed = True
        self.rest()

    def _ask(self, sentence: Sentence, ask: Callable[[Any], Future[Sequence[Any]]]) -> Sequence[Any]:
        if not self.awake or self._loaded != (sentence.model, preference()):
            self._start(sentence)
        with self._lock:
            if not (process := self._process):
                return ()
            answer = ask(process)
        try:
            return answer.result()
        except CopiaError:
            crashed = not process.alive
            self.rest()  # a model that failed to load would go on failing
            if not crashed:
                raise
            raise CopiaError(
                "The model stopped unexpectedly, perhaps for lack of memory; your text is safe, "
                "and asking again starts it afresh."
            ) from None

    def _start(self, sentence: Sentence) -> None:
        self.rest()
        if engine := text_model(sentence.model):
            with self._lock:
                if not self._closed:
                    self._process = started(engine, *sentence.languages)
                    self._loaded = sentence.model, preference()
            return
        model = finish(cache.read_intact(cache.place(sentence.model)))
        if model is None:
            raise ModelMissing(
                f"This computer has no sound copy of {sentence.model}; translate the book again to fetch it."
            )
        asked = preference()
        with closing(choose_device()) as trying:
            if any(self._closed for _ in trying):  # closing the window must not wait for a GPU's trial
                return
        device = finish(choose_device())
        with self._lock:
            if not self._closed:
                self._process = ModelProcess(model, *sentence.languages, device=device.kind)
                self._loaded = sentence.model, asked
