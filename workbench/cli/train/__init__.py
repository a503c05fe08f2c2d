"""`copia train`: one recipe a module."""

import click

from workbench.cli.train.classifier import classifier
from workbench.cli.train.lm import lm


@click.group(commands=[classifier, lm])
def train() -> None:
    """Train a model on your own books. No text leaves the machine.

    \b
      copia train classifier my-books --lang de --sources english-books -o voice.npz
      copia train lm german-novels --lang de
    """
