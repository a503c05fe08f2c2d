"""The torch engine on a GPU: first held to transformers, then timed beside `generate` on a novel.

    python tests/benchmarks/gpu.py [NOVEL TRANSLATION] [--model google-t5/t5-small] [--device cuda]

It needs only torch, transformers, sentencepiece and numpy, and Copia need not be installed.
With no novel it only checks. Both clocks run from pieces to pieces.
It exits with 1 if a check fails or the target is missed.
"""

import argparse
import math
import re
import sys
import time
from collections import Counter
from dataclasses import astuple
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

import torch
import transformers
from gpu_faithfulness import EvenBeam, GpuArithmetic, gaps, seeded_models
from gpu_weights import converted

from workbench.devices import JOB_WORDS
from workbench.devices.memory import is_out_of_memory
from workbench.engines.decoder import honest_length
from workbench.engines.neural.decoder import TorchDecoder
from workbench.engines.neural.placement import arithmetic_on
from workbench.engines.neural.trial import trial
from workbench.engines.search import BEAM, Search

BOOK = Path(__file__).resolve().parents[3] / "shared" / "corpus" / "pairs" / "en-de" / "puddnhead-wilson"
SPEED_UP, CHRF_GAP = 3, 0.2
EXACT, HALVED = 0.002, 0.1  # the gaps that float32 and half precision may show
LONGEST = 60  # words; the command cuts longer sentences too
SAMPLE = 1024  # sentences that warm each side up, and on which batch sizes are first tried


def arithmetic_for(device, model):
    if device == "cpu":
        return GpuArithmetic(torch.device(device))
    return arithmetic_on(device, overflows=model.config.model_type == "t5")


def faithful(device):
    sound = True
    for model in seeded_models():
        # A CPU stands in for CUDA, so it is checked in CUDA's numbers.
        half = torch.bfloat16 if model.config.model_type == "t5" else torch.float16
        for dtype in dict.fromkeys(
            [torch.float32, half if device == "cpu" else arithmetic_for(device, model).dtype]
        ):
            arithmetic = GpuArithmetic(torch.device(device), dtype)
            found = gaps(model, arithmetic)
            passed = all(
                gap < (EXACT if arithmetic.dtype == torch.float32 else HALVED) for gap in found.values()
            )
            listed = ", ".join(f"{kind} {gap:.4f}" for kind, gap in found.items())
            print(f"{'ok' if passed else 'FAILED'}: {model.config.model_type}, {arithmetic.dtype}: {listed}")
            sound &= passed
    return sound


def chrf(text, reference):
    """Popović's chrF2, over character 1- to 6-grams, with each text as one segment."""
    text, reference = "".join(text.split()), "".join(reference.split())
    precision = recall = 0
    for order in range(1, 7):
        ours, theirs = (
            Counter(each[start : start + order] for start in range(len(each) - order + 1))
            for each in (text, reference)
        )
        shared = (ours & theirs).total()
        precision, recall = precision + shared / (ours.total() or 1), recall + shared / (theirs.total() or 1)
    return 100 * 5 * precision * recall / (4 * precision + recall) / 6 if precision else 0.0


def sentences_of(text, words):
    sentences = []
    for sentence in re.split(r"(?<=[.!?])\s+|(?<=[.!?][”\"’])\s+|\n\s*\n", text):
        own = sentence.split()[:words]
        sentences += [" ".join(own[start : start + LONGEST]) for start in range(0, len(own), LONGEST)]
        words -= len(own)
    return sentences


def timed(work, *arguments):
    """Both sides return lists, so the device has finished when they do."""
    began = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - began, result


class Rivals:
    def __init__(self, name, device, source, target):
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        model = transformers.AutoModelForSeq2SeqLM.from_pretrained(name, dtype=torch.float32).eval()
        self.prefix, self.forced, kind = "", [], model.config.model_type
        if kind == "t5":
            self.prefix = model.config.task_specific_params[f"translation_{source}_to_{target}"]["prefix"]
        elif kind == "m2m_100":
            self.tokenizer.src_lang, self.forced = source, [self.tokenizer.get_lang_id(target)]
        self.arithmetic = arithmetic_for(device, model)
        self.most = getattr(model.config, "max_position_embeddings", 512)
        start = list(map(str, self.forced))
        self.decoder = TorchDecoder(converted(model), self.most, start, device=self.arithmetic)
        self.model = model.to(device, self.arithmetic.dtype)

    def copia(self, sources, search, at_once):
        pieces, found = [list(map(str, source)) for source in sources], []
        for start in range(0, len(pieces), at_once):
            found += self.decoder.decode(pieces[start : start + at_once], search)
        return found

    @torch.inference_mode()
    def generate(self, sources, candidates, size):
        order, found = sorted(range(len(sources)), key=lambda index: -len(sources[index])), {}
        for start in range(0, len(order), size):
            batch = [sources[index] for index in order[start : start + size]]
            output = self.model.generate(
                **self.tokenizer.pad({"input_ids": batch}, return_tensors="pt").to(self.model.device),
                num_beams=candidates,
                num_return_sequences=candidates,
                early_stopping=True,
                max_length=min(honest_length(batch[0]) + 1, self.most),
                forced_bos_token_id=self.forced[0] if self.forced else None,
            )
            found.update(zip(order[start:], output.view(len(batch), candidates, -1).tolist(), strict=False))
        return [found[index] for index in range(len(sources))]

    def try_generate(self, sources, candidates, size):
        try:
            return timed(self.generate, sources, candidates, size)
        except RuntimeError as error:
            if not is_out_of_memory(error):
                raise
        return math.inf, []

    def best_generate(self, sources, candidates):
        """Seconds, batch size and output."""
        sample, tried, size = sample_of(sources), {}, 16
        self.generate(sample[:2], candidates, 2)
        while not tried or (size <= len(sample) and tried[size // 2] < 1.2 * min(tried.values())):
            tried[size], size = self.try_generate(sample, candidates, size)[0], 2 * size
        whole = partial(self.try_generate, sources, candidates)
        return best_size(whole, min(tried, key=tried.get), len(sources))


def sample_of(sources):
    return sources[:: -(-len(sources) // SAMPLE)]


def best_size(run, first, most):
    """Seconds, batch size and output, at a size that beats both its half and its double.

    A sample cannot settle this: its batches span more lengths than a novel's, so it favours small ones.
    """
    runs, best = {}, first
    while sizes := [size for size in (best, 2 * best, best // 2) if size and size not in runs]:
        size = sizes[0]
        runs[size] = run(size) if size == first or size < 2 * most else (math.inf, [])
        best = min(runs, key=lambda size: (runs[size][0], size))
    return runs[best][0], best, runs[best][1]


def race(options):
    try:
        rivals = Rivals(options.model, options.device, options.source, options.target)
    except OSError:
        sys.exit(f"Cannot load {options.model}, so nothing was timed; give --model a folder that holds it.")
    novel, reference = options.novel, options.translation
    sentences = sentences_of(novel, options.words)
    words = sum(len(sentence.split()) for sentence in sentences)
    reference = reference[: len(reference) * words // len(novel.split())]
    sources = rivals.tokenizer([rivals.prefix + each for each in sentences])["input_ids"]
    at_once = -(-len(sentences) * JOB_WORDS.get(options.device, words) // words)
    print(f"\n{options.model} in {rivals.arithmetic.dtype}: {words:,} words, {len(sentences):,} sentences")
    print(f"{'Candidates':<12}{'Engine':<26}{'Words/s':>9}{'Times':>7}{'chrF':>7}{'Distinct':>10}")

    def report(engine, seconds, output):
        """`output` has each sentence's candidates, best first."""
        texts = [rivals.tokenizer.batch_decode(own, skip_special_tokens=True) for own in output if own]
        score = chrf(" ".join(own[0] for own in texts), reference)
        figures = f"{words / seconds:>9,.0f}{slowest / seconds:>7.2f}{score:>7.2f}"
        distinct = sum(len(set(own)) for own in texts) / len(sentences)
        print(f"{candidates:<12}{engine:<26}{figures}{distinct:>10.1f}", flush=True)
        return score

    met = True
    for candidates in (5, 20):
        slowest, size, output = rivals.best_generate(sources, candidates)
        theirs = report(f"generate, batches of {size}", slowest, output)
        # The last is what the command runs, and what the target is for.
        for search in (EvenBeam(BEAM, candidates), Search(BEAM, candidates)):
            rivals.copia(sample_of(sources), search, at_once)
            seconds, found = timed(rivals.copia, sources, search, at_once)
            output = [[list(map(int, each.pieces)) for each in own] for own in found]
            ours = report(f"Copia, {search.width} beams", seconds, output)
        met &= slowest / seconds >= SPEED_UP and abs(ours - theirs) <= CHRF_GAP and all(output)
    return met


def text_of(path):
    try:
        return Path(path).read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise argparse.ArgumentTypeError(f"give a text file in UTF-8 ({error})") from error


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("novel", nargs="?", type=text_of)
    parser.add_argument("translation", nargs="?", type=text_of)
    parser.add_argument("--model", default="google-t5/t5-small", help="a folder, or a name on the hub")
    parser.add_argument("--device", default="cuda", choices=("cuda", "mps", "cpu"))
    parser.add_argument("--from", dest="source", default="en")
    parser.add_argument("--to", dest="target", default="de")
    parser.add_argument("--words", type=int, default=10**9, help="of the novel's opening")
    options = parser.parse_args()
    if options.novel is None and BOOK.is_dir():
        options.novel, options.translation = (text_of(BOOK / name) for name in ("en.txt", "de.txt"))
    if options.novel is not None and not (options.novel.strip() and options.translation):
        parser.error("give a novel and its translation, both with text")
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    name = "CPU, by the GPU's code"
    if options.device != "cpu":
        if (device := trial(options.device)).kind != options.device:
            sys.exit(
                f"Cannot use {options.device} because {'; '.join(filter(None, astuple(device.obstacle)))}."
            )
        name = device.name
    print(f"{name}; torch {torch.__version__}, transformers {transformers.__version__}")
    if not faithful(options.device):
        sys.exit("The engine is not faithful to transformers here, so it was not timed.")
    if options.novel is None:
        print("The checks passed. Nothing was timed; for that, give a novel and its translation.")
        return
    met = race(options)
    if options.device == "cuda":
        print(f"{SPEED_UP} times `generate`, with chrF within {CHRF_GAP}: {'met' if met else 'MISSED'}")
        sys.exit(not met)


if __name__ == "__main__":
    main()
