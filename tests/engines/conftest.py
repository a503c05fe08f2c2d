"""The real t5-small, tiny seeded models of the other architectures, and a hub on loopback."""

import hashlib
import io
import json
import threading
import warnings
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import sentencepiece

from workbench.engines import cache as model_cache
from workbench.engines.checkpoint import Checkpoint
from workbench.engines.models import Model, obtain
from workbench.paths import RESOURCES
from workbench.progress import finish

_SHAPE = {
    "d_model": 32,
    "encoder_layers": 1,
    "decoder_layers": 1,
    "encoder_attention_heads": 2,
    "decoder_attention_heads": 2,
    "encoder_ffn_dim": 64,
    "decoder_ffn_dim": 64,
    "max_position_embeddings": 128,
    "scale_embedding": True,
    "init_std": 0.15,  # At the default, a random model's output hardly depends on its input.
}


@pytest.fixture(scope="session")
def t5():
    """google-t5/t5-small, downloaded once into the user's own cache."""
    return finish(obtain("google-t5/t5-small", "en", "de"))


@dataclass(frozen=True)
class Tiny:
    checkpoint: Path  # as transformers saves it
    model: Model  # converted


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """`tiny(kind)` is a model with random weights that takes English and writes German pieces.

    The kinds: marian, marian-multilingual (de and nl, by tag), marian-separate (two vocabularies), m2m100.
    """

    @cache
    def make(kind):
        from workbench.engines.conversion import convert

        checkpoint = Checkpoint(kind, tmp_path_factory.mktemp(kind))
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Recommended: pip install sacremoses")
            _save_m2m100(checkpoint.folder) if kind == "m2m100" else _save_marian(checkpoint.folder, kind)
        folder = tmp_path_factory.mktemp("converted")
        convert(checkpoint, folder)
        model = Model(kind, "0", checkpoint.family, folder, checkpoint.directions(), checkpoint.max_pieces())
        model_cache.seal(model)
        return Tiny(checkpoint.folder, model)

    return make


def _train_pieces(path, *languages):
    texts = [(RESOURCES / "sample" / f"{code}.txt").read_text(encoding="utf-8") for code in languages]
    proto = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter("\n".join(texts).splitlines()),
        model_writer=proto,
        vocab_size=300,
        character_coverage=1.0,
        num_threads=1,
        minloglevel=2,
    )
    path.write_bytes(proto.getvalue())
    splitter = sentencepiece.SentencePieceProcessor(model_proto=proto.getvalue())
    return [splitter.id_to_piece(index) for index in range(3, splitter.get_piece_size())]


def _save_indices(path, pieces):
    indices = {piece: index for index, piece in enumerate(dict.fromkeys(pieces))}
    path.write_text(json.dumps(indices), encoding="utf-8")
    return len(indices)


def _save_marian(folder, kind):
    import torch
    from transformers import MarianConfig, MarianMTModel, MarianTokenizer

    separate, multilingual = kind == "marian-separate", kind == "marian-multilingual"
    source = _train_pieces(folder / "source.spm", "en")
    target = _train_pieces(folder / "target.spm", "de")
    tags = [">>deu<<", ">>nld<<"] if multilingual else []
    pieces = source if separate else source + target + tags
    size = _save_indices(folder / "vocab.json", ["</s>", "<unk>", *pieces, "<pad>"])
    if separate:
        _save_indices(folder / "target_vocab.json", ["</s>", "<unk>", *target, "<pad>"])
    MarianTokenizer(
        *(str(folder / file) for file in ("source.spm", "target.spm", "vocab.json")),
        target_vocab_file=str(folder / "target_vocab.json") if separate else None,
        separate_vocabs=separate,
        source_lang="en",
        target_lang="gmw" if multilingual else "de",
    ).save_pretrained(folder)
    torch.manual_seed(1)
    config = MarianConfig(
        vocab_size=size,
        pad_token_id=size - 1,
        decoder_start_token_id=size - 1,
        share_encoder_decoder_embeddings=not separate,
        activation_function="swish",
        **_SHAPE,
    )
    model = MarianMTModel(config)
    model.final_logits_bias.normal_(std=0.3)
    if multilingual:  # as fine-tuning leaves it
        model.model.shared.weight.data[-1].normal_(std=0.15)
    model.save_pretrained(folder)
    if kind == "marian":  # as the base Opus-MT models are published
        (folder / "model.safetensors").unlink()
        torch.save(model.state_dict(), folder / "pytorch_model.bin")


def _save_m2m100(folder):
    import torch
    from transformers import M2M100Config, M2M100ForConditionalGeneration, M2M100Tokenizer

    pieces = _train_pieces(folder / "sentencepiece.bpe.model", "en", "de")
    size = _save_indices(folder / "vocab.json", ["<s>", "<pad>", "</s>", "<unk>", *pieces])
    tokenizer = M2M100Tokenizer(str(folder / "vocab.json"), str(folder / "sentencepiece.bpe.model"))
    tokenizer.save_pretrained(folder)
    torch.manual_seed(1)
    config = M2M100Config(vocab_size=size + len(tokenizer.lang_code_to_id) + 8, **_SHAPE)
    M2M100ForConditionalGeneration(config).save_pretrained(folder)


@dataclass
class Hub:
    """What the loopback hub serves, and what it was asked."""

    commit = "c0ffee" * 6 + "0000"
    models: dict[str, Path] = field(default_factory=dict)
    status: int = 403  # for any other model
    gated: set[str] = field(default_factory=set)  # listed, but their files are refused
    weights: str = "whole"  # or "cut", or "stalled"
    requests: list[str] = field(default_factory=list)
    downloads: list[str] = field(default_factory=list)
    stalling: threading.Event = field(default_factory=threading.Event)
    hung_up: threading.Event = field(default_factory=threading.Event)  # by the stalled download


class _HubHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server.hub
        hub.requests.append(self.path)
        name, _, file = self.path.removeprefix("/api/models").lstrip("/").partition(f"/resolve/{hub.commit}/")
        if name not in hub.models or (file and name in hub.gated):
            self.send_error(hub.status)
            return
        siblings = [{"rfilename": path.name} for path in hub.models[name].iterdir()]
        listing = json.dumps({"id": name, "sha": hub.commit, "siblings": siblings}).encode()
        body = (hub.models[name] / file).read_bytes() if file else listing
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("X-Repo-Commit", hub.commit)
        self.end_headers()
        if self.command == "HEAD":
            return
        if file:
            hub.downloads.append(file)
        if hub.weights == "whole" or not file.endswith((".bin", ".safetensors")):
            self.wfile.write(body)
            return
        self.wfile.write(body[: len(body) // 2])
        if hub.weights == "stalled":
            hub.stalling.set()
            with suppress(ConnectionError):
                self.rfile.read(1)
            hub.hung_up.set()

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("COPIA_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def hub(empty_cache, tmp_path, monkeypatch):
    """An empty cache, and a hub that refuses every model until it is given one."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), _HubHandler)
    server.hub = Hub()
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hub-client"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
    monkeypatch.delenv("HF_TOKEN", raising=False)
    yield server.hub
    server.shutdown()
    server.server_close()
