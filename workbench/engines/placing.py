"""Put a clause's inline marks on the matching words of its translation.

The model scores its own translation again without the marked words. The translated words that become
unlikely are the ones that came from them. The marked words translated alone are a second witness.
Neither needs a model's attention, which differs too much between architectures.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import regex
from rapidfuzz import fuzz
from rapidfuzz.distance import Postfix, Prefix

from workbench.book.text import Mark, Text
from workbench.book.typography import edited
from workbench.engines.decoder import Decoder, Pieces
from workbench.engines.search import BEAM, Search
from workbench.engines.vocabulary import Vocabulary

_WORD = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]|(?:[^\W\p{Han}\p{Hiragana}\p{Katakana}]|\b-\b)+")
_SURE = 1.5  # the least loss of log-probability that shows where a word came from
_MOST = 8.0  # a greater loss says no more, and would drown the other evidence
_GLOSSED = 5.0  # what it counts that the marked words, translated alone, give the same word
_LISTED = 3.0  # and that the dictionary allows it
_GLOSSING = Search(BEAM, candidates=2)

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Placed:
    text: Text
    unsure: tuple[Mark, ...] = ()  # marks that stand by their position in the clause alone


def place(
    jobs: Sequence[tuple[Text, tuple[str, ...]]], decoder: Decoder, vocabulary: Vocabulary
) -> list[Placed]:
    """For each marked source and the pieces of its translation, that translation with the marks.

    The model is asked about a source's first translation, and about another only if it differs near a mark.
    """
    firsts = {source: (source, pieces) for source, pieces in reversed(jobs)}
    leading = dict(zip(firsts, _asked(list(firsts.values()), decoder, vocabulary), strict=True))
    carried = {job: _carried(leading[job[0]], vocabulary.decode(job[1])) for job in jobs}
    left = [job for job, placed in carried.items() if not placed]
    asked = dict(zip(left, _asked(left, decoder, vocabulary), strict=True))
    return [carried[job] or asked[job] for job in jobs]


def marked_phrases(source: Text) -> list[str]:
    """The words whose translations `place_by_glosses` needs."""
    return [source.plain[slice(*span)] for mark in source.marks if (span := _anchor(source.plain, mark))]


def place_by_glosses(
    source: Text, plain: str, alone: Mapping[str, Sequence[str]], may_mean: Callable[[str, str], bool]
) -> Placed:
    """For an engine that cannot score a translation. The dictionary is the other witness."""

    def evidence(span: Span, words: list[Span]) -> list[float]:
        phrase = source.plain[slice(*span)]
        gloss = set(_WORD.findall(" ".join([phrase, *alone[phrase]]).lower()))
        written = [plain[slice(*word)] for word in words]
        return [_GLOSSED * _is_among(w.lower(), gloss) + _LISTED * may_mean(w, phrase) for w in written]

    return _marked(source, plain, evidence)


def _carried(placed: Placed, plain: str) -> Placed | None:
    """The same marks on the same words of another translation, if it differs only well away from them."""
    own = placed.text.plain
    if own == plain:
        return placed
    start = Prefix.similarity(own, plain)
    tail = Postfix.similarity(own[start:], plain[start:])
    end = len(own) - tail
    for mark in placed.text.marks:
        between = own[mark.end : start] if mark.end <= start else own[end : mark.start]
        if between.count(" ") < 2:  # no whole word
            return None
    return replace(placed, text=edited(placed.text, [(start, end, plain[start : len(plain) - tail])]))


def _asked(
    jobs: Sequence[tuple[Text, tuple[str, ...]]], decoder: Decoder, vocabulary: Vocabulary
) -> list[Placed]:
    wanted: dict[tuple[str, tuple[str, ...]], None] = {}
    anchors = []
    for source, pieces in jobs:
        for mark in source.marks:
            if pieces and (span := _anchor(source.plain, mark)):
                anchors.append((source, span))
                wanted |= {(source.plain, pieces): None, (_hidden(source.plain, span), pieces): None}
    pairs: list[tuple[Pieces, Pieces]] = [(vocabulary.encode(plain), pieces) for plain, pieces in wanted]
    scores = dict(zip(wanted, decoder.score(pairs), strict=True))

    phrases = list({source.plain[slice(*span)]: None for source, span in anchors})
    decoded = decoder.decode([vocabulary.encode(phrase) for phrase in phrases], _GLOSSING)
    glosses = {
        phrase: {phrase.lower(), *(vocabulary.decode(each.pieces).lower() for each in hypotheses)}
        for phrase, hypotheses in zip(phrases, decoded, strict=True)
    }

    def evidence(source: str, pieces: tuple[str, ...], span: Span, words: list[Span]) -> list[float]:
        plain = vocabulary.decode(pieces)
        full, hidden = scores[source, pieces], scores[_hidden(source, span), pieces]
        losses = _word_losses(words, pieces, vocabulary, full, hidden)
        gloss = set(_WORD.findall(" ".join(glosses[source[slice(*span)]])))
        return [
            min(loss, _MOST) + _GLOSSED * _is_among(plain[slice(*word)].lower(), gloss)
            for word, loss in zip(words, losses, strict=True)
        ]

    return [
        _marked(source, vocabulary.decode(pieces), partial(evidence, source.plain, pieces))
        for source, pieces in jobs
    ]


def _marked(source: Text, plain: str, evidence: Callable[[Span, list[Span]], list[float]]) -> Placed:
    """`evidence` says how much each of the translation's words owes to a span of the source."""
    words = [word.span() for word in _WORD.finditer(plain)]
    marks, unsure = [], []
    for mark in source.marks:
        span = _anchor(source.plain, mark)
        found = (0, len(plain))
        if span and words:
            found, sure = _match(source.plain, span, plain, words, evidence(span, words))
            unsure += [] if sure else [mark]
        marks.append(_fitted(mark, source.plain, plain, found))
    return Placed(Text(plain, tuple(marks)), tuple(unsure))


def _anchor(plain: str, mark: Mark) -> Span | None:
    """The words under a mark, or else the word before it; None if they are the whole clause."""
    words = [word.span() for word in _WORD.finditer(plain)]
    under = [word for word in words if word[0] < mark.end and mark.start < word[1]]
    under = under or [word for word in words if word[1] <= mark.start][-1:] or words[:1]
    return None if len(under) == len(words) else (under[0][0], under[-1][1])


def _hidden(plain: str, span: Span) -> str:
    return " ".join((plain[: span[0]] + plain[span[1] :]).split())


def _word_losses(
    words: list[Span], pieces: Pieces, vocabulary: Vocabulary, full: Sequence[float], hidden: Sequence[float]
) -> list[float]:
    losses = [0.0] * len(words)
    index = 0
    for count, (before, after) in enumerate(zip(full, hidden, strict=False), start=1):
        end = len(vocabulary.decode(pieces[:count]).rstrip())
        if not pieces[count - 1].strip("▁"):
            end += 2  # a bare space begins the next word
        while index < len(words) and words[index][1] < end:
            index += 1
        if index < len(words) and words[index][0] < end:
            losses[index] += before - after
    return losses


def _is_among(word: str, gloss: set[str]) -> bool:
    return any(fuzz.ratio(word, other) >= 80 for other in gloss)


def _match(source: str, span: Span, plain: str, words: list[Span], weights: list[float]) -> tuple[Span, bool]:
    """The run of translated words that owes most to the span, and whether the evidence is good."""
    phrase = source[span[0] : span[1]]
    marked = _WORD.findall(phrase)
    middle = sum(span) / 2 / len(source)
    evidence = [
        weight - 3 * abs(sum(word) / 2 / len(plain) - middle)
        for word, weight in zip(words, weights, strict=True)
    ]
    peak = max(evidence)
    toll = max(0.3, (0.5 if len(marked) == 1 else 0.15) * peak)  # what a word must bring to be taken in
    expected = len(phrase) * len(plain) / len(source)

    def worth(run: Span) -> float:
        first, last = run
        length = words[last][1] - words[first][0]
        misfit = max(0, length - 1.5 * expected - 8) if last > first else 0
        if len(marked) > 1:
            misfit += max(0, 0.8 * expected - length)
        # A particle beside a long word is disturbed by its absence, but does not translate it.
        for own, (start, end) in ((marked[0], words[first]), (marked[-1], words[last])):
            misfit += 12 * (end - start <= 2 and len(own) > 3)
        return sum(evidence[first : last + 1]) - toll * (last - first + 1) - 0.4 * misfit

    reach = 2 * len(marked) + 1
    runs = [
        (first, last) for first in range(len(words)) for last in range(first, min(first + reach, len(words)))
    ]
    first, last = max(runs, key=worth)
    return (words[first][0], words[last][1]), max(evidence[first : last + 1]) >= _SURE


def _fitted(mark: Mark, source: str, plain: str, found: Span) -> Mark:
    start, end = found
    if mark.start == mark.end:
        after_stop = not source[mark.start - 1].isalnum()
        end += after_stop and plain[end : end + 1] in (",", ";", ":", '"', ")")
        return mark.moved(end, end)
    if (mark.start, mark.end) == (0, 1) and source[1:2].isalpha():
        return mark.moved(0, min(1, len(plain)))  # a drop cap
    return mark.moved(start, end)


def nested(marks: Sequence[Mark], originals: Sequence[Mark]) -> tuple[Mark, ...]:
    """The marks in order, outer before inner. What was inside another stays inside it, and none cross."""
    spans = list(marks)
    order = sorted(range(len(marks)), key=lambda index: (originals[index].start, -originals[index].end))
    parents: list[int] = []
    for index in order:
        while parents and originals[parents[-1]].end < originals[index].end:
            parents.pop()
        if originals[index].start == originals[index].end:
            continue
        for parent in parents:
            outer, inner = spans[parent], spans[index]
            spans[parent] = outer.moved(min(outer.start, inner.start), max(outer.end, inner.end))
        parents.append(index)
    result: list[Mark] = []
    unclosed: list[int] = []
    for mark in sorted(spans, key=lambda mark: (mark.start, mark.start < mark.end, -mark.end)):
        while unclosed and unclosed[-1] <= mark.start:
            unclosed.pop()
        result.append(replace(mark, end=min([mark.end, *unclosed[-1:]])))
        unclosed.append(result[-1].end)
    return tuple(result)
