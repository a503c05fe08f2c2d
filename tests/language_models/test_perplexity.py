import json
import math

import numpy as np
import pytest
from safetensors.numpy import load_file
from scipy.special import log_softmax, softmax
from tokenizers import Tokenizer

from workbench.jobs.measuring import Sample, Settings, measured
from workbench.progress import finish

KEYS = WORDS, TAGS, SOURCE_TAGS = "word_perplexity", "tag_perplexity", "source_tag_perplexity"
NATIVE, ENGLISH_ORDER = "Die Frau hat den Brief gelesen.", "Die Frau hat gelesen den Brief."


@pytest.fixture
def figures(models):
    def take(*texts, keys=KEYS, source_language="en"):
        sample = Sample("mine", "de", texts, source_language=source_language)
        return finish(measured(sample, keys, Settings(language_models=models)))

    return take


def next_piece(folder, pieces):
    """GPT-2 from its equations, in NumPy: the log-probability of whatever follows the pieces."""
    weights = load_file(folder / "model.safetensors")
    config = json.loads((folder / "config.json").read_text())
    embeddings = weights["wte.weight"].astype(float)

    def linear(name, x):
        return x @ weights[f"{name}.weight"] + weights[f"{name}.bias"]

    def norm(name, x):
        x = (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-5)
        return x * weights[f"{name}.weight"] + weights[f"{name}.bias"]

    x = embeddings[pieces] + weights["wpe.weight"][: len(pieces)]
    future = np.triu(np.full((len(pieces), len(pieces)), -np.inf), 1)
    for layer in (f"h.{number}" for number in range(config["n_layer"])):
        thirds = np.split(linear(f"{layer}.attn.c_attn", norm(f"{layer}.ln_1", x)), 3, -1)
        heads = zip(*(np.split(third, config["n_head"], -1) for third in thirds), strict=True)
        seen = [softmax(q @ k.T / math.sqrt(q.shape[1]) + future, -1) @ v for q, k, v in heads]
        x = x + linear(f"{layer}.attn.c_proj", np.hstack(seen))
        h = linear(f"{layer}.mlp.c_fc", norm(f"{layer}.ln_2", x))
        x = x + linear(
            f"{layer}.mlp.c_proj", h / 2 * (1 + np.tanh(math.sqrt(2 / math.pi) * (h + 0.044715 * h**3)))
        )
    return log_softmax(norm("ln_f", x)[-1] @ embeddings.T)


def perplexity(folder, *sentences):
    """One piece at a time, with no batches or padding. The context of 128 moves on by 64."""
    tokenizer, surprisal = Tokenizer.from_file(str(folder / "tokenizer.json")), 0
    for sentence in sentences:
        pieces = [0, *(piece for word in sentence.split() for piece in tokenizer.encode(word).ids), 0]
        for at in range(1, len(pieces)):
            start = max(0, math.ceil((at - 128) / 64) * 64)
            surprisal -= next_piece(folder, pieces[start:at])[pieces[at]]
    return math.exp(surprisal / sum(len(sentence.split()) + 1 for sentence in sentences))


def test_each_perplexity_equals_an_independent_computation(figures, models):
    found = figures(NATIVE, "Das Kind schläft.")
    words, tags = ["die frau hat den brief gelesen", "das kind schläft"], ["DET NOUN AUX DET NOUN VERB PUNCT"]
    tags.append("DET NOUN VERB PUNCT")
    assert found[WORDS].value == pytest.approx(perplexity(models / "de/words", *words), rel=1e-4)
    assert found[TAGS].value == pytest.approx(perplexity(models / "de/tags", *tags), rel=1e-4)
    assert found[SOURCE_TAGS].value == pytest.approx(perplexity(models / "en/tags", *tags), rel=1e-4)


@pytest.mark.parametrize("length", [127, 128, 200])
def test_a_sentence_beyond_the_context_has_every_word_scored_once(figures, models, length):
    text = " ".join((["die", "frau", "hat", "das", "buch"] * 40)[:length])
    expected = perplexity(models / "de/words", text)
    assert figures(text, keys=[WORDS])[WORDS].value == pytest.approx(expected, rel=1e-4)


def test_english_word_order_surprises_the_german_models_and_suits_the_english_one(figures):
    native, calqued = figures(NATIVE), figures(ENGLISH_ORDER)
    assert calqued[WORDS].value > native[WORDS].value
    assert calqued[TAGS].value > native[TAGS].value
    assert calqued[SOURCE_TAGS].value < native[SOURCE_TAGS].value


def test_lines_of_sentences_and_of_paragraphs_give_one_figure(figures):
    apart, together = figures(NATIVE, "", "* * *", ENGLISH_ORDER), figures(f"{NATIVE} {ENGLISH_ORDER}")
    for key in KEYS:
        assert apart[key].value == pytest.approx(together[key].value, rel=1e-5)


def test_the_evidence_leads_with_the_least_expected_sentence_and_word(figures):
    odd = "Die Frau hat den Xylophonbauer gelesen."
    figure = figures(NATIVE, "", odd, keys=[WORDS])[WORDS]
    first, last = figure.evidence()
    assert (first.unit, last.unit, first.words[0]) == (2, 0, "xylophonbauer")
    assert first.value == pytest.approx(figures(odd, keys=[WORDS])[WORDS].value, rel=1e-4)


def test_a_recount_equals_measuring_the_drawn_sentences(figures):
    recount = figures(NATIVE, ENGLISH_ORDER)[TAGS].recount
    drawn = figures(ENGLISH_ORDER, ENGLISH_ORDER, NATIVE)[TAGS]
    assert recount(np.array([1, 1, 0])) == pytest.approx(drawn.value, rel=1e-5)


def test_a_text_without_words_has_no_perplexity(figures):
    assert {(figure.value, figure.missing) for figure in figures("", "…").values()} == {(None, "")}


def test_the_signature_names_the_model_and_both_taggers(figures):
    found = figures(NATIVE)
    assert "lm:de-words-1x64-" in found[WORDS].signature
    assert found[SOURCE_TAGS].signature.startswith("tags:de_core_news")
    assert "|lm-tags:en_core_web" in found[SOURCE_TAGS].signature


@pytest.mark.parametrize(("language", "way_out"), [("fr", "--lang fr --kind tags"), ("", "--from")])
def test_a_missing_source_model_leaves_the_others(figures, language, way_out):
    found = figures(NATIVE, source_language=language)
    assert way_out in found[SOURCE_TAGS].missing
    assert found[TAGS].value > 1
