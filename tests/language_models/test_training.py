import math
import shutil

import pytest

from workbench.errors import CopiaError
from workbench.jobs.measuring import Sample, measured
from workbench.jobs.training.language_model import train_language_models
from workbench.language_models.card import Kind, Recipe, find
from workbench.language_models.training import train as fit
from workbench.progress import finish


def test_a_model_records_its_books_its_seed_and_its_progress(models):
    card = find("de", Kind.TAGS, models).card
    assert [source.name for source in card.sources] == ["first", "second"]
    assert (card.recipe, card.sentences, card.held_out) == (Recipe(1, 64, 8, 0), 380, 20)
    assert card.tagger.startswith("de_core_news")
    assert card.perplexities[-1] < card.perplexities[0]
    assert {path.suffix for path in (models / "de" / "tags").iterdir()} == {".json", ".safetensors"}


def test_the_seed_decides_the_weights(train, books, tmp_path):
    def digest(name, seed):
        train(books / "de", "--lang=de", "--kind=words", "--epochs=1", "--seed", seed, "-o", tmp_path / name)
        return find("de", Kind.WORDS, tmp_path / name).digest

    assert digest("one", 1) == digest("again", 1) != digest("other", 2)


def test_the_measures_find_a_model_that_was_given_no_folder(train, books):
    def figure():
        return finish(measured(Sample("mine", "de", ["Das Kind."]), ["word_perplexity"]))["word_perplexity"]

    assert "`copia train lm BOOKS --lang de --kind words`" in figure().missing
    assert "20 sentences held out" in train(books / "de", "--lang=de", "--kind=words", "--epochs=1").output
    assert figure().value > 1


def test_training_stops_when_it_gets_worse_and_keeps_the_best_weights():
    learnt, held_out = [["NOUN"] * 30] * 200, [["VERB"] * 30]
    model, figures = finish(fit(Kind.TAGS, learnt, held_out, Recipe(1, 32, 20)))
    assert len(figures) < 20
    [surprisals] = finish(model.surprisals(held_out, None))
    assert math.exp(surprisals.mean()) == pytest.approx(min(figures))
    assert min(figures) < figures[-1]


def test_a_model_is_never_replaced(train, books, models):
    before = find("de", Kind.WORDS, models).digest
    assert "already exists" in train(books / "de", "--lang", "de", "-o", models).output
    assert find("de", Kind.WORDS, models).digest == before


def test_too_little_text_is_refused(train, story):
    result = train(story, "--lang", "en", "--kind", "words")
    assert result.exit_code == 1
    assert "at least 20 paragraphs" in result.output


def test_cancelling_leaves_no_model(books, tmp_path):
    job = train_language_models([books / "de"], "de", tmp_path, [Kind.WORDS])
    next(progress for progress in job if progress.stage == "Learning words")
    job.close()
    assert not list((tmp_path / "de").iterdir())


@pytest.mark.parametrize("within", ["", "de", "de/words"])
def test_a_model_is_found_from_any_folder_on_its_path(models, within):
    assert find("de", Kind.WORDS, models / within).folder == models / "de" / "words"
    with pytest.raises(CopiaError, match="no language model of French words"):
        find("fr", Kind.WORDS, models / within)


@pytest.mark.parametrize("name", ["card.json", "config.json", "tokenizer.json", "model.safetensors"])
def test_a_damaged_model_is_named(models, name, tmp_path, monkeypatch):
    monkeypatch.setenv("COPIA_DATA", str(tmp_path))
    shutil.copytree(models, tmp_path / "language-models")
    (tmp_path / "language-models" / "de" / "words" / name).write_text("{", encoding="utf-8")
    figures = finish(measured(Sample("mine", "de", ["Das Kind."]), ["word_perplexity", "ttr"]))
    assert "is damaged" in figures["word_perplexity"].missing
    assert figures["ttr"].value == 1
