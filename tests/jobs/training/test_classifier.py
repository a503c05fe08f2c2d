import os
import re
import shutil
import subprocess
import sys

import pytest

from workbench.errors import CopiaError
from workbench.jobs.demo import SAMPLE
from workbench.tailoring.classifier import classifier_for

MINE, THEIRS = "Die Frau kam wohl zum Markt.", "Die Frau kam also zum Markt."


def accuracy(result):
    assert result.exit_code == 0, result.output
    return float(re.search(r"This classifier +([\d.]+)%", result.stdout)[1])


def test_a_translators_books_pull_toward_their_voice(train, foreign, tmp_path):
    result = train("--translations", foreign)
    assert accuracy(result) > 95
    assert re.search(r"Ploeger et al. +85.9% +90.6% +80.2% +85.0%", result.stdout)
    mine, theirs = classifier_for("de", tmp_path / "voice").probabilities([MINE, THEIRS])
    assert mine > 0.8 > 0.2 > theirs
    assert sorted(path.name for path in tmp_path.iterdir()) == ["foreign", "own", "voice"]


def test_books_in_another_language_are_refused(train, foreign):
    assert "seems to be in German, not French" in train("--translations", foreign, "--lang", "fr").stderr


def test_books_in_one_style_cannot_be_told_apart_once_held_out(train, shelf):
    assert 35 < accuracy(train("--translations", shelf("alike", ["bald", "doch", "wohl"]))) < 62


def test_the_engines_own_output_serves_as_translated_text(train, tmp_path):
    paragraphs = SAMPLE.read_text(encoding="utf-8").split("\n\n")
    for name, part in (("first.txt", paragraphs[:30]), ("second.txt", paragraphs[30:])):
        (tmp_path / name).write_text("\n\n".join(part), encoding="utf-8")
    sources = ["--sources", tmp_path / "first.txt", "--sources", tmp_path / "second.txt"]
    result = train(*sources, "--model", "google-t5/t5-small", "--engine-words", 400)
    assert accuracy(result) > 70
    words = re.search(r"translations from English by google-t5/t5-small: 2 works, (\d+) words", result.stdout)
    assert 300 < int(words[1]) < 550


@pytest.mark.slow
def test_a_round_trip_is_learnt_against(train, parrot, empty_cache, tmp_path):
    english = "The woman came to the bridge."
    there = parrot("de", "en", {MINE: english, "Er ging doch hinaus.": english})
    back = parrot("en", "de", {english: THEIRS, MINE: MINE})  # only the whole route ends in THEIRS
    result = train("--round-trip", "--model", back, "--reverse-model", there, "--engine-words", 300)
    assert accuracy(result) > 90
    assert f"round trips through English by {there} and {back}: 3 works" in result.stdout
    mine, theirs = classifier_for("de", tmp_path / "voice").probabilities([MINE, THEIRS])
    assert mine > 0.5 > 0.2 > theirs


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("", "--round-trip, --sources or --translations"),
        ("--translations nowhere", "no folder or file nowhere"),
        ("--translations foreign/foreign0.txt", "at least 2 original books and 2 translations"),
        ("--translations .", "keep the folders apart"),
        ("--translations foreign --epochs 2", "--kind encoder"),
        ("--translations foreign --model x", "nothing to translate"),
        ("--translations foreign -o own/own0.txt", "already exists"),
        ("--translations foreign -o nowhere/voice", "no folder nowhere"),
        ("--round-trip --from de", "Both languages are German"),
    ],
)
def test_a_wrong_request_is_refused_and_leaves_nothing(
    train, foreign, tmp_path, monkeypatch, arguments, complaint
):
    monkeypatch.chdir(tmp_path)
    result = train(*arguments.split())
    assert (result.exit_code, complaint in result.stderr) == (1, True), result.output
    assert sorted(path.name for path in tmp_path.iterdir()) == ["foreign", "own"]


@pytest.fixture
def tune(train, foreign):
    return lambda *more: train("--translations", foreign, "--learning-rate", 0.01, "--epochs", 8, *more)


def test_an_encoder_learns_the_voice_and_not_the_spelling(tune, tiny_encoder, tmp_path):
    assert accuracy(tune("--encoder", tiny_encoder)) > 95
    classifier = classifier_for("de", tmp_path / "voice")
    mine, theirs, again, *odd = classifier.probabilities([MINE, THEIRS, MINE, "", "ging " * 5000])
    assert again == mine > 0.8 > 0.2 > theirs
    assert len(odd) == 2
    assert classifier.logits(["»Er sah, daß sie kam.«"]) == classifier.logits(["Er sah, dass sie kam."])


APART = """
import sys, psutil
from workbench.jobs.aim import Aim
from workbench.jobs.originality import classifier_of, encoders_apart
encoders_apart.set()
classifier = classifier_of(Aim(classifier=sys.argv[1]), "de")
print(classifier.name, *classifier.logits(sys.argv[2:]), "torch" in sys.modules)
del classifier
print(len(psutil.Process().children()))
"""


def test_an_encoder_kept_apart_judges_alike_with_no_torch_in_the_caller(tune, tiny_encoder, tmp_path):
    tune("--encoder", tiny_encoder, "--epochs", 1)
    here = classifier_for("de", tmp_path / "voice")
    said = subprocess.check_output([sys.executable, "-c", APART, tmp_path / "voice", MINE], text=True)
    name, logit, torch, children = said.split()
    assert (name, torch, children) == (here.name, "False", "0")
    assert float(logit) == pytest.approx(here.logits([MINE])[0], abs=1e-4)


def test_one_seed_gives_one_encoder(tune, tiny_encoder, tmp_path):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        tune("--encoder", tiny_encoder, "--epochs", 1, "--seed", seed, "-o", tmp_path / name)
    first, second, third = (classifier_for("de", tmp_path / name).name for name in "abc")
    assert first == second != third


def test_dutch_takes_bertje_from_the_hub_without_its_code(tune, tiny_encoder, hub, tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.hf_api.api.endpoint", os.environ["HF_ENDPOINT"])
    monkeypatch.setattr(
        "huggingface_hub.constants.HUGGINGFACE_CO_URL_TEMPLATE",
        os.environ["HF_ENDPOINT"] + "/{repo_id}/resolve/{revision}/{filename}",
    )
    dutch = ["--lang", "nl", "--kind", "encoder", "--epochs", 1]
    for book, path in enumerate([*tmp_path.glob("own/*"), *tmp_path.glob("foreign/*")]):
        lines = (f"Hij ging met de hond naar het huis van {book}{number}." for number in range(80))
        path.write_text("\n\n".join(lines), encoding="utf-8")
    assert "refused GroNLP/bert-base-dutch-cased" in tune(*dutch).stderr
    published = hub.models["GroNLP/bert-base-dutch-cased"] = shutil.copytree(tiny_encoder, tmp_path / "hub")
    (published / "modeling.py").write_text("raise SystemExit")
    assert tune(*dutch).exit_code == 0
    assert "model.safetensors" in hub.downloads
    assert "modeling.py" not in hub.downloads
    assert classifier_for("nl", tmp_path / "voice").language == "nl"


@pytest.mark.parametrize("lost", ["model.safetensors", "config.json", "tokenizer.json"])
def test_an_encoder_that_lacks_a_file_is_refused_before_and_after_training(
    tune, tiny_encoder, tmp_path, lost
):
    broken = shutil.copytree(tiny_encoder, tmp_path / "broken")
    (broken / lost).unlink()
    assert "cannot fine-tune" in tune("--encoder", broken).stderr
    tune("--encoder", tiny_encoder, "--epochs", 1)
    (tmp_path / "voice" / lost).unlink()
    with pytest.raises(CopiaError, match="damaged"):
        classifier_for("de", tmp_path / "voice")
