import re
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.book.candidate import Flag
from workbench.book.text import Mark, MarkKind, Text
from workbench.engines.ctranslate import CTranslateDecoder
from workbench.engines.decoders import Decoders
from workbench.engines.search import BEAM, FORKS, Search
from workbench.engines.translator import Translator
from workbench.engines.vocabulary import Vocabulary
from workbench.errors import CopiaError


@pytest.fixture(scope="module")
def german(t5):
    return Translator(t5, "en", "de")


@pytest.fixture(scope="module")
def french(t5):
    return Translator(t5, "en", "fr")


def candidates(translator, text):
    [[found]] = translator.translate([[Text(text) if isinstance(text, str) else text]], Search())
    return found


def plain(translator, text):
    return candidates(translator, text)[0].text.plain


def marked(sentence, *phrases):
    spans = [(sentence.index(phrase), sentence.index(phrase) + len(phrase)) for phrase in phrases]
    return Text(sentence, tuple(Mark(MarkKind.LINK, *span, f"ref{span}", f"a{span}") for span in spans))


def under_marks(text):
    return [text.plain[mark.start : mark.end] for mark in text.marks]


def test_a_beams_candidates_are_distinct_with_the_sound_and_likely_first(german):
    [[found]] = german.translate([[Text("The old woman looked at the river for a long time.")]], Search(BEAM))
    assert len({candidate.text.plain for candidate in found}) == len(found) > 2
    assert found[0].sound
    assert "Frau" in found[0].text.plain
    ranks = [(not candidate.sound, -candidate.score * candidate.sound) for candidate in found]
    assert ranks == sorted(ranks)


@pytest.mark.parametrize("text", ["⁂", "XIX.", "1848", "Wetherby.", ""])
def test_what_has_nothing_to_translate_passes_through(german, text):
    assert [(each.text.plain, each.flags) for each in candidates(german, text)] == [(text, ())]


def test_a_speech_across_segments_gets_one_pair_of_the_targets_quotation_marks(german, french):
    speech = [[Text("'It is cold."), Text("I don't know why."), Text("Who are you?'")]]
    first, middle, last = (found[0].text.plain for found in german.translate(speech, Search())[0])
    assert (first, last) == ("„Es ist kalt.", "Wer sind Sie?“")
    assert not re.search("[„“”\"']", middle)
    first, _, last = (found[0].text.plain for found in french.translate(speech, Search())[0])
    assert first.startswith("«\u00a0")
    assert last.endswith("\u202f?\u00a0»")


def test_a_speech_tag_is_inverted(german):
    assert plain(german, '"It is cold," the doctor said.') == "„Es ist kalt“, sagte der Arzt."


def test_a_heading_in_capitals_is_translated_into_capitals(german):
    assert plain(german, "CHAPTER XII. THE LONG WINTER") == "KAPITEL XII. DER LANGE WINTER"


def test_a_word_in_capitals_comes_back_in_capitals(german):
    assert plain(german, "The house is VERY old.") == "Das Haus ist SEHR alt."


@pytest.mark.parametrize("language", ["german", "french"])
def test_characters_that_the_model_lacks_survive(request, language):
    sentence = "Bjørn and Łucja paid ¥40 for a ☂ and a 😀, and wrote =MAX(B1:B4) & <i>more</i> on it."
    for candidate in candidates(request.getfixturevalue(language), sentence):
        for kept in ("Bjørn", "Łucja", "¥40", "☂", "😀", "=MAX(B1:B4)", "&", "<i>", "</i>"):
            assert candidate.text.plain.count(kept) == 1
        assert not re.search(r"\b[XZQ]\b|⁇|<unk>", candidate.text.plain)


def test_a_letter_that_the_model_cannot_write_is_mended(german):
    [best, *_] = candidates(german, "The doctors are here.")
    assert "Ärzte" in best.text.plain
    assert best.sound


def test_a_word_that_the_model_can_only_copy_is_flagged(german):
    assert Flag.COPIED in candidates(german, "She fed the Gryphon.")[0].flags


def test_a_retry_translates_a_capitalised_noun_that_was_copied(german):
    assert "Tree" not in plain(german, "The Boy Who Lived In A Tree")


def test_a_stock_phrase_in_place_of_a_translation_is_retried(german):
    found = candidates(german, "It was very pleasant at home.")
    assert "angenehm" in found[0].text.plain
    assert not any(each.sound and re.search("Hotel ist|Frühstück", each.text.plain) for each in found)


@pytest.mark.parametrize("joint", [", and ", " and "])
def test_a_very_long_sentence_is_not_cut_off(german, joint):
    sentence = joint.join(["the men carried the wood to the house"] * 600) + " of Wetherby."
    translation = plain(german, sentence)
    assert translation.endswith("Wetherby.")
    assert translation.count("Holz") >= 590


def test_marks_land_on_the_matching_words_in_every_candidate(german):
    source = marked("She has never seen the red house in the forest.", "never", "red house")
    for candidate in candidates(german, source):
        words = dict(
            zip((mark.ref for mark in candidate.text.marks), under_marks(candidate.text), strict=True)
        )
        assert "nie" in words[source.marks[0].ref]
        assert words[source.marks[1].ref] == "rote Haus"
        assert {mark.origin for mark in candidate.text.marks} == {mark.origin for mark in source.marks}


def test_french_emphasis_falls_on_the_word_and_not_on_its_particle(french):
    assert under_marks(candidates(french, marked("We never saw it.", "never"))[0].text) == ["jamais"]


def test_a_note_follows_its_word_when_the_order_changes(german):
    source = Text("He has sold the horse to a farmer.", (Mark(MarkKind.NOTE, 11, 11, "n1"),))
    text = candidates(german, source)[0].text
    [note] = text.marks
    assert (note.ref, note.start) == ("n1", note.end)
    assert text.plain[: note.start].endswith("verkauft")


def test_a_mark_on_a_word_with_no_counterpart_is_kept_and_flagged(german):
    [best, *_] = candidates(german, marked("The children do not know the way.", "do"))
    assert best.flags == (Flag.UNPLACED_MARK,)
    assert len(best.text.marks) == 1


def test_a_mark_runs_across_clauses(german):
    text = candidates(german, marked("The house is old; the garden is new.", "old; the garden"))[0].text
    assert under_marks(text) == ["alt; der Garten"]


WORDS = [
    "the",
    "dog",
    "RAN",
    "Ann",
    "£2",
    "★",
    "Łódź",
    "“",
    "”",
    "'",
    "--",
    ",",
    ".",
    ";",
    "(",
    ")",
    "\n",
    "<b>",
]


@settings(max_examples=40)
@given(st.lists(st.sampled_from(WORDS), max_size=10), st.data())
def test_every_candidate_keeps_every_mark_and_none_cross(german, words, data):
    sentence = " ".join(words)
    a, b, c, d, point = data.draw(st.tuples(*[st.integers(0, len(sentence))] * 5))
    a, b, c, d = sorted((a, b, c, d))
    spans = data.draw(st.sampled_from([[(a, d), (b, c)], [(a, b), (c, d)]]))
    marks = [Mark(MarkKind.EMPHASIS, *span, str(index)) for index, span in enumerate(spans)]
    found = candidates(german, Text(sentence, (*marks, Mark(MarkKind.NOTE, point, point, "2"))))
    assert found
    for text in (candidate.text for candidate in found):
        assert sorted(mark.ref for mark in text.marks) == ["0", "1", "2"]
        assert all(0 <= mark.start <= mark.end <= len(text.plain) for mark in text.marks)
        assert all(mark.start == mark.end for mark in text.marks if mark.kind is MarkKind.NOTE)
        assert not any(x.start < y.start < x.end < y.end for x, y in combinations(text.marks, 2))
        assert text.plain.count("★") == sentence.count("★")


def test_a_chunk_is_the_same_whatever_else_is_in_flight(german):
    chunks = [
        [[Text(f"The {animal} slept in the sun."), marked("It was not hungry.", "not")]]
        for animal in ("cat", "dog", "horse", "bird")
    ]
    alone = [german.translate(chunk, Search()) for chunk in chunks]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda chunk: german.translate(chunk, Search()), chunks[::-1])) == alone[::-1]


@pytest.mark.parametrize("kind", ["marian", "marian-multilingual", "marian-separate", "m2m100"])
def test_nonsense_from_any_architecture_comes_back_flagged_with_its_marks(tiny, kind):
    source = marked("“The ferry left at 7,” said Wetherby, and the river was very quiet.", "very")
    found = candidates(Translator(tiny(kind).model, "en", "de"), source)
    assert found
    for candidate in found:
        assert not candidate.sound
        assert candidate.text.plain.startswith("„")
        assert "__de__" not in candidate.text.plain
        assert len(candidate.text.marks) == 1


def test_a_sentence_that_the_model_fails_on_does_not_sink_its_batch(tiny):
    model = tiny("marian").model
    vocabulary = Vocabulary(model, "en", "de")
    too_long = vocabulary.encode("river " * 4 * vocabulary.max_pieces)
    decoder = CTranslateDecoder(model.folder, vocabulary)
    good, bad = decoder.decode([vocabulary.encode("The river."), too_long], Search(BEAM))
    assert good
    assert bad == ()


@pytest.mark.parametrize("kind", [FORKS, BEAM])
def test_a_segment_whose_decoding_fails_has_no_candidates(t5, kind):
    def without_cats(sentences, found):
        return [() if "▁cat" in pieces else each for pieces, each in zip(sentences, found, strict=True)]

    class Failing(Decoders):
        def decode(self, sentences, search):
            return without_cats(sentences, super().decode(sentences, search))

        def explore(self, sentences):
            found = super().explore(sentences)
            return SimpleNamespace(hypotheses=without_cats(sentences, found.hypotheses), forks=found.forks)

    translator = Translator(t5, "en", "de", Failing(t5, Vocabulary(t5, "en", "de")))
    [[failed, fine]] = translator.translate(
        [[Text("It rained; the cat slept."), Text("It rained.")]], Search(kind)
    )
    assert failed == ()
    assert fine[0].sound


def test_an_unknown_search_is_refused(german):
    with pytest.raises(CopiaError, match="no search called"):
        german.translate([[Text("It rained.")]], Search(kind="dowsing"))
