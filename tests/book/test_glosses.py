import lzma

import pytest

from workbench.book.glosses import GLOSSES, glosses


@pytest.mark.parametrize(
    ("source", "target", "word", "true", "false"),
    [
        ("en", "de", "Houses", "haus", "fluss"),
        ("en", "de", "river-bank", "fluss", "haus"),
        ("en", "fr", "laughed", "rire", "maison"),
        ("de", "en", "Häuser", "house", "river"),
        ("nl", "es", "huis", "casa", "río"),
    ],
)
def test_a_written_word_has_its_translations_and_not_others(source, target, word, true, false):
    found = glosses(source, target).of(word)
    assert true in found and false not in found


def test_an_unknown_word_or_language_has_none():
    assert not glosses("en", "de").of("zzyzxq")
    assert glosses("en", "ro") is None and glosses("ro", "de") is None


@pytest.mark.parametrize("language", ["de", "es", "fr", "nl"])
def test_each_line_of_a_shipped_list_is_a_lemma_and_its_folded_glosses(language):
    text = lzma.decompress((GLOSSES / f"{language}.txt.xz").read_bytes()).decode()
    lines = [line.split(" ") for line in text.splitlines()]
    assert len({lemma for lemma, *_ in lines}) == len(lines) > 5000
    assert all(others and all(each and each == each.casefold() for each in others) for _, *others in lines)
