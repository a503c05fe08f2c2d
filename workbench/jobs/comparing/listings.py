"""The words view and the evidence for a figure as tables, each followed by the sentences behind its rows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from workbench import __version__
from workbench.book.structure import REFERENCE, SOURCE
from workbench.errors import CopiaError
from workbench.jobs.comparing.comparison import Comparison
from workbench.jobs.comparing.job import baseline_among
from workbench.jobs.comparing.spread import word_spread
from workbench.jobs.comparing.table import Cell, Table, number, text
from workbench.jobs.comparing.volume import Passage, Volume
from workbench.jobs.comparing.words import SIGNIFICANT, keywords
from workbench.progress import Job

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


def keyword_tables(volumes: Sequence[Volume], baseline: str, extent: Extent) -> Job[list[Table]]:
    """Each system against the human or, where there is none, against the baseline."""
    systems = [name for name in volumes[0].systems if all(name in each.texts for each in volumes)]
    against = REFERENCE if all(each.has_human for each in volumes) else baseline_among(systems, baseline)
    if not (systems := [name for name in systems if name != against]):
        raise CopiaError("The words view needs two translations; add a system or a reference.")
    columns, tables = ("Keyness", "Log ratio", "Sentences"), []
    notes = (f"Keyness is log-likelihood; words under {SIGNIFICANT} (p = 0.01) are left out.", _SIGNATURE)
    for system in systems:
        found = yield from keywords(volumes, system, against)
        for key, title, listed in ("lost", "lost", found.lost), ("overused", "overuses", found.overused):
            words = [each for each in listed if extent.takes(each.word, each.forms)][: extent.rows]
            if extent.word and not words:
                continue
            rows = tuple(
                (
                    *(text(each.word), number(each.count), number(each.other_count)),
                    *(number(each.keyness, 1), number(each.log_ratio, 1), number(len(each.places))),
                )
                for each in words
            )
            heading = f"What {system} {title}, against {against}"
            tables.append(Table(key, heading, ("Word", system, against, *columns), rows, notes))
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
    rows, shown = [], list[tuple[str, Passage]]()
    for choice in choices:
        label = choice.word or "(not recognised)"
        rows.append((text(label), *(number(len(choice.places[name])) for name in spread.renderings)))
        units = {(place.book, place.unit): place for places in choice.places.values() for place in places}
        shown += [(label, units[unit].passage(volumes)) for unit in sorted(units)[: extent.limit]]
    title = f"Translations of {spread.word}, which the source has {spread.uses:,} times"
    table = Table("spread", title, ("Translation", *spread.renderings), tuple(rows), (_SIGNATURE,))
    return [table, *_sentences(shown, (SOURCE, *spread.renderings), len(volumes) > 1)]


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
