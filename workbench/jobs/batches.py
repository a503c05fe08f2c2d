"""Running the model over what a project still lacks, and committing it batch by batch."""

from collections import deque
from collections.abc import Container, Iterator, Mapping, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass, field, replace

from workbench.book.candidate import Candidate
from workbench.book.structure import PLAIN, TAILORED, Book, ParagraphKind, Segment
from workbench.engines.models import Model
from workbench.engines.process import IN_FLIGHT, ModelProcess
from workbench.engines.search import Search
from workbench.progress import Job, Progress
from workbench.project.runs import Recipe, Run
from workbench.project.store import Project

# Batches start small, so that the first pages come at once, and grow until sorting by length pays.
_FIRST_WORDS, _MOST_WORDS = 300, 2400
_MOST_GPU_WORDS = 20_000  # a step costs a GPU about the same for one sentence as for a thousand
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
    batch: list[Passage] = []
    words, enough = 0, _FIRST_WORDS
    growth, most = (2, _MOST_WORDS) if device == "cpu" else (8, _MOST_GPU_WORDS)
    for paragraph in book.paragraphs():
        if paragraph.kind is ParagraphKind.VERBATIM:
            continue
        for start in range(0, len(paragraph.segments), _LONGEST_PASSAGE):
            batch.append(paragraph.segments[start : start + _LONGEST_PASSAGE])
            words += _words(batch[-1:])
            if words >= enough:
                yield batch
                batch, words, enough = [], 0, min(growth * enough, most)
    if batch:
        yield batch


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


def translate_remaining(
    project: Project, book: Book, model: Model, search: Search, device: str = "cpu"
) -> Job[None]:
    run = _begin(
        project, book, Recipe(model.name, model.revision, search.kind, search.candidates, search.seed)
    )
    done = project.candidates.all()
    remaining = _remaining(book, done, device)
    total = _words([list(book.segments())])
    progress = Translated(
        "Translating", total - sum(map(_words, remaining)), total, "words", run=project.runs.current()
    )
    yield replace(progress, candidates=done.copy())
    if not remaining:
        return
    under_way: deque[tuple[list[Passage], Future[list[list[tuple[Candidate, ...]]]]]] = deque()
    with ModelProcess(model, book.language, project.target_language, device=device) as process:
        while remaining or under_way:
            # One more than the process works on, so that it never waits for a commit.
            while remaining and len(under_way) <= IN_FLIGHT:
                batch = remaining.popleft()
                under_way.append((batch, process.translate([[s.text for s in p] for p in batch], search)))
            batch, answer = under_way.popleft()
            while not wait([answer], timeout=0.1).done:
                yield progress
            found = {
                segment.id: candidates
                for passage, answers in zip(batch, answer.result(), strict=True)
                for segment, candidates in zip(passage, answers, strict=True)
                if candidates and segment.id not in done
            }
            with project.transaction():
                project.candidates.add(run, found)
            progress = replace(progress, done=progress.done + _words(batch))
            yield replace(progress, candidates=found)
