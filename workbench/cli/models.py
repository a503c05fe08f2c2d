"""`copia models`: list, fetch and remove models and language data."""

from collections.abc import Sequence

import click

_source = click.option("--from", "source", metavar="LANGUAGE", help="The book's language, such as en.")
_target = click.option("--to", "target", metavar="LANGUAGE", help="The translation's language, such as de.")


@click.group(invoke_without_command=True)
@click.pass_context
def models(context: click.Context) -> None:
    """List, fetch and remove models, taggers and dictionaries.

    \b
    copia models list --from en --to nl
    copia models fetch --from en --to nl
    copia models fetch freedict-eng-nld
    copia models remove Helsinki-NLP/opus-mt-en-nl
    """
    if context.invoked_subcommand is None:
        context.invoke(list_)


@models.command("list")
@_source
@_target
def list_(source: str | None, target: str | None) -> None:
    """Show the catalogue, best first, and what is in the cache."""
    from workbench.jobs.models import list_language_data, list_models

    listings = list_models(source, target)
    if not listings:
        click.echo("The catalogue has no model for that; `copia models` lists them all.", err=True)
        return
    rows = [("Model", "From", "To", "Licence", "Size")]
    for listing in listings:
        size = _size(listing.size, listing.cached)
        languages = _languages(listing.sources), _languages(listing.targets)
        rows.append((listing.name, *languages, listing.licence or "unknown", size))
    _print(rows)
    rows = [("Language data", "For", "Of", "Licence", "Size")]
    for data in list_language_data(source, target):
        size = "installed" if data.installed else _size(data.size, data.cached)
        rows.append((data.name, data.use, " to ".join(data.languages), data.licence, size))
    if rows[1:]:
        click.echo()
        _print(rows)


@models.command()
@click.argument("name", required=False)
@_source
@_target
def fetch(name: str | None, source: str | None, target: str | None) -> None:
    """Download and convert a model, to work without a network.

    NAME is one that `copia models` lists, a model on the Hugging Face hub, or a folder.
    Without it, give --from and --to.
    """
    from workbench.cli.progress import follow
    from workbench.jobs.models import fetch_model

    model = follow(fetch_model(name, source, target))
    click.echo(f"{model.name} is ready in {model.folder}")


@models.command()
@click.argument("name")
def remove(name: str) -> None:
    """Delete a model or language data from the cache. A folder that it came from is left alone."""
    from workbench.cli.progress import follow
    from workbench.jobs.models import remove_model

    freed = follow(remove_model(name))
    click.echo(f"Removed {name}, which took {_megabytes(freed)}.")


def _print(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())


def _size(size: int, cached: bool) -> str:
    return f"{_megabytes(size)} {'cached' if cached else 'to download'}"


def _languages(codes: tuple[str, ...]) -> str:
    return f"any of {len(codes)}" if len(codes) > 4 else " ".join(codes) or "-"


def _megabytes(size: int) -> str:
    return f"{size / 10**6:,.{0 if size >= 10**6 else 1}f} MB"
