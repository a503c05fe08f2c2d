"""Drawing a study's sentences, and freezing their texts."""

import secrets
import unicodedata
from collections.abc import Iterator, Sequence

from workbench.book.link import WEAK
from workbench.book.structure import SOURCE, ParagraphKind
from workbench.book.study import Item, Plan, Study
from workbench.book.text import Text
from workbench.book.typography import neutral, typeset
from workbench.errors import CopiaError
from workbench.jobs.desk.desk import Desk
from workbench.jobs.passages import shared_runs
from workbench.jobs.study.order import lot
from workbench.progress import Job, Progress
from workbench.project.columns import now

LARGEST = 1000  # sentences

_READ = (ParagraphKind.PROSE, ParagraphKind.VERSE)


def translations(desk: Desk) -> list[str]:
    """The renderings that a study could judge."""
    return [name for name, texts in desk.renderings.items() if texts and name != SOURCE]


def draw(desk: Desk, plan: Plan) -> Job[Study]:
    """With fewer sentences to draw from than the plan asks for, the study has them all."""
    names = [*plan.systems, *filter(None, [plan.reference])]
    if not plan.systems or len(set(plan.systems)) < len(plan.systems):
        raise CopiaError("Choose the renderings to be judged: at least one, and each once.")
    if unknown := next((name for name in names if name not in translations(desk)), None):
        raise CopiaError(f"This project has no translation called {unknown}; choose another.")
    if not 1 <= plan.size <= LARGEST:
        raise CopiaError(f"A study has from 1 to {LARGEST:,} sentences; choose a size within that.")

    def written(name: str, span: Sequence[int]) -> str:
        return " ".join(word for s in span for word in desk.renderings[name][s].plain.split())

    def shown(name: str, span: Sequence[int]) -> str:
        return _disguised(written(name, span), desk.target_language)

    def differs(span: Sequence[int]) -> bool:
        return any(
            written(name, span) != written(names[0], span) and shown(name, span) != shown(names[0], span)
            for name in plan.systems
        )

    pool: dict[str, tuple[int, ...]] = {}  # by source text: one that recurs would be read twice
    for count, span in enumerate(_spans(desk, names)):
        if count % 500 == 0:
            yield Progress("Drawing sentences")
        worded = any(map(str.isalpha, source := written(SOURCE, span)))
        if worded and all(written(name, span) for name in names) and (not plan.differing or differs(span)):
            pool.setdefault(source, span)
    if not pool:
        how = "differently " if plan.differing else ""
        raise CopiaError(f"No sentence is translated {how}by all of these renderings; choose others.")
    drawn = set(sorted(pool, key=lambda source: lot(plan.seed, source))[: plan.size])
    items = tuple(
        Item(
            span,
            source,
            shown(plan.reference, span) if plan.reference else "",
            {name: shown(name, span) for name in plan.systems},
        )
        for source, span in pool.items()
        if source in drawn
    )
    return Study(secrets.token_hex(8), now(), plan, len(pool), items)


def _disguised(text: str, language: str) -> str:
    """In one typography, since a publisher's quotation marks would tell a person's text from a machine's."""
    return typeset(neutral([Text(unicodedata.normalize("NFC", text))], language)[0], language).plain


def _spans(desk: Desk, names: Sequence[str]) -> Iterator[tuple[int, ...]]:
    """The runs of prose and verse that every rendering translates, and is surely aligned with."""
    links = (link for name in names if name in desk.alignments for link in desk.alignments[name].links)
    doubtful = {segment for link in links if link.confidence < WEAK for segment in link.sources}
    for span in shared_runs(desk, names):
        if doubtful.isdisjoint(span) and desk.places[span[0]].paragraph.kind in _READ:
            yield span
