"""Decode the excerpts with the paper's searches, carrying on from whatever the cache holds.

python tests/benchmarks/proof/decoding.py ../shared/corpus --cache DIR wide top-k top-p diverse
"""

import time

from excerpts import arguments, excerpts

from workbench.book.structure import REFERENCE
from workbench.engines.models import obtain
from workbench.engines.search import DIVERSE, TOP_K, TOP_P, WIDE, Search
from workbench.jobs.batches import translate_remaining
from workbench.progress import finish
from workbench.project.store import open_project

MODEL = "google-t5/t5-small"
SEARCHES = {
    search.kind: search
    for search in (Search(WIDE, 20), Search(TOP_K, 10), Search(TOP_P, 10), Search(DIVERSE, 21))
}


def working_copy(excerpt, earlier, folder):
    """The excerpt's project in a folder beside it. A second translation starts from the work on the first."""
    path = excerpt.path.parent / folder / excerpt.path.name
    if path.exists():
        return path
    path.parent.mkdir(exist_ok=True)
    same = (
        e
        for e in earlier
        if (e.target_language, e.paragraphs) == (excerpt.target_language, excerpt.paragraphs)
    )
    twin = next(same, None)
    unfinished = path.with_name(f"unfinished-{path.name}")
    unfinished.unlink(missing_ok=True)
    with open_project(path.with_name(twin.path.name) if twin else excerpt.path) as project:
        project.copy_to(unfinished)
    if twin:
        with open_project(excerpt.path) as own, open_project(unfinished) as copy, copy.transaction():
            copy.runs.add(REFERENCE, own.runs.latest(REFERENCE).recipe)
            copy.alignments.store(REFERENCE, own.alignments.get(REFERENCE))
    return unfinished.rename(path)


def working_copies(books, folder):
    """Each is made only when asked for, so that the work on those before it is done."""
    return (working_copy(excerpt, books[:index], folder) for index, excerpt in enumerate(books))


def decoded(books, kind):
    """Each excerpt's project, with all the candidates of one search."""
    for path in working_copies(books, kind):
        with open_project(path) as project:
            model = finish(obtain(MODEL, project.source_language, project.target_language))
            finish(translate_remaining(project, project.book(), model, SEARCHES[kind]))
        yield path


def main():
    parser = arguments(__doc__)
    parser.add_argument("searches", nargs="+", choices=SEARCHES)
    asked = parser.parse_args()
    books = list(excerpts(asked.corpus, asked.cache, asked.part))
    for kind in asked.searches:
        for path in decoded(books, kind):
            print(time.strftime("%H:%M:%S"), kind, path.stem, flush=True)


if __name__ == "__main__":
    main()
