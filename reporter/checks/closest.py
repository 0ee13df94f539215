"""The part of a long source that bears on a claim."""

import math
from collections import Counter
from collections.abc import Hashable

from reporter.language.dates import dates
from reporter.language.names import Glossary
from reporter.language.quantities import quantities
from reporter.language.sentences import sentences
from reporter.language.words import words


def closest_sentences(claim: str, source: str, glossary: Glossary, limit: int) -> list[str]:
    """Up to `limit` sentences in the source's order, chosen to cover all parts of the claim."""
    candidates = list(dict.fromkeys(sentences(source)))
    wanted = _marks(claim, glossary)
    shared = [_marks(sentence, glossary) & wanted for sentence in candidates]
    counts = Counter(mark for marks in shared for mark in marks)
    worth = {mark: math.log(1 + len(candidates) / count) for mark, count in counts.items()}
    left = list(range(len(candidates)))
    chosen: list[int] = []
    while left and len(chosen) < limit:
        best = max(left, key=lambda index: math.fsum(worth[mark] for mark in shared[index]))
        left.remove(best)
        chosen.append(best)
        for mark in shared[best]:
            worth[mark] /= 4
    return [candidates[index] for index in sorted(chosen)]


def _marks(text: str, glossary: Glossary) -> set[Hashable]:
    """Words, and what is the same in either language: names, figures and dates."""
    return {
        *words(text),
        *glossary.known(text),
        *((f"{float(figure.value):.1e}", figure.unit) for figure in quantities(text)),
        *(date.key for date in dates(text)),
    }
