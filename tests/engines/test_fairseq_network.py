"""Models that real fairseq trained, scored by it and by both of Copia's engines. `-s` prints the gaps."""

import io
from pathlib import Path

import ctranslate2
import pytest
import sentencepiece
import torch

from workbench.engines.cache import Model
from workbench.engines.checkpoint import Checkpoint, Direction
from workbench.engines.conversion import convert
from workbench.engines.fairseq_network import fairseq_spec
from workbench.engines.neural.arithmetic import Arithmetic
from workbench.engines.neural.decoder import TorchDecoder
from workbench.engines.neural.weights import read_converted
from workbench.engines.search import BEAM, DIVERSE, TOP_K, TOP_P, WIDE, Search
from workbench.engines.vocabulary import END, Vocabulary
from workbench.paths import RESOURCES
from workbench.plugins.environment import Environment
from workbench.progress import Progress, finish

pytestmark = pytest.mark.slow

_ALWAYS = "--cpu --optimizer adam --batch-size 8 --num-workers 0 --no-epoch-checkpoints --no-last-checkpoints"
# Steps so large that no norm or bias stays where it began.
_TINY = (
    "--arch transformer --lr 0.01 --max-update 12 --encoder-layers 2 --decoder-layers 2 "
    "--encoder-embed-dim 32 --decoder-embed-dim 32 --encoder-ffn-embed-dim 48 --decoder-ffn-embed-dim 48"
)
_MODELS = {
    "papers": "--arch transformer_iwslt_de_en --lr 1e-4 --max-update 1 --no-save-optimizer-state",
    "post-norm": f'{_TINY} --eval-bleu --eval-bleu-args {{"beam":1,"max_len_b":5}}',
    "joined": f"{_TINY} --share-all-embeddings --encoder-normalize-before --decoder-normalize-before "
    "--activation-fn gelu -s en -t de",
    "legacy": f"{_TINY} --encoder-learned-pos --decoder-learned-pos --layernorm-embedding "
    "--no-scale-embedding --share-decoder-input-output-embed --activation-fn gelu_accurate "
    "--max-source-positions 200",
    "uneven": f"{_TINY} --encoder-embed-dim 48 --encoder-attention-heads 2 --decoder-layers 1 "
    "--decoder-normalize-before --no-decoder-final-norm --decoder-learned-pos",
}
_PAIRS = [
    ("The door was open, and nobody came.", "Die Tür war offen, und niemand kam."),
    ("No.", "Nein."),
    ("She read it 猫 twice. " * 6, "Sie las es zweimal ☂. " * 6),
]


def _splitter(path, lines):
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(lines), model_writer=model, vocab_size=300, num_threads=1, minloglevel=2
    )
    path.write_bytes(model.getvalue())
    return sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())


@pytest.fixture(scope="module")
def trained(fairseq_python, tmp_path_factory):
    """Each model's folder, and fairseq's log-probability of each piece of the pairs."""
    texts = [(RESOURCES / f"sample/{code}.txt").read_text("utf-8").split() for code in ("en", "de")]
    lines = [[" ".join(words[start : start + 8]) for start in range(0, 1200, 8)] for words in texts]
    orders, folders = {}, {name: tmp_path_factory.mktemp(name) for name in _MODELS}
    for name, folder in folders.items():
        for side, code in enumerate(("en", "de")):
            if name in ("joined", "papers"):
                splitter = _splitter(folder / "spm.model", lines[0] + lines[1])
            else:
                splitter = _splitter(folder / f"spm.{code}.model", lines[side])
            for part, sentences in (("train", lines[side]), ("valid", [pair[side] for pair in _PAIRS])):
                split = (" ".join(pieces) + "\n" for pieces in splitter.encode(sentences, out_type=str))
                (folder / f"{part}.{code}").write_text("".join(split), "utf-8")
        orders[str(folder)] = {
            "preprocess": "--joined-dictionary" if name == "joined" else "",
            "train": f"{_ALWAYS} {_MODELS[name]}",
            "legacy": name == "legacy",
        }
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COPIA_FAIRSEQ_PYTHON", str(fairseq_python))
        patch.setenv("TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD", "1")  # for fairseq to read what it has just written
        script = Path(__file__).with_name("real_fairseq.py")
        [scores] = finish(Environment("fairseq", "fairseq", ()).ask(script, orders, lambda _: Progress("")))
    return {name: (folder, scores[str(folder)]) for name, folder in folders.items()}


def _opened(origin, folder):
    checkpoint = Checkpoint("mine", origin)
    assert checkpoint.directions() == (Direction(("en",), ("de",)),)
    model = Model("mine", "0", checkpoint.family, folder, checkpoint.directions(), checkpoint.max_pieces())
    vocabulary = Vocabulary(model, "en", "de")
    pairs = [
        (vocabulary.encode(source), [*vocabulary.encode_target(target), END]) for source, target in _PAIRS
    ]
    return model, pairs


def _scores(translator, pairs):
    results = translator.score_batch([source for source, _ in pairs], [target[:-1] for _, target in pairs])
    return [each.log_probs for each in results]


def _gaps(name, ours, theirs):
    gaps = torch.cat([torch.tensor(a) - torch.tensor(b) for a, b in zip(ours, theirs, strict=True)]).abs()
    print(f"{name}: mean {gaps.mean():.1e}, most {gaps.max():.1e}")
    return gaps


@pytest.mark.parametrize("name", _MODELS)
def test_in_float32_both_engines_give_every_piece_fairseqs_score(trained, name, tmp_path):
    origin, theirs = trained[name]
    spec = fairseq_spec(origin, tmp_path)
    spec.validate()
    spec.optimize()
    spec.save(str(tmp_path))
    model, pairs = _opened(origin, tmp_path)

    translator = ctranslate2.Translator(str(tmp_path), compute_type="float32", intra_threads=1)
    assert _gaps(f"{name}, CTranslate2", _scores(translator, pairs), theirs).max() < 1e-4

    converted = read_converted(tmp_path)
    matrices = {key: each for key, each in converted.weights.items() if key.endswith("/weight")}
    converted.weights.update({f"{key}_scale": torch.ones(len(each)) for key, each in matrices.items()})
    decoder = TorchDecoder(converted, model.max_pieces, device=Arithmetic(torch.device("cpu")))
    assert _gaps(f"{name}, torch", decoder.score(pairs), theirs).max() < 1e-4

    # Searching keeps keys from step to step, which scoring does not.
    [[found]] = decoder.decode([pairs[0][0]], Search(BEAM, candidates=1))
    [again] = translator.score_batch([pairs[0][0]], [list(found.pieces)])
    scores = again.log_probs[: len(found.pieces) + found.finished]
    assert found.score == pytest.approx(sum(scores) / len(scores), abs=1e-4)


@pytest.mark.parametrize("name", _MODELS)
def test_in_int8_scores_stay_near_and_every_search_runs(trained, name, tmp_path):
    origin, theirs = trained[name]
    convert(Checkpoint("mine", origin), tmp_path)
    model, pairs = _opened(origin, tmp_path)
    translator = ctranslate2.Translator(str(tmp_path), compute_type="int8", intra_threads=1)
    assert _gaps(f"{name}, CTranslate2 in int8", _scores(translator, pairs), theirs).mean() < 0.05
    decoder, sources = TorchDecoder(tmp_path, model.max_pieces), [pairs[1][0]]
    assert _gaps(f"{name}, torch in int8", decoder.score(pairs), theirs).mean() < 0.05
    for kind in (BEAM, WIDE, DIVERSE, TOP_K, TOP_P):
        assert all(decoder.decode(sources, Search(kind)))
    exploration = decoder.explore(sources)
    assert all(exploration.hypotheses)
    assert len(exploration.forks(lambda *_: True)) == 1
