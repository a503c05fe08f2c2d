"""The lexical measures of a loose file."""

from codecs import BOM_UTF8
from dataclasses import dataclass, replace
from pathlib import Path

from workbench.book.languages import language_code
from workbench.book.structure import Aside
from workbench.formats import PLAIN_TEXT, book_from, format_of, read_original
from workbench.formats.decoding import decode
from workbench.metrics.lexical import Diversity, diversity, signature
from workbench.metrics.tokens import TOKENISERS

_TEXT_FILES = (".txt", ".md")


@dataclass(frozen=True, slots=True)
class Measurement:
    path: Path
    diversity: Diversity
    signature: str
    asides: tuple[Aside, ...]  # what the file holds besides the book
    whole_file: bool  # whether the asides were counted too


def measure(path: Path, language: str, tokeniser: str = "words") -> Measurement:
    """With LexicalRichness's tokens a text file is measured as it stands, as that library would."""
    original, language = read_original(path), language_code(language)
    compatible = tokeniser == "lexicalrichness"
    whole_file = compatible and (format_of(path.name) or PLAIN_TEXT).suffixes[0] in _TEXT_FILES
    text, asides = "", tuple[Aside, ...]()
    # A blank file is no book, but it has measures: all missing.
    if original.data.removeprefix(BOM_UTF8).strip():
        book = book_from(original, language)
        asides = book.asides
        text = decode(original.data) if whole_file else "\n".join(each.text.plain for each in book.segments())
    found = diversity(TOKENISERS[tokeniser](text))
    if compatible and found.tokens and found.mtld is None:
        # That library takes a text with no repeat for one whole factor.
        found = replace(found, mtld=float(found.tokens))
    extent = "file" if whole_file else "book"
    return Measurement(path, found, f"{signature(tokeniser)}|text:{extent}", asides, whole_file)
