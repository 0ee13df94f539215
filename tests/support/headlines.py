"""Invented news for the tests of grouping, ranking and memory."""

from datetime import UTC, datetime, timedelta
from zlib import crc32

from reporter.language.names import Glossary
from reporter.records import Item
from reporter.settings.briefing import Briefing
from reporter.stories.ranking import front_page, rank

NOW = datetime(2026, 5, 12, 8, tzinfo=UTC)
GLOSSARY = Glossary({"companies": {"Quillon": ["奎隆"], "Verdane": ["维丹"], "Ostrava Grid": []}})


def item(title, summary="", outlet=None, hours=2, **fields):
    """From an outlet of its own, unless one is named."""
    number = crc32(title.encode())
    outlet = outlet or f"outlet{number}"
    published = NOW - timedelta(hours=hours)
    defaults = {"url": f"https://{outlet}.example/{number}", "published": published}
    return Item(**{"source": outlet, "title": title, "summary": summary} | defaults | fields)


def briefing(**fields):
    defaults = {"topic": "Batteries", "keywords": ["battery"], "hacker_news": True}
    return Briefing(**defaults | fields)


def ranked(items, told=(), **fields):
    return rank(items, briefing(**fields), told, GLOSSARY, NOW)


def page(items, told=(), **fields):
    return front_page(ranked(items, told, **fields).candidates, briefing(**fields), GLOSSARY)


def titles(stories):
    return [story.items[0].title for story in stories]


TAKEOVER = [
    item(
        "Quillon acquires battery recycler Verdane for $420 million",
        "Quillon agreed to buy Verdane, which recovers lithium from used cells, for $420 million.",
    ),
    item(
        "Battery recycler Verdane sold to Quillon in $420M deal",
        "The purchase of Verdane gives Quillon a supply of lithium recovered from used cells.",
    ),
    item(
        "奎隆以4.2亿美元收购电池回收商维丹",
        "奎隆宣布收购维丹，后者从废旧电池中回收锂，交易额为4.2亿美元。",
    ),
]
RECALL = item(
    "Quillon recalls home battery chargers over fire risk",
    "Owners of wall units made last spring should unplug them and ask for a refund.",
)
FERRY = item(
    "Harbour ferry switches to battery power",
    "The crossing takes twenty minutes, and the boat tops up at each pier.",
)
STRAYS = [
    item("Town choir wins regional contest", "Forty singers travelled overnight to perform."),
    item("Rare orchid blooms in city park", "Gardeners had waited eleven years for the flower."),
    item("Bridge repairs finish early", "Cyclists may cross again from Friday, the council said."),
]
