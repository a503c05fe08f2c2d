"""From a book and a shelf to the rank that the paper's method takes."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median

from workbench.book.structure import Book
from workbench.engines.search import DIVERSE, OFFERS, TOP_K, TOP_P, WIDE
from workbench.errors import CopiaError
from workbench.formats import read_book
from workbench.jobs.aim import Aim
from workbench.jobs.targets import tokens_of
from workbench.jobs.training.shelves import book_files
from workbench.metrics.lexdiv import Figures
from workbench.progress import Job, Progress
from workbench.project.runs import Recipe
from workbench.tailoring.ranked import Rank
from workbench.tailoring.shelf import SHORTEST, Shelf, figures_at, shipped_shelf

PAPER_SEARCHES = {WIDE: 20, DIVERSE: 21, TOP_K: 10, TOP_P: 10}  # and how many candidates each keeps

_FEWEST_BOOKS = 2
_SCRAP = 10  # a file this many times shorter than the shelf's middle book is a note, not a book


def placed(aim: Aim, book: Book) -> Job[Aim]:
    """With the whole source's place on the shelf, unless it has that already or a fixed rank."""
    if aim.rank is not None or aim.place:
        return aim
    tokens = tokens_of(book.source(), book.segments())
    if aim.shelf:
        shelf = yield from _own_shelf(Path(aim.shelf), book.language, tokens)
    else:
        shelf = shipped_shelf(book.language)
    return replace(aim, place=shelf.place(tokens))


def check_rank(aim: Aim, searched: int) -> None:
    """`searched` is how many candidates the run keeps for a sentence."""
    among = searched if aim.candidates is None else aim.candidates
    if among < 1:
        raise CopiaError(f"Rank between 1 and {searched} candidates, not {among}.")
    if among > searched:
        raise CopiaError(
            f"The project can rank at most {searched} candidates a sentence; "
            f"for {among}, run `copia translate --method ranked --candidates {among}` on it."
        )
    if aim.rank is not None and not 1 <= aim.rank <= among:
        raise CopiaError(f"There is no rank {aim.rank} among {among} candidates; give 1 to {among}.")


def rank_for(aim: Aim, searched: int) -> Rank:
    """For an aim that has been `placed`. A text too short to place takes the middle bin."""
    check_rank(aim, searched)
    among = aim.candidates or searched
    return Rank(aim.rank or (aim.place.bin(among) if aim.place else (among + 1) // 2), among)


def account(aim: Aim, recipe: Recipe) -> tuple[str, ...]:
    """What the user is told of a ranking, a sentence each."""
    rank = rank_for(aim, recipe.candidates)
    taken = f"rank {rank.rank} of {rank.among} by original-text probability"
    if aim.rank:
        said = f"Ranked: {taken}, as asked."
    elif place := aim.place:
        said = (
            f"Ranked: LexDiv {place.lexdiv:.2f}, number {place.position} of {place.books} books from the "
            f"richest at {place.length:,} words, so bin {rank.rank} and {taken}."
        )
    else:
        said = f"Ranked: the text has under {SHORTEST} words and no LexDiv, so the middle bin and {taken}."
    if recipe.search in (*PAPER_SEARCHES, OFFERS):
        return (said,)
    return said, "These candidates are from a quicker search; `translate --method ranked` finds the paper's."


def _own_shelf(folder: Path, language: str, tokens: Sequence[str]) -> Job[Shelf]:
    if not folder.is_dir():
        raise CopiaError(
            f"There is no folder {folder}; name a folder of books (--shelf FOLDER), "
            "or Copia's own shelf (--shelf shipped)."
        )
    paths = book_files([folder])
    books: dict[str, list[str]] = {}
    for done, path in enumerate(paths):
        yield Progress("Reading the shelf", done, len(paths), "books")
        try:
            book = read_book(path, language)
        except CopiaError as error:
            yield Progress("Reading the shelf", done, len(paths), "books", f"Left off the shelf. {error}")
            continue
        words = tokens_of(book.source(), book.segments())
        # The text itself may lie among the others, and a book may be there twice.
        if words != tokens and words not in books.values():
            books[str(path.relative_to(folder))] = words
    least = max(median(map(len, books.values())) / _SCRAP if books else 0, SHORTEST)
    if scraps := [name for name, words in books.items() if len(words) < least]:
        yield Progress("Reading the shelf", notice=f"Left off the shelf as too short: {', '.join(scraps)}.")
    books = {name: words for name, words in books.items() if name not in scraps}
    if len(books) < _FEWEST_BOOKS:
        raise CopiaError(
            f"{folder} has fewer than {_FEWEST_BOOKS} other books to compare this one with; add some to it."
        )
    length = min(max(len(tokens), SHORTEST), *map(len, books.values()))
    figures: dict[str, list[Figures]] = {}
    for name, words in books.items():
        yield Progress("Measuring the shelf", len(figures), len(books), "books")
        figures[name] = [figures_at(words, length)]
    return Shelf([length], figures)
