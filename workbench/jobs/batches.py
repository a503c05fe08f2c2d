"""Running the model over what a project still lacks, and committing it batch by batch."""

import math
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from concurrent.futures import Future, wait
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import accumulate, groupby

from workbench.book.candidate import Candidate
from workbench.book.glosses import glosses
from workbench.book.inflection import dictionary
from workbench.book.structure import PLAIN, TAILORED, Book, ParagraphKind, Segment
from workbench.devices import JOB_WORDS
from workbench.engines.crew import Crew, Found, crew_size
from workbench.engines.ctranslate import cores
from workbench.engines.models import Model
from workbench.engines.search import Search
from workbench.engines.text_process import TextModel
from workbench.jobs.asking import Answers, answers, by_segment
from workbench.progress import Job, Progress
from workbench.project.runs import Recipe, Run
from workbench.project.store import Project
from workbench.tailoring.classifier import classifier_for

# Two small batches bring the first pages at once. The rest are large, as each has the same last slow steps.
_FIRST_WORDS, _MOST_WORDS = (300, 600), 5000  # a batch's keys are most of a process's memory
_LONGEST_PASSAGE = 100  # segments; a book with no paragraph breaks still comes in batches

Passage = Sequence[Segment]


@dataclass(frozen=True, slots=True)
class Translated(Progress):
    """Progress with candidates: first all that the run had already, then each batch as it is committed."""

    run: Run | None = None
    candidates: Mapping[int, Sequence[Candidate]] = field(default_factory=dict)


def _words(passages: Sequence[Passage]) -> int:
    return sum(len(segment.text.plain.split()) for passage in passages for segment in passage)


def _batches(book: Book, device: str) -> Iterator[list[Passage]]:
    """Cut from the whole book, not from what is left, so a resumed run repeats an unbroken one's batches."""
    passages = [
        paragraph.segments[start : start + _LONGEST_PASSAGE]
        for paragraph in book.paragraphs()
        if paragraph.kind is not ParagraphKind.VERBATIM
        for start in range(0, len(paragraph.segments), _LONGEST_PASSAGE)
    ]
    ends = list(accumulate(_sizes(_words(passages), device)))
    before = accumulate((_words([passage]) for passage in passages), initial=0)
    for _, batch in groupby(zip(before, passages, strict=False), lambda each: bisect_right(ends, each[0])):
        yield [passage for _, passage in batch]


def _sizes(words: int, device: str) -> list[int]:
    """The large ones are alike, and come in pairs for a CPU, so that its processes end together."""
    together, most = (2, _MOST_WORDS) if device == "cpu" else (1, JOB_WORDS[device])
    rest = max(words - sum(_FIRST_WORDS), 0)
    count = together * math.ceil(rest / most / together) if rest > 2 * _FIRST_WORDS[-1] else 1
    return [*_FIRST_WORDS, *[rest // count + 1] * count]


def _remaining(book: Book, done: Container[int], device: str) -> deque[list[Passage]]:
    unfinished = (
        [passage for passage in batch if any(segment.id not in done for segment in passage)]
        for batch in _batches(book, device)
    )
    return deque(batch for batch in unfinished if batch)


def _begin(project: Project, book: Book, recipe: Recipe) -> int:
    """Take up the run that has this recipe, or start one. Other runs keep their candidates."""
    current = project.runs.current()
    if current and current.recipe == recipe:
        return current.id
    with project.transaction():
        earlier = (run.id for run in project.runs.all() if (run.rendering, run.recipe) == (PLAIN, recipe))
        run = next(earlier, None) or project.runs.add(PLAIN, recipe)
        project.runs.use(run)
        project.renderings.replace(TAILORED, None, {})
        verbatim = (p for p in book.paragraphs() if p.kind is ParagraphKind.VERBATIM)
        project.candidates.add(run, {s.id: [Candidate(s.text)] for p in verbatim for s in p.segments})
    return run


def _preparations(source: str, target: str) -> list[Callable[[], object]]:
    """Loading what tailoring will need, for a core that the last batches leave idle."""
    return [
        partial(classifier_for, target),
        lambda: (known := glosses(source, target)) and known.of(""),
        *(partial(dictionary, language) for language in (source, target)),
    ]


def recipe_of(model: Model | TextModel, search: Search, style: str = "") -> Recipe:
    return Recipe(model.name, model.revision, search.kind, search.candidates, search.seed, style=style)


def translate_remaining(
    project: Project,
    book: Book,
    model: Model | TextModel,
    search: Search,
    device: str = "cpu",
    style: str = "",
) -> Job[None]:
    run = _begin(project, book, recipe_of(model, search, style))
    done = project.candidates.all()
    total = _words([list(book.segments())])
    if isinstance(model, TextModel):
        lacking = [segment for segment in book.segments() if segment.id not in done]
        left = _words([lacking])
        work = answers(project, book, {segment.id for segment in lacking}, model, search, style)
    else:
        remaining = _remaining(book, done, device)
        left = sum(map(_words, remaining))
        work = _decoded(remaining, model, (book.language, project.target_language), search, device)
    progress = Translated("Translating", total - left, total, "words", run=project.runs.current())
    yield replace(progress, candidates=done.copy())
    with closing(work):
        for batch in work:
            found = {segment.id: own for segment, own in batch.items() if own and segment.id not in done}
            if found:
                with project.transaction():
                    project.candidates.add(run, found)
            progress = replace(progress, done=progress.done + _words([list(batch)]))
            yield replace(progress, candidates=found)


def _decoded(
    remaining: deque[list[Passage]], model: Model, languages: tuple[str, str], search: Search, device: str
) -> Answers:
    if not remaining:
        return
    size = crew_size(model, device, sum(map(_words, remaining)), len(remaining))
    spare_time = _preparations(*languages)
    under_way: deque[tuple[list[Passage], Future[Found]]] = deque()
    with Crew(model, *languages, device, size) as crew:
        while remaining or under_way:
            # More than the crew works on, so that it never waits for a slow batch or a commit.
            while remaining and len(under_way) <= 2 * size:
                batch = remaining.popleft()
                under_way.append((batch, crew.translate([[s.text for s in p] for p in batch], search)))
            batch, answer = under_way.popleft()
            while not wait([answer], timeout=0.1).done:
                if (
                    spare_time
                    and not remaining
                    and 1 + sum(not each.done() for _, each in under_way) < cores()
                ):
                    spare_time.pop()()
                yield {}
            yield by_segment(batch, answer.result())
