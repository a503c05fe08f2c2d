"""A project's text at every rank by the classifier, as `copia tailor --rank K` would choose it."""

from contextlib import suppress
from dataclasses import dataclass, replace

from workbench.book.languages import language_name
from workbench.errors import CopiaError
from workbench.jobs.aim import RANKED, last_aim
from workbench.jobs.choices import choices_for
from workbench.jobs.comparing.volume import Volume
from workbench.jobs.originality import classifier_of, originality
from workbench.jobs.ranking import placed, rank_for
from workbench.progress import Job, Progress
from workbench.project.store import open_project
from workbench.tailoring.ranked import Rank


@dataclass(frozen=True, slots=True)
class Ladder:
    texts: tuple[tuple[str, ...], ...]  # by rank, the most original-like first; then by the volume's unit
    tailored: int | None  # the rank that the ranked method takes for this book, where there is a shelf
    classifier: str


def ladder(volume: Volume) -> Job[Ladder]:
    """Where there is none, the error says what it needs."""
    if volume.project is None:
        raise CopiaError("It needs the candidates in a translated project; loose files have none.")
    yield Progress("Ranking candidates")
    with open_project(volume.project) as project:
        run, candidates, aim = project.runs.current(), project.candidates.all(), last_aim(project)
        book, language = project.book(), project.target_language
        pinned, terms = project.renderings.pinned(), project.termbase.terms()
        addresses = project.addresses.get().by_segment(book)
    wanted = {number for unit in volume.segments for number in unit}
    if run is None or run.recipe.candidates < 2 or not wanted <= candidates.keys():
        raise CopiaError(
            "It needs several candidates for every sentence compared; "
            f"translate {volume.project.name} again with the ranked method."
        )
    if (classifier := classifier_of(aim, language)) is None:
        raise CopiaError(
            f"It needs a classifier of original {language_name(language)}; make one with "
            "`copia train classifier`, and tailor the project with it."
        )
    if aim.method != RANKED:
        aim = aim.anew(RANKED)
    among = aim.candidates or run.recipe.candidates
    segments = [segment for segment in book.segments() if segment.id in wanted]
    choices = choices_for(
        segments, candidates, pinned, terms, book.language, language, addresses=addresses, book=book
    )
    contested = (text for choice in choices for text in Rank(1, among).contested(choice))
    original = yield from originality(classifier, contested)
    texts = []
    for done in range(among):
        yield Progress("Ranking candidates", done, among, "ranks")
        rank = Rank(done + 1, among)
        picks = {
            segment.id: choice.candidates[rank.pick(choice, original)].text.plain
            for segment, choice in zip(segments, choices, strict=True)
        }
        texts.append(tuple(" ".join(filter(None, map(picks.get, unit))) for unit in volume.segments))
    tailored = None
    with suppress(CopiaError):  # no shelf for the language: the other ranks still stand
        tailored = rank_for((yield from placed(replace(aim, rank=None), book)), run.recipe.candidates).rank
    return Ladder(tuple(texts), tailored, classifier.name)
