"""The figures of reranking: what each rank by the classifier does to diversity."""

from collections import Counter

from workbench.book.structure import PLAIN, REFERENCE, TAILORED
from workbench.charts.chart import Chart, Form, Level, Panel, Series, Subject
from workbench.charts.looks import FIRST_FREE_LOOK
from workbench.errors import CopiaError
from workbench.jobs.reporting.diversity import human_level
from workbench.jobs.reporting.material import DIVERSITY, Material
from workbench.jobs.reporting.ranks import Ladder
from workbench.progress import Job

_HIGHEST, _LOWEST, _OWN = "highest rank", "lowest rank", "tailored rank"
_LOOKS = {_HIGHEST: FIRST_FREE_LOOK, _LOWEST: FIRST_FREE_LOOK + 1, _OWN: FIRST_FREE_LOOK + 3}


def by_rank(material: Material) -> Job[tuple[Chart, str]]:
    ladders = yield from _ladders(material)
    among = Counter(len(each.texts) for each in ladders.values()).most_common(1)[0][0]
    ladders = {book: each for book, each in ladders.items() if len(each.texts) == among}
    books = list(ladders)
    beside = [name for name in (REFERENCE, PLAIN) if all(name in material.volumes[b].texts for b in books)]
    book, panels = books[0] if len(books) == 1 else None, []
    for key in DIVERSITY:
        ranks = [_ranked(book, key, rank) for rank in range(1, among + 1)]
        means = yield from material.means([*ranks, *(Subject(book, name, key) for name in beside)], books)
        points = tuple(map(material.point, range(among), means, ranks))
        levels = tuple(Level(n, material.looks[n], v) for n, v in zip(beside, means[among:], strict=False))
        series = Series("each rank", FIRST_FREE_LOOK, points)
        panels.append(Panel(material.measures[key].name, (series,), along="Rank", levels=levels))
    over = f", as means over {len(books)} books" if len(books) > 1 else ""
    caption = (
        f"Diversity when every sentence takes the same rank among {among} candidates{over}. Rank 1 is the "
        "most like original text; a sentence with fewer sound candidates takes the one as far down its list. "
    )
    chart = Chart(Form.LINES, tuple(panels), tuple(str(rank + 1) for rank in range(among)))
    return chart, caption + _account(material, ladders)


def extremes(material: Material) -> Job[tuple[Chart, str]]:
    ladders = yield from _ladders(material)
    subjects: dict[str, list[Subject]] = {
        name: [] for name in (_HIGHEST, _LOWEST, _OWN, TAILORED, PLAIN, REFERENCE)
    }
    for book, ladder in ladders.items():
        for name, rank in ((_HIGHEST, 1), (_LOWEST, len(ladder.texts)), (_OWN, ladder.tailored)):
            subjects[name] += [_ranked(book, "mtld", rank)] if rank else []
        for name in subjects.keys() & material.volumes[book].texts.keys() - _LOOKS.keys():
            subjects[name].append(Subject(book, name, "mtld"))
    shelf, series = material.comparison.is_shelf, []
    names = [name for name in subjects if subjects[name]]
    rows = {book: row for row, book in enumerate(ladders)}
    for row, name in enumerate(names):
        points = []
        for subject in subjects[name]:
            if (value := (yield from material.figure(subject)).value) is not None:
                points.append(material.point(rows[subject.book or 0] if shelf else row, value, subject))
        series.append(Series(name if shelf else "", (material.looks | _LOOKS)[name], tuple(points)))
    levels = () if shelf else (yield from human_level(material, "mtld"))
    categories = [material.volumes[book].title for book in ladders] if shelf else names
    caption = "MTLD when every sentence takes its most original-like candidate (highest rank) or its least."
    if subjects[_OWN]:
        taken = "" if shelf else f", {subjects[_OWN][0].rank} of {len(ladders[0].texts)},"
        caption += f" The tailored rank{taken} is the one that Ploeger et al.'s method takes for the book."
    if subjects[TAILORED]:
        caption += " “tailored” is the project's own rendering, by whichever method made it."
    if any(point.interval for each in series for point in each.points):
        caption += " Lines through the markers are 95% intervals."
    chart = Chart(Form.DOTS, (Panel("MTLD", tuple(series), levels=levels),), tuple(categories))
    return chart, f"{caption} {_account(material, ladders)}"


def _ranked(book: int | None, key: str, rank: int) -> Subject:
    return Subject(book, f"rank {rank}", key, rank=rank)


def _ladders(material: Material) -> Job[dict[int, Ladder]]:
    """Of the books that have one."""
    ladders, errors = {}, []
    for book in range(len(material.volumes)):
        try:
            ladders[book] = yield from material.ladder(book)
        except CopiaError as error:
            errors.append(error)
    if not ladders:
        raise errors[0]
    return ladders


def _account(material: Material, ladders: dict[int, Ladder]) -> str:
    said = f"Classifier: {', '.join(dict.fromkeys(each.classifier for each in ladders.values()))}."
    if absent := [volume.title for book, volume in enumerate(material.volumes) if book not in ladders]:
        said += f" Left out, for want of a classifier or of as many candidates: {', '.join(absent)}."
    return said
