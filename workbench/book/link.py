"""Which sentences of a translation answer to which of its source."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from workbench.book.structure import Segment
from workbench.book.text import Text, join

WEAK = 0.5  # a link with less confidence wants a look


@dataclass(frozen=True, slots=True)
class Link:
    """One with no targets is an omission, and one with no sources an addition."""

    sources: tuple[int, ...]
    targets: tuple[int, ...]
    confidence: float = 1.0  # from 0 to 1


@dataclass(frozen=True, slots=True)
class Alignment:
    """A whole translation, additions included, and its links to the book's segments in reading order."""

    sentences: Mapping[int, Segment]
    links: Sequence[Link]

    def text_of(self, link: Link) -> Text:
        sentences = (self.sentences[number] for number in link.targets)
        return join([part for sentence in sentences for part in (sentence.text, sentence.gap)][:-1])

    def rendering(self) -> dict[int, Text]:
        """A link's text stands on its first segment; its others are empty. Omitted segments are absent."""
        texts = {}
        for link in self.links:
            if link.sources and link.targets:
                texts.update(dict.fromkeys(link.sources, Text()))
                texts[link.sources[0]] = self.text_of(link)
        return texts

    def index_of(self, segment: int) -> int | None:
        """Which link holds a segment."""
        return next((index for index, link in enumerate(self.links) if segment in link.sources), None)

    def handed(self, index: int, direction: int) -> "Alignment":
        """A link's last sentence goes to the next link, or with -1 its first to the one before.

        Past either end of the book the sentence becomes an addition.
        """
        links = self.links
        if not 0 <= index + direction < len(links):
            padded = [Link((), ()), *links] if direction < 0 else [*links, Link((), ())]
            return replace(self, links=padded).handed(index + (direction < 0), direction)
        return self._moved(index, index + direction)

    def fetched(self, index: int, direction: int) -> "Alignment":
        """A link gains the sentence that follows its own, or with -1 the one before them, if there is one."""
        beyond = range(index + direction, len(self.links) if direction > 0 else -1, direction)
        giver = next((other for other in beyond if self.links[other].targets), None)
        return self if giver is None else self._moved(giver, index)

    def joined(self, index: int) -> "Alignment":
        """A link and the next, if there is one, as one."""
        pair = self.links[index : index + 2]
        sources = tuple(segment for link in pair for segment in link.sources)
        targets = tuple(sentence for link in pair for sentence in link.targets)
        return self._with(index, index + 2, Link(sources, targets, min(link.confidence for link in pair)))

    def parted(self, index: int, sources: int, targets: int) -> "Alignment":
        """A link as two, the first with so many of its segments and of its sentences."""
        link = self.links[index]
        first = replace(link, sources=link.sources[:sources], targets=link.targets[:targets])
        second = replace(link, sources=link.sources[sources:], targets=link.targets[targets:])
        return self._with(index, index + 1, first, second)

    def approved(self, index: int) -> "Alignment":
        return self._with(index, index + 1, replace(self.links[index], confidence=1.0))

    def _moved(self, giver: int, taker: int) -> "Alignment":
        """One sentence changes links. Those between the two have none, so the order holds."""
        low, high = sorted((giver, taker))
        first, *between, last = self.links[low : high + 1]
        targets = first.targets + last.targets
        cut = max(0, len(first.targets) + (1 if taker == low else -1))
        first, last = replace(first, targets=targets[:cut]), replace(last, targets=targets[cut:])
        return self._with(low, high + 1, first, *between, last)

    def _with(self, start: int, end: int, *links: Link) -> "Alignment":
        filled = (link for link in links if link.sources or link.targets)
        return replace(self, links=[*self.links[:start], *filled, *self.links[end:]])
