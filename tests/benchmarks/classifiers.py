"""Rebuilds the shipped classifiers, and measures what they are worth in choosing among candidates.

    python tests/benchmarks/classifiers.py build CORPUS SCRATCH [LANGUAGE...]
    python tests/benchmarks/classifiers.py choose PROJECT...
    python tests/benchmarks/classifiers.py speed PROJECT

`build` keeps the engine's output in SCRATCH, and uses what it finds there. Projects are translated, and for
`choose` have a reference.
"""

import sys
import time
from collections import defaultdict
from dataclasses import astuple
from pathlib import Path

import numpy as np
import sacrebleu

from workbench.book.structure import REFERENCE
from workbench.book.text import Text
from workbench.engines.models import obtain
from workbench.engines.search import BEAM, Search
from workbench.engines.translator import Translator
from workbench.jobs.desk.desk import open_desk
from workbench.jobs.training.classifier import Shelf, train_fast
from workbench.jobs.training.shelves import Volume, read_shelf
from workbench.progress import finish
from workbench.project.store import open_project
from workbench.tailoring.classifier import SHIPPED, classifier_for

MODEL = "google-t5/t5-small"
ENGINE_WORDS = 7500  # a book
WORDS = 600_000
WEIGHTS = (0.5, 1, 2, 4, 1e6)  # the last leaves the choice to the classifier


def volume(path, name, language, words):
    [read] = finish(read_shelf([path], language, words))
    return Volume(name, read.passages)


def engine_output(corpus, scratch, language):
    """None of these works is among those that tailoring is measured on."""
    sources = {path.stem: path for path in (corpus / "originals/en").glob("*.txt") if path.stem != "ulysses"}
    sources |= {
        name: corpus / "pairs/en-de" / name / "en.txt" for name in ("huckleberry-finn", "oliver-twist")
    }
    volumes = []
    for name, path in sorted(sources.items()):
        kept = scratch / language / f"{name}.txt"
        if not kept.exists():
            passages = [list(map(Text, each)) for each in volume(path, name, "en", ENGINE_WORDS).passages]
            translator = Translator(finish(obtain(MODEL, "en", language)), "en", language)
            found = (each for passage in translator.translate(passages, Search(BEAM, 2)) for each in passage)
            firsts = [each[0].text.plain.replace("\n", " ") for each in found if each and each[0].sound]
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_text("\n\n".join(firsts), encoding="utf-8")
        volumes.append(Volume(name, (tuple(kept.read_text(encoding="utf-8").split("\n\n")),)))
    return Shelf(f"translations from English by {MODEL}", False, volumes)


def translated_books(corpus, language):
    paths = sorted(corpus.glob(f"pairs/en-{language}/*/{language}.txt"))
    volumes = [volume(path, path.parent.name, language, 60_000) for path in paths]
    return Shelf("translated books", False, volumes)


def build(corpus, scratch, *languages):
    corpus, scratch = Path(corpus), Path(scratch)
    for language in languages or ("de", "fr", "nl", "es"):
        originals = finish(read_shelf([corpus / "originals" / language], language, WORDS))
        by_engine = language in ("de", "fr")
        against = (
            engine_output(corpus, scratch, language) if by_engine else translated_books(corpus, language)
        )
        made = SHIPPED / f"{language}.new"
        card = finish(train_fast([Shelf("original books", True, originals), against], language, made))
        size = made.replace(made.with_suffix(".npz")).stat().st_size
        figures = " | ".join(f"{figure:.1%}" for figure in astuple(card.scores))
        print(f"| {language} | {card.tested_on:,} | {figures} | {size / 1000:.0f} kB |")
        for source in card.sources:
            print(f"  {source.description}, {source.words:,} words: {', '.join(source.works)}")


def gains(path):
    """[weights, metrics]: the change from the engine's own choice, over the links with one source."""
    desk = finish(open_desk(path))
    with open_project(path) as project:
        offers, language = project.candidates.all(), project.target_language
    links = desk.alignments[REFERENCE].links
    segments = [k.sources[0] for k in links if len(k.sources) == 1 and k.targets and k.sources[0] in offers]
    reference = [[desk.renderings[REFERENCE][segment].plain for segment in segments]]
    chosen = []
    for segment in segments:
        sound = [each for each in offers[segment] if each.sound] or offers[segment][:1]
        texts = [each.text.plain for each in sound]
        # At one length for all, so that a weight of 0 is the engine's own order.
        model = np.array([each.score for each in sound]) * np.mean([each.pieces for each in sound])
        logits = np.array(classifier_for(language).logits(texts))
        chosen.append([texts[np.argmax(model + weight * logits)] for weight in (0, *WEIGHTS)])
    metrics = sacrebleu.BLEU(references=reference), sacrebleu.CHRF(references=reference)
    scores = np.array(
        [[m.corpus_score(texts, None).score for m in metrics] for texts in zip(*chosen, strict=True)]
    )
    return language, scores[1:] - scores[0]


def choose(*projects):
    by_language = defaultdict(list)
    for language, gained in map(gains, map(Path, projects)):
        by_language[language].append(gained)
    for language, books in by_language.items():
        for weight, mean, up in zip(WEIGHTS, np.mean(books, 0), np.sum(np.greater(books, 0), 0), strict=True):
            print(
                f"{language}, weight {weight:g}: BLEU {mean[0]:+.2f} (up in {up[0]} of {len(books)} books), "
                f"chrF {mean[1]:+.2f} (up in {up[1]})"
            )


def speed(path):
    with open_project(Path(path)) as project:
        language, offers = project.target_language, project.candidates.all()
        texts = [each.text.plain for candidates in offers.values() for each in candidates][:5000]
    start = time.process_time()
    classifier = classifier_for(language)
    loaded = time.process_time()
    classifier.probabilities(texts)
    scored = time.process_time()
    words = sum(len(text.split()) for text in texts)
    print(
        f"CPU: {loaded - start:.3f} s to load, {scored - loaded:.3f} s for {len(texts)} texts, {words} words"
    )


if __name__ == "__main__":
    {"build": build, "choose": choose, "speed": speed}[sys.argv[1]](*sys.argv[2:])
