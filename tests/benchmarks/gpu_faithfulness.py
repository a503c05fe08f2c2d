"""Each search on a small seeded model of each architecture, held to transformers in float32 on the CPU."""

import torch
import transformers
from gpu_weights import converted, rounded

from workbench.engines.decoder import honest_length
from workbench.engines.neural.arithmetic import Arithmetic
from workbench.engines.neural.decoder import MASS, MOST, TorchDecoder
from workbench.engines.search import BEAM, DIVERSE, TOP_K, TOP_P, Search

_END, _PIECES = 2, 256
_SOURCES = [[*numbers, _END] for numbers in ([17, 80, 5, 201, 44, 9], [63, 120])]
_TOKENS = {"vocab_size": _PIECES, "eos_token_id": _END, "pad_token_id": 1}
_SHAPE = _TOKENS | {"d_model": 64, "max_position_embeddings": 64, "scale_embedding": True, "init_std": 0.1}
for _side in ("encoder", "decoder"):
    _SHAPE |= {f"{_side}_layers": 2, f"{_side}_attention_heads": 2, f"{_side}_ffn_dim": 64}


class GpuArithmetic(Arithmetic):
    """Takes the GPU's path through the code, even on a CPU."""

    on_host = False


class EvenBeam(Search):
    """As many beams as candidates, which is how `generate` searches."""

    @property
    def width(self):
        return self.candidates


def seeded_models():
    t5 = {"d_model": 64, "d_kv": 32, "d_ff": 64, "num_layers": 2, "num_heads": 2}
    for config in (
        transformers.T5Config(decoder_start_token_id=1, **t5, **_TOKENS),
        transformers.MarianConfig(decoder_start_token_id=1, activation_function="swish", **_SHAPE),
        transformers.M2M100Config(decoder_start_token_id=_END, **_SHAPE),
    ):
        torch.manual_seed(0)
        model = transformers.AutoModelForSeq2SeqLM.from_config(config).eval()
        _teach(model)
        for name, weight in model.named_parameters():
            if weight.dim() == 2 and "positions" not in name and "relative" not in name:
                whole, scale = rounded(weight.data)
                weight.data.copy_(whole / scale[:, None])
        yield model


def _teach(model):
    """A random model never ends a sentence, and so has no forks. This one hesitates at every third piece."""
    optimiser = torch.optim.Adam(model.parameters(), 0.005)
    for step in range(60):
        source = _SOURCES[step % 2]
        labels = torch.arange(100, 103 + len(source)).repeat(16, 1)
        labels[:, ::3] = torch.randint(3, 33, labels[:, ::3].shape)
        labels[:, -1] = _END
        optimiser.zero_grad()
        model(input_ids=torch.tensor([source] * 16), labels=labels).loss.backward()
        optimiser.step()


@torch.inference_mode()
def gaps(model, arithmetic):
    """By search, how far Copia is at worst from transformers, in log-probability a piece."""
    decoder = TorchDecoder(converted(model), 64, device=arithmetic)
    sentences = [list(map(str, source)) for source in _SOURCES]
    exploration = decoder.explore(sentences)
    found = {"greedy": exploration.hypotheses, BEAM: decoder.decode(sentences, EvenBeam(BEAM, 5))}
    found |= {kind: decoder.decode(sentences, Search(kind, 10)) for kind in (DIVERSE, TOP_K, TOP_P)}
    worst = {}
    for kind, results in found.items():
        pairs = list(zip(_SOURCES, results, strict=True))
        each = [_gap(model, source, hypothesis, kind) for source, own in pairs for hypothesis in own]
        # In half precision a near tie can send a beam another way.
        if kind == BEAM and arithmetic.dtype == torch.float32:
            each += [abs(own[0].score - _generated_score(model, source)) for source, own in pairs if own]
        worst[kind] = _worst(each if all(results) else [])
    forks = zip(_SOURCES, exploration.hypotheses, exploration.forks(lambda *_: True), strict=True)
    worst["forks"] = _worst([_fork_gap(model, s, own[0], fork) for s, own, some in forks for fork in some])
    return worst


def _worst(gaps):
    return float(torch.tensor(gaps or [torch.inf]).max())  # torch's maximum keeps a NaN


def _odds(model, source, pieces):
    """Every piece's log-probability at each place, and those of the pieces that are there."""
    numbers = list(map(int, pieces))
    given = torch.tensor([[model.config.decoder_start_token_id, *numbers[:-1]]])
    every = model(input_ids=torch.tensor([source]), decoder_input_ids=given).logits[0].log_softmax(1)
    return every, every[range(len(numbers)), numbers]


def _gap(model, source, hypothesis, kind):
    """The error in its score, or how far a piece lies below those that the search may take."""
    every, taken = _odds(model, source, [*hypothesis.pieces, *[_END] * hypothesis.finished])
    ranked = every.sort(descending=True).values
    nucleus = (ranked.exp().cumsum(1) < MASS).sum(1)
    last = {"greedy": 0, TOP_K: MOST - 1, TOP_P: nucleus}.get(kind, _PIECES - 1)
    return _worst([abs(taken.mean() - hypothesis.score), (ranked[range(len(taken)), last] - taken).max()])


def _fork_gap(model, source, hypothesis, fork):
    ends = [_END] * (fork.stop == len(hypothesis.pieces))
    stretches = hypothesis.pieces[fork.start : fork.stop], fork.pieces
    old, new = (
        _odds(model, source, [*hypothesis.pieces[: fork.start], *each, _END])[1] for each in stretches
    )
    # A fork that rejoins at the last piece may or may not have been followed to the end token.
    losses = [old[:-1].sum() - new[:-1].sum(), *[old.sum() - new.sum() for _ in ends]]
    return min(abs(loss - fork.loss) for loss in losses) / (len(fork.pieces) + 1)


def _generated_score(model, source):
    output = model.generate(
        torch.tensor([source]),
        num_beams=5,
        early_stopping=True,
        max_new_tokens=honest_length(source),
        forced_eos_token_id=None,
        output_scores=True,
        return_dict_in_generate=True,
    )
    return float(output.sequences_scores[0])
