"""Rebuild Ploeger et al.'s Table 3 as Markdown, and judge `steered` by it.

    python tests/benchmarks/proof/table.py ../shared/corpus --cache DIR [--only plain,steered,beam-20]

Whatever the cache lacks is made first. `plain` and `steered` keep their candidates in a folder
named after the effort.
The exit status is 1 if a criterion fails.
"""

import sys
import tempfile
from dataclasses import astuple, replace
from pathlib import Path
from unittest.mock import patch

import criteria
from criteria import HUMAN, STEERED, Attempt
from decoding import MODEL, decoded, working_copies
from excerpts import arguments, excerpts
from scoring import human, mean, score, thesaurus

from workbench.book.structure import PLAIN, TAILORED
from workbench.engines.search import DIVERSE, EFFORTS, TOP_K, TOP_P, WIDE
from workbench.jobs.tailor import tailor
from workbench.jobs.translate import Options, translate
from workbench.metrics import lexical
from workbench.metrics.tokens import words
from workbench.progress import finish
from workbench.project.store import open_project
from workbench.tailoring.shelf import shipped_shelf

sys.path.append(str(Path(__file__).parents[1]))
from calibrate import held_out

RANKED = {
    "beam-5": (WIDE, 5),
    "beam-10": (WIDE, 10),
    "beam-20": (WIDE, 20),
    "diverse": (DIVERSE, None),
    "top-k": (TOP_K, None),
    "top-p": (TOP_P, None),
}
SYSTEMS = (PLAIN, *RANKED, STEERED)
COLUMNS = {
    "TTR": 4,
    "Yule's I": 3,
    "MTLD": 2,
    "PTF": 4,
    "CDU": 4,
    "SynTTR": 4,
    "BLEU": 2,
    "chrF": 2,
}  # decimals
BEYOND_REACH = (5, 10_000)  # MTLD targets
WITHIN_REACH = (0.1, 0.5, 0.9)  # of the way from the lowest MTLD that was reached to the highest


def texts_of(path, rendering):
    with open_project(path) as project:
        texts = project.renderings.get(rendering)
        return [texts[s.id].plain if s.id in texts else "" for s in project.book().segments()]


def by_default(books, effort):
    """Each book's project, after `translate` with its work left out of the calibration."""
    for excerpt, path in zip(books, working_copies(books, effort), strict=True):
        print(f"{effort} {path.stem}", file=sys.stderr)
        with held_out(excerpt.work):
            finish(translate(path, options=Options(model=MODEL, effort=effort)))
        yield path


def ranked(books, name):
    kind, among = RANKED[name]
    for excerpt, path in zip(books, decoded(books, kind), strict=True):
        print(f"{name} {path.stem}", file=sys.stderr)
        shelf = shipped_shelf(excerpt.source_language)
        others = replace(shelf, books={k: v for k, v in shelf.books.items() if k != excerpt.work})
        with patch("workbench.jobs.ranking.shipped_shelf", return_value=others):
            finish(tailor(path, method="ranked", candidates=among))
        yield score(excerpt, texts_of(path, TAILORED))


def attempts_on(path):
    """Targets out of reach find the range that the candidates allow, and others are then set within it."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, path.name)
        with open_project(path) as project:
            project.copy_to(copy)

        def attempt(asked, *, reachable):
            claimed = finish(tailor(copy, target=asked)).on_target
            reached = lexical.diversity(words("\n".join(texts_of(copy, TAILORED)))).mtld
            return Attempt(asked, reached, claimed, reachable)

        low, high = (attempt(asked, reachable=False) for asked in BEYOND_REACH)
        between = (low.reached + share * (high.reached - low.reached) for share in WITHIN_REACH)
        return [low, high, *(attempt(asked, reachable=True) for asked in between)]


def print_table(title, rows):
    print(f"## {title}\n\n| System | {' | '.join(COLUMNS)} |\n|---|{'--:|' * len(COLUMNS)}")
    for name, row in rows.items():
        figures = zip(astuple(row), COLUMNS.values(), strict=True)
        cells = ("–" if figure is None else f"{figure:.{places}f}" for figure, places in figures)
        print(f"| {'ranked, ' * (name in RANKED)}{name} | {' | '.join(cells)} |")
    print()


def main():
    parser = arguments(__doc__)
    parser.add_argument("--only", default=",".join(SYSTEMS), help="some of %(default)s")
    parser.add_argument("--books", default="", help="only those with this in their names, such as en-fr")
    parser.add_argument("--effort", default="default", choices=EFFORTS, help="for plain and steered")
    asked = parser.parse_args()
    wanted = set(asked.only.split(",")) - {HUMAN}
    if unknown := wanted - set(SYSTEMS):
        parser.error(f"there is no system {', '.join(sorted(unknown))}; choose among {', '.join(SYSTEMS)}")
    books = [
        each for each in excerpts(asked.corpus, asked.cache, asked.part) if asked.books in each.path.stem
    ]
    if not books:
        parser.error(f"no book has {asked.books!r} in its name")

    systems = {HUMAN: list(map(human, books))}
    projects = list(by_default(books, asked.effort)) if wanted & {PLAIN, STEERED} else []
    for name in filter(wanted.__contains__, SYSTEMS):
        if name in RANKED:
            systems[name] = list(ranked(books, name))
        else:
            texts = (texts_of(path, PLAIN if name == PLAIN else TAILORED) for path in projects)
            systems[name] = list(map(score, books, texts))

    print_table(f"Mean of {len(books)} books", {name: mean(rows) for name, rows in systems.items()})
    for index, excerpt in enumerate(books):
        print_table(excerpt.path.stem, {name: rows[index] for name, rows in systems.items()})
    signatures = dict.fromkeys([lexical.signature(), *(thesaurus(excerpt).signature for excerpt in books)])
    print(
        f"Translated by {MODEL}. Signatures: {', '.join(f'`{each}`' for each in signatures)}.\n", flush=True
    )

    sources = {(each.work, each.target_language): path for each, path in zip(books, projects, strict=False)}
    attempts = [each for path in sources.values() for each in attempts_on(path)] if STEERED in wanted else []
    verdicts = [
        criteria.recovery(systems),
        criteria.against_ranked(systems),
        criteria.synonym_spread(systems),
        criteria.landing(attempts),
    ]
    print("## Criteria for steered\n\n| Criterion | Verdict | Figures |\n|---|---|---|")
    for verdict in verdicts:
        said = {True: "pass", False: "FAIL", None: "not run"}[verdict.passed]
        print(f"| {verdict.claim} | {said} | {verdict.figures} |")
    return any(verdict.passed is False for verdict in verdicts)


if __name__ == "__main__":
    sys.exit(main())
