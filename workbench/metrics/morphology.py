"""How evenly a text uses each lemma's forms (Aranberri and Pascual, 5.3), and its lexical density."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from workbench.metrics.numbered import Numbered, numbered
from workbench.metrics.profiles import CONTENT_TAGS
from workbench.metrics.tagged import Tagged, Token, folded

Form = tuple[str, str]  # a lemma and one of its forms, both `folded`


@dataclass(frozen=True, slots=True)
class Morphology:
    """Plain means over lemmas, times 100. With no word, each is None."""

    shannon: float | None
    simpson: float | None
    inverse_simpson: float | None


def word_tokens(text: Tagged) -> list[Token]:
    """Without punctuation and digits."""
    return [token for token in text if any(map(str.isalpha, token.form))]


def content_words(text: Tagged) -> list[str]:
    return [token.form for token in word_tokens(text) if token.tag in CONTENT_TAGS]


def forms(texts: Iterable[Tagged]) -> Numbered[Form]:
    fold = cache(folded)
    return numbered([(fold(token.lemma), fold(token.form)) for token in word_tokens(text)] for text in texts)


def morphology(text: Numbered[Form]) -> Morphology:
    lemmas, shares = form_shares(text.vocabulary, text.frequencies())
    lemmas, shares = lemmas[shares > 0], shares[shares > 0]
    if not len(lemmas):
        return Morphology(None, None, None)
    simpson = np.bincount(lemmas, shares**2)
    simpson = simpson[simpson > 0]
    shannon = (shares * np.log(1 / shares)).sum() / len(simpson)
    return Morphology(100 * float(shannon), 100 * float(simpson.mean()), 100 * float((1 / simpson).mean()))


def form_shares(
    vocabulary: Sequence[Form], frequencies: NDArray[np.intp]
) -> tuple[NDArray[np.intc], NDArray[np.float64]]:
    """For each form, a number for its lemma and its share of that lemma's occurrences."""
    lemmas = numbered([[lemma for lemma, _ in vocabulary]]).numbers
    return lemmas, frequencies / np.bincount(lemmas, frequencies)[lemmas].clip(min=1)
