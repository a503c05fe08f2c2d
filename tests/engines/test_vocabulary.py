import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.engines.vocabulary import Vocabulary
from workbench.errors import CopiaError


@pytest.fixture(scope="module")
def german(t5):
    return Vocabulary(t5, "en", "de")


def test_t5_is_given_its_task_and_an_end(t5):
    pieces = Vocabulary(t5, "en", "fr").encode("Good night.")
    assert " ".join(pieces) == "▁translate ▁English ▁to ▁French : ▁Good ▁night . </s>"


def test_a_multilingual_marian_model_is_given_the_targets_tag(tiny):
    model = tiny("marian-multilingual").model
    assert [Vocabulary(model, "en", code).encode("Yes")[0] for code in ("nl", "de")] == [">>nld<<", ">>deu<<"]


def test_m2m100_is_told_both_languages_and_says_neither(tiny):
    vocabulary = Vocabulary(tiny("m2m100").model, "nl", "de")
    assert (vocabulary.encode("Ja")[0], vocabulary.target_start) == ("__nl__", ["__de__"])
    assert vocabulary.decode(["__de__", *vocabulary.encode_target("Ja, gern."), "</s>"]) == "Ja, gern."


@pytest.mark.parametrize(
    ("kind", "source", "target"),
    [
        ("marian", "en", "fr"),
        ("marian", "fr", "de"),
        ("marian-multilingual", "en", "fr"),
        ("m2m100", "en", "eo"),
    ],
)
def test_a_pair_that_the_model_lacks_is_refused(tiny, kind, source, target):
    with pytest.raises(CopiaError, match="does not translate"):
        Vocabulary(tiny(kind).model, source, target)


def test_the_length_limit_is_the_models_own(german, tiny):
    assert (german.max_pieces, Vocabulary(tiny("marian").model, "en", "de").max_pieces) == (512, 128)


def test_a_source_piece_that_marian_copies_is_spaced_like_any_other(tiny):
    vocabulary = Vocabulary(tiny("marian").model, "en", "de")
    copied = vocabulary.encode("the bridge")[:-1]
    assert vocabulary.decode([*vocabulary.encode_target("Über"), *copied]) == "Über the bridge"


def test_text_that_looks_like_a_special_piece_does_not_end_the_input(german):
    assert german.encode("Type </s> here.").count(german.end) == 1


def test_pieces_that_stand_for_no_text_are_not_hidden(german):
    assert german.unknown in german.encode("A ★ fell.")
    assert german.decode(["▁Ein", german.unknown]) == german.decode(["▁Ein", "<unused_32001>"]) == "Ein ⁇"
    assert german.decode([]) == ""


@pytest.mark.parametrize(
    ("text", "foreign"),
    [
        ("Müller paid £3 at the café.\n", ""),
        ("Bjørn saw a ★ over Łódź", "ø★Łź"),
        ("a ﬁne ½ mile², and then…", "ﬁ½²…"),  # The normaliser would rewrite these.
        ("zero\u200bwidth ▁", "\u200b▁"),
    ],
)
def test_foreign_characters_are_those_that_would_not_come_through(german, text, foreign):
    assert german.foreign_characters(text) == set(foreign)


def test_with_two_vocabularies_a_sign_must_be_writable_but_a_letter_only_readable(tiny):
    vocabulary = Vocabulary(tiny("marian-separate").model, "en", "de")
    assert vocabulary.unknown in vocabulary.encode_target("y")
    assert vocabulary.foreign_characters("“Why, yes.” Ü") == {"”", "Ü"}


@given(st.text(st.characters(max_codepoint=0x2FFF), max_size=40))
def test_text_without_its_foreign_characters_survives_the_round_trip(german, text):
    foreign = german.foreign_characters(text)
    kept = " ".join("".join(character for character in text if character not in foreign).split())
    assert german.decode(german.encode_target(kept)) == kept
