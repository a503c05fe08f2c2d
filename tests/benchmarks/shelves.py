"""Rebuild resources/calibration/shelves.json from the novels written in each language.

Run as: python tests/benchmarks/shelves.py ../shared/corpus
"""

import json
import sys
from pathlib import Path

from workbench.formats import read_book
from workbench.jobs.targets import tokens_of
from workbench.metrics.lexdiv import lexdiv
from workbench.tailoring.shelf import SHELVES, SHORTEST, figures_at


def novels(corpus, language):
    """The originals, and the source of every pair. A work with several translations counts once."""
    found = {path.stem: path for path in corpus.glob(f"originals/{language}/*.txt")}
    for path in sorted(corpus.glob(f"pairs/{language}-*/*/{language}.txt")):
        found.setdefault(path.parent.name.removesuffix("-second-translation"), path)
    books = {name: read_book(path, language) for name, path in sorted(found.items())}
    return {name: tokens_of(book.source(), book.segments()) for name, book in books.items()}


def entry(language, books):
    top = min(map(len, books.values()))
    lengths = [*(SHORTEST << step for step in range(20) if SHORTEST << step < top), top]
    rows = {
        name: [[float(f"{figure:.4g}") for figure in figures_at(tokens, length)] for length in lengths]
        for name, tokens in books.items()
    }
    order = sorted(zip(lexdiv([each[-1] for each in rows.values()]), rows, strict=True), reverse=True)
    print(f"{language}: {len(books)} books, compared at up to {top:,} words")
    print(*(f"  {score:.2f} {name}" for score, name in order), sep="\n")
    lines = ",\n".join(f'  "{name}": {json.dumps(figures)}' for name, figures in rows.items())
    return f' "{language}": {{"lengths": {lengths}, "books": {{\n{lines}\n }}}}'


def main(corpus):
    languages = sorted(folder.name for folder in (corpus / "originals").iterdir())
    entries = ",\n".join(entry(language, novels(corpus, language)) for language in languages)
    SHELVES.write_text(f"{{\n{entries}\n}}\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
