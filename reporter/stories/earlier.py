"""What earlier editions printed on the affairs of today's stories."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from reporter.language.headlines import clean_headline
from reporter.language.names import Glossary
from reporter.records import Edition, Entry, Item, Printed, Story
from reporter.stories.features import features
from reporter.stories.space import Space

_MOST_A_STORY = 2
_MOST_REPORTS = 8
# A loose match costs a line of a prompt, and a missed one lets a writer tell old news as new.
_SAME_AFFAIR = 0.23


def printed_before(
    stories: Sequence[Story], editions: Sequence[Edition], glossary: Glossary
) -> Iterator[Printed]:
    """For each story its closest earlier entries, as readers got them, the oldest first."""
    entries = [(edition, entry) for edition in editions for entry in edition.stories]
    if not (entries and stories):
        return
    reports = [*(_reports(*entry) for entry in entries), *(story.items for story in stories)]
    space = Space([_bag(items, glossary) for items in reports])
    for place, story in enumerate(stories, len(entries)):
        cosines = space.cosines(place)
        likeness = [cosines[n] + _updates(story, entry) for n, (_, entry) in enumerate(entries)]
        closest = sorted(range(len(entries)), key=lambda n: -likeness[n])[:_MOST_A_STORY]
        found = (_printed(story, *entries[n]) for n in closest if likeness[n] >= _SAME_AFFAIR)
        yield from sorted((one for one in found if one.texts), key=lambda one: one.date)


def _reports(edition: Edition, entry: Entry) -> list[Item]:
    texts = {s.link.url: s.text for s in reversed(edition.evidence) if s.kind == "text"}
    return [
        Item(source="", title=link.title, url=link.url, summary=texts.get(link.url, ""))
        for link in entry.links
    ]


def _bag(items: Sequence[Item], glossary: Glossary) -> dict[str, float]:
    total: dict[str, float] = defaultdict(float)
    for item in items[:_MOST_REPORTS]:
        for term, weight in features(item, glossary).bag.items():
            total[term] += weight
    return total


def _updates(story: Story, entry: Entry) -> bool:
    title = clean_headline(story.told_as)
    return any(link.title and title.startswith(link.title) for link in entry.links)


def _printed(story: Story, edition: Edition, entry: Entry) -> Printed:
    texts = {
        language: " / ".join(
            line.text
            for line in page
            if line.about == entry.id and line.role in ("headline", "body", "brief")
        )
        for language, page in edition.pages.items()
    }
    return Printed(about=story.id, date=edition.date, texts={k: v for k, v in texts.items() if v})
