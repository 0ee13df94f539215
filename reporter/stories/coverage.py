"""Who tells a story: how many independent outlets, and which account is the best."""

import math
from collections import Counter
from collections.abc import Sequence

from reporter.records import Item
from reporter.stories.features import Features
from reporter.stories.outlets import is_aggregator, is_social, publisher
from reporter.stories.terms import roots, terms

_LEAST_TEXT = 4  # terms


def outlets(items: Sequence[Item]) -> int:
    """A post, a listing of a page already counted and a headline copied whole add nothing."""
    if len(items) == 1:
        return 1
    headlines: set[str] = set()
    publishers: set[str] = set()
    for item in items:
        if item.title.casefold() not in headlines and not _is_second_hand(item):
            headlines.add(item.title.casefold())
            publishers.add(publisher(item))
    return max(len(publishers), 1)


def has_text(text: Features) -> bool:
    """Whether there is more to go on than a headline or a social post."""
    return len(set(text.lead_terms) - set(text.terms)) >= _LEAST_TEXT and not is_social(
        text.item.url
    )


def best_first(texts: Sequence[Features], language: str) -> list[Features]:
    """A typical report with text, from its subject or a weighty source, in `language`."""
    if len(texts) == 1:
        return list(texts)
    shared = Counter(term for text in texts for term in text.headline)

    def merit(text: Features) -> float:
        echoes = sum(shared[term] - 1 for term in text.headline)
        return (
            3 * has_text(text)
            - 2 * bool(text.cues - {"event"})
            - 2 * (text.points is not None or _is_second_hand(text.item))
            + (text.language == language)
            + math.log2(text.item.weight)
            + 0.5 * ("event" in text.cues)
            + 0.5 * _is_primary(text)
            + 0.5 * min(len(text.lead_terms) / 30, 1)
            + 2 * echoes / len(texts) / (len(text.headline) + 2)
        )

    return sorted(texts, key=lambda text: (-merit(text), text.item.url))


def _is_primary(text: Features) -> bool:
    """Whether the publisher is named in its own headline, as in a company's announcement."""
    return not text.headline_names.isdisjoint(roots(terms(text.publisher)))


def distinct(items: Sequence[Item]) -> tuple[Item, ...]:
    """The first item of each report."""
    first: dict[str, Item] = {}
    for item in items:
        first.setdefault(item.identity or item.title, item)
    return tuple(first.values())


def _is_second_hand(item: Item) -> bool:
    return is_social(item.url) or (is_aggregator(item.url) and not item.outlet)
