"""A bound on the items that are ranked, and so on an edition's time and memory."""

import heapq
import logging
from collections import Counter
from collections.abc import Iterable

from reporter.language.names import Glossary
from reporter.records import Item
from reporter.settings.briefing import Briefing
from reporter.stories.topic import Topic

log = logging.getLogger(__name__)

MOST_ITEMS = 8000


def worth_reading(
    newest_first: Iterable[Item], briefing: Briefing, glossary: Glossary, most: int = MOST_ITEMS
) -> tuple[list[Item], int]:
    """Those that name the topic, then each feed's newest in turn; and how many there were."""
    topic = Topic(briefing.topic, briefing.keywords, glossary, briefing.languages[0])
    seen: Counter[str] = Counter()

    def turn(item: Item) -> tuple[bool, float]:
        seen[item.source] += 1
        return not topic.is_named_in(item.title), seen[item.source] / item.weight

    kept = heapq.nsmallest(most, newest_first, key=turn)
    if seen.total() > most:
        log.warning("Only %d of the window's %d items are ranked.", most, seen.total())
    return kept, seen.total()
