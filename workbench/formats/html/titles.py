"""Titles that repeat the book's own words, in a table of contents or a page's head, need no segments."""

from collections.abc import Iterator, Sequence

from workbench.book.structure import ParagraphKind
from workbench.formats.edition import Edition
from workbench.formats.html.page import Element, Page, words_of
from workbench.formats.html.places import place_of
from workbench.formats.xml import xml_safe

_LONGEST_TITLE = 400
_MOST_PARTS = 3  # as in "Book One", "I", "The Ferry"


def title_key(title: str) -> str:
    return "".join(filter(str.isalnum, title.casefold()))


def possible_titles(texts: Sequence[str]) -> Iterator[tuple[str, range]]:
    """The key of each short paragraph, and of each few together, with their indices."""
    keys = [title_key(text) if len(text) <= _LONGEST_TITLE else "" for text in texts]
    for size in range(1, _MOST_PARTS + 1):
        for start in range(len(keys) - size + 1):
            if all(parts := keys[start : start + size]):
                yield "".join(parts), range(start, start + size)


class Titles:
    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self._paragraphs = paragraphs = list(edition.book.paragraphs())
        self._found: dict[tuple[str | None, str], range] = {}
        possible = possible_titles([paragraph.text().plain for paragraph in paragraphs])
        # A heading wins over a line with the same words in a printed table of contents.
        for key, span in sorted(
            possible, key=lambda p: paragraphs[p[1][0]].kind is not ParagraphKind.HEADING
        ):
            place = place_of(paragraphs[span[0]].origin)
            self._found.setdefault((place.path if place else None, key), span)
            self._found.setdefault((None, key), span)

    def translated(self, title: str, path: str | None = None) -> str:
        """From the paragraphs with the same words, in the page at `path` if it has them. Else as it is."""
        key = title_key(title)
        span = self._found.get((path, key)) or self._found.get((None, key), range(0))
        paragraphs = [self._paragraphs[index] for index in span]
        texts = [paragraph.text(self._edition.texts).plain for paragraph in paragraphs]
        if texts == [paragraph.text().plain for paragraph in paragraphs]:
            return title
        joined = ""
        for line in filter(None, map(str.strip, "\n".join(texts).split("\n"))):
            joined += (": " if ":" in title and joined[-1:].isalnum() else " ") + line
        return " ".join(xml_safe(joined).split()) or title

    def retitle(self, element: Element, path: str | None = None) -> bool:
        """Translate an element that holds only text, and say whether it changed."""
        title = words_of(element)
        translated = self.translated(title, path)
        if translated != title:
            element.text = translated
        return translated != title

    def retitle_page(self, page: Page) -> bool:
        return any(self.retitle(title, page.path) for title in page.named("title")[:1])
