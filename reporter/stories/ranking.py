"""From a window's items to a shortlist of stories, and from that to a front page."""

import math
from collections.abc import Sequence
from datetime import datetime

from reporter.language.injection import is_injection
from reporter.language.names import Glossary
from reporter.language.words import words
from reporter.records import Item, Record, Story, Told
from reporter.settings.briefing import Briefing
from reporter.stories.coverage import best_first, distinct, has_text, outlets
from reporter.stories.features import Features, canonical, features
from reporter.stories.grouping import clusters
from reporter.stories.keywords import Phrase
from reporter.stories.memory import Memory, Recollection
from reporter.stories.merit import Factor, Merit
from reporter.stories.relevance import NEAR_TOPIC, ON_TOPIC
from reporter.stories.topic import Topic
from reporter.stories.variety import varied

SHORTLIST = 150
_UPDATE = 0.6
_PLANTED = "Muted: the headline gives orders to a model."


class Ranking(Record):
    candidates: tuple[Story, ...]
    """Best first."""
    left_out: tuple[Story, ...]
    """Below the line, muted or already told."""


def rank(
    items: Sequence[Item],
    briefing: Briefing,
    told: Sequence[Told],
    glossary: Glossary,
    now: datetime,
    leftovers: Sequence[Item] = (),
) -> Ranking:
    """`leftovers` are from earlier windows. A story of those alone is a brief, after the rest."""
    current = {item.identity for item in items}
    # Feeds answer in any order, and the ranking must not depend on it.
    items = sorted([*items, *leftovers], key=lambda item: (item.url, item.source, item.title))
    planted = {item.title for item in items if is_injection(item.title)}
    texts = [features(item, glossary) for item in items if item.title not in planted]
    memory = Memory(texts, told, glossary)
    topic = Topic(briefing.topic, briefing.keywords, glossary)
    merit = Merit(texts, memory.likeness, topic, now)
    barrier = _Barrier(briefing, glossary)
    running, strays, repeats, barred = [], [], [], []
    for members in clusters(texts, memory.likeness):
        past = memory.recall(members)
        story = _story(texts, members, past if past and past.news else None, merit, briefing)
        if current.isdisjoint(item.identity for item in story.items):
            story = story.but(older=True, brief_only=True, why=f"From an earlier day. {story.why}")
        if why := barrier.objection([texts[index] for index in members]):
            barred.append(story.but(why=why))
        elif past and not past.news:
            why = f"Told on {past.told.date}, with nothing new since: “{past.told.items[0].title}”."
            repeats.append(story.but(why=why))
        elif merit.topicality(members) < NEAR_TOPIC or merit.is_advert(members):
            strays.append(story)
        else:
            running.append(story)
    barred += (Story(id="", items=(i,), why=_PLANTED) for i in items if i.title in planted)

    if not any(story.on_topic for story in running):
        # The day is quiet, and strays must not fill it.
        running, strays = [], running + strays
    running.sort(key=lambda story: (not story.on_topic, story.older, -story.score))
    strays.sort(key=lambda story: -story.score)
    below = [s.but(why=f"Not shortlisted. {s.why}") for s in (*running[SHORTLIST:], *strays)]
    stories = [*running[:SHORTLIST], *below, *repeats, *barred]
    numbered = tuple(story.but(id=f"s{number}") for number, story in enumerate(stories, 1))
    line = min(len(running), SHORTLIST)
    return Ranking(candidates=numbered[:line], left_out=numbered[line:])


def front_page(candidates: Sequence[Story], briefing: Briefing, glossary: Glossary) -> list[Story]:
    """Short rather than padded: strays never run, and filler only when there is nothing else."""
    on_topic = [story for story in candidates if story.on_topic]
    news = [story for story in on_topic if not story.filler] or on_topic
    return in_page_order(varied(news, briefing.stories, glossary))


def in_page_order(stories: Sequence[Story]) -> list[Story]:
    return sorted(stories, key=lambda story: (story.brief_only, story.older))


def merged(stories: Sequence[Story]) -> Story:
    """One story of several that tell one event, under the first one's id."""
    with_text_first = sorted(stories, key=lambda story: story.brief_only)
    items = distinct([item for story in with_text_first for item in story.items])
    return stories[0].but(
        items=items,
        score=max(story.score for story in stories),
        on_topic=any(story.on_topic for story in stories),
        outlets=outlets(items),
        update=any(story.update for story in stories),
        told_as=next((story.told_as for story in stories if story.told_as), ""),
        brief_only=all(story.brief_only for story in stories),
        older=all(story.older for story in stories),
        project=next((story.project for story in stories if story.project), None),
    )


def _story(
    texts: Sequence[Features],
    members: Sequence[int],
    past: Recollection | None,
    merit: Merit,
    briefing: Briefing,
) -> Story:
    """An update is weighed by the reports that were not told, and holds only those."""
    fresh, news = (past.fresh, past.news) if past else (members, members)
    leading = best_first([texts[index] for index in news], briefing.languages[0])
    others = (texts[index] for index in sorted({*fresh} - {*news}))
    items = distinct([text.item for text in (*leading, *others)])
    factors = merit.factors(fresh)
    if past:
        times = _UPDATE * math.sqrt(len(news) / len(fresh))
        factors.append(
            Factor("update", times, f"told on {past.told.date}, and back with new facts")
        )
    return Story(
        id="",
        items=items,
        score=math.prod(factor.times for factor in factors),
        on_topic=merit.topicality(members) >= ON_TOPIC,
        filler=merit.is_filler(fresh),
        outlets=outlets(items),
        update=past is not None,
        told_as=past.told.items[0].title if past else "",
        brief_only=not any(map(has_text, leading)),
        why="; ".join(factor.reason for factor in factors if factor.reason) + ".",
    )


class _Barrier:
    """The settings that keep a story off the page, whatever it is worth."""

    def __init__(self, briefing: Briefing, glossary: Glossary) -> None:
        self._glossary = glossary
        self._excluded = [Phrase(term, words, glossary) for term in briefing.exclude]
        known = (*briefing.readers_know, *briefing.languages) if briefing.readers_know else ()
        self._known = {code.partition("-")[0] for code in known}

    def objection(self, texts: Sequence[Features]) -> str:
        for text in texts if self._excluded else ():
            parts = words(canonical(text.title, self._glossary), text.language)
            for phrase in self._excluded:
                if phrase.is_in(text.title, parts, text.language):
                    return f"Muted: a headline has “{phrase.text}”."
        languages = {text.language for text in texts}
        if self._known and self._known.isdisjoint(languages):
            return (
                f"Only in a language that the readers do not know: {', '.join(sorted(languages))}."
            )
        return ""
