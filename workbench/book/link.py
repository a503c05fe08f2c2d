"""Which sentences of a translation answer to which of its source."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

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
