"""The words view and the evidence for a figure as tables, each followed by the sentences behind its rows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from workbench import __version__
from workbench.book.structure import REFERENCE, SOURCE
from workbench.errors import CopiaError
from workbench.jobs.comparing.comparison import Comparison
from workbench.jobs.comparing.job import baseline_among
from workbench.jobs.comparing.spread import Choice, WordSpread, word_spread
from workbench.jobs.comparing.table import Cell, Table, number, text
from workbench.jobs.comparing.volume import Passage, Volume
from workbench.jobs.comparing.words import Keyword, Keywords, keywords
from workbench.progress import Job

UNRECOGNISED = "(none recognised)"
_SIGNATURE = f"tokens:words|lemmas:simplemma|copia:{__version__}"


@dataclass(frozen=True, slots=True)
class Extent:
    """How much to list."""

    rows: int
    sentences: int  # for each row
    word: str = ""  # only this word's row, with all its sentences

    def takes(self, word: str, forms: Iterable[str]) -> bool:
        return not self.word or self.word.casefold() in (word.casefold(), *forms)

    @property
    def limit(self) -> int | None:
        return None if self.word else self.sentences


def keyword_table(found: Keywords, lost: bool, only: Sequence[Keyword] | None = None) -> Table:
    """A row for each word lost, or else overused; or `only` for some of them."""
    words = found.lost if lost else found.overused
    rows = tuple(
        (
            text(each.word),
            number(each.count),
            number(each.other_count),
            number(each.log_ratio, 2),
            number(each.keyness, 1),
            text(", ".join(each.forms)),
        )
        for each in (words if only is None else only)
    )
    how = f"{'less' if lost else 'more'} often than {found.against} does, beyond chance (p < 0.01)"
    note = f"{found.system} uses no word {how}."
    if words:
        note = f"{found.system} uses these {how}: {len(words):,} in all. A log ratio of 1 is twice as often."
    columns = ("Word", found.system, found.against, "Log ratio", "Log-likelihood", "Forms")
    key = "lost" if lost else "overused"
    return Table(key, f"Words {key} by {found.system}", columns, rows, (note, _SIGNATURE))


def spread_table(spread: WordSpread, only: Sequence[Choice] | None = None) -> Table:
    """A row for each translation, or `only` for some."""
    rows = tuple(
        (text(each.word or UNRECOGNISED), *(number(len(each.places[name])) for name in spread.renderings))
        for each in (spread.choices if only is None else only)
    )
    note = (
        f"Uses of “{spread.word}” in the source: {spread.uses:,}. A translation is a word of the same "
        "sentence that is listed as one, or that keeps the source word company."
    )
    if others := len(spread.choices) - len(rows):
        note += f" Translations not shown: {others:,}."
    columns = ("Translation", *spread.renderings)
    return Table("spread", f"Translations of “{spread.word}”", columns, rows, (note, _SIGNATURE))


def keyword_tables(volumes: Sequence[Volume], baseline: str, extent: Extent) -> Job[list[Table]]:
    """Each system against the human or, where there is none, against the baseline."""
    systems = [name for name in volumes[0].systems if all(name in each.texts for each in volumes)]
    against = REFERENCE if all(each.has_human for each in volumes) else baseline_among(systems, baseline)
    if not (systems := [name for name in systems if name != against]):
        raise CopiaError("The words view needs two translations; add a system or a reference.")
    tables = []
    for system in systems:
        found = yield from keywords(volumes, system, against)
        for lost, listed in (True, found.lost), (False, found.overused):
            words = [each for each in listed if extent.takes(each.word, each.forms)][: extent.rows]
            if extent.word and not words:
                continue
            tables.append(keyword_table(found, lost, words))
            shown = [(w.word, place.passage(volumes)) for w in words for place in w.places[: extent.limit]]
            tables += _sentences(shown, (SOURCE, against, system), len(volumes) > 1)
    if not tables:
        raise CopiaError(f"No system lost or overuses {extent.word!r}; choose a word from the tables.")
    return tables


def spread_tables(volumes: Sequence[Volume], word: str, extent: Extent) -> Job[list[Table]]:
    spread = yield from word_spread(volumes, word)
    choices = [each for each in spread.choices if extent.takes(each.word, each.forms)]
    if not choices:
        raise CopiaError(f"{extent.word!r} is not among the translations of {word!r}; choose one that is.")
    shown: list[tuple[str, Passage]] = []
    for choice in choices:
        label = choice.word or UNRECOGNISED
        units = {(place.book, place.unit): place for places in choice.places.values() for place in places}
        shown += [(label, units[unit].passage(volumes)) for unit in sorted(units)[: extent.limit]]
    return [spread_table(spread, choices), *_sentences(shown, (SOURCE, *spread.renderings), len(volumes) > 1)]


def evidence_tables(comparison: Comparison, limit: int) -> list[Table]:
    """For each system and measure, the sentences that tell most."""
    tables = []
    for book in comparison.books:
        for measure in comparison.measures:
            for name in book.volume.systems or book.volume.references:
                shown = []
                for evidence, passage in book.behind(name, measure.key, limit):
                    words = f" ({', '.join(dict.fromkeys(evidence.words))})" if evidence.words else ""
                    shown.append((number(evidence.value, measure.digits).shown + words, passage))
                title = f"{measure.name} of {name} in {book.title}. {book.figures[name][measure.key].shows}"
                tables += _sentences(shown, (SOURCE, REFERENCE, name), shelf=False, title=title)
    return tables


def _sentences(
    shown: Sequence[tuple[str, Passage]], renderings: Sequence[str], shelf: bool, title: str = "Sentences"
) -> list[Table]:
    rows: list[tuple[Cell, ...]] = []
    for label, passage in shown:
        place = f"{passage.book}, {passage.place}" if shelf else passage.place
        for name in dict.fromkeys(renderings):
            if name in passage.texts:
                rows.append(tuple(map(text, (label, place, name, passage.texts[name]))))
    return [Table("sentences", title, ("Row", "Place", "Rendering", "Text"), tuple(rows))] if rows else []
