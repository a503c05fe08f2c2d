"""The translator in a process of its own."""

from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial
from operator import methodcaller

from workbench.apart import Apart
from workbench.book.address import Address
from workbench.book.candidate import Candidate
from workbench.book.text import Text
from workbench.engines.models import Model
from workbench.engines.search import Beginning, Search

IN_FLIGHT = 2  # with a second request under way, no core idles while the first is checked

_FAILED = "The translation model failed ({}); try again to carry on, or choose another model."


def _translator(model: Model, source: str, target: str, address: Address | None, device: str) -> object:
    # Only the child needs these.
    from workbench.engines.addressing import addressing_translator
    from workbench.engines.translator import Translator

    if address:
        return addressing_translator(model, source, target, address, device)
    return Translator(model, source, target, device=device)


class ModelProcess(Apart):
    def __init__(
        self, model: Model, source: str, target: str, *, address: Address | None = None, device: str = "cpu"
    ) -> None:
        super().__init__(partial(_translator, model, source, target, address, device), _FAILED, IN_FLIGHT)

    def translate(
        self, paragraphs: Sequence[Sequence[Text]], search: Search
    ) -> Future[list[list[tuple[Candidate, ...]]]]:
        return self.ask(methodcaller("translate", paragraphs, search))

    def translate_one(
        self, passage: Sequence[Text], index: int, search: Search
    ) -> Future[tuple[Candidate, ...]]:
        return self.ask(methodcaller("translate_one", passage, index, search))

    def carry_on(
        self, passage: Sequence[Text], index: int, beginning: Beginning, search: Search
    ) -> Future[tuple[Candidate, ...]]:
        return self.ask(methodcaller("carry_on", passage, index, beginning, search))
