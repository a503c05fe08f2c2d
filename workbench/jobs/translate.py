"""The main job: a book or a project in, a tailored translation out."""

import hashlib
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from workbench.book.address import address_named
from workbench.book.languages import language_code, language_name
from workbench.book.structure import PLAIN, REFERENCE, TAILORED, Book
from workbench.devices import Placed, choose_device, device_named, on_device
from workbench.engines.models import Model
from workbench.engines.search import BEAM, EFFORTS, FORKS, OFFERS, QUICK, THOROUGH, WIDE, Search
from workbench.engines.text_process import TextModel
from workbench.errors import CopiaError
from workbench.jobs.address import store_address, supply
from workbench.jobs.aim import RANKED, Aim, last_aim, tailoring_recipe
from workbench.jobs.batches import recipe_of, translate_remaining
from workbench.jobs.engines import obtain, text_model, try_out
from workbench.jobs.export import check_export, check_project_export, export
from workbench.jobs.importing import import_file
from workbench.jobs.methods import absence, method_for
from workbench.jobs.new import Submission, names_project, submit, with_reference
from workbench.jobs.originality import classifier_of, needed_classifier
from workbench.jobs.ranking import PAPER_SEARCHES, check_rank, placed
from workbench.jobs.tailor import Outcome, choose
from workbench.progress import Job
from workbench.project.runs import Run
from workbench.project.store import SUFFIX, Project, open_project
from workbench.saving import check_destination

MOST_CANDIDATES = 50
LONGEST_STYLE = 2000  # characters
_OFFERS = {QUICK: 1, FORKS: 5, THOROUGH: 10}  # what each effort asks of a text engine
SEARCHES = (FORKS, QUICK, THOROUGH, BEAM, *PAPER_SEARCHES)


@dataclass(frozen=True, slots=True)
class Options:
    """What is left out stays as the project last had it, or takes its default in a new project."""

    model: str | None = None  # a name on the hub, a folder, or an engine's KEY:NAME
    device: str | None = None  # auto, cpu, cuda or mps; by default `devices.preference()`
    method: str | None = None
    search: str | None = None
    candidates: int | None = None
    seed: int | None = None
    reference: Path | None = None  # a human translation to add, unless the project has it already
    classifier: Path | str | None = None  # the user's own, or "shipped"
    shelf: Path | str | None = None  # likewise; it implies the ranked method, as a rank does
    rank: int | None = None
    address: str | None = None  # for the book: familiar, formal, the language's own word, or none
    effort: str | None = None  # quick, default or thorough: a name for one of the searches
    keep_tenses: bool | None = None  # leave the narration in the model's own tenses
    style: str | None = None  # a note for a language model; an empty one clears it

    def __post_init__(self) -> None:
        if self.effort is not None:
            if self.effort not in EFFORTS:
                raise CopiaError(f"There is no effort {self.effort!r}; choose one of {', '.join(EFFORTS)}.")
            if self.search not in (None, EFFORTS[self.effort]):
                raise CopiaError("An effort chooses the search; give --effort or --search, not both.")
            object.__setattr__(self, "search", EFFORTS[self.effort])
        if self.device is not None:
            object.__setattr__(self, "device", device_named(self.device))
        if self.search not in (None, *SEARCHES):
            raise CopiaError(f"There is no search {self.search!r}; choose one of {', '.join(SEARCHES)}.")
        if self.candidates is not None and not 1 <= self.candidates <= MOST_CANDIDATES:
            raise CopiaError(f"Ask for between 1 and {MOST_CANDIDATES} candidates, not {self.candidates}.")
        if self.style is not None:
            object.__setattr__(self, "style", " ".join(self.style.split()))
        if len(self.style or "") > LONGEST_STYLE:
            raise CopiaError(f"A style note can have {LONGEST_STYLE:,} characters; shorten this one.")
        object.__setattr__(self, "method", method_for(self.method, self.shelf, self.rank))

    def search_after(self, run: Run | None, aim: Aim | None = None) -> Search:
        """`run` and `aim` are the project's last."""
        last = _search_of(run)
        if text_model(self.model) if self.model else last.kind == OFFERS:
            return self.offers_after(run)
        if self.style:
            raise CopiaError("A neural model takes no style note; choose a language model, as llm:NAME.")
        last = Search(seed=last.seed) if last.kind == OFFERS else last
        kind = self.search or (BEAM if self.candidates else last.kind)
        ranked = (self.method or (aim and aim.method)) == RANKED
        # With nothing asked for, a project that was ranked from a quicker search keeps its candidates.
        if ranked and (self.method or self.search or self.candidates):
            kind = self.search or (last.kind if last.kind in PAPER_SEARCHES else BEAM)
            kind = WIDE if kind == BEAM else kind
        usual = last.candidates if kind == last.kind else PAPER_SEARCHES.get(kind, Search().candidates)
        return Search(kind, self.candidates or usual, last.seed if self.seed is None else self.seed)

    def offers_after(self, run: Run | None) -> Search:
        """The same for a text engine."""
        last = _search_of(run)
        if self.search and not self.effort:
            raise CopiaError(
                f"The search {self.search} needs a neural model; ask this engine for --candidates N instead."
            )
        usual = last.candidates if last.kind == OFFERS and not self.search else _OFFERS[self.search or FORKS]
        return Search(OFFERS, self.candidates or usual, last.seed if self.seed is None else self.seed)

    def aim_after(self, last: Aim) -> Aim:
        aim = last.with_files(self.classifier, self.shelf).with_tenses(self.keep_tenses)
        if self.method:
            return replace(aim, method=self.method, rank=self.rank, candidates=None)
        return replace(aim, candidates=None) if self.search or self.candidates else aim


def _search_of(run: Run | None) -> Search:
    return Search(run.recipe.search, run.recipe.candidates, run.recipe.seed) if run else Search()


def last_style(project: Project) -> str:
    """The note of the run in use, or else of the last text engine's: a neural run between keeps it."""
    runs = (project.runs.current(), *reversed(project.runs.all()))
    return next((run.recipe.style for run in runs if run and run.recipe.search == OFFERS), "")


def translate(
    path: Path,
    output: Path | None = None,
    *,
    source: str | None = None,
    target: str | None = None,
    options: Options = Options(),
) -> Job[Outcome]:
    """Translate a book, or finish a project, and tailor it. `output` is a project or any export format.

    Work is committed batch by batch, and the same call carries on after an interruption.
    """
    return on_device(options.device, _translate(path, output, source, target, options))


def _translate(
    path: Path, output: Path | None, source: str | None, target: str | None, options: Options
) -> Job[Outcome]:
    yield from choose_device()  # a GPU that cannot be used is refused before anything is fetched or written
    if names_project(path):
        return (yield from _translate_project(path, output, source, target, options))
    if not (source and target):
        raise CopiaError("Name the book's language and the translation's, as in --from en --to de.")
    submission = yield from submit(path, source, target)
    return (yield from _translate_book(submission, output or Path(path.stem + SUFFIX), options))


def _translate_project(
    path: Path, output: Path | None, source: str | None, target: str | None, options: Options
) -> Job[Outcome]:
    with open_project(path) as project:
        _check_languages(project, source, target)
        if output and not names_project(output):
            check_project_export(output, project)
        elif output and not output.exists():
            project.copy_to(output)
        elif output:
            _check_begun(output, Submission(project.book(), project.original(), project.target_language))
    if output is None or names_project(output):
        return (yield from _carry_on(output or path, options))
    outcome = yield from _carry_on(path, options)
    yield from export(path, output)
    return replace(outcome, path=output)


def _translate_book(submission: Submission, output: Path, options: Options) -> Job[Outcome]:
    if options.address is not None:
        address_named(options.address, submission.target_language)
    project = output
    if not names_project(output):
        check_export(output, submission.original)
        if options.reference and output.exists() and output.resolve() == options.reference.resolve():
            raise CopiaError(f"{output} is the reference; give the translation another name.")
        # Until the export is whole, the work lies beside it, where the same command will find it.
        pair = f"{submission.book.language} {submission.target_language}".encode()
        digest = hashlib.sha256(pair + submission.original.data).hexdigest()[:8]
        project = output.with_name(f"{output.name}.unfinished-{digest}{SUFFIX}")
    model = aim = None
    if not project.exists():
        check_destination(project, replace=False)
        aim = yield from _feasible(
            options.aim_after(Aim()), options.search_after(None), submission.book, submission.target_language
        )
        if options.reference:
            submission = yield from with_reference(submission, options.reference)
        model = yield from obtain(options.model, submission.book.language, submission.target_language)
        yield from try_out(model, submission.book.language, submission.target_language)
    if project.exists():  # by now, perhaps from the same command in another terminal
        _check_begun(project, submission)
    else:
        submission.store(project)
    outcome = yield from _carry_on(project, options, model, aim)
    if project != output:
        yield from export(project, output)
        if not outcome.untranslated:
            project.unlink(missing_ok=True)
    return replace(outcome, path=output)


def _carry_on(
    path: Path, options: Options, model: Model | TextModel | None = None, aim: Aim | None = None
) -> Job[Outcome]:
    if options.reference:
        yield from import_file(path, options.reference, REFERENCE)
    with open_project(path) as project:
        run, last = project.runs.current(), last_aim(project)
        search = options.search_after(run, last)
        if aim is None:
            wanted = options.aim_after(last)
            aim = yield from _feasible(wanted, search, project.book(), project.target_language)
        if options.address is not None:
            store_address(project, options.address)
        style = last_style(project) if options.style is None else options.style
        style = style if search.kind == OFFERS else ""
        if model is None:
            name = options.model or (run.recipe.model if run else None)
            languages = project.source_language, project.target_language
            model = yield from obtain(name, *languages, typed=bool(options.model))
            if not run or run.recipe != recipe_of(model, search, style):
                yield from try_out(model, *languages, project.book() if run else None)
        device = yield from choose_device()
        yield Placed(f"Starting on the {device.name}", device=device)
        book = None
        while book != (book := project.book()):  # the user may split a segment meanwhile
            with closing(translate_remaining(project, book, model, search, device.kind, style)) as steps:
                begun = next(steps)
                if aim != last and (run := project.runs.current()):
                    # So that a run which is stopped and taken up again is still tailored as was asked.
                    with project.transaction():
                        project.runs.add(TAILORED, tailoring_recipe(run, last := aim))
                yield begun
                yield from steps
            yield from supply(project, book, model)
        return (yield from choose(project, book, last_aim(project)))


def _feasible(aim: Aim, search: Search, book: Book, target_language: str) -> Job[Aim]:
    """Refuse now what tailoring would refuse after an hour of translating."""
    if absent := absence(aim):
        raise CopiaError(absent)
    if aim.method == RANKED:
        check_rank(aim, search.candidates)
        needed_classifier(aim, target_language)
        return (yield from placed(aim, book))
    if aim.classifier and aim.method != PLAIN:
        classifier_of(aim, target_language)
    return aim


def _check_begun(path: Path, submission: Submission) -> None:
    with open_project(path) as project:
        if project.original().data != submission.original.data:
            raise CopiaError(f"{path.name} holds another book, or another version of it; choose a new name.")
        _check_languages(project, submission.book.language, submission.target_language)


def _check_languages(project: Project, source: str | None, target: str | None) -> None:
    held = project.source_language, project.target_language
    if (language_code(source or held[0]), language_code(target or held[1])) != held:
        pair = " to ".join(map(language_name, held))
        raise CopiaError(f"{project.path.name} translates {pair}; make a new project for other languages.")
