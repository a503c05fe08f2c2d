"""`copia align`."""

from pathlib import Path

import click

from workbench.cli.options import device_option, language_options


@click.command()
@click.argument("book", metavar="SOURCE", type=click.Path(path_type=Path))
@click.argument("translation", metavar="TARGET", type=click.Path(path_type=Path))
@language_options(required=True)
@click.option("--lines", is_flag=True, help="Take each line as a sentence, and print links as [0, 1]:[0].")
@device_option
def align(book: Path, translation: Path, source: str, target: str, lines: bool) -> None:
    """Link a book's sentences to those of its translation.

    \b
    Examples:
      copia align novel.epub roman.docx --from en --to de
      copia align sentences.en sentences.de --from en --to de --lines
    """
    from workbench.cli.progress import follow
    from workbench.jobs.align import align_files, align_lines

    if lines:
        for link in follow(align_lines(book, translation, source, target)):
            click.echo(f"{list(link.sources)}:{list(link.targets)}")
        return
    for pair in follow(align_files(book, translation, source, target)):
        ours, theirs = " ".join(pair.source.split()), " ".join(pair.target.split())
        click.echo(f"{pair.confidence:.2f}  {ours or '(added)'}\n      {theirs or '(omitted)'}\n")
