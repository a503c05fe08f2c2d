"""The translator in a process of its own."""

import gc
from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial
from operator import methodcaller

from workbench.apart import Apart
from workbench.book.address import Address
from workbench.book.candidate import Candidate
from workbench.book.text import Text
from workbench.engines.ctranslate import keep_to_one_core
from workbench.engines.models import Model
from workbench.engines.search import Beginning, Search

IN_FLIGHT = 2  # with a second request under way, no core idles while the first is checked

_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # hardly any are in cycles, and torch has many to look through
_FAILED = "The translation model failed ({}); try again to carry on, or choose another model."


def _translator(
    model: Model, source: str, target: str, address: Address | None, device: str, alone: bool
) -> object:
    # Only the child needs these.
    from workbench.engines.addressing import addressing_translator
    from workbench.engines.translator import Translator

    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    if not alone:
        keep_to_one_core()
    if address:
        return addressing_translator(model, source, target, address, device)
    return Translator(model, source, target, device=device)


class ModelProcess(Apart):
    def __init__(
        self,
        model: Model,
        source: str,
        target: str,
        *,
        address: Address | None = None,
        device: str = "cpu",
        alone: bool = True,
    ) -> None:
        """One that is not `alone` has one thread, and leaves the other cores to its fellows."""
        make = partial(_translator, model, source, target, address, device, alone)
        super().__init__(make, _FAILED, IN_FLIGHT if alone else 1)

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
