"""All that a plugin imports. Each name is loaded when it is first used, so that finding plugins is quick."""

# ruff: noqa: F401

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from workbench.book.candidate import Candidate
    from workbench.book.languages import language_name
    from workbench.book.manuscript import Block, Manuscript
    from workbench.book.structure import Book, ParagraphKind
    from workbench.book.text import Mark, MarkKind, Text
    from workbench.book.unit import Unit
    from workbench.engines.interface import Engine, Offer, Request, TextEngine
    from workbench.errors import CopiaError
    from workbench.formats import Format
    from workbench.formats.decoding import decode
    from workbench.formats.edition import Edition
    from workbench.jobs.measuring import Evidence, Family, Figure, Measure, Need, Reading, Sums
    from workbench.jobs.measuring.learned import mean_score
    from workbench.jobs.methods import Method, Picks, Selection
    from workbench.paths import data_folder
    from workbench.plugins import hookimpl
    from workbench.plugins.environment import Environment
    from workbench.progress import Job, Progress
    from workbench.tailoring.choice import Choice
    from workbench.training.lesson import Lesson, Pair, Trained, Trainer

_HOMES = {
    "book.candidate": "Candidate",
    "book.languages": "language_name",
    "book.manuscript": "Block Manuscript",
    "book.structure": "Book ParagraphKind",
    "book.text": "Mark MarkKind Text",
    "book.unit": "Unit",
    "engines.interface": "Engine Offer Request TextEngine",
    "errors": "CopiaError",
    "formats": "Format",
    "formats.decoding": "decode",
    "formats.edition": "Edition",
    "jobs.measuring": "Evidence Family Figure Measure Need Reading Sums",
    "jobs.measuring.learned": "mean_score",
    "jobs.methods": "Method Picks Selection",
    "paths": "data_folder",
    "plugins": "hookimpl",
    "plugins.environment": "Environment",
    "progress": "Job Progress",
    "tailoring.choice": "Choice",
    "training.lesson": "Lesson Pair Trained Trainer",
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}


def __dir__() -> list[str]:
    return list(_HOME_OF)


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOME_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"workbench.{_HOME_OF[name]}"), name)
