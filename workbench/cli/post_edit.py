"""`copia post-edit`."""

from pathlib import Path

import click

from workbench.cli.options import device_option
from workbench.cli.progress import follow


@click.command("post-edit", no_args_is_help=True)
@click.argument("path", metavar="PROJECT|FILE", type=Path)
@click.option("--model", "editor", type=Path, metavar="DIR", required=True, help="From `copia train ape`.")
@click.option("--rendering", metavar="NAME", help="In a project: which to edit.  [default: plain]")
@click.option("--as", "name", metavar="NAME", help="The new rendering's name.  [default: ape, or NAME-ape]")
@click.option("-o", "--output", type=Path, metavar="FILE", help="For a text file: the new one.")
@device_option
def post_edit(path: Path, editor: Path, rendering: str | None, name: str | None, output: Path | None) -> None:
    """Apply a post-editor to a translation. A sentence that it would spoil stays as it is.

    \b
      copia post-edit novel.copia --model editor
      copia post-edit novel.copia --model editor --rendering tailored --as polished
      copia post-edit machine.txt --model editor -o edited.txt
    """
    from workbench.errors import CopiaError
    from workbench.jobs.new import names_project
    from workbench.jobs.post_editing import post_edit_file, post_edit_project

    if names_project(path):
        if output:
            raise CopiaError("A project gains a rendering; leave out -o, and save it with `copia export`.")
        outcome = follow(post_edit_project(path, editor, rendering or "plain", name))
        made = f"Added the rendering {outcome.name!r}"
    else:
        if rendering or name or not output:
            raise CopiaError(
                "A text file is edited into a new one; give -o FILE, and no --rendering or --as."
            )
        outcome = follow(post_edit_file(path, editor, output))
        made = f"Saved {outcome.name}"
    click.echo(
        f"{made}: {outcome.changed:,} of {outcome.texts:,} segments changed; "
        f"{outcome.refused:,} more stay as they were, because the edit failed a check."
    )
