import re

import pytest

from workbench.engines.shortlist import needed_pieces, shortlist
from workbench.engines.vocabulary import Vocabulary
from workbench.formats import read_book


def test_a_piece_that_german_lacks_is_offered_only_where_the_source_has_it(t5):
    vocabulary = Vocabulary(t5, "en", "de")
    lines = dict(line.split("\t") for line in shortlist(t5.folder, vocabulary).decode().splitlines())
    always = set(lines.pop("").split())
    assert set(vocabulary.encode_target("„Größere Bus-Haltestellen“, rief er 1871 übermütig.")) <= always
    assert lines["▁although"] == "▁although"
    assert always | lines.keys() == vocabulary.target_pieces


def test_french_keeps_the_words_that_its_dictionary_lacks(t5):
    vocabulary = Vocabulary(t5, "en", "fr")
    needed = needed_pieces(vocabulary)
    assert needed.issuperset(vocabulary.encode_target("Le temps dont l'accès est notamment très limité."))
    assert "▁although" not in needed


def test_a_language_whose_dictionary_is_unchecked_keeps_every_piece(t5):
    vocabulary = Vocabulary(t5, "en", "ro")
    assert needed_pieces(vocabulary) == vocabulary.target_pieces


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "novel"), [("de", "der-tunnel"), ("de", "effi-briest"), ("fr", "une-vie")]
)
def test_the_words_of_a_real_novel_keep_their_pieces(t5, shared, language, novel):
    vocabulary = Vocabulary(t5, "en", language)
    needed = needed_pieces(vocabulary)
    book = read_book(shared / "corpus" / "originals" / language / f"{novel}.txt", language)
    text = " ".join(paragraph.text().plain for paragraph in book.paragraphs())
    # The transcribers put a book's foreign phrases between tildes.
    words = [word for word in re.sub("~[^~]{1,300}~", " ", text).split() if word.islower()]
    missing = [word for word in words if not needed.issuperset(vocabulary.encode_target(word))]
    assert len(needed) < {"de": 0.6, "fr": 0.7}[language] * len(vocabulary.target_pieces)
    assert len(missing) < len(words) / 2000, sorted(set(missing))
