"""Whether a GPU really works: every search on two tiny seeded networks, held to the CPU's scores."""

import json
import re
import sys
import time
from dataclasses import astuple
from itertools import product

import torch

from workbench.devices import CUDA, CUDA_BUILD, MPS, NO_DRIVER, UPDATE, Device, Obstacle
from workbench.devices.memory import is_out_of_memory
from workbench.engines.neural.arithmetic import Arithmetic, fastest
from workbench.engines.neural.decoder import TorchDecoder
from workbench.engines.neural.weights import Converted
from workbench.engines.search import BEAM, DIVERSE, TOP_K, TOP_P, Search

_DEPTH, _PIECES, _LONGEST = 64, 1024, 8
_RACED = 512  # sentences
_TOLERANCE = 0.1  # in mean log-probability; bfloat16 stays well within it
_CAUSES = {  # by torch's words
    "not compiled with CUDA": Obstacle("torch is a CPU-only build", f"install {CUDA_BUILD}"),
    "Found no NVIDIA driver": Obstacle(NO_DRIVER, "install one"),
    "driver on your system is too old|driver version is insufficient|unsupported toolchain": Obstacle(
        "the NVIDIA driver is too old for this build of torch",
        "update the driver or install an older build, as docs/gpu.md shows",
    ),
    "Error 80[34]|unsupported display driver|forward compatibility was attempted": Obstacle(
        "the NVIDIA driver's parts are of different versions", "restart the computer"
    ),
    "system not yet initialized": Obstacle("NVIDIA's fabric manager is not running", "start it"),
    "busy or unavailable": Obstacle("another program holds the GPU", "close it"),
    "No (CUDA|HIP) GPUs are available": Obstacle("the driver finds no GPU", "check CUDA_VISIBLE_DEVICES"),
    "no kernel image is available|ARCH_MISMATCH": Obstacle(
        "this build of torch lacks the GPU's architecture",
        "install a build that has it, as docs/gpu.md shows",
    ),
}


def trial(kind: str) -> Device:
    if kind == MPS and not torch.backends.mps.is_available():
        if torch.backends.mps.is_built():
            return Device(obstacle=Obstacle("MPS is unavailable on this Mac", "update macOS"))
        return Device(obstacle=Obstacle("this build of torch lacks MPS", "install the one for Apple silicon"))
    try:
        # First on its own, so that a library's complaint does not hide the driver's.
        torch.ones(2, device=kind).sum().item()
        if not all(_agrees(kind, _seeded(like_t5)) for like_t5 in (False, True)):
            return Device(obstacle=Obstacle("the GPU's results are wrong", UPDATE[kind]))
        ours, host = fastest(torch.device(kind), overflows=False), Arithmetic(torch.device("cpu"))
        slow = _seconds(ours) > _seconds(host) or (kind == MPS and _searches_slower(ours, host))
        name = torch.cuda.get_device_name() if kind == CUDA else "Apple GPU"
    except Exception as error:  # torch raises AssertionError, RuntimeError and several of its own
        return Device(obstacle=obstacle_of(error))
    return Device(kind, name, Obstacle("the GPU is slower") if slow else None)


def obstacle_of(error: Exception) -> Obstacle:
    if known := [obstacle for words, obstacle in _CAUSES.items() if re.search(words, str(error))]:
        return known[0]
    if is_out_of_memory(error):
        return Obstacle("the GPU's memory is full", "close the programs that use it")
    # When CUDA cannot start, its reason comes last, after torch's guesses.
    words = re.split(r"(?=Error \d+: )", str(error))[-1]
    detail = re.split(r"\.\s|\n", words)[0][:120].rstrip(".") or type(error).__name__
    return Obstacle(f"torch failed on the GPU with “{detail}”")


def _agrees(device: str | Arithmetic, model: Converted) -> bool:
    ours = TorchDecoder(model, _LONGEST, device=device)
    sentences = [model.sources[2:7], model.sources[7:9]]
    # Left to itself it never ends a sentence, and only one that ends is forked.
    exploration = ours.explore(sentences, [model.targets[9:12]] * 2)
    exploration.forks(lambda *_: True)
    searched = (ours.decode(sentences, Search(kind)) for kind in (BEAM, DIVERSE, TOP_K, TOP_P))
    # A translation as long as the limit leaves no room to be scored.
    judge = TorchDecoder(model, 2 * _LONGEST, device=Arithmetic(torch.device("cpu")))
    for found in (exploration.hypotheses, *searched):
        for source, hypotheses in zip(sentences, found, strict=True):
            odds = judge.score(
                [(source, [*each.pieces, *[model.end] * each.finished]) for each in hypotheses]
            )
            gaps = [abs(sum(own) / len(own) - each.score) for own, each in zip(odds, hypotheses, strict=True)]
            if not gaps or not all(gap < _TOLERANCE for gap in gaps):
                return False
    return True


def _seeded(like_t5: bool, heads: int = 2, layers: int = 1) -> Converted:
    """T5 takes other numbers and other kernels than the rest."""
    chance, width = torch.Generator().manual_seed(0), heads * _DEPTH
    weights: dict[str, torch.Tensor] = {}

    def matrix(name: str, rows: int, spread: float = width**-0.5) -> None:
        weights[f"{name}/weight"] = torch.randint(
            -127, 128, (rows, width), generator=chance, dtype=torch.int8
        )
        weights[f"{name}/weight_scale"] = torch.full((rows,), 73 / spread)  # 73: those integers' own spread

    for side, table in (("encoder", "embeddings_0"), ("decoder", "embeddings")):
        settings = {"num_heads": heads, "pre_norm": like_t5, "activation": 0, "scale_embeddings": 0}
        weights |= {f"{side}/{name}": torch.tensor(int(value)) for name, value in settings.items()}
        matrix(f"{side}/{table}", _PIECES, 1)
        blocks = {"self_attention": (3, 1), "ffn": (1, 1), "attention": (1, 2, 1) * (side == "decoder")}
        for layer, (block, sizes) in product(range(layers), blocks.items()):
            scope = f"{side}/layer_{layer}/{block}"
            for index, size in enumerate(sizes):
                matrix(f"{scope}/linear_{index}", size * width)
            weights[f"{scope}/layer_norm/gamma"] = torch.ones(width)
            if not like_t5:
                weights[f"{scope}/layer_norm/beta"] = torch.zeros(width)
        if like_t5:
            scope = f"{side}/layer_0/self_attention/relative_attention"
            weights[f"{scope}_bias"] = torch.randn(8, heads, generator=chance)
            weights[f"{scope}_max_distance"] = torch.tensor(_LONGEST)
        else:
            positions = torch.randn(2 * _LONGEST, width, generator=chance)
            weights[f"{side}/position_encodings/encodings"] = positions
    matrix("decoder/projection", _PIECES, 2 * width**-0.5)
    pieces = [str(number) for number in range(_PIECES)]
    return Converted(weights, pieces, pieces, unknown="0", start="0", end="1")


def _seconds(arithmetic: Arithmetic) -> float:
    """For the products of a large batch's step, at the best of a few tries."""
    rows, weight = arithmetic.empty(2048, 512).fill_(0.01), arithmetic.empty(512, 2048).fill_(0.01)

    def once() -> float:
        began = time.perf_counter()
        float(sum((rows @ weight)[0, 0] for _ in range(4)))  # reading it waits for the device
        return time.perf_counter() - began

    return min(once() for _ in range(3))


def _searches_slower(ours: Arithmetic, host: Arithmetic) -> bool:
    """Than one core. MPS compiles for each new shape, which a product that is repeated does not show."""
    model = _seeded(like_t5=False, heads=8, layers=6)

    def seconds(arithmetic: Arithmetic) -> float:
        decoder = TorchDecoder(model, _LONGEST, device=arithmetic)
        sentences = [model.sources[first : first + _LONGEST - 1] for first in range(2, 2 + _RACED)]
        decoder.explore(sentences[:3])  # what is paid only once
        began = time.perf_counter()
        decoder.explore(sentences)
        return time.perf_counter() - began

    return seconds(ours) > seconds(host)


if __name__ == "__main__":
    print(json.dumps(astuple(trial(sys.argv[1]))))
