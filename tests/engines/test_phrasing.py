from workbench.engines.phrasing import Phrasing


def pairs(source, target, lacking=""):
    return Phrasing("en", "de", lambda text: set(text) & set(lacking)).pairs(source, target)


def test_speech_and_its_tag_are_taught_apart_as_the_engine_asks_for_them():
    assert pairs("“The boat is late,” said the baker.", "»Das Boot kommt spät«, sagte der Bäcker.") == [
        ("The boat is late.", "Das Boot kommt spät."),
        ('"Yes," said the baker.', '"Ja," sagte der Bäcker.'),
    ]


def test_text_that_was_normalised_for_training_parts_in_the_same_way():
    assert pairs('"Is it late?" she asked.', '"Ist es spät?" fragte sie.') == pairs(
        "“Is it late?” she asked.", "„Ist es spät?“ fragte sie."
    )


def test_sentences_that_part_differently_stay_whole_in_the_models_punctuation():
    assert pairs("He waited; nobody came.", "Er wartete „vergebens“ – lange.") == [
        ("He waited; nobody came.", 'Er wartete "vergebens" - lange.')
    ]


def test_clauses_of_very_different_lengths_are_not_paired():
    source = "No; the ferry had left the harbour long before anyone thought of the trunks."
    assert len(pairs(source, "Die Fähre war längst fort, ehe jemand an die Koffer dachte; nein.")) == 1


def test_a_name_has_the_same_stand_in_on_both_sides():
    assert pairs("Zoë rowed home.", "Zoë ruderte heim.", "ë") == [("Zoe rowed home.", "Zoe ruderte heim.")]


def test_a_word_of_the_translation_is_never_respelt():
    assert pairs("The oil is cold.", "Das Öl ist kalt.", "Ö") == [("The oil is cold.", "Das Öl ist kalt.")]


def test_a_side_without_words_teaches_nothing():
    assert pairs("* * *", "Ende.") == []
