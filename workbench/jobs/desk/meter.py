"""The live gauges' arithmetic."""

from collections.abc import Mapping, Sequence

from workbench.book.structure import Rendering
from workbench.book.text import Text
from workbench.metrics.lexical import Diversity
from workbench.metrics.tally import Tally
from workbench.metrics.tokens import words

_FEW = 20  # past so many changed segments, counting afresh is quicker than one edit after another


class Meter:
    """Keeps its own copy of the words, so that it can work on another thread than the editor."""

    def __init__(self, order: Sequence[int]) -> None:
        self._index = {segment: index for index, segment in enumerate(order)}
        self._tokens: dict[str, list[list[str]]] = {}
        self._tallies: dict[str, Tally] = {}

    def update(self, rendering: str, texts: Rendering) -> None:
        tokens = self._tokens.setdefault(rendering, [[] for _ in self._index])
        if len(texts) > _FEW:
            self._tallies.pop(rendering, None)
        for segment, text in texts.items():
            index = self._index[segment]
            tokens[index] = words(text.plain)
            if rendering in self._tallies:
                self._tallies[rendering].replace(index, tokens[index])

    def read(self) -> Mapping[str, Diversity]:
        return {rendering: self._tally(rendering).diversity() for rendering in self._tokens}

    def preview(self, rendering: str, segment: int, text: Text) -> Diversity:
        return self._tally(rendering).preview(self._index[segment], words(text.plain))

    def _tally(self, rendering: str) -> Tally:
        if rendering not in self._tallies:
            self._tallies[rendering] = Tally(self._tokens[rendering])
        return self._tallies[rendering]
