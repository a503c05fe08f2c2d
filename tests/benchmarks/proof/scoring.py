"""A row of the paper's Table 3 for one translation of one excerpt.

    score(Excerpt.read("cache/en-de-tom-sawyer"), texts)   # one text a segment

Every figure is over the excerpt's two-sided links, so that all rows of a book cover the same source.
"""

from dataclasses import astuple, dataclass
from statistics import fmean

import sacrebleu

from workbench.jobs.synonyms import thesaurus_for
from workbench.metrics.lexical import diversity
from workbench.metrics.synonyms import Synonyms, synonyms
from workbench.metrics.tokens import words
from workbench.progress import finish

_thesauri = {}


@dataclass(frozen=True)
class Row:
    ttr: float
    yule_i: float
    mtld: float
    ptf: float | None
    cdu: float | None
    syn_ttr: float | None
    bleu: float | None = None
    chrf: float | None = None


def thesaurus(excerpt):
    if excerpt.path not in _thesauri:
        languages = excerpt.source_language, excerpt.target_language
        _thesauri[excerpt.path] = finish(thesaurus_for(_linked_only(excerpt, excerpt.segments), *languages))
    return _thesauri[excerpt.path]


def score(excerpt, texts, *, tagged=True):
    """Without `tagged` it is much quicker, and has no synonym measures."""
    lines = excerpt.linked(texts)
    quality = (
        m.corpus_score(lines, [excerpt.references]).score for m in (sacrebleu.BLEU(), sacrebleu.CHRF())
    )
    return Row(*_richness(excerpt, _linked_only(excerpt, texts), tagged), *quality)


def human(excerpt, *, tagged=True):
    return Row(*_richness(excerpt, excerpt.references, tagged))


def mean(rows):
    """Of each measure, over books."""
    return Row(
        *(None if None in column else fmean(column) for column in zip(*map(astuple, rows), strict=True))
    )


def _linked_only(excerpt, texts):
    return [texts[k] for link in excerpt.links for k in link["segments"]]


def _richness(excerpt, texts, tagged):
    lexical = diversity(words("\n".join(texts)))
    spread = synonyms(finish(thesaurus(excerpt).spreads(texts))) if tagged else Synonyms(0, None, None, None)
    return lexical.ttr, lexical.yule_i, lexical.mtld, spread.ptf, spread.cdu, spread.syn_ttr
