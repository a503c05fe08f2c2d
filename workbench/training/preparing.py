"""Sentence pairs as they were read in, pairs fit to learn from out."""

import random
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from operator import attrgetter
from statistics import median
from typing import Literal

import regex

from workbench.book.text import Text
from workbench.book.typography import for_model, neutral
from workbench.training.lesson import Pair

Side = Literal["source", "target"]

_LONGEST = 1200  # characters
_RATIO, _SLACK = 2.5, 15  # a side may be so many times its due length, and so many characters more
_SHORTEST_COPY = 4  # words; fewer may be a name or a cry that both languages share
_VALID_SHARE, _MOST_VALID = 0.05, 500
_UNSEEN = regex.compile(r"[\p{Cc}\s]+")
_LETTER = regex.compile(r"\p{L}")
_NO_WORD = regex.compile(r"\W+")


def normalised(sentence: str, language: str) -> str:
    """On one line, with the punctuation that the engine shows a model."""
    [text] = neutral([Text(_UNSEEN.sub(" ", unicodedata.normalize("NFC", sentence)).strip())], language)
    return " ".join(for_model(text).plain.split())


def normalised_pairs(pairs: Iterable[Pair], source: str, target: str) -> list[Pair]:
    return [
        replace(p, source=normalised(p.source, source), target=normalised(p.target, target)) for p in pairs
    ]


def usable(pairs: Iterable[Pair], dropped: Counter[str], *, worded: bool = True) -> list[Pair]:
    """Those with words, or else anything, on both sides, short enough, once each. The rest are counted."""
    kept: dict[tuple[str, str], Pair] = {}
    for pair in pairs:
        sides = pair.source, pair.target
        if not all(map(_LETTER.search, sides) if worded else sides):
            dropped["empty"] += 1
        elif max(map(len, sides)) > _LONGEST:
            dropped["too long"] += 1
        elif sides in kept:
            dropped["duplicate"] += 1
        else:
            kept[sides] = pair
    return list(kept.values())


def plausible(pairs: Sequence[Pair], dropped: Counter[str]) -> list[Pair]:
    """Those whose sides could translate each other. Lengths are judged by the pairs' own usual ratio."""
    usual = median(len(pair.target) / len(pair.source) for pair in pairs) if pairs else 1
    kept = []
    for pair in pairs:
        shorter, longer = sorted((len(pair.source) * usual, len(pair.target)))
        if longer > _RATIO * shorter + _SLACK:
            dropped["unequal in length"] += 1
        elif pair.source == pair.target and len(pair.source.split()) >= _SHORTEST_COPY:
            dropped["untranslated"] += 1
        else:
            kept.append(pair)
    return kept


def curtailed(pair: Pair) -> Pair:
    """For a post-editor: a round trip that rambles is cut to what its original could account for."""
    return replace(pair, source=pair.source[: round(_RATIO * len(pair.target)) + _SLACK].rstrip())


def apart_from(held: Sequence[Pair], pairs: Iterable[Pair]) -> list[Pair]:
    """The pairs that share neither side with a held one, whatever their capitals and punctuation."""
    sources, targets = {gist(pair.source) for pair in held}, {gist(pair.target) for pair in held}
    return [pair for pair in pairs if gist(pair.source) not in sources and gist(pair.target) not in targets]


def gist(sentence: str) -> str:
    return _NO_WORD.sub("", sentence).casefold()


def held_out(pairs: Sequence[Pair], count: int, seed: int) -> tuple[list[Pair], list[Pair]]:
    """What is left to learn from, and a random `count` of the pairs, each in their first order."""
    sources, targets = Counter(gist(p.source) for p in pairs), Counter(gist(p.target) for p in pairs)
    order = random.Random(seed).sample(range(len(pairs)), len(pairs))
    # Holding out a sentence that recurs would take all its other pairs out of training.
    order.sort(key=lambda n: sources[gist(pairs[n].source)] + targets[gist(pairs[n].target)] > 2)
    held = [pairs[number] for number in sorted(order[:count])]
    return apart_from(held, pairs), held


def split(pairs: Sequence[Pair], seed: int, made: Side | None = None) -> tuple[list[Pair], list[Pair]]:
    """Training pairs, and validation pairs. `made` is the side that a model wrote, if one did."""
    train, valid = held_out(pairs, min(max(1, round(_VALID_SHARE * len(pairs))), _MOST_VALID), seed)
    if made and 2 * len(train) < len(pairs):
        # A barely trained model answers everything alike, so only the other side tells its pairs apart.
        own = attrgetter("source" if made == "target" else "target")
        held = {gist(own(pair)) for pair in valid}
        train = [pair for pair in pairs if gist(own(pair)) not in held]
    return train, valid
