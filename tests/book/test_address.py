import pytest

from workbench.book.address import Address, Addresses, address_named, pronouns
from workbench.errors import CopiaError

FAMILIAR, FORMAL = Address


@pytest.mark.parametrize(
    ("language", "source", "text", "forms"),
    [
        ("de", "You are late.", "Sie sind spät.", {FORMAL}),
        ("de", "They are late.", "Sie sind spät.", set()),
        ("de", "She knows you.", "Sie kennt dich.", {FAMILIAR}),
        ("de", "They know you.", "Sie kennen Sie.", {FORMAL}),
        ("de", "He said: “You know her.”", "Er sagte: „Sie kennen sie.“", {FORMAL}),
        ("de", "Your dog likes you.", "Ihr Hund mag dich.", {FAMILIAR, FORMAL}),
        ("de", "Her dog likes you.", "Ihr Hund mag dich.", {FAMILIAR}),
        ("de", "You are late.", "Ihr seid spät.", {FAMILIAR}),
        ("de", "Sit down.", "Setzen Sie sich.", {FORMAL}),
        ("de", "I gave her the key.", "Ich gab ihr den Schlüssel.", set()),
        ("fr", "Come in.", "Entrez.", {FORMAL}),
        ("fr", "Enough of that at Suez.", "Assez de cela chez nous à Suez.", set()),
        ("fr", "He kept his appointment.", "Il vint à son rendez-vous.", set()),
        ("fr", "He changed his tone.", "Il changea son ton.", set()),
        ("fr", "I love you.", "Je t’aime.", {FAMILIAR}),
        ("fr", "I see both of you.", "Je vous vois tous les deux.", set()),
        ("nl", "Are you two coming?", "Komen jullie?", {FAMILIAR}),
        ("nl", "Is it your hat?", "Is het uw hoed?", {FORMAL}),
        ("es", "Do you want tea?", "¿Quieres té?", {FAMILIAR}),
        ("es", "Do you want tea?", "¿Quiere té?", {FORMAL}),
        ("es", "Does he want tea?", "¿Quiere té?", set()),
        ("es", "Why did you shout?", "¿Por qué gritaste?", {FAMILIAR}),
        ("es", "It was sad.", "Fue triste.", set()),
        ("ja", "You are late.", "遅い。", set()),
    ],
)
def test_the_form_is_read_with_the_help_of_the_source(language, source, text, forms):
    assert pronouns("en", language).forms(source, text) == forms


@pytest.mark.parametrize(
    ("typed", "language", "form"),
    [("du", "de", FAMILIAR), (" SIE ", "de", FORMAL), ("tu", "es", FAMILIAR), ("None", "ja", None)],
)
def test_a_form_is_named_by_the_languages_own_word(typed, language, form):
    assert address_named(typed, language) is form


def test_an_unknown_word_or_language_is_refused():
    with pytest.raises(CopiaError, match=r"familiar \(du\), formal \(Sie\) or none"):
        address_named("vous", "de")
    with pytest.raises(CopiaError, match="no forms of address in English"):
        address_named("formal", "en")


def test_the_narrowest_setting_counts_until_it_is_cleared():
    held = Addresses(FORMAL).with_chapter(2, FAMILIAR).with_segments([7, 8], FORMAL)
    assert [held.at(1, 1), held.at(2, 6), held.at(2, 7)] == [FORMAL, FAMILIAR, FORMAL]
    assert held.with_segments([7], None).at(2, 7) is FAMILIAR
    assert not held.with_book(None).with_chapter(2, None).with_segments([7, 8], None)
