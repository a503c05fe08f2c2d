"""LexDiv: how varied a book is beside other books (Ploeger et al. 2024, section 4)."""

from collections.abc import Sequence

import numpy as np

Figures = tuple[float, float, float]  # TTR, Yule's I and MTLD


def lexdiv(books: Sequence[Figures]) -> list[float]:
    """Each book's mean of its three figures, min-max normalised over the books. All alike counts as 0.5."""
    figures = np.array(books, float)
    least, spread = figures.min(axis=0), np.ptp(figures, axis=0)
    normalised = np.divide(figures - least, spread, out=np.full_like(figures, 0.5), where=spread > 0)
    return [float(score) for score in normalised.mean(axis=1)]
