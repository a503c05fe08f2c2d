"""The command line. A command imports its job when it runs, so that `copia --help` is instant."""

import click

from workbench import __version__
from workbench.cli.address import address
from workbench.cli.align import align
from workbench.cli.compare import compare
from workbench.cli.demo import demo
from workbench.cli.export import export
from workbench.cli.importing import import_
from workbench.cli.measure import measure
from workbench.cli.models import models
from workbench.cli.new import new
from workbench.cli.plugins import plugins
from workbench.cli.post_edit import post_edit
from workbench.cli.report import report
from workbench.cli.study import study
from workbench.cli.tailor import tailor
from workbench.cli.train import train
from workbench.cli.translate import translate
from workbench.cli.window import WindowGroup, open_window


@click.group(
    cls=WindowGroup,
    commands=[
        address,
        align,
        compare,
        demo,
        export,
        import_,
        measure,
        models,
        new,
        plugins,
        post_edit,
        report,
        study,
        tailor,
        train,
        translate,
    ],
    invoke_without_command=True,
    subcommand_metavar="[BOOK | PROJECT | COMMAND [ARGS]...]",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="Copia")
@click.pass_context
def main(context: click.Context) -> None:
    """Translate a novel on your own machine and keep its vocabulary as varied as a person would.

    With no command, or with a book or a project, Copia opens its window.

    \b
      copia demo
      copia translate novel.txt --from en --to de -o novel.copia
      copia novel.copia
    """
    if context.invoked_subcommand is None:
        open_window(None)
