import json
import math
import random
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.errors import CopiaError
from workbench.tailoring.classifier import SHIPPED, classifier_for
from workbench.tailoring.classifier.examples import Work
from workbench.tailoring.classifier.fitting import Fitter

FILLER = ["und", "der", "nicht", "ging", "kam", "heim", "still", "war", "noch", "dort"]


def shelf(original, words, lengths=(4, 12), books=3):
    """Books whose sentences are filler, and one of `words`."""
    chance = random.Random(original)

    def sentence():
        parts = [*chance.choices(FILLER, k=chance.randint(*lengths)), chance.choice(words)]
        return " ".join(chance.sample(parts, len(parts))) + "."

    return [Work(f"{original}{n}", original, tuple(sentence() for _ in range(300))) for n in range(books)]


def fit(works, language):
    return Fitter(works, language).fit()


def lead(classifier, word, other):
    """How much more original a sentence is with one word than with the other."""
    first, second = classifier.logits([f"der war {each} noch dort." for each in (word, other)])
    return first - second


def test_it_learns_a_choice_of_words():
    assert lead(fit(shelf(True, ["bald"]) + shelf(False, ["dann"]), "de"), "bald", "dann") > 3


def test_a_work_that_is_held_out_teaches_it_nothing():
    unseen = shelf(True, ["einst"], books=2)
    fitter = Fitter(shelf(True, ["bald"]) + shelf(False, ["dann"]) + unseen, "de")
    assert lead(fitter.fit(), "einst", "unbekannt") > 1
    assert lead(fitter.fit(unseen), "einst", "unbekannt") == 0


def test_old_books_do_not_teach_it_old_spelling():
    works = shelf(True, ["daß", "thun"]) + shelf(False, ["dass", "tun"])
    assert lead(fit(works, "de"), "daß", "dass") == lead(fit(works, "de"), "thun", "tun") == 0
    assert lead(fit(works, "pl"), "thun", "tun") > 3  # as it would, with no rules for the spelling


def test_it_does_not_learn_the_names_of_a_series():
    assert lead(fit(shelf(True, ["Gesine"]) + shelf(False, ["Ralph"]), "de"), "Gesine", "Ralph") == 0


def test_it_does_not_learn_one_books_subject():
    whaling = Work("whaling", False, shelf(False, ["harpunieren"])[0].sentences)
    classifier = fit([*shelf(True, ["bald"]), *shelf(False, ["dann"]), whaling], "de")
    assert lead(classifier, "harpunieren", "unbekannt") == 0


def test_it_does_not_learn_a_hero_whose_name_is_also_a_word():
    novel = Work("novel", False, shelf(False, ["Wolf"])[0].sentences)
    fable = Work("fable", True, ("dort war der Wolf.", *shelf(True, ["bald"])[0].sentences))
    classifier = fit([*shelf(True, ["bald"]), *shelf(False, ["dann"]), novel, fable], "de")
    assert lead(classifier, "Wolf", "unbekannt") == 0


def test_it_does_not_learn_that_originals_have_longer_sentences():
    classifier = fit(shelf(True, FILLER, (6, 30)) + shelf(False, FILLER, (1, 14)), "de")
    short, long = (classifier.logits(shelf(None, FILLER, (n, n))[0].sentences) for n in (6, 14))
    assert abs(np.mean(long) - np.mean(short)) < 0.3


@given(st.lists(st.text() | st.lists(st.sampled_from([*FILLER, ".", "\n", "„"])).map(" ".join), max_size=6))
def test_a_score_does_not_depend_on_the_other_sentences(texts):
    classifier = classifier_for("de")
    alone = [classifier.logits([text])[0] for text in texts]
    assert classifier.logits(texts) == pytest.approx(alone)
    assert classifier.probabilities(texts) == pytest.approx([1 / (1 + math.exp(-each)) for each in alone])


@pytest.mark.parametrize("language", ["de", "fr", "nl", "es"])
def test_a_shipped_classifier_is_small_and_its_card_gives_its_figures(language):
    path = SHIPPED / f"{language}.npz"
    with np.load(path) as stored:
        card = json.loads(str(stored["card"]))
    figures = " | ".join(f"{figure:.1%}" for figure in card["scores"].values())
    assert f"| {language} | {card['tested_on']:,} | {figures} |" in (SHIPPED / "README.md").read_text("utf-8")
    assert path.stat().st_size < 500_000


def test_a_language_without_one_has_none():
    assert classifier_for("ro") is None


def test_scoring_imports_no_heavy_library():
    script = (
        "import sys; from workbench.tailoring.classifier import classifier_for;"
        "classifier_for('de').logits(['Ja.']); print({'sklearn', 'scipy', 'torch'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"


def test_another_languages_classifier_is_refused():
    with pytest.raises(CopiaError, match="for French, not German"):
        classifier_for("de", SHIPPED / "fr.npz")


@pytest.mark.parametrize(
    "harm", [lambda data: b"", lambda data: data[:5000], lambda data: data[:5000] + b"x" * 9 + data[5009:]]
)
def test_a_damaged_file_is_refused(tmp_path, harm):
    (tmp_path / "voice").write_bytes(harm((SHIPPED / "de.npz").read_bytes()))
    with pytest.raises(CopiaError, match="damaged"):
        classifier_for("de", tmp_path / "voice")


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"keys": np.array([{}], dtype=object)}, "damaged"),  # needs pickle
        ({"weights": np.zeros(3, np.float16)}, "damaged"),
        ({"language": "xx"}, "damaged"),
        ({"format": 2}, "Another version"),
    ],
)
def test_a_file_with_other_contents_is_refused(tmp_path, change, complaint):
    with np.load(SHIPPED / "de.npz") as stored:
        np.savez(tmp_path / "voice.npz", **{**stored, **change})
    with pytest.raises(CopiaError, match=complaint):
        classifier_for("de", tmp_path / "voice.npz")


def test_a_missing_file_or_a_stray_folder_is_refused(tmp_path):
    with pytest.raises(CopiaError, match="There is no classifier"):
        classifier_for("de", tmp_path / "voice.npz")
    with pytest.raises(CopiaError, match="is no classifier"):
        classifier_for("de", tmp_path)
