"""Sentence links made by people, and strict F1 against them."""

from ast import literal_eval
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parents[3] / "shared" / "corpus" / "alignment-gold"


@dataclass(frozen=True)
class Gold:
    stem: str
    source: str
    target: str

    def path(self, suffix):
        return FOLDER / f"{self.stem}.{suffix}"

    def sentences(self):
        return [
            self.path(side).read_text("utf-8").removesuffix("\n").split("\n")
            for side in (self.source, self.target)
        ]

    def links(self):
        return parse(self.path("defr" if self.source == "de" else "gold").read_text("utf-8"))


def _novels(names):
    return [Gold(f"transread-en-fr/{name}", "en", "fr") for name in names.split()]


TEXT_BERG = [Gold(f"textberg-de-fr/test{number}", "de", "fr") for number in range(7)]
TRANSREAD = _novels("jane-eyre confessions du-cote-de-chez-swann")
TUNING = [
    Gold("textberg-de-fr/dev", "de", "fr"),
    *_novels(
        "alice-in-wonderland candide faute-de-labbe-mouret vingt-mille-lieues voyage-au-centre-de-la-terre"
    ),
    Gold("transread-en-es/candide", "en", "es"),
]


def parse(text):
    return [tuple(tuple(literal_eval(side)) for side in line.split(":")[:2]) for line in text.splitlines()]


def strict_f1(files, *, gaps):
    """Pooled over (gold, found) pairs. With `gaps`, one-sided links count in precision, as in Vecalign."""
    right = proposed = recalled = wanted = 0
    for gold, found in files:
        counted = {link for link in found if gaps or all(link)}
        full = {link for link in gold if all(link)}
        right, proposed = right + len(counted.intersection(gold)), proposed + len(counted)
        recalled, wanted = recalled + len(full.intersection(found)), wanted + len(full)
    precision, recall = right / proposed, recalled / wanted
    return 2 * precision * recall / (precision + recall)
