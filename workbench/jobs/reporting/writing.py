"""Writing a report, one figure, the tables, or a folder of them all: whole or not at all."""

from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from workbench.errors import CopiaError
from workbench.jobs.comparing import Comparison, Inputs, Plan, compare, refuse_input, tables
from workbench.jobs.comparing.table import WRITERS
from workbench.jobs.reporting.examples import named_units
from workbench.jobs.reporting.gallery import FIGURES, Plate, figures, figures_named
from workbench.jobs.reporting.material import Material
from workbench.jobs.reporting.page import Contents, page
from workbench.progress import Job, Progress
from workbench.project.store import SUFFIX
from workbench.saving import check_destination, saved_whole

PAGES, PICTURES = (".html", ".htm"), (".png", ".svg", ".pdf")

_PLAN, _CONTENTS = Plan(), Contents()


def report(
    inputs: Inputs, output: Path, plan: Plan = _PLAN, contents: Contents = _CONTENTS
) -> Job[list[Path]]:
    """Compare, and then `write_report`. What can be refused is refused before the long work."""
    files = inputs.files()
    contents = _checked(output, contents, files)
    if any(path.is_dir() for path in inputs.paths):
        _refuse_book_folder(output, files)
    return (yield from write_report((yield from compare(inputs, plan)), output, contents))


def write_report(
    compared: Comparison | Material, output: Path, contents: Contents = _CONTENTS
) -> Job[list[Path]]:
    """By extension: a page, one figure or the tables; with none, a folder of all. Gives the files written."""
    material = compared if isinstance(compared, Material) else Material(compared)
    inputs = [Path(origin.file) for volume in material.volumes for origin in volume.origins]
    inputs += filter(None, [material.comparison.plan.settings.dictionary])
    contents, suffix = _checked(output, contents, inputs), _suffix(output)
    named_units(material.volumes, contents.examples)
    plates = [] if suffix in WRITERS else (yield from figures(material, contents.figures))
    if suffix in WRITERS:
        files = {output: WRITERS[suffix](tables(material.comparison)).encode(errors="replace")}
    elif suffix in PICTURES:
        files = {output: _picture(plates[0], suffix)}
    elif suffix in PAGES:
        files = {output: (yield from page(material, plates, contents)).encode()}
    else:
        files = {output / "report.html": (yield from page(material, plates, contents)).encode()}
        for done, plate in enumerate(plates):
            yield Progress("Drawing", done, len(plates), "figures")
            for kind in PICTURES if plate.chart else ():
                files[output / f"figure-{plate.key}{kind}"] = _picture(plate, kind)
        for table in tables(material.comparison):
            for kind, write in WRITERS.items():
                files[output / f"table-{table.key}{kind}"] = write([table]).encode(errors="replace")
    _save(files, inputs)
    if absent := [plate.key for plate in plates if not plate.chart]:
        yield Progress("Saving", notice=f"Not drawn: {', '.join(absent)}. The report says what each needs.")
    return list(files)


def _suffix(output: Path) -> str:
    """Empty for a folder."""
    return "" if output.is_dir() else output.suffix.lower()


def _checked(output: Path, contents: Contents, inputs: Iterable[Path]) -> Contents:
    refuse_input(output, inputs)
    keys, suffix = figures_named(contents.figures), _suffix(output)
    if suffix not in ("", *PAGES, *PICTURES, *WRITERS):
        raise CopiaError(
            f"Copia cannot tell what {output.name} should be; end its name in .html for a report, .png, .svg "
            "or .pdf for a figure, or .csv, .tex or .json for the tables, or name a folder."
        )
    if not output.is_dir():
        check_destination(output, replace=bool(suffix))
    if suffix in PICTURES and len(keys) != 1:
        if output.stem.lower() not in keys:
            raise CopiaError(
                f"{output.name} can hold one figure; choose it with --figures ({', '.join(FIGURES)}), "
                "or name a folder for them all."
            )
        keys = [output.stem.lower()]
    return replace(contents, figures=tuple(keys))


def _refuse_book_folder(output: Path, inputs: Iterable[Path]) -> None:
    folder = (output.parent if _suffix(output) else output).resolve()
    texts = (path for path in inputs if path.suffix.lower() != SUFFIX)
    if _suffix(output) in ("", *PAGES) and any(path.parent.resolve() == folder for path in texts):
        raise CopiaError(
            f"A report in {folder} would later be read as one of that book's translations; put it elsewhere."
        )


def _picture(plate: Plate, suffix: str) -> bytes:
    from workbench.charts.files import rendered

    if plate.chart is None:
        raise CopiaError(f"“{plate.title}” cannot be drawn. {plate.needs}")
    return rendered(plate.chart, suffix[1:])


def _save(files: Mapping[Path, bytes], inputs: Iterable[Path]) -> None:
    """No file takes its name until all have been written."""
    for path in files:
        refuse_input(path, inputs)
    folder = next(iter(files)).parent
    new = not folder.exists()
    try:
        folder.mkdir(exist_ok=True)
        with ExitStack() as stack:
            for path, data in files.items():
                stack.enter_context(saved_whole(path, replace=True)).write_bytes(data)
    except OSError as error:
        raise CopiaError(f"{folder} cannot be made ({error.strerror}); choose another place.") from error
    finally:
        if new:
            with suppress(OSError):  # it has its files
                folder.rmdir()
