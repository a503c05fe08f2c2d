import pytest

from workbench.jobs.comparing.marking import spans_of


@pytest.mark.parametrize(
    ("text", "wanted", "found"),
    [
        ("Die STRASSE, die Straße.", {"strasse"}, ["STRASSE", "Straße"]),
        ("Don’t, don", {"don't"}, ["Don’t"]),
        ("L'homme et les hommes", {"homme"}, ["homme"]),
        ("cafe\u0301 au lait", {"café"}, ["cafe\u0301"]),
        ("anything", set(), []),
    ],
)
def test_words_are_found_as_they_are_written(text, wanted, found):
    assert [text[start:end] for start, end in spans_of(text, frozenset(wanted))] == found
