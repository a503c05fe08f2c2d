"""Every feature as a command and as a call of the Python API. everything.py runs and times them."""

import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sized_books import joined

from workbench.formats import all_formats
from workbench.progress import finish

LANGUAGES = ["--from", "en", "--to", "de"]
SOUGHT = "und"


@dataclass(frozen=True)
class Setting:
    books: Path  # one size's files, which are only read
    scratch: Path
    size: str
    cap: int  # words for the features that a model bounds; 0 for the whole book
    language_models: Path | None

    @property
    def words(self):
        return len((self.books / "source.lines").read_text(encoding="utf-8").split())

    @property
    def share(self):
        return min(self.cap / self.words, 1) if self.cap else 1

    def project(self):
        return Path(shutil.copy(self.books / "book.copia", self.scratch))

    def exported(self, suffix):
        """The book in a format, for importing. It is kept, since it takes as long as an export."""
        from workbench.jobs.export import export

        if not (path := self.books / f"exported{suffix}").exists():
            rendering = None if suffix in (".xlf", ".tmx") else "source"
            finish(export(self.project(), path, rendering=rendering))
        return path


@dataclass(frozen=True)
class Feature:
    name: str
    command: Sequence[object] | None = None  # what follows `copia`
    call: Callable[[], object] | None = None
    capped: bool = False


class Missing(Exception):
    """This computer lacks a model or data that the feature needs."""


def _job(job, *arguments, **options):
    return lambda: finish(job(*arguments, **options))


def starting(setting):
    yield Feature("Start-up", ["--version"])
    yield Feature("Help", ["--help"])


def importing(setting):
    from workbench.jobs.export import export
    from workbench.jobs.importing import import_file
    from workbench.jobs.new import new_project

    for known in (each for each in all_formats() if each.holds_books):
        suffix = known.suffixes[0]
        book = setting.books / "book.txt" if suffix == ".txt" else setting.exported(suffix)
        project, output = setting.scratch / f"{suffix[1:]}.copia", setting.scratch / f"back{suffix}"
        command = ["new", book, *LANGUAGES, "-o", project]
        yield Feature(f"Import {known.title}", command, _job(new_project, book, project, "en", "de"))
        if suffix not in (".txt", ".tmx"):
            command = ["export", project, "-o", output]
            yield Feature(f"Export into the book's own {known.title}", command, _job(export, project, output))
    for name, suffix in (("a reviewer's XLIFF", ".xlf"), ("a TMX memory", ".tmx")):
        file, project = setting.exported(suffix), setting.project()
        yield Feature(f"Import {name}", ["import", project, file], _job(import_file, project, file))


def exporting(setting):
    from workbench.jobs.export import export

    project = setting.project()
    for known in all_formats():
        output = setting.scratch / f"out{known.suffixes[0]}"
        yield Feature(
            f"Export {known.title}", ["export", project, "-o", output], _job(export, project, output)
        )


def aligning(setting):
    from workbench.jobs.align import align_files

    paths = [setting.scratch / f"{language}.txt" for language in ("en", "de")]
    for path in paths:
        path.write_text(joined(setting.size, path.stem, setting.share), encoding="utf-8")
    yield Feature("Align", ["align", *paths, *LANGUAGES], _job(align_files, *paths, "en", "de"), capped=True)


def tailoring(setting):
    from workbench.jobs.desk.desk import open_desk
    from workbench.jobs.desk.dial import NOTCHES, Dial
    from workbench.jobs.tailor import tailor

    for method in ("steered", "ranked", "plain"):
        project = setting.project()
        command = ["tailor", project, "--method", method]
        yield Feature(f"Tailor, {method}", command, _job(tailor, project, method=method))

    desk, dial, found = finish(open_desk(project)), Dial(), []
    yield Feature("Prepare the dial", call=lambda: found.append(dial.reach(desk)))
    yield Feature("Turn the dial", call=lambda: dial.plan(desk, found[0].asked(NOTCHES - 3)))


def measuring(setting):
    from workbench.jobs.measure import Request, measure
    from workbench.jobs.measuring import PROFILES, Need, Settings, all_measures

    def files(share):
        for name in ("machine", "source", "reference"):
            lines = (setting.books / f"{name}.lines").read_text(encoding="utf-8").splitlines(keepends=True)
            path = setting.scratch / f"{name}-{share}.lines"
            path.write_text("".join(lines[: round(len(lines) * share)]), encoding="utf-8")
            yield path

    def take(path, request):
        [found] = finish(measure(path, request))
        if missing := next((each.missing for each in found.results.values() if each.missing), None):
            raise Missing(missing)

    book, project = setting.books / "book.txt", setting.project()
    yield Feature("Measure a book", ["measure", book], _job(measure, book, Request()))
    yield Feature("Measure a project", ["measure", project], _job(measure, project, Request()))
    whole, part = list(files(1)), list(files(setting.share))
    settings = Settings(language_models=setting.language_models)
    needs = {each.key: each.needs for each in all_measures()}
    needs |= {key: () if key == "frequency_bands" else (Need.TAGGER,) for key in PROFILES}
    groups = {True: [], False: []}
    for key, needed in needs.items():
        capped = key == "ter" or Need.TAGGER in needed or Need.MODEL in needed
        groups[capped].append(key)
        machine, source, reference = part if capped else whole
        source, reference = (source if Need.SOURCE in needed else None), (reference if needed else None)
        request = Request("de", [key], settings, source, "en", reference, lines=True)
        yield Feature(f"Measure {key}", call=partial(take, machine, request), capped=capped)
    for capped, keys in groups.items():
        machine, source, reference = part if capped else whole
        options = ["--lang", "de", "--source", source, "--from", "en", "--reference", reference]
        options += ["--language-models", setting.language_models] if setting.language_models else []
        name = "Measure all that are model-bound" if capped else "Measure all the others"
        yield Feature(name, ["measure", machine, *options, "--measures", ",".join(keys)], capped=capped)


def comparing(setting):
    from workbench.jobs.comparing import Inputs, compare
    from workbench.jobs.reporting import FIGURES, Contents, report

    project, page = setting.project(), setting.scratch / "report.html"
    yield Feature("Compare", ["compare", project], _job(compare, Inputs((project,))))
    # A project cannot be cut short, so under a cap the figures that would tag all of it are left out.
    keys = tuple(key for key in FIGURES if not (setting.cap and key.startswith("pos-")))
    yield Feature(
        "Report, with no parts of speech" if setting.cap else "Report",
        ["report", project, "-o", page, "--figures", ",".join(keys)],
        _job(report, Inputs((project,)), page, contents=Contents(keys)),
    )


def working(setting):
    from workbench.book.text import Text
    from workbench.jobs.desk.concordance import concordance, similar
    from workbench.jobs.desk.desk import open_desk
    from workbench.jobs.desk.finding import Query
    from workbench.project.drafts import TYPED
    from workbench.project.store import open_project

    path, desks = setting.project(), []
    yield Feature("Open", call=lambda: desks.append(finish(open_desk(path))))
    if not desks:
        return
    [desk] = desks
    middle = desk.order[len(desk.order) // 2]
    yield Feature("Find", call=lambda: Query(SOUGHT).counts(desk.renderings["draft"], desk.order))
    yield Feature("Concordance of an absent word", call=lambda: concordance(desk, [], "quincunx"))
    yield Feature("Similar sentences", call=lambda: similar(desk, [], middle))

    def save():
        with project.transaction():
            project.drafts.write(middle, Text("Ein neuer Satz."), TYPED, confirmed=False)

    with open_project(path) as project:
        yield Feature("Save a sentence", call=save)
        yield Feature("Save a copy", call=lambda: project.copy_to(setting.scratch / "copy.copia"))


GROUPS = {
    "start": starting,
    "import": importing,
    "export": exporting,
    "align": aligning,
    "tailor": tailoring,
    "measure": measuring,
    "compare": comparing,
    "desk": working,
}
