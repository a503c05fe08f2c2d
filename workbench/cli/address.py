import re
from pathlib import Path

import click

from workbench.cli.options import device_option
from workbench.cli.progress import follow

_LISTED = 20  # segments


def _ends(_context: click.Context, _option: click.Parameter, typed: str | None) -> tuple[int, int] | None:
    if typed is None:
        return None
    if not (ends := re.fullmatch(r"\s*(\d{1,9})\s*(?:[-\u2013]\s*(\d{1,9})\s*)?", typed)):
        raise click.BadParameter("give a segment's number or a range, as in 40-52.")
    return int(ends[1]), int(ends[2] or ends[1])


@click.command()
@click.argument("project", type=Path)
@click.argument("form", required=False)
@click.option("--chapter", type=int, metavar="N", help="Only for this chapter, counted from 1.")
@click.option("--segments", callback=_ends, metavar="A-B", help="Only for these segments.")
@device_option
def address(project: Path, form: str | None, chapter: int | None, segments: tuple[int, int] | None) -> None:
    """Set the form of address, or with no FORM list the settings.

    FORM is familiar, formal, the language's own word (du, Sie, tu, vous...), or none to clear a setting.
    A translated book is then tailored again, with new candidates where it needs them.

    \b
      copia address novel.copia du
      copia address novel.copia formal --chapter 3
      copia address novel.copia none --segments 40-52
    """
    from workbench.jobs.address import set_address, standing
    from workbench.jobs.translate import translate

    if form is None and (chapter is not None or segments):
        raise click.UsageError("Name the form of address to set there, or none to clear it.")
    if form is not None:
        if set_address(project, form, chapter=chapter, segments=segments).translated:
            follow(translate(project))
        else:
            click.echo("This takes effect when you next run copia translate.")
    now = standing(project)
    for setting in now.settings:
        click.echo(f"{setting.form} ({setting.word}): {setting.place}")
    if not now.settings:
        click.echo("No form of address is set.")
    if astray := now.misaddressed:
        listed = ", ".join(map(str, astray[:_LISTED])) + (", ..." if astray[_LISTED:] else "")
        click.echo(f"Tailored segments that still have the other form: {len(astray):,} ({listed}).")
