import json
import shutil

import ctranslate2
import pytest

from workbench.engines.checkpoint import Checkpoint
from workbench.engines.vocabulary import Vocabulary
from workbench.errors import CopiaError

pytestmark = pytest.mark.filterwarnings("ignore:Recommended. pip install sacremoses")

KINDS = ["marian", "marian-multilingual", "marian-separate", "m2m100"]
PAIRS = [
    ("The lamp was burning.", "Die Lampe brannte."),
    ("Nobody came to the garden that evening.", "Niemand kam an jenem Abend in den Garten."),
    ("“Is it far?” she asked.", "„Ist es weit?“, fragte sie."),
]
TAGS = {"marian-multilingual": ">>deu<< "}


def original(folder):
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(folder)
    tokenizer.src_lang, tokenizer.tgt_lang = "en", "de"
    return tokenizer, AutoModelForSeq2SeqLM.from_pretrained(folder).eval()


def log_probabilities(network, source, labels):
    """A row for each label. `generate` never lets Marian write `<pad>`, and nor does Copia."""
    import torch

    with torch.no_grad():
        logits = network(input_ids=torch.tensor([source]), labels=torch.tensor([labels])).logits[0]
    if network.config.model_type == "marian":
        logits[:, network.config.pad_token_id] = -torch.inf
    return logits.log_softmax(-1)


def indices(model, side):
    (file,) = (file for name in ("shared", side) for file in model.folder.glob(f"{name}_vocabulary.json"))
    return {piece: index for index, piece in enumerate(json.loads(file.read_bytes()))}


@pytest.mark.parametrize("kind", KINDS)
def test_pieces_are_those_of_transformers_own_tokeniser(tiny, kind):
    tokenizer, _ = original(tiny(kind).checkpoint)
    model = tiny(kind).model
    vocabulary = Vocabulary(model, "en", "de")
    reading, writing = indices(model, "source"), indices(model, "target")
    for source, target in [*PAIRS, ("A ★ for Łukasz,  twice…", "Ein ★ für Łukasz")]:
        expected = tokenizer(TAGS.get(kind, "") + source, text_target=target)
        labels = [*vocabulary.target_start, *vocabulary.encode_target(target), vocabulary.end]
        assert [reading[piece] for piece in vocabulary.encode(source)] == expected.input_ids
        assert [writing[piece] for piece in labels] == expected.labels


@pytest.mark.parametrize("kind", KINDS)
def test_scores_are_those_of_transformers_within_int8_rounding(tiny, kind):
    tokenizer, network = original(tiny(kind).checkpoint)
    vocabulary = Vocabulary(tiny(kind).model, "en", "de")
    translator = ctranslate2.Translator(str(tiny(kind).model.folder), compute_type="float32")
    for source, target in PAIRS:
        ids = tokenizer(TAGS.get(kind, "") + source, text_target=target)
        rows = log_probabilities(network, ids.input_ids, ids.labels)
        expected = [row[label].item() for row, label in zip(rows, ids.labels, strict=True)]
        pieces = vocabulary.target_start + vocabulary.encode_target(target)
        (scored,) = translator.score_batch([vocabulary.encode(source)], [pieces])
        assert max(expected) - min(expected) > 1
        assert scored.log_probs == pytest.approx(expected, abs=0.05)


@pytest.mark.parametrize("kind", KINDS)
def test_greedy_search_writes_what_generate_writes(tiny, kind):
    tokenizer, network = original(tiny(kind).checkpoint)
    model = tiny(kind).model
    vocabulary, writing = Vocabulary(model, "en", "de"), indices(model, "target")
    translator = ctranslate2.Translator(str(model.folder), compute_type="float32")
    if kind == "m2m100":
        settings = {"forced_bos_token_id": tokenizer.get_lang_id("de")}
    else:
        settings = {"bad_words_ids": [[network.config.pad_token_id]], "forced_eos_token_id": None}
    for source, _ in PAIRS:
        inputs = tokenizer(TAGS.get(kind, "") + source, return_tensors="pt")
        expected = network.generate(**inputs, max_new_tokens=6, **settings)[0, 1:].tolist()
        (result,) = translator.translate_batch(
            [vocabulary.encode(source)], [vocabulary.target_start], beam_size=1, max_decoding_length=6
        )
        assert [writing[piece] for piece in result.hypotheses[0]] == expected


def test_the_real_t5_translates_into_each_of_its_languages(t5):
    translator = ctranslate2.Translator(str(t5.folder))
    assert translator.compute_type.startswith("int8")
    for language, word in [("de", "Haus"), ("fr", "maison"), ("ro", "Casa")]:
        vocabulary = Vocabulary(t5, "en", language)
        (result,) = translator.translate_batch([vocabulary.encode("The house is small.")])
        assert word in vocabulary.decode(result.hypotheses[0])


@pytest.mark.slow
def test_the_real_t5_has_the_pieces_and_scores_of_transformers(t5):
    tokenizer, network = original(t5.name)
    vocabulary = Vocabulary(t5, "en", "de")
    translator = ctranslate2.Translator(str(t5.folder), compute_type="float32")
    for source, target in PAIRS:
        ids = tokenizer(f"translate English to German: {source}", text_target=target)
        assert vocabulary.encode(source) == tokenizer.convert_ids_to_tokens(ids.input_ids)
        rows = log_probabilities(network, ids.input_ids, ids.labels)
        expected = [row[label].item() for row, label in zip(rows, ids.labels, strict=True)]
        (scored,) = translator.score_batch([vocabulary.encode(source)], [vocabulary.encode_target(target)])
        assert scored.log_probs == pytest.approx(expected, abs=0.2)


def test_weights_that_lack_a_layer_are_refused_rather_than_filled_at_random(tiny, tmp_path):
    from workbench.engines.conversion import convert

    checkpoint = Checkpoint("short", shutil.copytree(tiny("m2m100").checkpoint, tmp_path / "short"))
    (checkpoint.folder / "config.json").write_text(
        json.dumps(checkpoint.table("config.json") | {"decoder_layers": 2})
    )
    with pytest.raises(CopiaError, match="lack layers"):
        convert(checkpoint, tmp_path)
