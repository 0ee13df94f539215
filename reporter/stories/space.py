"""TF-IDF vectors, compared through an inverted index so that no square matrix is ever held."""

from collections.abc import Hashable, Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# Rarity is reckoned as if this many unrelated texts were there too. Otherwise the words that two
# reports share would look common in a small feed, for the very reason that they share them.
_UNSEEN_TEXTS = 200
# The words of a story that every outlet tells are common, and must still count.
_LEAST_RARITY = 0.3
# Added to each squared length, so that a text of very few words matches nothing strongly.
_SLACK = 1.0


def numbered(keys: Iterable[Hashable]) -> NDArray[np.int_]:
    """Equal keys get equal numbers."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=int)


class Space:
    def __init__(self, bags: Sequence[Mapping[str, float]]) -> None:
        terms = numbered(term for bag in bags for term in bag)
        sizes = [len(bag) for bag in bags]
        texts = np.repeat(np.arange(len(bags)), sizes)
        counts = np.bincount(terms)
        total = len(bags) + _UNSEEN_TEXTS
        weights = np.array([weight for bag in bags for weight in bag.values()], dtype=float)
        weights *= np.maximum(np.log(total / counts) / np.log(total), _LEAST_RARITY)[terms]
        weights /= np.sqrt(np.bincount(texts, weights**2) + _SLACK)[texts]

        self._size = len(bags)
        self._terms, self._weights = terms, weights
        self._text_starts = np.cumsum([0, *sizes])
        by_term = np.argsort(terms, kind="stable")
        self._posted_texts, self._posted_weights = texts[by_term], weights[by_term]
        self._counts, self._term_starts = counts, np.cumsum(counts) - counts

    def cosines(self, text: int) -> Floats:
        """Of one text with every text."""
        own = slice(*self._text_starts[text : text + 2])
        terms = self._terms[own]
        counts = self._counts[terms]
        offsets = self._term_starts[terms] - (np.cumsum(counts) - counts)
        postings = np.repeat(offsets, counts) + np.arange(counts.sum())
        products = self._posted_weights[postings] * np.repeat(self._weights[own], counts)
        return np.bincount(self._posted_texts[postings], products, self._size).astype(float)
