"""The whole `copia translate` command beside stock CTranslate2 on the same sentences, in the same run.

    python tests/benchmarks/translation.py [BOOK] [--words 20000] [--rounds 2]

Stock is int8, beam 5, one single-thread worker a core and length-sorted batches. Its clock covers
tokenising and decoding alone, at the best of several batch sizes. Copia's covers the whole process.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import ctranslate2
import psutil

from workbench.engines.models import obtain
from workbench.engines.vocabulary import Vocabulary
from workbench.formats import read_book
from workbench.progress import finish

CORPUS = Path(__file__).parents[3] / "shared" / "corpus"
COPIA = Path(sys.executable).with_name("copia")


def opening(book, words):
    paragraphs = []
    for paragraph in book.paragraphs():
        paragraphs.append(paragraph.text().plain)
        words -= len(paragraphs[-1].split())
        if words <= 0:
            break
    return "\n\n".join(paragraphs) + "\n"


def stock(model, target, sentences, batch):
    translator = ctranslate2.Translator(
        str(model.folder), compute_type="int8", inter_threads=os.cpu_count(), intra_threads=1
    )
    vocabulary = Vocabulary(model, "en", target)
    start = time.perf_counter()
    results = translator.translate_batch(
        [vocabulary.encode(sentence) for sentence in sentences],
        target_prefix=[vocabulary.target_start] * len(sentences) if vocabulary.target_start else None,
        beam_size=5,
        max_batch_size=batch,
        batch_type="tokens",
    )
    for result in results:
        vocabulary.decode(result.hypotheses[0])
    return time.perf_counter() - start


def whole_command(*arguments):
    """Seconds, and the peak memory of the command and its model process together."""
    start, peak = time.perf_counter(), 0
    command = psutil.Popen([COPIA, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while True:
        try:
            peak = max(peak, sum(p.memory_info().rss for p in (command, *command.children(recursive=True))))
            status = command.wait(0.25)
        except (psutil.TimeoutExpired, psutil.NoSuchProcess):
            continue
        if status:
            sys.exit(f"copia failed with status {status}")
        return time.perf_counter() - start, peak


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", nargs="?", type=Path, default=CORPUS / "originals/en/great-gatsby.txt")
    parser.add_argument("--words", type=int, default=20_000)
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--to", default="de")
    parser.add_argument("--model", default="google-t5/t5-small")
    asked = parser.parse_args()
    model = finish(obtain(asked.model, "en", asked.to))
    with tempfile.TemporaryDirectory() as folder:
        text = Path(folder, "book.txt")
        text.write_text(opening(read_book(asked.book, "en"), asked.words), encoding="utf-8")
        sentences = [segment.text.plain for segment in read_book(text, "en").segments()]
        words = sum(len(sentence.split()) for sentence in sentences)
        batch = min((512, 1024, 2048), key=lambda size: stock(model, asked.to, sentences[::4], size))
        for number in range(asked.rounds):
            baseline = stock(model, asked.to, sentences, batch)
            project = Path(folder, f"{number}.copia")
            languages = "--from", "en", "--to", asked.to
            seconds, peak = whole_command(
                "translate", text, *languages, "--model", asked.model, "-o", project
            )
            figures = {
                "words": words,
                "stock_batch_tokens": batch,
                "stock_words_a_second": round(words / baseline),
                "copia_words_a_second": round(words / seconds),
                "ratio": round(baseline / seconds, 2),
                "copia_peak_mb": peak // 10**6,
            }
            print(json.dumps(figures), flush=True)


if __name__ == "__main__":
    main()
