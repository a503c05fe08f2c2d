"""Setting the form of address, and having the model supply it where no candidate has it."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence, Set
from concurrent.futures import wait
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path

from workbench.book.address import Address, address_named, pronouns, words_for
from workbench.book.candidate import Candidate
from workbench.book.structure import TAILORED, Book, ParagraphKind, Segment
from workbench.book.text import Text
from workbench.devices import CPU, choose_device
from workbench.engines.models import Model
from workbench.engines.process import IN_FLIGHT, ModelProcess
from workbench.engines.search import BEAM, OFFERS, Search
from workbench.engines.text_process import TextModel
from workbench.errors import CopiaError
from workbench.jobs.asking import Answers, answers, by_segment
from workbench.jobs.choices import choices_for, misaddressed
from workbench.jobs.engines import obtain
from workbench.progress import Job, Progress
from workbench.project.runs import Run
from workbench.project.store import Project, open_project

_SEARCH = Search(BEAM, 5)
_STRETCH, _GPU_STRETCH = 200, 4000  # segments of the book that a batch is drawn from
_LONGEST_PASSAGE = 20  # segments; the others of a paragraph only show open quotations, and what is a name

Passage = Sequence[Segment]


@dataclass(frozen=True, slots=True)
class Setting:
    place: str  # "the book", "chapter 3 (The Weir)" or "segments 40-52"
    form: Address
    word: str  # the language's own


@dataclass(frozen=True, slots=True)
class Standing:
    settings: tuple[Setting, ...]  # the widest first
    misaddressed: tuple[int, ...]  # segments whose tailored text has the other form
    translated: bool  # every segment has candidates


@dataclass(frozen=True, slots=True)
class Supplied(Progress):
    """Progress with the candidates that have just been added to a run's own."""

    run: Run | None = None
    candidates: Mapping[int, Sequence[Candidate]] = field(default_factory=dict)


def set_address(
    path: Path, form: str, *, chapter: int | None = None, segments: tuple[int, int] | None = None
) -> Standing:
    """For the book, a chapter, or the segments from one id to another. The next `translate` acts on it.

    `form` is familiar, formal, the language's own word for either, or none to clear the setting.
    """
    with open_project(path) as project:
        store_address(project, form, chapter=chapter, segments=segments)
    return standing(path)


def store_address(
    project: Project, form: str, *, chapter: int | None = None, segments: tuple[int, int] | None = None
) -> None:
    named = address_named(form, project.target_language)
    if chapter is not None and segments is not None:
        raise CopiaError("Set the form of address for a chapter or for some segments, not for both at once.")
    with project.transaction():
        held = project.addresses.get()
        if segments is not None:
            held = held.with_segments(_between(project.book(), *segments), named)
        elif chapter is None:
            held = held.with_book(named)
        elif 1 <= chapter <= (last := project.book().chapters[-1].id):
            held = held.with_chapter(chapter, named)
        else:
            raise CopiaError(f"The book has no chapter {chapter}; choose one from 1 to {last}.")
        project.addresses.replace(held)


def _between(book: Book, *ends: int) -> list[int]:
    """In reading order, which after a split or a merge is not that of the ids."""
    order = [segment.id for segment in book.segments()]
    if missing := [end for end in ends if end not in order]:
        raise CopiaError(f"The book has no segment {missing[0]}; the window shows each sentence's number.")
    first, last = sorted(map(order.index, ends))
    return order[first : last + 1]


def standing(path: Path) -> Standing:
    with open_project(path) as project:
        book, held, language = project.book(), project.addresses.get(), project.target_language
        tailored = project.renderings.get(TAILORED)
    places = [("the book", held.book)]
    for chapter in book.chapters:
        title = f" ({chapter.title})" if chapter.title else ""
        places.append((f"chapter {chapter.id}{title}", held.chapters.get(chapter.id)))
    for form, run in groupby((segment.id for segment in book.segments()), held.segments.get):
        first, *rest = run
        places.append((f"segments {first}-{rest[-1]}" if rest else f"segment {first}", form))
    return Standing(
        tuple(Setting(place, form, words_for(language)[form]) for place, form in places if form),
        misaddressed(book, tailored, held.by_segment(book), language),
        all(segment.id in tailored for segment in book.segments()),
    )


def supply_address(path: Path) -> Job[None]:
    """Only the model's part: the tailored text stays as it is."""
    with open_project(path) as project:
        yield from supply(project, project.book())


def supply(project: Project, book: Book, model: Model | TextModel | None = None) -> Job[None]:
    """Ask the run's model, once for each segment and form, where no sound candidate has the form set."""
    run = project.runs.current()
    if run is None or not (wanting := _wanting(project, book, run)):
        return
    model = model or (
        yield from obtain(run.recipe.model, book.language, project.target_language, typed=False)
    )
    device = yield from choose_device()
    progress = Supplied("Changing the address", 0, sum(map(len, wanting.values())), "sentences", run=run)
    for form, segments in wanting.items():
        if isinstance(model, TextModel):
            # With the run's own seed, an engine that was told the form at first would say the same again.
            search = Search(OFFERS, run.recipe.candidates, run.recipe.seed + 1)
            work = answers(project, book, segments, model, search, run.recipe.style)
        else:
            work = _decoded(book, segments, model, project.target_language, form, device.kind)
        with closing(work):
            for batch in work:
                found = {segment: own for segment, own in batch.items() if own and segment.id in segments}
                progress = replace(progress, done=progress.done + len(found))
                yield replace(progress, candidates=_commit(project, run, form, found) if found else {})


def _decoded(book: Book, wanted: Set[int], model: Model, target: str, form: Address, device: str) -> Answers:
    waiting = deque(_batches(book, wanted, _STRETCH if device == CPU else _GPU_STRETCH))
    with ModelProcess(model, book.language, target, address=form, device=device) as process:
        asked = deque(process.translate(_texts(batch), _SEARCH) for batch in list(waiting)[:IN_FLIGHT])
        while asked:
            if len(waiting) > len(asked):
                asked.append(process.translate(_texts(waiting[len(asked)]), _SEARCH))
            batch, answer = waiting.popleft(), asked.popleft()
            while not wait([answer], timeout=0.1).done:
                yield {}
            yield by_segment(batch, answer.result())


def _wanting(project: Project, book: Book, run: Run) -> dict[Address, set[int]]:
    if not (forms := project.addresses.get().by_segment(book)):
        return {}
    asked, candidates = project.addresses.asked(run.id), project.candidates.all()
    spoken = (s for p in book.paragraphs() if p.kind is not ParagraphKind.VERBATIM for s in p.segments)
    segments = [
        s for s in spoken if s.id in forms and s.id in candidates and (s.id, forms[s.id]) not in asked
    ]
    choices = choices_for(
        segments, candidates, {}, (), book.language, project.target_language, addresses=forms
    )
    wanting = defaultdict(set)
    for segment, choice in zip(segments, choices, strict=True):
        if choice.usual in choice.astray:
            wanting[forms[segment.id]].add(segment.id)
    return wanting


def _batches(book: Book, wanted: Set[int], stretch: int) -> Iterator[list[Passage]]:
    """Each is drawn from a fixed stretch of the book, so a resumed run repeats an unbroken one's."""
    batch: list[Passage] = []
    passed = 0
    for paragraph in book.paragraphs():
        for start in range(0, len(paragraph.segments), _LONGEST_PASSAGE):
            passage = paragraph.segments[start : start + _LONGEST_PASSAGE]
            passed += len(passage)
            if any(segment.id in wanted for segment in passage):
                batch.append(passage)
            if passed >= stretch:
                yield from [batch] if batch else []
                batch, passed = [], 0
    if batch:
        yield batch


def _texts(batch: Sequence[Passage]) -> list[list[Text]]:
    return [[segment.text for segment in passage] for passage in batch]


def _commit(
    project: Project, run: Run, form: Address, found: Mapping[Segment, Sequence[Candidate]]
) -> dict[int, Sequence[Candidate]]:
    """Store those that are of use after the segment's own, whose ranks stay. Returns them."""
    reader = pronouns(project.source_language, project.target_language)
    added: dict[int, Sequence[Candidate]] = {}
    with project.transaction():
        for segment, candidates in found.items():
            held = project.candidates.of(run.id, segment.id)
            known = {each.text.plain for each in held}
            new = [
                each
                for each in candidates
                if each.text.plain not in known
                and form.other not in reader.forms(segment.text.plain, each.text.plain)
            ]
            if held and new:
                added[segment.id] = new
                project.candidates.add(run.id, {segment.id: [*held, *new]})
        project.addresses.note_asked(run.id, [segment.id for segment in found], form)
    return added
