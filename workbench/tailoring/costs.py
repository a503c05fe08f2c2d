"""What each change costs, in nats."""

from collections.abc import Iterator, Mapping, Sequence

from workbench.book.synonyms import uses
from workbench.tailoring.changes import Change
from workbench.tailoring.choice import Choice
from workbench.tailoring.classifier import Classifier
from workbench.tailoring.lexicon import lexicon

_FEE = 1.2  # for any change, so that few do the work
_LISTED = 3.0  # for a listed synonym; it replaces a word that the model was sure of, which costs most BLEU
_RARER = 2.0  # more, at most, for one that novels use less than the word it replaces; or as much less
_SMALL = 1.5  # more for a candidate's change of small words alone, which no dictionary can vouch for
_HEED = 2.0  # for each unit of the classifier's log-odds
_LEAST = 0.15  # however much the classifier likes a change


def costs(
    choices: Sequence[Choice],
    changes: Sequence[Sequence[Change]],
    classifier: Classifier | None,
    language: str,
) -> Iterator[tuple[Change, float]]:
    """The log-probability given up, less the log-odds of reading like original text that are gained."""

    def passages(change: Change) -> tuple[str, str]:
        if change.candidate is None:
            return change.old, change.new
        candidates = choices[change.segment].candidates
        return candidates[choices[change.segment].usual].text.plain, candidates[change.candidate].text.plain

    counts, content = uses(language), lexicon(language).content
    every = [change for own in changes for change in own]
    texts = list({text: None for change in every for text in passages(change)}) if classifier else []
    logits = dict(zip(texts, classifier.logits(texts), strict=True)) if classifier else {}
    for change in every:
        if change.candidate is None:
            loss = _LISTED + _RARER * _rarity(change, counts)
        else:
            loss = choices[change.segment].sacrifice(change.candidate)
            loss += _SMALL * (not content([word for word, _ in change.gone + change.come]))
        old, new = (logits.get(text, 0.0) for text in passages(change))
        yield change, max(_FEE + loss - _HEED * (new - old), _LEAST)


def _rarity(change: Change, counts: Mapping[str, int]) -> float:
    """From -1 to 1. A phrase is as rare as its rarest word."""
    old = min((counts.get(word, 0) for word, _ in change.gone), default=0) + 1
    new = min((counts.get(word, 0) for word, _ in change.come), default=old) + 1
    return (old - new) / (old + new)
