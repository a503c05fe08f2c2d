"""Hunspell in a process of its own: it keeps every thread waiting, and a bad file can crash it."""

import threading
from functools import partial
from pathlib import Path
from typing import Any

from workbench.apart import Apart
from workbench.errors import CopiaError


class Hunspell:
    """Starts when first asked. One thread asks, and any may close it."""

    def __init__(self, dictionary: Path) -> None:
        self._dictionary = dictionary
        self._process: Apart | None = None
        self._starting, self._closed = threading.Lock(), False

    def knows(self, words: list[str]) -> list[bool]:
        return list(map(bool, self._ask("spell", words)))

    def suggest(self, word: str) -> list[str]:
        return list(self._ask("suggest", [word])[0] or ())

    def close(self) -> None:
        with self._starting:
            self._closed = True
        if self._process:
            self._process.close()

    def _ask(self, action: str, words: list[str]) -> Any:
        failed = f"Spelling is not checked, as {self._dictionary} cannot be read; install it again."
        with self._starting:
            if self._closed:
                raise CopiaError(failed)
            self._process = self._process or Apart(partial(_speller, self._dictionary), "{}")
        try:
            return self._process.ask(partial(_answers, action, words)).result()
        except CopiaError as error:
            raise CopiaError(failed) from error


def _speller(dictionary: Path) -> Any:
    import hunspell

    return hunspell.Hunspell(dictionary.stem, hunspell_data_dir=str(dictionary.parent))


def _answers(action: str, words: list[str], speller: Any) -> list[Any]:
    def answer(word: str) -> Any:
        try:
            return speller.action(action, word)
        except UnicodeEncodeError:  # it has a letter that the dictionary's encoding lacks
            return None

    return list(map(answer, words))
