"""Plain text as people have it, and as Copia writes it."""

from workbench.book.manuscript import Block, Manuscript
from workbench.book.structure import ParagraphKind
from workbench.book.text import Text
from workbench.errors import CopiaError
from workbench.formats.decoding import decode
from workbench.formats.edition import Edition


def read(data: bytes, language: str) -> Manuscript:
    paragraphs = [" ".join(part.split()) for part in decode(data).split("\n\n") if part.strip()]
    if not paragraphs:
        raise CopiaError("it is empty; choose a file with text in it.")
    return Manuscript([Block(ParagraphKind.PROSE, Text(paragraph)) for paragraph in paragraphs])


def write(edition: Edition) -> bytes:
    paragraphs = (paragraph.text(edition.texts).plain for paragraph in edition.book.paragraphs())
    return ("\n\n".join(paragraphs) + "\n").encode()
