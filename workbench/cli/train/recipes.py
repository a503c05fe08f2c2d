"""`copia train vanilla`, `ape`, `tagging` and `generations`."""

import shlex
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from workbench.cli.options import device_option
from workbench.cli.progress import follow

if TYPE_CHECKING:
    from workbench.jobs.training.school import Order
    from workbench.training.card import Card


class Listing(click.Command):
    """Lets an option that takes paths take several at once, as a shell gives them for `--data *.copia`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        listing = {name for each in self.params if each.multiple for name in each.opts}
        spread: list[str] = []
        option = ""
        for argument in args:
            if argument.startswith("-"):
                option = argument.partition("=")[0]
            elif option in listing and spread[-1] != option:
                spread.append(option)
            spread.append(argument)
        return super().parse_args(ctx, spread)


def _paths(*names: str, help: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(*names, multiple=True, type=Path, metavar="PATH...", help=help)


def _count(name: str, help: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(name, type=click.IntRange(1), metavar="N", help=help)


def _split(_context: click.Context, _option: click.Parameter, typed: str | None) -> tuple[str, ...] | None:
    try:
        return tuple(shlex.split(typed)) if typed else None
    except ValueError as error:
        raise click.BadParameter(str(error)) from error


_SETTINGS = ("learning_rate", "batch_size", "patience", "vocabulary_size", "arguments")
_OPTIONS = (
    _paths("--data", help="Projects, TMX, XLIFF, tables, line-parallel files or their prefix, or folders."),
    click.option("--from", "source", metavar="L", required=True, help="The language to translate from."),
    click.option("--to", "target", metavar="L", required=True, help="The language to translate into."),
    click.option("-o", "--output", type=Path, metavar="DIR", required=True, help="The model's folder."),
    click.option(
        "--base", metavar="NAME|DIR", help="Fine-tune this model.  [default: fairseq, from scratch]"
    ),
    _count("--max-updates", "For each model.  [default: until patience runs out]"),
    click.option("--seed", type=click.IntRange(0, 2**31 - 1), default=0, metavar="N", help="[default: 0]"),
    device_option,
    click.option("--trainer", metavar="KEY", help="A plugin's trainer."),
    click.option("--learning-rate", type=click.FloatRange(0, 1, min_open=True), metavar="X"),
    _count("--batch-size", "Sentences in an update."),
    _count("--patience", "Validations without a better BLEU.  [default: 3]"),
    _count("--vocabulary-size", "From scratch: the most pieces.  [default: 32000]"),
    click.option("--fairseq-args", "arguments", metavar="TEXT", callback=_split, help="For fairseq-train."),
)
_originals = _paths("--originals", "books", help="Books first written in the target language, or folders.")
_words = _count("--words", "The most to read of those books.  [default: 1000000]")
_reverse_model = click.option(
    "--reverse-model",
    metavar="NAME|DIR|trained",
    help="Translates the originals.  [default: the catalogue's, or else one trained on --data]",
)


def _recipe(command: Callable[..., None]) -> click.Command:
    """Gives the command an `Order`, and those of its own options that were typed."""

    @wraps(command)
    def gathered(**given: Any) -> None:
        from workbench.jobs.training.school import Order
        from workbench.training.lesson import Settings

        take = given.pop
        settings = Settings(**{name: value for name in _SETTINGS if (value := take(name))})
        names = ("data", "source", "target", "output", "base", "seed", "max_updates", "trainer")
        data, source, target, folder, base, seed, max_updates, trainer = map(take, names)
        order = Order(data, source, target, folder, base, seed, max_updates, trainer, settings)
        command(order, **{name: value for name, value in given.items() if value})

    for option in reversed(_OPTIONS):
        option(gathered)
    return click.command(cls=Listing, no_args_is_help=True)(gathered)


def _tell(card: "Card", folder: Path) -> None:
    bleu = "" if card.best_bleu is None else f"; BLEU {card.best_bleu:.1f} on {card.counts['valid']:,} others"
    click.echo(f"Saved {folder}: {card.updates:,} updates on {card.counts['train']:,} pairs{bleu}.")
    languages = f"--from {card.source_language} --to {card.target_language}"
    use = "post-edit PROJECT" if card.post_edits else f"translate BOOK {languages}"
    click.echo(f"  copia {use} --model {shlex.quote(str(folder))}")


@_recipe
def vanilla(order: "Order") -> None:
    """Train a translation model on your translations. After an interruption, the same command carries on.

    \b
      copia train vanilla --data *.copia --from en --to de --base google-t5/t5-small -o mine
      copia train vanilla --data novels.en novels.nl --from nl --to en -o reverse
    """
    from workbench.jobs.training import recipes

    _tell(follow(recipes.vanilla(order)), order.folder)


@_recipe
@_originals
@_words
@_reverse_model
@click.option("--model", metavar="NAME|DIR|trained", help="Whose output it is to mend.  [default: likewise]")
def ape(order: "Order", **originals: Any) -> None:
    """Train a post-editor, which turns round trips of original books back into the books.

    With no --originals, it turns a model's translation of the data into the data's own.

    \b
      copia train ape --data novels.tmx --originals dutch-books --from en --to nl -o editor
      copia post-edit novel.copia --model editor
    """
    from workbench.jobs.training import recipes

    _tell(follow(recipes.ape(order, recipes.Originals(**originals))), order.folder)


@_recipe
@_originals
@_words
@_reverse_model
def tagging(order: "Order", **originals: Any) -> None:
    """Train a model that is told original text from translated, and then writes the original kind.

    With no --originals, a classifier finds the more original half of the data.

    \b
      copia train tagging --data novels.tmx --originals dutch-books --from en --to nl -o tagged
    """
    from workbench.jobs.training import recipes

    _tell(follow(recipes.tagging(order, recipes.Originals(**originals))), order.folder)


@_recipe
@_count("--generations", "Systems after the first, MT0.  [default: 3]")
@_paths("--test", help="What all systems translate, given as --data is.  [default: a tenth of the data]")
@_paths("--sources", help="Books for the fresh batches.  [default: the data's source side]")
@_words
def generations(order: "Order", **chain: Any) -> None:
    """Train a chain of systems, each on the one before's translations, for `copia compare`.

    \b
      copia train generations --data corpus --from en --to es --generations 10 -o chain
    """
    from workbench.jobs.training import generations as job

    lineage = follow(job.generations(order, job.Chain(**chain)))
    _tell(lineage.cards[-1], order.folder)
    click.echo(f"For the tables and the figures of MT0 to MT{len(lineage.cards) - 1}:")
    click.echo(f"  {lineage.command('compare')} --measures all")
    click.echo(f"  {lineage.command('report')} --measures all -o generations.html")
