"""`copia measure`."""

import json
from dataclasses import asdict
from pathlib import Path

import click

_ROWS = (
    ("Tokens", "tokens", ",d"),
    ("Types", "types", ",d"),
    ("TTR", "ttr", ".4f"),
    ("Yule's I", "yule_i", ".3f"),
    ("Yule's K", "yule_k", ".1f"),
    ("MTLD", "mtld", ".1f"),
)


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--lang", "language", default="en", show_default=True, help="The files' language.")
@click.option(
    "--tokens",
    "tokeniser",
    type=click.Choice(["words", "lexicalrichness"], case_sensitive=False),
    default="words",
    show_default=True,
    help="What counts as a word. lexicalrichness gives that library's figures for the whole file.",
)
@click.option("--json", "as_json", is_flag=True, help="Print a list with one object a file.")
def measure(files: tuple[Path, ...], language: str, tokeniser: str, as_json: bool) -> None:
    """Measure the lexical diversity of books.

    \b
    Examples:
      copia measure novel.txt --lang en
      copia measure human.txt machine.txt --lang de --tokens lexicalrichness --json
    """
    from workbench.jobs import measure as job

    measurements = [job.measure(path, language, tokeniser) for path in files]
    for each in measurements:
        if labels := ", ".join(dict.fromkeys(aside.label for aside in each.asides)):
            note = (
                f"counted {labels} too, as LexicalRichness would"
                if each.whole_file
                else f"set aside {labels}"
            )
            click.echo(f"{each.path}: {note}.", err=True)

    if as_json:
        objects = [
            {"file": str(each.path), **asdict(each.diversity), "signature": each.signature}
            for each in measurements
        ]
        click.echo(json.dumps(objects, indent=2))
        return
    for each in measurements:
        click.echo(each.path)
        for label, name, style in _ROWS:
            figure = getattr(each.diversity, name)
            click.echo(f"  {label:<10}{'undefined' if figure is None else format(figure, style):>10}")
        click.echo(f"  {each.signature}")
