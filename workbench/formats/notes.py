"""What the text and Markdown writers share: the texts to write for a paragraph, and numbers for notes."""

from workbench.book.structure import Paragraph, ParagraphKind
from workbench.book.text import MarkKind, Text
from workbench.formats.edition import Edition


def versions(paragraph: Paragraph, edition: Edition) -> list[Text]:
    """A paragraph's translation, after its source if the edition is bilingual and there are words in it."""
    translation = paragraph.text(edition.texts)
    if not edition.bilingual or paragraph.kind is ParagraphKind.VERBATIM:
        return [translation]
    source = paragraph.text()
    return [source, translation] if any(map(str.isalnum, source.plain)) else [translation]


class NoteNumbers:
    """Numbers notes in the order of their references. Notes that nothing refers to come after those."""

    def __init__(self, edition: Edition) -> None:
        self._numbers: dict[str, int] = {}
        for paragraph in edition.book.paragraphs():
            for text in versions(paragraph, edition):
                for mark in sorted(text.marks, key=lambda mark: mark.start):
                    if mark.kind is MarkKind.NOTE:
                        self.of(mark.ref)

    def of(self, note: str) -> int:
        return self._numbers.setdefault(note, len(self._numbers) + 1)

    def of_body(self, paragraph: Paragraph) -> int:
        """The number of the note that a paragraph belongs to. Its origin ends with "#" and the note's id."""
        parts = paragraph.origin.split("#")
        endings = ["#".join(parts[index:]) for index in range(1, len(parts))]  # an id may hold "#" itself
        return self.of(next((note for note in endings if note in self._numbers), parts[-1]))
