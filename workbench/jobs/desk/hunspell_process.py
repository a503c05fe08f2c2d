"""Hunspell in a process of its own: it keeps every thread waiting, and a bad file can crash it."""

import json
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from workbench.errors import CopiaError


class Hunspell:
    """Starts when first asked. One thread asks, and any may close it."""

    def __init__(self, dictionary: Path) -> None:
        self._dictionary = dictionary
        self._process: subprocess.Popen[bytes] | None = None
        self._starting, self._asking, self._closed = threading.Lock(), threading.Lock(), False

    def knows(self, words: list[str]) -> list[bool]:
        return list(map(bool, self._ask("spell", words)))

    def suggest(self, word: str) -> list[str]:
        return list(self._ask("suggest", [word])[0] or ())

    def close(self) -> None:
        with self._starting:
            self._closed = True
        if self._process:
            self._process.kill()
            with self._asking, suppress(OSError), self._process:  # closes its pipes, and waits
                pass

    def _ask(self, action: str, words: list[str]) -> Any:
        with self._starting:
            if not (self._process or self._closed):
                command = [sys.executable, "-P", "-m", __name__, str(self._dictionary)]
                pipe = subprocess.PIPE
                self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        with self._asking, suppress(OSError, ValueError):
            if self._process and self._process.stdin and self._process.stdout:
                self._process.stdin.write(json.dumps([action, words]).encode() + b"\n")
                self._process.stdin.flush()
                return json.loads(self._process.stdout.readline())
        raise CopiaError(f"Spelling is not checked, as {self._dictionary} cannot be read; install it again.")


def _serve(dictionary: Path) -> None:
    import hunspell

    speller = hunspell.Hunspell(dictionary.stem, hunspell_data_dir=str(dictionary.parent))

    def answer(action: str, word: str) -> Any:
        try:
            return speller.action(action, word)
        except UnicodeEncodeError:  # it has a letter that the dictionary's encoding lacks
            return None

    for line in sys.stdin:
        action, words = json.loads(line)
        sys.stdout.write(json.dumps([answer(action, word) for word in words]) + "\n")
        sys.stdout.flush()


if __name__ == "__main__":
    _serve(Path(sys.argv[1]))
