from pathlib import Path

import pytest

from workbench.book.glossary import Term
from workbench.book.structure import Book, Chapter, Paragraph, ParagraphKind, Segment
from workbench.book.text import Text
from workbench.errors import CopiaError
from workbench.jobs.desk.spelling import Speller, dictionaries, own_folder

SENTENCE = Segment(1, Text("Quillon met Rose. Water ran."))
BOOK = Book("", "", "en", (Chapter(1, "", (Paragraph(1, ParagraphKind.PROSE, (SENTENCE,)),)),))


@pytest.fixture
def speller():
    made = []
    yield lambda path: made.append(Speller(path, BOOK, "de")) or made[-1]
    for each in made:
        each.hunspell.close()


def write(name, words=""):
    own_folder().mkdir(exist_ok=True)
    (own_folder() / f"{name}.aff").write_text("SET ISO8859-1\n")
    (own_folder() / f"{name}.dic").write_text("9\n" + words.replace(" ", "\n"), encoding="latin-1")
    return own_folder() / f"{name}.dic"


def misspelt(speller, text, terms=()):
    return [text[start:end] for start, end in speller.misspelt(text, terms)]


def test_names_terms_numbers_and_abbreviations_are_no_mistakes(speller):
    checker = speller(write("de_DE", "Fähre geht's usw."))
    text = "Quillons Rose-Fähre geht’s usw. 3te Schnarks Water Łódź Quill"
    assert misspelt(checker, text) == ["Schnarks", "Water", "Łódź", "Quill"]
    assert misspelt(checker, text, (Term("snark", "Schnark"),)) == ["Water", "Łódź", "Quill"]


def test_a_learnt_word_is_known_in_the_next_book(speller):
    path = write("de_DE")
    speller(path).learn("flirrig")
    assert misspelt(speller(path), "Flirrig, flirrige, flirig") == ["flirig"]


def test_the_home_countrys_dictionary_comes_first(monkeypatch):
    monkeypatch.setenv("DICPATH", "")
    for name in ("de_AT", "de_DE_frami", "den", "nl"):
        write(name)
    assert [path.stem for path in dictionaries("de")] == ["de_DE_frami", "de_AT"]


def test_a_dictionary_that_cannot_be_read_is_named(speller, tmp_path):
    with pytest.raises(CopiaError, match=r"gone\.dic cannot be read"):
        speller(tmp_path / "gone.dic").misspelt("Wort", ())


@pytest.mark.slow
def test_debians_german_dictionary_knows_compounds_and_suggests(speller):
    path = Path("/usr/share/hunspell/de_DE.dic")
    if not path.exists():
        pytest.skip("needs hunspell-de-de")
    checker = speller(path)
    assert misspelt(checker, "Die Gartenlaterne lag z. B. im Arbeits- und Wohnzimer.") == ["Wohnzimer"]
    assert "Wohnzimmer" in checker.suggest("Wohnzimer")
