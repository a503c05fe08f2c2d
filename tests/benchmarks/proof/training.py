"""Fine-tune t5-small by each recipe, and print the recovery table and the chain's for an unseen book.

    python tests/benchmarks/proof/training.py ../shared/corpus --cache DIR [--only table|chain] [--updates N]

It carries on from whatever the cache holds.
"""

import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

from decoding import MODEL, working_copy
from excerpts import arguments, excerpts
from scoring import human, score
from table import held_out, print_table, texts_of

from workbench.book.structure import PLAIN, TAILORED
from workbench.engines.lexicon import lexicon
from workbench.jobs.post_editing import post_edit_project
from workbench.jobs.training.generations import Chain, generations
from workbench.jobs.training.recipes import Order, Originals, ape, tagging, vanilla
from workbench.jobs.translate import Options, translate
from workbench.metrics.tokens import words
from workbench.project.store import open_project
from workbench.training.card import read_card

SOURCE, TARGET = "en", "de"
TAUGHT = ("alice-in-wonderland", "christmas-carol", "tom-sawyer", "puddnhead-wilson")
UNSEEN = "dorian-gray"
ORIGINALS = ("der-golem", "der-prozess", "effi-briest", "professor-unrat")
ORIGINAL_WORDS = 15_000
REVERSE_BASE = "google/flan-t5-small"  # t5-small translates only out of English
REVERSE_UPDATES = 40


def watched(name, job):
    stage = None
    try:
        while True:
            progress = next(job)
            if progress.notice or progress.stage != stage:
                print(time.strftime("%X"), name, progress.notice or progress.stage, file=sys.stderr)
            stage = progress.stage
    except StopIteration as end:
        return end.value


def trained(recipe, order, *more):
    if not read_card(order.folder):
        watched(order.folder.name, recipe(order, *more))
    return str(order.folder)


def translated(book, model, folder):
    path = working_copy(book, [], folder)
    with held_out(book.work):
        watched(folder, translate(path, options=Options(model=model)))
    return path


def print_cards(cards):
    print("| System | Pairs | Updates | Validation BLEU | Its base's |\n|---|--:|--:|--:|--:|")
    for name, card in cards.items():
        figures = f"{card.counts['train']:,} | {card.updates} | {card.best_bleu:.1f} | {card.base_bleu:.1f}"
        print(f"| {name} | {figures} |")
    print(flush=True)


def recovery(order, book, corpus):
    def named(name, **changes):
        return replace(order, folder=order.folder / name, **changes)

    domain = trained(vanilla, named("vanilla"))
    back = named("reverse", source=TARGET, target=SOURCE, base=REVERSE_BASE, max_updates=REVERSE_UPDATES)
    reverse = trained(vanilla, back)
    books = [corpus / "originals" / TARGET / f"{name}.txt" for name in ORIGINALS]
    originals = Originals(books, ORIGINAL_WORDS, reverse)
    tagged = trained(tagging, named("tagging"), originals)
    editor = trained(ape, named("ape", data=()), replace(originals, model=domain))

    models = {"base": MODEL, "vanilla": domain, "tagging": tagged}
    paths = {
        name: translated(book, model, f"{order.folder.name}/by-{name}") for name, model in models.items()
    }
    with open_project(paths["vanilla"]) as project:
        edited = "ape" in project.renderings.names()
    if not edited:
        outcome = watched("ape", post_edit_project(paths["vanilla"], Path(editor)))
        print(outcome, file=sys.stderr)
    systems = {
        "plain": ("base", PLAIN),
        "steered": ("base", TAILORED),
        "vanilla": ("vanilla", PLAIN),
        "vanilla + steered": ("vanilla", TAILORED),
        "vanilla + APE": ("vanilla", "ape"),
        "tagging": ("tagging", PLAIN),
        "tagging + steered": ("tagging", TAILORED),
    }
    rows = {name: score(book, texts_of(paths[model], kind)) for name, (model, kind) in systems.items()}
    print_table(book.path.stem, {"human": human(book), **rows})
    print_cards({Path(each).name: read_card(Path(each)) for each in (domain, reverse, tagged, editor)})


def print_types(test_set, names):
    """A word that a system leaves in English counts as a type like any other."""

    def types(name):
        return set(words((test_set / f"{name}.lines").read_text(encoding="utf-8")))

    language, english = lexicon(TARGET), types(SOURCE)
    print("| System | Types | In the dictionary | Not in it, but in the source |\n|---|--:|--:|--:|")
    for name in names:
        used = types(name)
        known = {word for word in used if language.knows(word) or language.knows(word.title())}
        print(f"| {name} | {len(used):,} | {len(known):,} | {len((used - known) & english):,} |")
    print(flush=True)


def chain(order, book):
    lineage = watched("chain", generations(order, Chain(3, [book.path])))
    print("## Generations\n")
    cards = {f"MT{number}": card for number, card in enumerate(lineage.cards)}
    print_cards(cards)
    print_types(lineage.test_set, [TARGET, *cards])
    copia = Path(sys.executable).with_name("copia")
    subprocess.run([copia, "compare", lineage.test_set, *lineage.options], check=True)


def main():
    parser = arguments(__doc__)
    parser.add_argument("--only", choices=("table", "chain"))
    parser.add_argument("--updates", type=int, default=75, help="for each system of the table")
    parser.add_argument("--chain-updates", type=int, default=25, help="for each generation")
    asked = parser.parse_args()
    cache = asked.cache.resolve()
    books = {each.path.stem: each for each in excerpts(asked.corpus, cache, asked.part)}
    *taught, unseen = (books[f"{SOURCE}-{TARGET}-{work}"] for work in (*TAUGHT, UNSEEN))
    data = [each.path for each in taught]

    def order(name, updates):
        folder = unseen.path.parent / f"{name}-{updates}"
        return Order(data, SOURCE, TARGET, folder, MODEL, max_updates=updates)

    if asked.only != "chain":
        recovery(order("trained", asked.updates), unseen, asked.corpus)
    if asked.only != "table":
        chain(order("chain", asked.chain_updates), unseen)


if __name__ == "__main__":
    main()
