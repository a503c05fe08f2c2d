"""`copia train`: translation models, classifiers and language models."""

import click

from workbench.cli.train.classifier import classifier
from workbench.cli.train.lm import lm
from workbench.cli.train.recipes import ape, generations, tagging, vanilla


@click.group(commands=[ape, classifier, generations, lm, tagging, vanilla])
def train() -> None:
    """Train a model on your own books. No text leaves the machine.

    \b
      copia train vanilla --data *.copia --from en --to de --base google-t5/t5-small -o mine
      copia train classifier my-books --lang de --sources english-books -o voice.npz
      copia train lm german-novels --lang de
    """
