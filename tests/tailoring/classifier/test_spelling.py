import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.tailoring.classifier import classifier_for
from workbench.tailoring.classifier.spelling import normalised

OLD_AND_NEW = [
    ("de", "Er wußte, daß die Thür nicht zu öffnen sey.", "Er wusste, dass die Tür nicht zu öffnen sei."),
    ("de", "Der Doctor giebt ihm Muth und eine Cigarre.", "Der Doktor gibt ihm Mut und eine Zigarre."),
    (
        "de",
        "Ueber das Geheimniß muß er studiren, bis er todt ist.",
        "Über das Geheimnis muss er studieren, bis er tot ist.",
    ),
    ("de", "Heut wollen die andern grade zu Hülfe gehn.", "Heute wollen die anderen gerade zu Hilfe gehen."),
    (
        "fr",
        "Le poëte étoit très foible et parloit aux enfans.",
        "Le poète était très faible et parlait aux enfants.",
    ),
    ("fr", "A ces momens, son coeur connoissoit la clef.", "À ces moments, son cœur connaissait la clé."),
    ("nl", "De menschen weenen zoo om den grooten visch.", "De mensen wenen zo om de groten vis."),
    ("nl", "Hy zeide dat zijne zuster eene roode jas had.", "Hij zei dat zijn zuster een rode jas had."),
    ("es", "Fué á la estacion y vió á uno ú otro.", "Fue a la estación y vio a uno u otro."),
    ("es", "Sólo éste habia huído á pié en la obscuridad.", "Solo este había huido a pie en la oscuridad."),
]


@pytest.mark.parametrize(("language", "old", "new"), OLD_AND_NEW)
def test_old_spelling_earns_nothing_from_a_shipped_classifier(language, old, new):
    first, second = classifier_for(language).logits([old, new])
    assert first == second != classifier_for(language).logits([""])[0]


@pytest.mark.parametrize(("language", "old", "new"), OLD_AND_NEW)
def test_an_encoder_reads_old_and_new_spelling_alike(language, old, new):
    assert normalised([old], language) == normalised([new], language)


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("de", "Der Wirt wird die Kirche heute nicht verlassen."),
        ("fr", "Il doit croire qu'on voit le toit de cet endroit."),
        ("nl", "De zoon vond het schip en de school logisch."),
        ("es", "Él sí sabía qué quería decir la gente."),
    ],
)
def test_everyday_modern_words_stay_as_they_are(language, sentence):
    assert normalised([sentence], language) == [sentence]


@pytest.mark.parametrize(
    "printed",
    [
        "„Geht’s noch?“, rief er. „Nun …“",
        "»Geht's noch?« rief er. »Nun...«",
        "«\u202fGeht’s noch\u00a0?\u202f» rief er. « Nun . . . »",
        "'Geht's noch?' rief er. 'Nun…'",
        "— Geht’s noch? —rief er. --Nun…",
    ],
)
def test_every_house_style_of_speech_reads_alike(printed):
    assert normalised([printed], "de") == ["Geht's noch? rief er. Nun…"]


@given(st.lists(st.text(), min_size=1, max_size=5), st.sampled_from(["de", "fr", "nl", "es", "ja"]))
def test_a_text_is_normalised_without_regard_to_its_neighbours(texts, language):
    assert normalised(texts, language) == [normalised([text], language)[0] for text in texts]
