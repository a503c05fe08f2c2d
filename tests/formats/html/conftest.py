import pytest

from workbench.book.structure import Original
from workbench.book.text import Text
from workbench.formats import book_from, html
from workbench.formats.edition import Edition


@pytest.fixture
def translated():
    """The page written with each segment changed by a function; by default, put in capitals."""

    def write(markup, change=None, target="de", bilingual=False, name="page.html", source="en"):
        change = change or (lambda text: Text(text.plain.upper(), text.marks))
        original = Original(name, markup.encode())
        book = book_from(original, source)
        texts = {number: change(text) for number, text in book.source().items()}
        return html.write(Edition(book, target, texts, original, bilingual)).decode()

    return write
