"""Catch fluent text that has nothing to do with its source, such as a hotel review for a line of dialogue.

A true translation is far likelier with its source than with none. An invented one hardly is.
"""

from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from workbench.book.candidate import Flag
from workbench.engines.decoder import Decoder
from workbench.engines.versions import Reading
from workbench.engines.vocabulary import Vocabulary

_ALIKE = 60  # per cent

# Both in log-probability a piece.
_DOUBTFUL = -0.7  # models invent only when they are unsure, so surer readings are spared the cost
_LEAST_GAIN = 1.7


def flag_inventions(
    clauses: Sequence[list[Reading]], decoder: Decoder, vocabulary: Vocabulary
) -> list[list[Reading]]:
    """Each clause's readings, best first, with `ADDITION` on those that owe too little to their source."""
    # A reading that resembles the best one shares its verdict.
    witnesses = {
        each: readings[0] if fuzz.ratio(each.text, readings[0].text) >= _ALIKE else each
        for readings in clauses
        for each in readings
        if set(each.faults) <= {Flag.COPIED}
    }
    doubtful = [
        each for each in dict.fromkeys(witnesses.values()) if each.score < _DOUBTFUL and each.count > 3
    ]
    blind = decoder.score([(vocabulary.encode(each.wording.lead), each.pieces) for each in doubtful])
    invented = {
        each
        for each, scores in zip(doubtful, blind, strict=True)
        if scores and each.score - sum(scores) / len(scores) < _LEAST_GAIN
    }

    def judged(each: Reading) -> Reading:
        return (
            replace(each, faults=(*each.faults, Flag.ADDITION)) if witnesses.get(each) in invented else each
        )

    return [list(map(judged, readings)) for readings in clauses]
