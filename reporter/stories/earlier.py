"""What earlier editions printed on the affairs of today's stories."""

from collections.abc import Iterator, Sequence

import numpy as np

from reporter.language.headlines import clean_headline
from reporter.language.names import Glossary
from reporter.records import Edition, Entry, Printed, Story, Telling
from reporter.stories.storylines import SURELY_ONE, Kinship, reports

_MOST_A_STORY = 2
# A loose match costs a line of a prompt, and a missed one lets a writer tell old news as new.
_SAME_AFFAIR = 0.26


def printed_before(
    stories: Sequence[Story], editions: Sequence[Edition], glossary: Glossary
) -> Iterator[Printed]:
    """For each story its closest earlier entries, as readers got them, the oldest first."""
    entries = [(edition, entry) for edition in editions for entry in edition.stories]
    if not (entries and stories):
        return
    told = (reports(entry, edition.evidence) for edition, entry in entries)
    kinship = Kinship([*told, *(story.items for story in stories)], glossary)
    for place, story in enumerate(stories, len(entries)):
        affinities = kinship.affinities(place)[: len(entries)]
        likeness = np.maximum(affinities, kinship.in_matter(place)[: len(entries)])
        updated = [n for n, (_, entry) in enumerate(entries) if _updates(story, entry)]
        likeness[updated] += 1
        sure = affinities >= SURELY_ONE
        sure[updated] = True
        closest = sorted(range(len(entries)), key=lambda n: (not sure[n], -likeness[n]))
        found = (
            _printed(story, *entries[n], sure=sure[n])
            for n in closest[:_MOST_A_STORY]
            if sure[n] or likeness[n] >= _SAME_AFFAIR
        )
        yield from sorted((one for one in found if one.texts), key=lambda one: one.date)


def _updates(story: Story, entry: Entry) -> bool:
    title = clean_headline(story.told_as)
    return any(link.title and title.startswith(link.title) for link in entry.links)


def _printed(story: Story, edition: Edition, entry: Entry, *, sure: bool) -> Printed:
    texts = {
        language: " / ".join(
            line.text
            for line in page
            if line.about == entry.id and line.role in ("headline", "body", "brief")
        )
        for language, page in edition.pages.items()
    }
    return Printed(
        about=story.id,
        date=edition.date,
        texts={k: v for k, v in texts.items() if v},
        telling=Telling.of(edition.date, entry.id, entry.links) if sure else None,
    )
