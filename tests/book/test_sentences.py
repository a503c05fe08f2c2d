import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.book.languages import language_names
from workbench.book.sentences import split_sentences


def resplit(marked, language):
    plain = marked.replace(" ‖", "").replace("‖", "")
    return [plain[start:end] for start, end in split_sentences(plain, language)]


def expected(marked):
    return [sentence.strip() for sentence in marked.split("‖")]


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "“Is it far?” Marta asked. ‖ “Two miles.”"),
        ("en", "“Look out!” I shouted. ‖ The cart rolled on."),
        ("en", "“Why not?” Mrs. J. O’Hara quietly demanded."),
        ("en", "“Where to?” Nell’s little brother wanted to know."),
        ("en", "'Mind the step!' Captain van Dorn called out."),
        ("en", "She lived on Mill St. ‖ Her aunt went to Great St. Mary’s."),
        ("en", "“But I—” Marta began."),
        ("en", '"Are you sure?" the miller asked. ‖ "Quite."'),
        ("de", "»Wer da?« fragte der Wirt. ‖ »Ich!«, rief Jan."),
        ("nl", "‘Blijf hier!’ riep mevr. Smit. ‖ ‘Nee.’"),
        ("fr", "«\u00a0Déjà\u00a0?\u00a0» demanda Mme Roux. ‖ Il hocha la tête."),
        ("fr", "— Tu pars ? dit-elle. ‖ — Demain."),
        ("es", "—¿Y el perro? —dijo D. Luis—. ‖ ¡Búscalo!"),
        ("zh", "“你去哪儿？”老人问。‖“回家。”‖天黑了。"),
        ("ja", "「待って！」と彼女は言った。‖彼は止まった。"),
        ("ar", "«أين الباب؟» سأل الرجل. ‖ لم يجب أحد."),
    ],
)
def test_a_speech_tag_stays_with_its_speech(language, marked):
    assert resplit(marked, language) == expected(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "“Run!” ‖ Marta dropped the pail.",
        "“Is it far?” ‖ I had no idea.",
        "“Well?” ‖ Marta said nothing.",
        "“Why?” ‖ She asked it twice.",
        "“But I—” ‖ The door closed.",
    ],
)
def test_what_follows_a_speech_and_is_no_tag_is_a_new_sentence(marked):
    assert resplit(marked, "en") == expected(marked)


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "“The well is dry. ‖ Is it our fault? ‖ No. ‖ Dig!”"),
        ("en", "‘The girls’ coats aren’t here. ‖ ’Twas Ned’s doing.’"),
        ("en", "(It was late. ‖ Nobody minded.) ‖ We ate."),
        ("de", "„Es schneit. ‖ Bleib hier.“ ‖ Sie blieb."),
        ("de", "«Es schneit.» ‖ «Dann bleib.»"),
        ("fr", "« Il neige. ‖ Reste ici. » ‖ Elle resta."),
        ("zh", "他说：“下雪了。‖别走！”‖她坐下了。"),
    ],
)
def test_a_long_speech_is_split_inside_its_quotation_marks(language, marked):
    assert resplit(marked, language) == expected(marked)


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "Capt. R. A. Moss met Mr. I. Penn at 9 a.m. on Friday. ‖ Neither did I. ‖ Moss left."),
        ("en", "They lived in flat B. ‖ The stairs were steep."),
        ("en", "We left at 6 p.m. ‖ It was dark at No. 4 by then."),
        ("en", "He said no. ‖ Marta paid 3.50 for it."),
        ("en", "It was... Marta, I think. ‖ He paused… ‖ Then he ran . . . and fell."),
        ("en", "Alas! the ferry had gone."),
        ("en", "2. Fetch the rope. ‖ Tie it."),
        ("en", "it rained. ‖ we stayed in."),
        ("de", "Im 18. Jahrhundert kam z. B. Salz. ‖ Das war 1790. ‖ Bauern kauften es."),
        ("de", "Er diente Karl V. ‖ Dann rief er mich. ‖ Anna lachte."),
        ("nl", "Dat is best. ‖ Jan sliep. ‖ ’t Was laat."),
        ("es", "Está bien. ‖ Pedro miró el mar. ‖ Llovía."),
        ("el", "Πού πας; ‖ Σπίτι."),
        ("hi", "बारिश हुई। ‖ हम रुके।"),
    ],
)
def test_initials_ordinals_abbreviations_and_ellipses_end_a_sentence_only_when_they_should(language, marked):
    assert resplit(marked, language) == expected(marked)


@given(
    st.lists(st.sampled_from([*".!?…“”\"'»«。—- \n\u00a0()", "Mr", "I", "a", "Word", "3", "字"])).map("".join)
    | st.text(),
    st.sampled_from(sorted(language_names())) | st.sampled_from(["en", "de", "fr", "zh"]),
)
def test_only_white_space_lies_outside_the_sentences(plain, language):
    done = 0
    for start, end in split_sentences(plain, language):
        assert done <= start < end
        assert not plain[done:start].strip()
        assert plain[start:end] == plain[start:end].strip()
        done = end
    assert not plain[done:].strip()


@pytest.mark.slow
def test_the_shared_cases_hold(shared):
    cases = [line.split("\t") for line in (shared / "cases/sentences.tsv").read_text("utf-8").splitlines()]
    assert cases
    assert [resplit(marked, language) for language, marked in cases] == [expected(case[1]) for case in cases]
