import click

from workbench.cli.progress import follow
from workbench.cli.window import has_display, open_window


@click.command()
def demo() -> None:
    """Translate the sample, a model-written story, into German and open it."""
    from workbench.cli.outcome import show
    from workbench.jobs import demo as job

    outcome = follow(job.demo())
    show(outcome)
    if has_display():
        open_window(outcome.path)
