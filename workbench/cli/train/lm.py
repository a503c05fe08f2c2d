"""`copia train lm`."""

from pathlib import Path

import click

from workbench.cli.progress import follow


@click.command()
@click.argument("originals", nargs=-1, required=True, type=Path)
@click.option("--lang", "language", metavar="L", required=True, help="The originals' language.")
@click.option("-o", "--output", type=Path, metavar="DIR", help="By default, where the measures look.")
@click.option(
    "--kind",
    type=click.Choice(["words", "tags"], case_sensitive=False),
    help="Only this model; a source language needs only its tags.  [default: both]",
)
@click.option("--words", type=click.IntRange(1), metavar="N", help="The most to read.  [default: 1000000]")
@click.option("--layers", type=click.IntRange(1, 48), metavar="N", help="[default: 2]")
@click.option("--width", type=click.IntRange(8, 1600), metavar="N", help="[default: 128]")
@click.option("--epochs", type=click.IntRange(1), metavar="N", help="The most passes.  [default: 5]")
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), metavar="N", help="[default: 0]")
def lm(
    originals: tuple[Path, ...],
    language: str,
    output: Path | None,
    kind: str | None,
    words: int | None,
    **settings: int | None,
) -> None:
    """Train the perplexities' language models on ORIGINALS, books or folders of books.

    Give books that were first written in the language, and none that you will measure.

    \b
      copia train lm german-novels --lang de
      copia train lm english-novels --lang en --kind tags
    """
    from workbench.jobs.training.language_model import WORDS, train_language_models
    from workbench.language_models.card import Kind, Recipe

    recipe = Recipe(**{name: value for name, value in settings.items() if value is not None})
    kinds = [Kind(kind)] if kind else list(Kind)
    cards = follow(train_language_models(originals, language, output, kinds, recipe, words or WORDS))
    for folder, card in cards.items():
        read = sum(source.words for source in card.sources)
        works = len(card.sources)
        click.echo(f"Saved {folder}, from {read:,} words of {works:,} work{'s' * (works != 1)}.")
        by_epoch = ", ".join(f"{figure:,.2f}" for figure in card.perplexities)
        click.echo(f"  Perplexity on {card.held_out:,} sentences held out, by epoch: {by_epoch}")
