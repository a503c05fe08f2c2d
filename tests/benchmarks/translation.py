"""The whole `copia translate` command beside stock CTranslate2 on the same sentences, in the same run.

    python tests/benchmarks/translation.py [BOOK] [--words 20000] [--rounds 2] [--effort quick default]
    python tests/benchmarks/translation.py BOOK --reference TRANSLATION

Stock is int8, beam 5, one single-thread worker a core and length-sorted batches. Its clock covers
tokenising and decoding alone, at the best of several batch sizes. Copia's covers the whole process.
With a human translation of the book, both are also scored by chrF, over the sentences that align with it.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import ctranslate2
import psutil
import sacrebleu

from workbench.book.structure import REFERENCE, TAILORED
from workbench.engines.ctranslate import cores
from workbench.engines.models import obtain
from workbench.engines.search import EFFORTS
from workbench.engines.vocabulary import Vocabulary
from workbench.formats import read_book
from workbench.jobs.importing import import_file
from workbench.jobs.new import submit
from workbench.progress import finish
from workbench.project.store import open_project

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
        str(model.folder), compute_type="int8", inter_threads=cores(), intra_threads=1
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
    texts = [vocabulary.decode(result.hypotheses[0]) for result in results]
    return time.perf_counter() - start, texts


def whole_command(*arguments):
    """Seconds, and the peak memory of the command and its model processes together."""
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


def linked(book, reference, language, project):
    """The whole book's links to its human translation: the places of some sentences, and their reference."""
    finish(submit(book, "en", language)).store(project)
    finish(import_file(project, reference, REFERENCE))
    with open_project(project) as opened:
        places = {segment.id: place for place, segment in enumerate(opened.book().segments())}
        sources = [segment.text.plain for segment in opened.book().segments()]
        alignment = opened.alignments.get(REFERENCE)
    links = (link for link in alignment.links if link.sources and link.targets)
    return sources, [([places[k] for k in link.sources], alignment.text_of(link).plain) for link in links]


def chrf(sentences, texts, sources, links):
    """Over the links whose every sentence is among those translated."""
    translated = dict(zip(sentences, texts, strict=True))
    kept = [
        (" ".join(translated[sources[place]] for place in places), reference)
        for places, reference in links
        if all(place < len(sentences) and sources[place] in translated for place in places)
    ]
    ours, theirs = zip(*kept, strict=True)
    return round(sacrebleu.CHRF().corpus_score(ours, [theirs]).score, 2)


def tailored(project):
    with open_project(project) as opened:
        texts = opened.renderings.get(TAILORED)
        return [texts[each.id].plain if each.id in texts else "" for each in opened.book().segments()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", nargs="?", type=Path, default=CORPUS / "originals/en/great-gatsby.txt")
    parser.add_argument("--words", type=int, default=20_000)
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--to", default="de")
    parser.add_argument("--model", default="google-t5/t5-small")
    parser.add_argument("--effort", nargs="+", choices=EFFORTS, default=["default"])
    parser.add_argument("--reference", type=Path, help="a human translation of the book")
    asked = parser.parse_args()
    model = finish(obtain(asked.model, "en", asked.to))
    with tempfile.TemporaryDirectory() as folder:
        text = Path(folder, "book.txt")
        text.write_text(opening(read_book(asked.book, "en"), asked.words), encoding="utf-8")
        sentences = [segment.text.plain for segment in read_book(text, "en").segments()]
        words = sum(len(sentence.split()) for sentence in sentences)
        human = asked.reference and linked(asked.book, asked.reference, asked.to, Path(folder, "pair.copia"))
        batch = min((512, 1024, 2048), key=lambda size: stock(model, asked.to, sentences[::4], size)[0])
        command = "translate", text, "--from", "en", "--to", asked.to, "--model", asked.model
        for number in range(asked.rounds):
            baseline, theirs = stock(model, asked.to, sentences, batch)
            for effort in asked.effort:
                project = Path(folder, f"{number}-{effort}.copia")
                seconds, peak = whole_command(*command, "--effort", effort, "-o", project)
                figures = {
                    "effort": effort,
                    "words": words,
                    "stock_batch_tokens": batch,
                    "stock_words_a_second": round(words / baseline),
                    "copia_words_a_second": round(words / seconds),
                    "ratio": round(baseline / seconds, 2),
                    "copia_peak_mb": peak // 10**6,
                }
                if human:
                    figures["stock_chrf"] = chrf(sentences, theirs, *human)
                    figures["copia_chrf"] = chrf(sentences, tailored(project), *human)
                print(json.dumps(figures), flush=True)


if __name__ == "__main__":
    main()
