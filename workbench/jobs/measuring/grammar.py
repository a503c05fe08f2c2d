"""The measures that need nothing but a tagger."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from workbench.jobs.measuring.measure import Family, Measure, Need
from workbench.jobs.measuring.reading import Reading
from workbench.metrics.figure import Evidence, Figure, Sums, ratio
from workbench.metrics.morphology import Form, content_words, form_shares, forms, morphology, word_tokens
from workbench.metrics.numbered import Numbered, Pooled
from workbench.progress import Job


def _density(reading: Reading) -> Job[Figure]:
    texts = yield from reading.tags()
    content = list(map(content_words, texts))
    rows = np.column_stack([list(map(len, content)), [len(word_tokens(text)) for text in texts]]).astype(
        float
    )
    sums = Sums(rows, ratio)
    return Figure(
        sums.whole(),
        reading.tag_signature("content:NOUN,PROPN,VERB,ADJ,ADV"),
        recount=sums,
        evidence=lambda: sorted(
            (Evidence(unit, ratio(rows[unit]), tuple(words)) for unit, words in enumerate(content) if words),
            # A word alone has a density of 1 and shows nothing: rank by the content words beyond the usual.
            key=partial(_shortfall, sums, sums.whole() or 0),
        ),
        shows="The share of content words, with the sentences that raise it most first.",
    )


def _shortfall(sums: Sums, density: float, evidence: Evidence) -> float:
    content, words = sums.rows[evidence.unit]
    return float(density * words - content)


def _forms(reading: Reading) -> Job[Numbered[Form]]:
    return forms((yield from reading.tags()))


def _value(key: str, text: Numbered[Form]) -> float | None:
    value: float | None = getattr(morphology(text), key)
    return value


def _rarer_forms(text: Numbered[Form]) -> Sequence[Evidence]:
    _, shares = form_shares(text.vocabulary, text.frequencies())
    written = Numbered([form for _, form in text.vocabulary], text.numbers, text.bounds)
    return written.evidence((shares <= 0.5)[text.numbers])


def _morphology(key: str, reading: Reading) -> Job[Figure]:
    text = yield from reading.once(_forms)
    return Figure(
        _value(key, text),
        reading.tag_signature("lemmas:all"),
        recount=Pooled(text, partial(_value, key)),
        evidence=partial(_rarer_forms, text),
        shows="Forms that make up no more than half of their lemma's occurrences.",
    )


MEASURES = (
    Measure("lexical_density", "Lexical density", Family.LEXICAL, 3, True, _density, (Need.TAGGER,)),
    *(
        Measure(key, name, Family.MORPHOLOGY, 2, higher, partial(_morphology, key), (Need.TAGGER,))
        for key, name, higher in (
            ("shannon", "Shannon", True),
            ("simpson", "Simpson", False),
            ("inverse_simpson", "Inverse Simpson", True),
        )
    ),
)
