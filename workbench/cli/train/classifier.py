"""`copia train classifier`."""

from dataclasses import astuple
from pathlib import Path
from typing import Any

import click

from workbench.cli.options import device_option
from workbench.cli.progress import follow
from workbench.errors import CopiaError

_COUNT = click.IntRange(1)


@click.command()
@click.argument("originals", nargs=-1, required=True, type=Path)
@click.option("--lang", "language", metavar="L", required=True, help="The originals' language.")
@click.option("-o", "--output", type=Path, required=True, help="A new file; for an encoder, a new folder.")
@click.option("--round-trip", is_flag=True, help="Learn against the originals, translated there and back.")
@click.option("--sources", type=Path, multiple=True, help="Learn against these books, machine-translated.")
@click.option("--translations", type=Path, multiple=True, help="Learn against these translated books.")
@click.option("--from", "source_language", metavar="L", help="The engine's source language.  [default: en]")
@click.option("--model", metavar="NAME|DIR", help="Translates into the originals' language.")
@click.option("--reverse-model", metavar="NAME|DIR", help="Translates out of it, for the round trip.")
@click.option("--words", type=_COUNT, metavar="N", help="The most to read a side.  [default: 2000000]")
@click.option("--engine-words", type=_COUNT, metavar="N", help="The most to translate.  [default: 60000]")
@click.option(
    "--kind",
    type=click.Choice(["fast", "encoder"], case_sensitive=False),
    help="Word n-grams (the default), or a fine-tuned encoder.",
)
@click.option("--encoder", metavar="NAME|DIR", help="By default BERTje for Dutch, else multilingual BERT.")
@click.option("--epochs", type=_COUNT, metavar="N", help="The encoder's most passes.  [default: 20]")
@click.option(
    "--learning-rate",
    type=click.FloatRange(0, 1, min_open=True),
    metavar="RATE",
    help="The encoder's.  [default: 3e-5]",
)
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0, metavar="N", help="For the split.")
@device_option
def classifier(output: Path, kind: str | None, seed: int, **options: Any) -> None:
    """Train a classifier to tell ORIGINALS, books or folders of books, from translated text.

    Give your own books as ORIGINALS, and it favours your voice. It is tested on books that it has not seen.

    \b
      copia train classifier my-books --lang de --sources english-books -o voice.npz
      copia train classifier dutch-novels --lang nl --round-trip --kind encoder -o bertje
    """
    from workbench.jobs.training.classifier import Material, Tuning, train_classifier
    from workbench.tailoring.classifier.card import PAPER

    given = {name: value for name, value in options.items() if value is not None}
    tuned = {name: given.pop(name) for name in ("encoder", "epochs", "learning_rate") if name in given}
    tuning = Tuning(**tuned) if kind == "encoder" or (kind is None and "encoder" in tuned) else None
    if tuned and not tuning:
        raise CopiaError("--encoder, --epochs and --learning-rate are for an encoder; use --kind encoder.")
    card = follow(train_classifier(Material(**given), output, tuning, seed))

    click.echo(f"Saved {output}, a classifier of the kind {card.kind}. Its material:")
    for source in card.sources:
        click.echo(f"  {source.description}: {len(source.works):,} works, {source.words:,} words")
    click.echo(f"On {card.tested_on:,} sentences of works held out, half of them original:")
    click.echo(f"  {'':<16}{'Accuracy':>10}{'Precision':>11}{'Recall':>11}{'F1':>11}")
    for label, figures in (("This classifier", card.scores), ("Ploeger et al.", PAPER)):
        click.echo(f"  {label:<15}" + "".join(f"{figure:>11.1%}" for figure in astuple(figures)))
