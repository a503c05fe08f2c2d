"""A text engine in a process of its own, and what it is asked."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from operator import methodcaller

from workbench.apart import Apart
from workbench.book.candidate import Candidate
from workbench.book.glossary import Term
from workbench.book.text import Text
from workbench.engines.interface import TextEngine
from workbench.engines.search import Search

_FAILED = "The translation engine failed ({}); try again to carry on, or choose another model."


@dataclass(frozen=True, slots=True)
class TextModel:
    name: str  # KEY or KEY:NAME
    host: str  # the other machine that its text goes to, if any
    open: Callable[[str, str], TextEngine]  # given the languages; it pickles
    revision: str = ""  # a text engine tells none


@dataclass(frozen=True, slots=True)
class Ask:
    passage: tuple[Text, ...]  # the segment and its neighbours in the paragraph
    index: int
    previous: str = ""  # the paragraph before
    address: str = ""  # the target's word for the form that is set


@dataclass(frozen=True, slots=True)
class Brief:
    """What holds for the whole book."""

    terms: tuple[Term, ...] = ()
    style: str = ""


def _translator(model: TextModel, source: str, target: str) -> object:
    from workbench.engines.offers import TextTranslator  # only the child needs it

    return TextTranslator(model.open(source, target), source, target)


class TextProcess(Apart):
    def __init__(self, model: TextModel, source: str, target: str) -> None:
        super().__init__(partial(_translator, model, source, target), _FAILED)

    def translate(
        self, asks: Sequence[Ask], brief: Brief, search: Search
    ) -> Future[list[tuple[Candidate, ...]]]:
        return self.ask(methodcaller("translate", asks, brief, search))
