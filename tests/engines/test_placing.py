from workbench.book.text import Mark, MarkKind, Text
from workbench.engines.ctranslate import CTranslateDecoder
from workbench.engines.placing import place
from workbench.engines.vocabulary import Vocabulary


def test_a_mark_follows_its_word_whether_a_translation_differs_far_from_it_or_at_it(t5):
    vocabulary = Vocabulary(t5, "en", "de")
    source = Text("The little boy looked at the river.", (Mark(MarkKind.EMPHASIS, 29, 34),))
    texts = [
        f"Der {who} sah auf den {what}."
        for who, what in [("Junge", "Fluss"), ("kleine Knabe", "Fluss"), ("Junge", "Wasserlauf")]
    ]
    jobs = [(source, tuple(vocabulary.encode_target(text))) for text in texts]
    placed = [each.text for each in place(jobs, CTranslateDecoder(t5.folder, vocabulary), vocabulary)]
    assert [text.plain for text in placed] == texts
    marked = [text.plain[mark.start : mark.end] for text in placed for mark in text.marks]
    assert marked == ["Fluss", "Fluss", "Wasserlauf"]
