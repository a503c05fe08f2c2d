import random

import pytest
from click.testing import CliRunner

from workbench.cli import main

GERMAN = (
    ["Der Mann", "Die Frau", "Das Kind", "Der alte Lehrer"],
    ["hat den Brief", "hat das Buch", "hat die Zeitung"],
    ["gelesen.", "gefunden.", "verloren."],
)
ENGLISH = (
    ["The man", "The woman", "The child", "The old teacher"],
    ["has read", "has found", "has lost"],
    ["the letter.", "the book.", "the paper."],
)


@pytest.fixture(scope="session")
def train():
    def run(*arguments):
        tiny = ["--layers", 1, "--width", 64, "--epochs", 8]
        return CliRunner().invoke(
            main, list(map(str, ["train", "lm", *tiny, *arguments])), catch_exceptions=False
        )

    return run


@pytest.fixture(scope="session")
def books(tmp_path_factory):
    """A folder for each language, whose sentences all have one shape."""
    top, chance = tmp_path_factory.mktemp("originals"), random.Random(0)
    for language, parts in ("de", GERMAN), ("en", ENGLISH):
        (top / language).mkdir()
        for name in "first", "second":
            lines = (" ".join(map(chance.choice, parts)) for _ in range(200))
            (top / language / f"{name}.txt").write_text("\n\n".join(lines), encoding="utf-8")
    return top


@pytest.fixture(scope="session")
def models(train, books, tmp_path_factory):
    folder = tmp_path_factory.mktemp("language-models")
    assert train(books / "de", "--lang", "German", "-o", folder).exit_code == 0
    assert train(books / "en", "--lang", "en", "--kind", "tags", "-o", folder).exit_code == 0
    return folder
