"""The code that a GPU runs, as far as a CPU can show it."""

import importlib
import math
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import sacrebleu
import torch
from torch.utils._python_dispatch import TorchDispatchMode

from workbench.engines import catalogue, models
from workbench.engines.encoder import Encoder
from workbench.engines.neural import trial
from workbench.engines.neural.arithmetic import Arithmetic
from workbench.engines.neural.network import Network
from workbench.engines.neural.placement import attended
from workbench.engines.neural.searches import Batch, Beams, Samples
from workbench.engines.neural.tree import STRIDE, Outputs, Shortlist, Tree
from workbench.engines.search import BEAM, DIVERSE, TOP_K, TOP_P, Search
from workbench.paths import RESOURCES
from workbench.progress import finish

BENCHMARK = Path(__file__).parents[2] / "benchmarks" / "gpu.py"
HOST = torch.device("cpu")
TEXTS = ["She read it.", "The door was open.", "No."]


class OffHost(Arithmetic):
    on_host = False


class Watch(TorchDispatchMode):
    def __init__(self):
        super().__init__()
        self.operators, self.types = set(), set()

    def __torch_dispatch__(self, operator, types, arguments=(), settings=None):
        result = operator(*arguments, **settings or {})
        self.operators.add(operator.name())
        self.types.add(getattr(result, "dtype", None))
        return result


def explored(decoder, sentences):
    exploration = decoder.explore(sentences)
    forks = [
        [(each.start, each.stop, each.pieces) for each in own] for own in exploration.forks(lambda *_: True)
    ]
    return [own[0].pieces for own in exploration.hypotheses], [sorted(own) for own in forks]


@pytest.mark.parametrize("like_t5", [False, True])
@pytest.mark.parametrize(
    "chooser", [Beams(3, 5), Beams(7, 7, 3, 0.5), Samples(4, most=10), Samples(4, mass=0.9)]
)
def test_between_tidyings_no_step_reads_a_value_or_mixes_devices(like_t5, chooser):
    """Meta tensors have no values, and refuse to meet the host's."""
    meta, weights = torch.device("meta"), trial._seeded(like_t5).weights
    network = Network(weights, Arithmetic(meta, torch.float16))
    source = network.encode([[3, 4, 5], [6]])
    outputs = Outputs(network, Shortlist(network, frozenset(range(900))), [[3, 1000], [6]])
    numbers = torch.zeros(2, STRIDE, dtype=torch.long, device=meta)
    batch = Batch.begin(
        0, numbers, numbers[:, :1], torch.zeros(2, STRIDE, chooser.width, device=meta), chooser
    )
    tree = Tree(network, source, outputs, chooser.width)
    for step in range(STRIDE):
        odds, rows = tree.grow(batch.parents, batch.pieces, batch.alive)
        chooser.choose(batch, odds, rows, outputs.pieces, 1, step)
    assert batch.scores.is_meta
    assert batch.scores.shape == (2, chooser.places)


@pytest.mark.parametrize("kind", ["t5", "marian", "m2m100"])
def test_forks_are_the_cpus_and_nothing_takes_float64_or_the_cpus_own_kernels(taught, kind):
    twin = taught(kind)
    sentences = list(map(twin.vocabulary.encode, TEXTS))
    expected = explored(twin.decoder(), sentences)
    assert any(expected[1])
    with Watch() as watch:
        decoder = twin.decoder(OffHost(HOST))
        assert explored(decoder, sentences) == expected
        for search in (BEAM, DIVERSE, TOP_K, TOP_P):
            decoder.decode(sentences, Search(search))
        decoder.score([(sentences[0], expected[0][0])])
    assert torch.float64 not in watch.types
    assert not [
        name for name in watch.operators if any(word in name for word in ("take", "bag", "sparse", "onednn"))
    ]


@pytest.mark.parametrize("failing", [1, 4, "forks"])
def test_running_out_of_memory_once_loses_no_translation_and_no_fork(taught, monkeypatch, failing):
    twin = taught("marian")
    sentences, decoder = list(map(twin.vocabulary.encode, TEXTS)), twin.decoder(OffHost(HOST))
    attend, calls = torch.nn.functional.scaled_dot_product_attention, []

    def cramped(*arguments, **settings):
        calls.append(None)
        if len(calls) == failing:
            raise torch.OutOfMemoryError("CUDA out of memory.")
        return attend(*arguments, **settings)

    expected = explored(decoder, sentences)
    monkeypatch.setattr(torch.nn.functional, "scaled_dot_product_attention", cramped)
    if failing == "forks":
        decoder.explore(sentences)
        failing = 2 * len(calls) + 1
    assert explored(decoder, sentences) == expected
    assert len(calls) > failing


@pytest.mark.parametrize("dtype", [torch.float32, torch.float16, torch.bfloat16])
@pytest.mark.parametrize("like_t5", [False, True])
def test_the_trial_passes_sound_arithmetic_and_fails_wrong(dtype, like_t5):
    class Wrong(OffHost):
        def linear(self, weight, unit, bias):
            return super().linear(weight, 1.2 * unit, bias)

    model = trial._seeded(like_t5)
    assert trial._agrees(OffHost(HOST, dtype), model)
    assert not trial._agrees(Wrong(HOST, dtype), model)


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("Torch not compiled with CUDA enabled", "CPU-only"),
        ("Found no NVIDIA driver on your system. Please check", "no NVIDIA driver"),
        ("The NVIDIA driver on your system is too old (found version 12080).", "too old"),
        ("CUDA error: no kernel image is available for execution on the device", "architecture"),
        ("No CUDA GPUs are available", "finds no GPU"),
        ("CUDA error: CUDA driver version is insufficient for CUDA runtime version", "too old"),
        ("CUDA error: system has unsupported display driver / cuda driver combination", "different versions"),
        ("CUDA error: CUDA-capable device(s) is/are busy or unavailable", "another program"),
        ("Unexpected error from cudaGetDeviceCount(). Why? Error 802: system not yet initialized", "fabric"),
        ("Unexpected error from cudaGetDeviceCount(). Why? Error 101: invalid device", "101: invalid device"),
        ("CUDA error: out of memory", "memory is full"),
        ("The fan fell off. Please\ncheck it.", "“The fan fell off”"),
    ],
)
def test_torchs_complaint_becomes_a_cause(message, cause):
    assert cause in trial.obstacle_of(RuntimeError(message)).cause


@pytest.mark.parametrize("device", ["mps", "cpu"])
def test_only_mps_has_strided_tensors_copied_for_attention(monkeypatch, device):
    class Placed(torch.Tensor):
        is_mps = device == "mps"

    monkeypatch.setattr(torch.nn.functional, "scaled_dot_product_attention", lambda *given, **_: given)
    strided = torch.empty(2, 3, 4, 8).transpose(1, 2).as_subclass(Placed)
    given = attended(strided, strided, strided, strided)
    assert [each.is_contiguous() for each in given] == [device == "mps"] * 4


def test_the_race_finds_a_device_slower_that_pays_for_each_new_shape(monkeypatch):
    shapes = set()

    class Compiling(OffHost):
        def linear(self, weight, unit, bias):
            layer = super().linear(weight, unit, bias)
            return lambda rows: shapes.add(rows.shape) or layer(rows)

    monkeypatch.setattr(trial, "_RACED", 4)
    monkeypatch.setattr(trial, "time", SimpleNamespace(perf_counter=lambda: len(shapes)))
    assert trial._searches_slower(Compiling(HOST), Arithmetic(HOST))
    assert not trial._searches_slower(OffHost(HOST), Arithmetic(HOST))


@pytest.mark.parametrize("chooser", [Beams(3, 5), Samples(4, most=10)])
def test_a_short_sentence_comes_back_without_a_long_ones_padding(chooser):
    network = Network(trial._seeded(False).weights, OffHost(HOST))
    outputs = Outputs(network, Shortlist(network, frozenset(range(1024))), [[3], [6]])
    forced, limits = torch.full((2, 3 * STRIDE), -1), torch.tensor([[3 * STRIDE], [2]])
    batch = Batch.begin(0, forced, limits, torch.zeros(*forced.shape, chooser.width), chooser)
    tree = Tree(network, network.encode([[3, 4], [6]]), outputs, chooser.width)
    found = [(sentence, len(rows[0])) for sentence, rows, _ in chooser.run(tree, batch, -2)]
    assert found == [(1, STRIDE), (0, 3 * STRIDE)]


def test_the_encoder_on_torch_gives_ctranslate2s_vectors():
    model = finish(models.fetch(catalogue.encoder().name))
    sentences = ["The dog sleeps.", "Der alte Hund schläft im Garten, bis es regnet.", "\u200b"]
    on_torch = Encoder(model, "cpu:0")  # which torch takes for the CPU, and Copia for another device
    try:
        found = on_torch.embed(sentences)
    finally:
        on_torch.close()
    for ours, theirs in zip(found, Encoder(model).embed(sentences), strict=True):
        assert ours.shape == theirs.shape
        assert torch.cosine_similarity(torch.from_numpy(ours), torch.from_numpy(theirs)).min() > 0.99


@pytest.mark.slow
def test_the_benchmark_runs_with_only_a_bare_machines_libraries(tiny):
    script = f"""
import builtins, runpy, sys
OURS = {{"__main__", "workbench", "gpu_weights", "gpu_faithfulness"}}
ALLOWED = {{"torch", "transformers", "sentencepiece", "numpy", *OURS, *sys.stdlib_module_names}}
usual = builtins.__import__
def bare(name, scope=None, *others, **settings):
    importer = (scope or {{}}).get("__name__", "")
    if importer.partition(".")[0] in OURS and name.partition(".")[0] not in ALLOWED:
        raise ImportError(name)
    return usual(name, scope, *others, **settings)
builtins.__import__, sys.modules["ctranslate2"] = bare, None
sys.path.insert(0, {str(BENCHMARK.parent)!r})
runpy.run_path({str(BENCHMARK)!r}, run_name="__main__")
"""
    texts = (RESOURCES / "sample" / f"{code}.txt" for code in ("en", "de"))
    options = "--device", "cpu", "--words", "8", "--model", tiny("marian").checkpoint
    lines = subprocess.check_output([sys.executable, "-c", script, *texts, *options], text=True).splitlines()
    assert sum(line.startswith("ok: ") and "forks" in line for line in lines) == 6
    assert [line.split()[0] for line in lines[-6:]] == ["5"] * 3 + ["20"] * 3


@pytest.mark.parametrize(
    ("first", "room", "best"), [(16, 10**6, 512), (4096, 10**6, 512), (16, 200, 128), (256, 5, 4)]
)
def test_the_benchmark_finds_generates_best_batch_size_from_any_first_guess(monkeypatch, first, room, best):
    def run(size):
        return (abs(math.log2(size) - 9), [size]) if size <= room else (math.inf, [])

    monkeypatch.syspath_prepend(BENCHMARK.parent)
    assert importlib.import_module("gpu").best_size(run, first, 5000)[1:] == (best, [best])


def test_the_benchmarks_chrf_is_sacrebleus(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARK.parent)
    texts = "Die Fähre lag am Ufer, und niemand kam.", "Niemand kam zu der Fähre, die am Ufer lag."
    expected = sacrebleu.corpus_chrf(texts[:1], [texts[1:]]).score
    assert importlib.import_module("gpu").chrf(*texts) == pytest.approx(expected)
