import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.book.candidate import Flag
from workbench.book.text import Mark, MarkKind, Text
from workbench.engines.beginnings import WORD, grafted
from workbench.engines.search import Beginning, Search
from workbench.engines.translator import Translator
from workbench.errors import CopiaError

SPEECH = Text(
    "“The house is very old,” said the doctor; “the garden is small.”",
    (Mark(MarkKind.EMPHASIS, 14, 18), Mark(MarkKind.NOTE, 64, 64, "n1")),
)


@pytest.fixture(scope="module")
def german(t5):
    return Translator(t5, "en", "de")


def ways(translator, typed, instead_of="", source=SPEECH):
    return translator.carry_on([source], 0, Beginning(typed, instead_of), Search())


@pytest.mark.parametrize(
    ("typed", "rest"),
    [
        ("", "„Das Haus ist sehr alt“, sagte der Arzt; „der Garten ist klein.“"),
        ("„Das Ha", "us ist sehr alt“, sagte der Arzt; „der Garten ist klein.“"),
        ("„Das Gebäude ist ", "sehr alt“, sagte der Arzt; „der Garten ist klein.“"),
        ("„Das Haus ist uralt", "“, sagte der Arzt; „der Garten ist klein.“"),
        ('"Das Haus ist uralt", ', "sagte der Arzt; „der Garten ist klein.“"),
        ("»Was für ein alter Kasten«, meinte der A", "rzt; „der Garten ist klein.“"),
        ("„Das Haus ist sehr alt“, sagte der Arzt; „klein ist ", "der Garten.“"),
    ],
)
def test_a_sentence_is_finished_from_any_point_of_any_clause(german, typed, rest):
    best = ways(german, typed)[0]
    assert best.text.plain == typed + rest
    assert best.sound


def test_a_finished_sentence_is_not_padded(german):
    assert ways(german, "Es regnete.", source=Text("It rained.")) == ()


def test_alternatives_keep_the_words_before_and_each_open_with_another(german):
    found = ways(german, "„Das Haus ist sehr alt“, ", "sagte")
    words = [each.text.plain.removeprefix("„Das Haus ist sehr alt“, ").split()[0] for each in found]
    assert len(set(words)) == len(words) == 5
    assert "erklärte" in words and "sagte" not in words


def test_alternatives_are_scored_like_the_candidates_they_will_stand_among(german):
    plain = german.translate_one([SPEECH], 0, Search())[0]
    [again] = [each for each in ways(german, "„Das Haus ist sehr alt“, ", "rief") if each.text == plain.text]
    assert again.score == pytest.approx(plain.score, abs=0.05)


def test_marks_come_through_on_their_words(german):
    text = ways(german, "„Das Gebäude ")[0].text
    emphasis, note = text.marks
    assert text.plain[emphasis.start : emphasis.end] == "sehr"
    assert (note.ref, note.start) == ("n1", len(text.plain))


def test_what_the_model_adds_is_checked(german):
    found = ways(german, "The house is ", source=Text("The house is very old and nobody wants it."))
    assert Flag.COPIED in found[-1].flags


def test_a_speech_that_began_in_an_earlier_sentence_is_closed(german):
    passage = [Text("“It is late."), Text("The house is old.”")]
    assert german.carry_on(passage, 1, Beginning("Das Ha"), Search())[0].text.plain == "Das Haus ist alt.“"
    assert german.translate_one(passage, 1, Search()) == german.translate([passage], Search().unforked)[0][1]


def test_a_beginning_too_long_for_the_model_is_refused(german):
    for typed in ("und so " * 400, "und so " * 4000):
        with pytest.raises(CopiaError, match="split"):
            ways(german, typed, source=Text("And so on."))


@pytest.mark.parametrize("kind", ["marian", "marian-multilingual", "marian-separate", "m2m100"])
def test_every_architecture_carries_on_from_the_given_words(tiny, kind):
    translator = Translator(tiny(kind).model, "en", "de")
    for typed in ("", "„Das Ha", "„Das Haus ist sehr alt“, "):
        found = ways(translator, typed)
        assert len(found) > 1
        assert all(each.text.plain.startswith(typed) and len(each.text.marks) == 2 for each in found)
        assert not any("__" in each.text.plain or ">>" in each.text.plain for each in found)
    words = [WORD.search(each.text.plain, 5)[0] for each in ways(translator, "„Das ", "Haus")]
    assert len(set(words)) == len(words) > 1


@settings(max_examples=12)
@given(st.text(alphabet='aeDsÄß „“",.-–…\n😀<&1', max_size=14))
def test_whatever_is_typed_stays_as_typed(german, typed):
    for each in ways(german, typed, source=Text("“No,” he said.")):
        assert each.text.plain.startswith(typed)


@pytest.mark.parametrize(
    ("typed", "whole", "joined"),
    [
        ("Er kam ", "Er kam – und ging.", "Er kam – und ging."),
        ("«Nein»", "„Nein“, sagte er.", "«Nein», sagte er."),
        ("Er sagte: ", "Er sagte, „nein“.", "Er sagte: „nein“."),
        ("Die A\u0308", "Die Ärzte kamen.", "Die A\u0308rzte kamen."),
    ],
)
def test_what_was_typed_is_not_written_twice(typed, whole, joined):
    assert grafted(typed, Text(whole)).plain == joined
