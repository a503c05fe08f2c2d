"""`copia measure`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from workbench.cli.progress import follow

if TYPE_CHECKING:
    from workbench.jobs.measure import Measurement


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--lang", "language", default="", metavar="L", help="The files' language. A project knows its own."
)
@click.option(
    "--measures",
    "-m",
    multiple=True,
    metavar="KEY,...",
    help="Measures, profiles (frequency_bands, pos_tokens, pos_types), families (lexical, synonyms, "
    "morphology, structure, quality), or all.",
)
@click.option("--source", type=Path, metavar="FILE", help="The text that was translated, line for line.")
@click.option("--from", "source_language", default="", metavar="L", help="The source's language.")
@click.option("--reference", type=Path, metavar="FILE", help="A human translation, line for line.")
@click.option("--lines", is_flag=True, help="Read each line as a sentence, and not the file as a book.")
@click.option(
    "--rendering", "renderings", multiple=True, metavar="NAME", help="Of a project. May be repeated."
)
@click.option(
    "--batch", type=int, metavar="N", help="Average TTR, Yule's and MTLD over batches of N sentences."
)
@click.option(
    "--tokens",
    "tokeniser",
    type=click.Choice(["words", "lexicalrichness"], case_sensitive=False),
    default="words",
    show_default=True,
    help="What counts as a word. lexicalrichness gives that library's figures for the whole file.",
)
@click.option(
    "--dictionary", type=Path, metavar="PATH", help="For the synonyms: your own list, or FreeDict's."
)
@click.option("--pipelines", type=Path, metavar="FOLDER", help="Your own spaCy pipelines.")
@click.option(
    "--language-models", type=Path, metavar="FOLDER", help="For the perplexities: from `copia train lm`."
)
@click.option("--json", "as_json", is_flag=True, help="Print a list with one object a file or rendering.")
def measure(
    files: tuple[Path, ...],
    *,
    language: str,
    measures: tuple[str, ...],
    source: Path | None,
    source_language: str,
    reference: Path | None,
    lines: bool,
    renderings: tuple[str, ...],
    batch: int | None,
    tokeniser: str,
    dictionary: Path | None,
    pipelines: Path | None,
    language_models: Path | None,
    as_json: bool,
) -> None:
    """Measure books, line-parallel files or a project's renderings.

    \b
    Examples:
      copia measure novel.txt --lang en
      copia measure human.txt machine.txt --lang de --tokens lexicalrichness --json
      copia measure out.de --lang de --source in.en --from en --reference ref.de --measures all
      copia measure novel.copia --rendering tailored --measures lexical,morphology
    """
    from workbench.jobs import measure as job
    from workbench.jobs.measuring import Settings

    settings = Settings(tokeniser, batch, dictionary, pipelines, language_models)
    keys = ",".join(measures).split(",")
    request = job.Request(language, keys, settings, source, source_language, reference, lines, renderings)
    measurements = [each for path in files for each in follow(job.measure(path, request))]
    for note in dict.fromkeys(f"{each.path}: {note}" for each in measurements for note in each.notes):
        click.echo(note, err=True)
    lacking: dict[str, dict[str, None]] = {}
    for key, reason in (item for each in measurements for item in _missing(each).items()):
        lacking.setdefault(reason, {})[key] = None
    for reason, missed in lacking.items():
        click.echo(f"{', '.join(missed)}: {reason}", err=True)

    if as_json:
        click.echo(json.dumps(list(map(_object, measurements)), indent=2))
    else:
        click.echo("\n".join(row for each in measurements for row in _rows(each)))


def _missing(found: "Measurement") -> dict[str, str]:
    return {key: each.missing for key, each in found.results.items() if each.missing}


def _object(found: "Measurement") -> dict[str, Any]:
    ratios = {f"{key}_ratio": found.ratios(key) for key in found.reference_profiles}
    return {
        "file": str(found.path),
        **({"rendering": found.rendering} if found.rendering else {}),
        **{key: figure.value for key, figure in found.figures.items()},
        **{key: profile.counts or None for key, profile in found.profiles.items()},
        **{key: each or None for key, each in ratios.items()},
        "signature": found.signature,
        "signatures": {key: each.signature for key, each in found.results.items() if each.signature},
        "missing": _missing(found),
    }


def _rows(found: "Measurement") -> Iterator[str]:
    from workbench.jobs.measuring import PROFILES, QUICK, measures_named

    yield f"{found.path}: {found.rendering}" if found.rendering else str(found.path)
    measures = measures_named(found.figures)
    width = max([9, *(len(each.name) for each in measures)]) + 1
    for each in measures:
        figure = found.figures[each.key]
        absent = "missing" if figure.missing else "undefined"
        shown = absent if figure.value is None else f"{figure.value:,.{each.digits}f}"
        yield f"  {each.name:<{width}}{shown:>10}"
    for key, profile in found.profiles.items():
        ratios = found.ratios(key)
        beside = ", and over the reference" if ratios else ""
        yield f"  {PROFILES[key]}{': missing' if profile.missing else beside}"
        for label, count in profile.counts.items():
            ratio = ratios.get(label)
            yield f"    {label:<14}{count:>10,}{'' if ratio is None else f'{ratio:8.2f}'}"
    yield f"  {found.signature}"
    signed: dict[str, list[str]] = {}
    for key, result in found.results.items():
        if result.signature and key not in QUICK:
            signed.setdefault(result.signature, []).append(key)
    yield from (f"  {', '.join(keys)}: {signature}" for signature, keys in signed.items())
