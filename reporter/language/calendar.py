"""Whether a sentence says when something happens."""

import re

from reporter.language.dates import dates
from reporter.language.local_figures import in_english
from reporter.language.rules import rules


def is_dated(text: str, language: str) -> bool:
    """By a weekday, day, month or quarter, or as "tomorrow", "next week" or "next month"."""
    relative = rules(language).get("relative_dates", {})
    return any(
        shift > 0 and re.search(phrase, text, re.IGNORECASE)
        for unit in ("day", "week", "month")
        for phrase, shift in relative.get(unit, {}).items()
    ) or any(found.key[0] != "time" for found in dates(in_english(text, language)))
