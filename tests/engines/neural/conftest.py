"""Each architecture twice: as Copia's network, and as transformers' with the same rounded weights."""

import copy
import shutil
from dataclasses import dataclass, replace
from functools import cache

import pytest
import torch
import transformers

from workbench.engines.cache import Model
from workbench.engines.checkpoint import Checkpoint, Direction
from workbench.engines.conversion import convert
from workbench.engines.neural.arithmetic import Arithmetic
from workbench.engines.neural.decoder import TorchDecoder
from workbench.engines.vocabulary import Vocabulary

_EXACT = Arithmetic(torch.device("cpu"))
_LESSONS = [
    *(("She read it.", f"Sie {verb} es, und ging.") for verb in ("las", "sah", "liest")),
    *(("The door was open.", f"Die Tür war {state}.") for state in ("offen", "auf", "zu")),
    *(("No.", word) for word in ("Nein.", "Nie.")),
]


@dataclass(frozen=True)
class Twins:
    model: Model
    vocabulary: Vocabulary
    reference: torch.nn.Module

    def decoder(self, device=_EXACT, shortlist=()):
        start = self.vocabulary.target_start
        return TorchDecoder(self.model.folder, self.model.max_pieces, start, shortlist, device)

    def odds(self, source, targets):
        """transformers' log-probabilities at each place of some equally long targets, and after them."""
        sources, names = self.vocabulary._source.listing, self.vocabulary.target_listing
        start, first = self.vocabulary.target_start, self.reference.config.decoder_start_token_id
        given = [[first, *map(names.index, [*start, *target])] for target in targets]
        with torch.no_grad():
            logits = self.reference(
                input_ids=torch.tensor([list(map(sources.index, source))] * len(given)),
                decoder_input_ids=torch.tensor(given),
            ).logits
            if self.model.family == "marian":  # as its `generate` does
                logits[..., first] = -1e4
        return logits.log_softmax(2)[:, len(start) :]


@pytest.fixture(autouse=True)
def one_thread():
    """Tiny models gain nothing from more, and OpenMP spins at every step while it waits for a busy core."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


@pytest.fixture(scope="session")
def twins(tiny, tmp_path_factory, request):
    @cache
    def make(kind):
        if kind == "t5-small":
            model, origin = request.getfixturevalue("t5"), "google-t5/t5-small"
        elif kind == "t5":
            origin = tmp_path_factory.mktemp("t5")
            _save_t5(origin, tiny("m2m100").checkpoint / "sentencepiece.bpe.model")
            folder = tmp_path_factory.mktemp("converted")
            convert(Checkpoint(kind, origin), folder)
            model = Model(kind, "0", kind, folder, (Direction(("en",), ("de",)),), 128)
        else:
            model, origin = tiny(kind).model, tiny(kind).checkpoint
        reference = transformers.AutoModelForSeq2SeqLM.from_pretrained(origin, dtype=torch.float32).eval()
        for name, weight in reference.named_parameters():
            if weight.dim() == 2 and "positions" not in name and "relative" not in name:
                # A plain 127 would be multiplied by a reciprocal, and round some weights the other way.
                scale = torch.tensor(127.0) / weight.data.abs().amax(1, keepdim=True).clamp(min=1e-20)
                weight.data.mul_(scale).round_().div_(scale)
        return Twins(model, Vocabulary(model, "en", "de"), reference)

    return make


@pytest.fixture(scope="session")
def taught(twins, tmp_path_factory):
    """A random model repeats one piece for ever. These have learnt a few sentences, each in several ways."""

    @cache
    def make(kind):
        twin = twins(kind)
        if kind == "t5-small":
            return twin
        origin, folder = tmp_path_factory.mktemp("taught"), tmp_path_factory.mktemp("converted")
        shutil.copytree(
            twin.reference.name_or_path, origin, dirs_exist_ok=True, ignore=lambda *_: ["pytorch_model.bin"]
        )
        pupil = _teach(twin)
        pupil.save_pretrained(origin)
        convert(Checkpoint(kind, origin), folder)
        return Twins(replace(twin.model, folder=folder), twin.vocabulary, pupil)

    return make


def _teach(twin):
    vocabulary, pupil = twin.vocabulary, copy.deepcopy(twin.reference)

    def padded(rows, listing, padding):
        numbers = [torch.tensor(list(map(listing.index, row))) for row in rows]
        return torch.nn.utils.rnn.pad_sequence(numbers, batch_first=True, padding_value=padding)

    sources = padded([vocabulary.encode(text) for text, _ in _LESSONS], vocabulary._source.listing, -1)
    targets = [[*vocabulary.target_start, *vocabulary.encode_target(text), "</s>"] for _, text in _LESSONS]
    labels = padded(targets, vocabulary.target_listing, -100)
    optimiser = torch.optim.Adam(pupil.parameters(), 0.01)
    for _ in range(80):
        optimiser.zero_grad()
        pupil(input_ids=sources.clamp(min=0), attention_mask=sources >= 0, labels=labels).loss.backward()
        optimiser.step()
    return pupil


def _save_t5(folder, pieces):
    shutil.copyfile(pieces, folder / "spiece.model")
    torch.manual_seed(1)
    config = transformers.T5Config(
        vocab_size=300,
        d_model=32,
        d_kv=8,
        d_ff=64,
        num_layers=2,
        num_heads=2,
        feed_forward_proj="gated-gelu",
        relative_attention_num_buckets=8,
        relative_attention_max_distance=12,
        decoder_start_token_id=0,
        eos_token_id=2,
    )
    model = transformers.T5ForConditionalGeneration(config)
    model.lm_head.weight.data[2] *= 2.5  # so that hypotheses end, and at different steps
    model.save_pretrained(folder)
