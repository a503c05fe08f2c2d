"""`copia plugins`: list the plugins, and make their environments."""

import click

from workbench.cli.progress import follow


@click.group(invoke_without_command=True)
@click.pass_context
def plugins(context: click.Context) -> None:
    """List the plugins, what each adds, and what it still needs.

    \b
      copia plugins
      copia plugins setup comet
    """
    if context.invoked_subcommand is None:
        from workbench.jobs.plugins import list_plugins

        for listing in list_plugins():
            click.echo(listing.name)
            for kind, keys in listing.adds.items():
                click.echo(click.wrap_text(", ".join(keys), 100, f"  {kind + ':':<10}", " " * 12))
            for remark in listing.remarks or (() if listing.adds else ("It adds nothing.",)):
                click.echo(f"  {remark}")


@plugins.command()
@click.argument("name")
@click.option("--python", metavar="PATH", help="The Python to make it from.  [default: Copia's own]")
def setup(name: str, python: str | None) -> None:
    """Download and install a plugin's packages, in an environment of their own.

    \b
      copia plugins setup comet
      copia plugins setup bleurt --python python3.11
    """
    from workbench.jobs.plugins import set_up

    click.echo(f"The environment is ready in {follow(set_up(name, python))}")
