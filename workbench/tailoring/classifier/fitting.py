"""Fitting the fast classifier by logistic regression, blind to names and to sentence length."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

import numpy as np
import regex
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from workbench.errors import CopiaError
from workbench.tailoring.classifier.examples import Work, length_band
from workbench.tailoring.classifier.fast import FastClassifier
from workbench.tailoring.classifier.ngrams import ngrams

_MOST_NGRAMS = 60_000
_FREEDOM = 0.2  # scikit-learn's C
_SUBJECT_USES, _SUBJECT_RATIO = 10, 10
_WORD = regex.compile(r"\w+")


class Fitter:
    """Counts the works' n-grams once, for any number of fits."""

    def __init__(self, works: Sequence[Work], language: str) -> None:
        self._works, self._language = works, language
        self._book = np.repeat(np.arange(len(works)), [len(work.sentences) for work in works])
        self._original = np.array([work.original for work in works])[self._book]
        self._bands = np.array([length_band(each) for work in works for each in work.sentences])
        found = ngrams(_subjectless(works), language)
        keys, columns, uses = np.unique(found.keys, return_inverse=True, return_counts=True)
        counts = csr_array((np.ones(len(columns)), (found.sentences, columns)), (len(self._book), len(keys)))
        self._keys, self._counts = keys[uses > 1], counts[:, uses > 1]  # [sentences, n-grams]

    def fit(self, held_out: Collection[Work] = ()) -> FastClassifier:
        rows = np.array([work not in held_out for work in self._works])[self._book]
        counts, original = self._counts[rows], self._original[rows]
        kept, weights = _widespread(counts, self._book[rows]), _evening(self._bands[rows], original)
        if not (kept.size and weights.any()):
            raise CopiaError("These books have too little in common to learn from; add more, or longer ones.")
        regression = LogisticRegression(C=_FREEDOM, fit_intercept=False, max_iter=1000)
        regression.fit(counts[:, kept], original, weights)
        return FastClassifier(self._language, self._keys[kept], regression.coef_[0].astype(np.float16))


def _subjectless(works: Sequence[Work]) -> list[str]:
    """The sentences, with a word that no other book has in place of each name and pet subject."""
    uses = [Counter(_WORD.findall("\n".join(work.sentences))) for work in works]
    sides: tuple[Counter[str], Counter[str]] = Counter(), Counter()
    for work, counted in zip(works, uses, strict=True):
        sides[work.original].update(counted)
    sentences: list[str] = []
    for number, (work, counted) in enumerate(zip(works, uses, strict=True)):
        subjects = _subjects(counted, sides[work.original], sides[not work.original])
        masks = dict.fromkeys(subjects, f"subject{number}")
        sentences += (_masked(sentence, masks) for sentence in work.sentences)
    return sentences


def _subjects(book: Counter[str], own_side: Counter[str], other_side: Counter[str]) -> Iterator[str]:
    """Words that the book uses far more than the rest of its side, and names that run through a series."""
    size = book.total()
    rest = own_side.total() - size
    for word, count in book.items():
        if count >= _SUBJECT_USES:
            is_name = word[0].isupper() and not any(
                (other_side[word], other_side[word.lower()], own_side[word.lower()])
            )
            if is_name or count * rest > _SUBJECT_RATIO * (own_side[word] - count) * size:
                yield word


def _masked(sentence: str, masks: dict[str, str]) -> str:
    return _WORD.sub(lambda word: masks.get(word[0], word[0]), sentence)


def _widespread(counts: csr_array, book: NDArray[np.intp]) -> NDArray[np.intp]:
    """The n-grams that most books use, in order. What one book alone has is its subject, not a style."""
    by_book = csr_array((np.ones(len(book)), (book, np.arange(len(book)))))
    books = ((by_book @ counts) > 0).sum(axis=0)
    most = np.lexsort((-counts.sum(axis=0), -books))[:_MOST_NGRAMS]
    return np.sort(most[books[most] > 1])


def _evening(bands: NDArray[np.intp], original: NDArray[np.bool]) -> NDArray[np.float64]:
    """Weights under which both sides count alike at every length, with no sentence thrown away."""
    side = original.astype(np.intp)
    sizes = np.zeros((2, bands.max() + 1))
    np.add.at(sizes, (side, bands), 1)
    weights: NDArray[np.float64] = sizes.min(axis=0)[bands] / sizes[side, bands]
    return weights
