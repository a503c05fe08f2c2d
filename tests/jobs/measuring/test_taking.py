import numpy as np
import pytest
import sacrebleu

from workbench.jobs.measuring import QUICK, Sample, Settings, measured
from workbench.progress import finish

OURS = ["The old dog ran home, and the cat ran off.", "", "She sees two boats on the lake."]
THEIRS = ["The old dog went home, but the cat ran off.", "It rained.", "On the lake she saw two boats."]
AGAINST = ["bleu", "chrf", "ter", "accuracy"]


def figures(texts, keys, language="en", settings=None, **beside):
    return finish(measured(Sample("ours", language, texts, **beside), keys, settings or Settings()))


def values(*args, **options):
    return [figure.value for figure in figures(*args, **options).values()]


@pytest.mark.parametrize(("key", "oracle"), [("bleu", "BLEU"), ("chrf", "CHRF"), ("ter", "TER")])
def test_scores_and_signatures_are_sacrebleus(key, oracle):
    figure, metric = figures(OURS, [key], reference=THEIRS)[key], getattr(sacrebleu, oracle)()
    assert figure.value == pytest.approx(metric.corpus_score(OURS, [THEIRS]).score)
    assert figure.signature == str(metric.get_signature())
    assert figure.evidence()[0].unit == 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Cat is grey", 0.75),
        ("Our cat was grey", 0.75),
        ("Our cat is quite grey", 0.8),
        ("Grey our cat is", 1),
    ],
)
def test_accuracy_ignores_order_and_case(text, expected):
    assert values([text], ["accuracy"], reference=["Our cat is grey"]) == [expected]


def test_batches_are_averaged_without_a_short_last_one():
    texts = ["a a", "a b", "c d", "e e", "f"]
    assert values(texts, ["ttr", "tokens"], settings=Settings(batch=2)) == [(2 / 4 + 3 / 4) / 2, 9]


def test_a_recount_across_two_samples_equals_measuring_the_mixed_text():
    keys = [*QUICK, *AGAINST, "lexical_density", "morphology"]
    ours, theirs = (figures(texts, keys, reference=THEIRS) for texts in (OURS, THEIRS))
    mixed = figures([OURS[0], THEIRS[2]], keys, reference=THEIRS[::2])
    for key, figure in ours.items():
        recount = figure.recount.joined(theirs[key].recount)
        assert recount(np.array([0, 5])) == pytest.approx(mixed[key].value), key
        assert figure.evidence() or key in ("shannon", "simpson", "inverse_simpson")


def test_density_and_pos_ter_have_their_worked_values():
    # DET ADJ NOUN VERB PUNCT against DET NOUN VERB PUNCT
    found = values(["The old dog barked."], ["lexical_density", "pos_ter"], reference=["The child arrived."])
    assert found == [3 / 4, 25]


def test_synonyms_are_counted_against_the_users_list(tmp_path):
    (path := tmp_path / "list.tsv").write_text("boat\tship\nboat\tvessel\n")
    texts = ["I saw a ship, a ship, a ship and a vessel."]
    beside = {"source": ["I saw a boat."], "source_language": "en"}
    found = figures(texts, ["synonyms"], settings=Settings(dictionary=path), **beside)
    assert [each.value for each in found.values()] == pytest.approx([0.75, 1 - 4 / 20**0.5, 0.5])
    assert found["ptf"].evidence()[0].words == ("vessel",)


def test_copies_and_misspellings_are_told_from_each_other_and_from_names():
    found = figures(
        ["Dann sah Quenbury den wheelbarrow in Quenburys Gartten."],
        ["untranslated", "misspelt"],
        "de",
        source=["Then Quenbury saw the wheelbarrow in his garden."],
        source_language="en",
    )
    assert [(each.value, each.evidence()[0].words) for each in found.values()] == [
        (125, ("wheelbarrow",)),
        (125, ("Gartten",)),
    ]


@pytest.mark.parametrize("texts", [[], [""]])
def test_with_no_words_every_measure_is_undefined(texts):
    keys = ["ttr", "mtld", "lexical_density", "morphology", "pos_ter", *AGAINST, "untranslated", "misspelt"]
    found = figures(texts, keys, "de", source=texts, reference=texts, source_language="en")
    assert {(each.value, each.missing) for each in found.values()} == {(None, "")}


def test_what_is_missing_is_named_and_the_others_still_run():
    found = figures(["a a b"], ["shannon", "bleu", "misspelt", "ttr"], "is")
    assert "spaCy" in found["shannon"].missing
    assert "reference" in found["bleu"].missing
    assert "Hunspell" in found["misspelt"].missing
    assert found["ttr"].value == 2 / 3
