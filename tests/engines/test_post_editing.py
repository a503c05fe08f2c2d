import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.book.text import Mark, MarkKind, Text
from workbench.engines.post_editing import revised


def edit(sentence, answer, language="de"):
    made = revised(Text(sentence), 0, sentence, answer, language)
    return made and made.plain


@pytest.mark.parametrize(
    ("language", "sentence", "answer", "expected"),
    [
        ("de", "»Er ging – sehr langsam …«", '"Er ging - ganz langsam ..."', "»Er ging – ganz langsam …«"),
        (
            "de",
            "„Er kam“, sagte sie leise.",
            '"Dann kam er", sagte sie leise.',
            "„Dann kam er“, sagte sie leise.",
        ),
        ("de", "Er kam nach Hause.", "Er kam doch nach Hause zurück.", "Er kam doch nach Hause zurück."),
        ("de", "Er sah das Haus am See.", "Er sah das Gebäude am See.", "Er sah das Gebäude am See."),
        ("de", "Er kam, und sie ging fort.", "Er kam und sie ging.", "Er kam und sie ging."),
        ("de", "Er kam und sie ging fort.", "Er kam, und sie ging fort.", "Er kam, und sie ging fort."),
        (
            "fr",
            "«\u00a0Il voit le chien\u202f!\u00a0»",
            '"Il voit l\'autre chien!"',
            "«\u00a0Il voit l’autre chien\u202f!\u00a0»",
        ),
        (
            "fr",
            "«\u00a0Tu viens avec nous\u202f?\u00a0»",
            '"Et tu viens avec eux?"',
            "«\u00a0Et tu viens avec eux\u202f?\u00a0»",
        ),
    ],
)
def test_new_words_go_into_the_book_s_own_typography(language, sentence, answer, expected):
    assert edit(sentence, answer, language) == expected


SENTENCE = "„Am Abend kam Anna mit 12 Körben und 5 € nach Hause“, sagte der alte Mann."


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Anna", "Anne"),
        ("Anna", "sie"),
        ("12", "13"),
        (" €", ""),
        ("“", ""),
        ("Körben", "K⁇rben"),
        (" sagte der alte Mann", ""),
        ("alte", "alte alte alte"),
        (SENTENCE, ""),
    ],
)
def test_an_answer_that_loses_something_is_refused(old, new):
    assert edit(SENTENCE, SENTENCE.replace("sagte", "rief"))
    assert edit(SENTENCE, SENTENCE.replace(old, new)) is None


def test_a_name_that_opens_a_sentence_is_kept():
    assert edit("Anna kam spät nach Hause.", "Sie kam spät nach Hause.") is None


def test_a_wrapped_line_is_not_made_into_a_sentence():
    assert edit("und dann ging er fort", "Und dann ging er fort.") is None


def test_marks_keep_their_words_or_the_answer_is_refused():
    plain = "Sie lachte. Er ging sehr langsam heim."
    text = Text(plain, (Mark(MarkKind.EMPHASIS, 25, 32), Mark(MarkKind.NOTE, 38, 38, "1")))
    made = revised(text, 12, plain[12:], "Er ging so langsam heim.", "de")
    assert made == Text(
        "Sie lachte. Er ging so langsam heim.",
        (Mark(MarkKind.EMPHASIS, 23, 30), Mark(MarkKind.NOTE, 36, 36, "1")),
    )
    assert revised(text, 12, plain[12:], "Er ging sehr rasch heim.", "de") is None


@given(st.integers(0, 15), st.integers(0, 2), st.sampled_from(["", "doch", "ja wohl"]))
def test_an_edit_that_is_made_has_exactly_the_answer_s_words(start, gone, put):
    words = SENTENCE.split()
    answer = " ".join(filter(None, [*words[:start], put, *words[start + gone :]]))
    made = edit(SENTENCE, answer)
    assert made in (None, answer)
