import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.book.glossary import Glossary, Term


def found(terms, text, language="en"):
    glossary = Glossary([Term(term, "x") for term in terms.split("|")], language, "en")
    return [text[each.start : each.end] for each in glossary.find(text)]


@pytest.mark.parametrize(
    ("terms", "text", "expected"),
    [
        ("Will", "Will will be willing.", ["Will"]),
        ("Will", "Would you? Willing hands help WILL.", ["WILL"]),
        ("cat", "Cats scatter; the cat’s catalogue.", ["Cats", "cat"]),
        ("baker", "Mr. Baker met Tom Baker. “Baker!”", ["Baker"]),
        ("Don", "Don’t, Don.", ["Don"]),
        ("saw", "I see two saws.", ["saws"]),
        ("mouse", "Three mice.", ["mice"]),
        ("US", "Us? The US.", ["US"]),
        ("William", "Ask Williams.", []),
        ("snark", "Two snarks.", ["snarks"]),
        (
            "Queen|Queen of Hearts",
            "The Queen\u00a0of\nHearts, the Queen.",
            ["Queen\u00a0of\nHearts", "Queen"],
        ),
        ("old sea|sea of glass", "An old sea of glass.", ["sea of glass"]),
        ("ship's cook", "The ship’s cook.", ["ship’s cook"]),
        ("white horse", "It was white. Horses, white, horses.", []),
        ("Mr. Hale", "Mr Hale and Mr. Hale", ["Mr Hale", "Mr. Hale"]),
        ("café", "A cafe\u0301.", ["cafe\u0301"]),
        ("...|", "Well...", []),
    ],
)
def test_terms_are_found_as_whole_words_in_any_form(terms, text, expected):
    assert found(terms, text) == expected


@pytest.mark.parametrize(
    ("language", "target", "text", "present"),
    [
        ("de", "Dorian", "Das war Dorians Hut.", True),
        ("de", "Dorian", "DORIANS HUT", True),
        ("de", "alte Eule", "Da kam die Alte Eule.", True),
        ("de", "Königin", "Er sah die Herzkönigin.", True),
        ("de", "Haus", "Zwischen den Häusern.", True),
        ("de", "das Weiße Kaninchen", "Sie lief zum Weißen Kaninchen.", True),
        ("de", "Bild", "Er war ihr Vorbild.", False),
        ("de", "Reis", "Der Preis war hoch.", False),
        ("de", "Ei", "Die Polizei aß Eis.", False),
        ("de", "König", "Die Königin kam.", False),
        ("de", "Will", "Ich will nicht.", False),
        ("fr", "le Chapelier", "La montre du Chapelier.", True),
        ("fr", "arbre", "Sous l’arbre.", True),
        ("nl", "konijn", "Twee konijnen.", True),
        ("ja", "女王", "ハートの女王は叫んだ。", True),
        ("zh", "Alice", "这是Alice的猫。", True),
        ("zh", "女王", "女人和国王。", False),
        ("ko", "여왕", "여왕이 왔다.", True),
        ("de", "", "Irgendetwas.", True),
    ],
)
def test_a_translation_counts_inflected_but_not_inside_another_word(language, target, text, present):
    term = Term("x", target)
    assert Glossary([term], "en", language).lacking([term], text) == (() if present else (term,))


def test_the_closest_of_two_terms_wins():
    terms = [Term("will", "Wille"), Term("Will", "Willi")]
    assert Glossary(terms, "en", "de").terms_in("Will made a will.") == terms[::-1]


@given(st.lists(st.text("ab B’-.女", max_size=5), max_size=4), st.text("ab B’-.女\u00ad", max_size=30))
def test_occurrences_are_in_order_and_never_overlap(sources, text):
    spans = Glossary([Term(source, "x") for source in sources], "en", "de").find(text)
    edges = [edge for each in spans for edge in (each.start, each.end)]
    assert edges == sorted(edges)
