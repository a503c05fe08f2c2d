"""Strict F1 and speed of `copia align` on the report files: python tests/benchmarks/alignment.py

Each file is one whole command, start-up included. The stand-in for the peers is LaBSE as published, in
PyTorch, over each sentence once; it is timed on one file, without loading the model.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

from gold import TEXT_BERG, TRANSREAD, parse, strict_f1

from workbench.engines.encoder import obtain_encoder
from workbench.progress import finish

SETS = (("Text+Berg", TEXT_BERG, True, 0.936), ("TransRead", TRANSREAD, False, 0.925))
SPEED = 700  # source words a second


def source_words(gold):
    """Punctuation, which these files set apart, is no word."""
    return sum(any(map(str.isalnum, word)) for line in gold.sentences()[0] for word in line.split())


def timed(work):
    """The result, with seconds by the clock and of CPU."""
    started, used = time.perf_counter(), sum(os.times()[:4])
    return work(), time.perf_counter() - started, sum(os.times()[:4]) - used


def command(gold):
    files = gold.path(gold.source), gold.path(gold.target)
    line = [
        Path(sys.executable).with_name("copia"),
        "align",
        *files,
        "--from",
        gold.source,
        "--to",
        gold.target,
    ]
    return gold.links(), parse(
        subprocess.run([*line, "--lines"], capture_output=True, text=True, check=True).stdout
    )


def stand_in(gold):
    import torch
    from transformers import AutoModel, AutoTokenizer

    name = "sentence-transformers/LaBSE"
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name)
    sentences = sorted((line for side in gold.sentences() for line in side), key=len)

    @torch.no_grad()
    def embed():
        for start in range(0, len(sentences), 32):
            batch = sentences[start : start + 32]
            model(**tokenizer(batch, padding=True, truncation=True, max_length=256, return_tensors="pt"))

    return timed(embed)[1:]


def speed(words, clock, cpu):
    return f"{words / clock:,.0f} words/s ({words / cpu:,.0f} a CPU second)"


def main():
    finish(obtain_encoder())
    met = True
    for name, files, gaps, target in SETS:
        results, clock, cpu = timed(lambda files=files: [command(gold) for gold in files])
        words, score = sum(map(source_words, files)), strict_f1(results, gaps=gaps)
        print(
            f"{name}: strict F1 {score:.4f} (target {target}), {speed(words, clock, cpu)} (target {SPEED})",
            flush=True,
        )
        met &= score >= target and words / clock >= SPEED
    print(f"LaBSE over each sentence once: {speed(source_words(TRANSREAD[0]), *stand_in(TRANSREAD[0]))}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
