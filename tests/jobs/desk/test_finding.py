import pytest

from workbench.book.text import Mark, MarkKind, Text
from workbench.jobs.desk.finding import Query


@pytest.mark.parametrize(
    ("query", "plain", "found"),
    [
        (Query("geht's"), "Wie geht’s?", ["geht’s"]),
        (Query("„"), '„Ja“, "nein"', ["„", '"', '"']),
        (Query("tür"), "Tür, Haustür", ["Tür", "tür"]),
        (Query("Tür", case=True), "Tür, Haustür", ["Tür"]),
        (Query("tür", whole=True), "Tür, Haustür, Türen", ["Tür"]),
        (Query("z. B."), "z.\u00a0B. und zu Bad", ["z.\u00a0B."]),
        (Query(""), "Tür", []),
    ],
)
def test_words_are_found_as_a_translator_means_them(query, plain, found):
    assert [plain[start:end] for start, end in query.spans(plain)] == found


def test_a_replacement_is_literal_and_keeps_marks():
    draft = {1: Text("Tor um Tor", (Mark(MarkKind.EMPHASIS, 7, 10),)), 2: Text("Haus")}
    expected = Text(r"\1Tor um \1Tor", (Mark(MarkKind.EMPHASIS, 9, 14),))
    assert Query("Tor").replaced(draft, r"\1Tor") == ({1: expected}, 2)
