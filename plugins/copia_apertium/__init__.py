"""Apertium's rule-based translation: `--model apertium`, or `apertium:MODE` for a variant of the pair."""

from __future__ import annotations

import re
import subprocess
from collections.abc import Sequence

from workbench import plugin_api as copia

_SPECIAL = re.compile(r"[][\\^$/@<>{}*#~+]")  # Apertium's own syntax, which it skips within [...]
_SYNTAX = re.compile(r"\\(.)|\.\[\]|[][*#@~]")  # an escaped character, or else a mark of its own
_STRAY = re.compile(r"(?<=\w) +(?=[,.](?! ?[.\d]))| (?= )")  # spaces that it leaves where it drops a word
# A stop makes the rules give up the punctuation that they hold, and a NUL then flushes every stage.
_END = " .[]\n\0"


@copia.hookimpl
def copia_engines() -> list[copia.Engine]:
    return [copia.Engine("apertium", "Apertium (rule-based)", Apertium)]


class Apertium:
    def __init__(self, name: str, source: str, target: str) -> None:
        from babel.core import get_global

        aliases = get_global("language_aliases")  # most modes have three-letter codes: "spa" is "es"

        def languages(mode: str) -> list[str]:
            return [aliases.get(code, code) for code in re.sub("_[^-]*", "", mode).split("-")]

        modes = [mode for mode in _apertium("-l").split() if languages(mode) == [source, target]]
        if not modes or (name and name not in modes):
            pair = f"{copia.language_name(source)} to {copia.language_name(target)}"
            way_out = f"choose {' or '.join(modes)}" if modes else "install its apertium-* package"
            raise copia.CopiaError(f"Apertium has no mode {name + ' ' if name else ''}for {pair}; {way_out}.")
        self._mode = name or min(modes, key=len)

    def translate(self, requests: Sequence[copia.Request], count: int, seed: int) -> list[list[copia.Offer]]:
        texts = (_SPECIAL.sub(r"[\\\g<0>]", each.text.replace("\0", "")) for each in requests)
        answer = _apertium("-u", "-z", "-f", "none", self._mode, text="".join(t + _END for t in texts))
        answers = answer.rstrip("\0").split("\0")
        if len(answers) != len(requests):  # a stage has died: find the sentence, so that only it is lost
            alone = (self.translate([each], count, seed)[0] for each in requests)
            return list(alone) if len(requests) > 1 else [[] for _ in requests]
        cleaned = (_STRAY.sub("", _SYNTAX.sub(r"\1", each)).strip() for each in answers)
        return [[copia.Offer(text)] if text else [] for text in cleaned]


def _apertium(*arguments: str, text: str = "") -> str:
    try:
        done = subprocess.run(["apertium", *arguments], input=text.encode(), capture_output=True)
    except OSError as error:
        raise copia.CopiaError(
            "The program apertium cannot be run; install it with a language pair, as "
            "`apt install apertium-eng-spa` does, or see https://wiki.apertium.org/wiki/Installation."
        ) from error
    return done.stdout.decode(errors="replace") if done.returncode == 0 else ""
