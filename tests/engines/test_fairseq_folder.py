"""Folders as researchers leave them. The weights have fairseq's names and shapes, and random values."""

import argparse
import json
import os
import shutil
from pathlib import Path

import numpy
import pytest
import sentencepiece
import torch

from workbench.engines import cache
from workbench.engines.checkpoint import CARD, Checkpoint, Direction
from workbench.engines.conversion import convert
from workbench.engines.vocabulary import Vocabulary
from workbench.errors import CopiaError
from workbench.progress import finish
from workbench.training.folder import claimed

_OPTIONS = {"arch": "transformer", "encoder_attention_heads": 2, "decoder_attention_heads": 2}
_USUAL = {"dict.en.txt": "en", "dict.de.txt": "de", "spm.en.model": "en", "spm.de.model": "de"}


def _weights(sources, targets):
    shapes = {"encoder.embed_tokens": (sources, 8), "decoder.embed_tokens": (targets, 8)}
    shapes["decoder.output_projection"] = (targets, 8)
    weights = {f"{name}.weight": torch.randn(shape) for name, shape in shapes.items()}
    attentions = ("encoder.layers.0.self_attn", "decoder.layers.0.self_attn", "decoder.layers.0.encoder_attn")
    layers = {f"{scope}.{name}_proj": (8, 8) for scope in attentions for name in ("q", "k", "v", "out")}
    layers |= {f"{scope}_layer_norm": (8,) for scope in attentions}
    for side in ("encoder.layers.0", "decoder.layers.0"):
        layers |= {f"{side}.fc1": (8, 8), f"{side}.fc2": (8, 8), f"{side}.final_layer_norm": (8,)}
    for name, shape in layers.items():
        weights |= {f"{name}.weight": torch.randn(shape), f"{name}.bias": torch.randn(8)}
    return weights


@pytest.fixture
def leave(tiny, tmp_path):
    """`leave(files, ...)` makes a folder. `files` gives each file's language: en, de or both."""
    origin = tiny("marian").checkpoint
    models = {"en": origin / "source.spm", "de": origin / "target.spm"}
    pieces = {
        code: sentencepiece.SentencePieceProcessor(model_file=str(path)).id_to_piece(list(range(3, 300)))
        for code, path in models.items()
    }
    pieces["both"] = list(dict.fromkeys(pieces["en"] + pieces["de"]))

    def make(
        files=_USUAL, name="checkpoint_best.pt", languages=("en", "de"), weights=(), state=(), **options
    ):
        folder = tmp_path / "mine"
        for file in [*files, name]:
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
        for file, code in files.items():
            if file.endswith((".model", ".spm")):
                shutil.copyfile(models[code], folder / file)
            else:
                (folder / file).write_text("".join(f"{piece} 1\n" for piece in pieces[code]), "utf-8")
        size = 4 + len(pieces["both" if "both" in files.values() else "en"])
        task = {
            "_name": options.pop("task", "translation"),
            "source_lang": languages[0],
            "target_lang": languages[1],
        }
        cfg = {"task": task, "model": argparse.Namespace(**_OPTIONS | options)}
        torch.save({"cfg": cfg, "model": _weights(size, size) | dict(weights)} | dict(state), folder / name)
        return Checkpoint("mine", folder)

    return make


def converted(checkpoint):
    (folder := checkpoint.folder.with_name("converted")).mkdir(exist_ok=True)
    convert(checkpoint, folder)
    model = cache.Model(
        "mine", "0", checkpoint.family, folder, checkpoint.directions(), checkpoint.max_pieces()
    )
    return Vocabulary(model, "en", "de")


def assert_sides_are_right(vocabulary):
    assert vocabulary.encode("the") == ["▁the", "</s>"]
    assert vocabulary.encode_target("die") == ["▁die"]


@pytest.mark.parametrize(
    ("files", "settings"),
    [
        (_USUAL, {"name": "checkpoint_last.pt"}),
        ({f"data-bin/books.en-de/{file}": code for file, code in _USUAL.items()}, {"name": "runs/epoch7.pt"}),
        ({"dict.en.txt": "both", "en.spm": "en", "de.spm": "de"}, {"share_all_embeddings": True}),
        ({"dict.txt": "both", "source.spm": "en", "target.spm": "de"}, {"name": "model.pt"}),
        ({"dict.en.txt": "both", "dict.de.txt": "both", "EN.model": "en", "sp_de.model": "de"}, {}),
        ({"dict.en.txt": "en", "dict.de.txt": "de", "b.model": "en", "a.model": "de"}, {}),
        ({**_USUAL, "train.en-de.en.idx": "en"}, {"languages": (None, None)}),
        (
            {"dict.src.txt": "en", "dict.tgt.txt": "de", "a.spm": "en", "b.spm": "de"},
            {"languages": (None, None)},
        ),
    ],
)
def test_each_side_gets_its_own_dictionary_and_pieces(leave, files, settings):
    assert_sides_are_right(converted(leave(files, **settings)))


def test_a_dictionary_may_have_been_through_windows(leave):
    checkpoint = leave()
    path = checkpoint.folder / "dict.de.txt"
    path.write_text(path.read_text("utf-8") + "\n", "utf-8-sig", newline="\r\n")
    assert_sides_are_right(converted(checkpoint))


def test_options_are_read_from_args_and_from_hydra(leave):
    args = argparse.Namespace(**_OPTIONS, source_lang="en_XX", target_lang="deu", max_target_positions=99)
    checkpoint = leave(state={"cfg": None, "args": args})
    assert (checkpoint.directions(), checkpoint.max_pieces()) == ((Direction(("en",), ("de",)),), 99)
    model = {"_name": "transformer", "encoder": {"attention_heads": 2}, "decoder": {"attention_heads": 2}}
    task = {"_name": "translation", "source_lang": "en", "target_lang": "de"}
    assert_sides_are_right(converted(leave(state={"cfg": {"model": model, "task": task}})))


def test_the_best_checkpoint_is_taken_and_the_card_counts_in_the_digest(leave):
    leave(name="checkpoint_last.pt", arch="lstm")
    checkpoint = leave()
    before = finish(cache.digest(checkpoint.files()))
    (checkpoint.folder / CARD).write_text(json.dumps({"from": "en", "to": "de", "tag": "the"}))
    assert finish(cache.digest(checkpoint.files())) != before
    assert converted(checkpoint).encode("") == ["▁the", "</s>"]


def test_bleus_counts_are_passed_over(leave):
    assert_sides_are_right(converted(leave(state={"extra_state": {"_bleu_counts": numpy.arange(4)}})))


def test_a_checkpoint_that_would_run_code_is_refused_unrun(leave, tmp_path):
    class Errand:
        def __reduce__(self):
            return os.makedirs, (str(tmp_path / "ran"),)

    with pytest.raises(CopiaError, match=r"needs os\.makedirs"):
        converted(leave(state={"extra_state": Errand()}))
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"state": {"extra_state": Path()}}, "needs pathlib"),
        ({"state": {"cfg": None}}, "no `model` with `cfg` or `args`"),
        ({"arch": "lstm"}, "architecture is lstm"),
        ({"task": "translation_multi_simple_epoch"}, "--task translation_multi"),
        ({"activation_fn": "tanh"}, "--activation-fn tanh"),
        ({"cross_self_attention": True}, "--cross-self-attention"),
        ({"tokenizer": "moses"}, "--tokenizer moses"),
        ({"decoder_learned_pos": True}, "lack decoder.embed_positions"),
        ({"weights": {"decoder.project_out_dim.weight": torch.ones(8, 8)}}, "not run .decoder.project_out"),
        ({"weights": {"encoder.layers.0.fc1.bias": torch.full([8], torch.nan)}}, "diverged"),
        (
            {"weights": {"encoder.embed_tokens.weight": torch.ones(50, 8)}},
            "no source dictionary of .* 46 lines",
        ),
        ({"languages": (None, None)}, "not clear which of dict.de.txt, dict.en.txt"),
        ({"files": {"spm.model": "en"}}, "no dictionary"),
        ({"files": {"dict.txt": "en"}}, "no SentencePiece model;"),
        ({"files": {**_USUAL, "spm.de.model": "en"}}, "pieces of its target dictionary"),
        ({"files": {"dict.en.txt": "en", "spm.model": "en"}}, "no target dictionary"),
    ],
)
def test_what_cannot_be_run_rightly_is_refused_with_the_reason(leave, settings, reason):
    with pytest.raises(CopiaError, match=reason):
        converted(leave(**settings))


def test_a_cut_checkpoint_and_a_choice_of_several_are_refused(leave):
    checkpoint = leave(name="checkpoint1.pt")
    path = checkpoint.folder / "checkpoint1.pt"
    path.write_bytes(path.read_bytes()[:9000])
    with pytest.raises(CopiaError, match="cut off"):
        converted(checkpoint)
    with pytest.raises(CopiaError, match=r"several checkpoints \(checkpoint1.pt, checkpoint2.pt\)"):
        converted(leave(name="checkpoint2.pt"))


def test_an_earlier_generation_does_not_pass_for_an_unfinished_chain_s_last(leave, tmp_path):
    with claimed(tmp_path / "chain", {}):
        leave().folder.rename(tmp_path / "chain" / "MT0")
    with pytest.raises(CopiaError, match="unfinished"):
        Checkpoint("chain", tmp_path / "chain").directions()


@pytest.mark.parametrize("content", [b"\x80\x02X\x02\x00\x00\x00\xff\xfe.", b"\x80\x02J\x01"])
def test_stray_bytes_in_a_checkpoint_are_refused_with_a_reason(leave, content):
    model = leave()
    (model.folder / "checkpoint_best.pt").write_bytes(content)
    with pytest.raises(CopiaError, match="cut off"):
        model.directions()
