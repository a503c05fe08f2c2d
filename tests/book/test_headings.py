import pytest

from workbench.book.headings import Division, read_label


@pytest.mark.parametrize(
    ("language", "heading", "division", "number", "title"),
    [
        ("en", "CHAPTER XLIV. The Weir", Division.CHAPTER, 44, "The Weir"),
        ("en", "Chapter the Twenty-First", Division.CHAPTER, None, ""),
        ("en", "Book 2: Winter", Division.PART, 2, "Winter"),
        ("en", "Epilogue", Division.SECTION, None, ""),
        ("de", "Dreiundzwanzigstes Kapitel.", Division.CHAPTER, None, ""),
        ("de", "7. Kapitel", Division.CHAPTER, 7, ""),
        ("nl", "TWEE-EN-DERTIGSTE HOOFDSTUK,", Division.CHAPTER, None, ""),
        ("fr", "DEUXIÈME PARTIE", Division.PART, None, ""),
        ("fr", "Table des matières", Division.CONTENTS, None, ""),
        ("es", "-XIV-", Division.NUMBER, 14, ""),
        ("zh", "第十二章 渡口", Division.CHAPTER, None, "渡口"),
        ("fi", "Chapter 3", Division.CHAPTER, 3, ""),
    ],
)
def test_a_heading_names_its_division(language, heading, division, number, title):
    label = read_label(heading, language)
    assert (label.division, label.number, label.title) == (division, number, title)


@pytest.mark.parametrize(
    "words", ["Chapters are long", "Partly cloudy", "I’m here", "1914", "One morning", "3.50"]
)
def test_ordinary_words_name_none(words):
    assert read_label(words, "en") is None
