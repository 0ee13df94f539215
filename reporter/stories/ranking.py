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
from reporter.stories.merit import Factor, Scales
from reporter.stories.variety import varied

SHORTLIST = 150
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
) -> Ranking:
    # Feeds answer in any order, and the ranking must not depend on it.
    items = sorted(items, key=lambda item: (item.url, item.source, item.title))
    planted = {item.title for item in items if is_injection(item.title)}
    texts = [features(item, glossary) for item in items if item.title not in planted]
    memory = Memory(texts, told, glossary)
    judge = _Judge(texts, briefing, glossary, now)
    running, muted, repeats = [], [], []
    for members in clusters(texts, memory.likeness):
        past = memory.recall(members)
        story = judge.story(members, past if past and past.news else None)
        if term := judge.muted_by(members):
            muted.append(story.but(why=f"Muted: a headline has “{term}”."))
        elif past and not past.news:
            why = f"Told on {past.told.date}, with nothing new since: “{past.told.items[0].title}”."
            repeats.append(story.but(why=why))
        else:
            running.append(story)

    running.sort(key=lambda story: (not story.on_topic, -story.score))
    # When all that is on topic has been told, the day is quiet, and strays must not fill it.
    quiet = any(s.on_topic for s in repeats) and not any(s.on_topic for s in running)
    line = 0 if quiet else min(len(running), SHORTLIST)
    below = [story.but(why=f"Not shortlisted. {story.why}") for story in running[line:]]
    muted += (Story(id="", items=(item,), why=_PLANTED) for item in items if item.title in planted)
    stories = [*running[:line], *below, *repeats, *muted]
    numbered = tuple(story.but(id=f"s{number}") for number, story in enumerate(stories, 1))
    return Ranking(candidates=numbered[:line], left_out=numbered[line:])


def front_page(candidates: Sequence[Story], briefing: Briefing, glossary: Glossary) -> list[Story]:
    """Short rather than padded: stories off the topic run only when there is nothing else."""
    eligible = [story for story in candidates if story.on_topic] or candidates
    page = varied(eligible, briefing.stories, glossary)
    return sorted(page, key=lambda story: story.brief_only)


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
        project=next((story.project for story in stories if story.project), None),
    )


class _Judge:
    def __init__(
        self, texts: Sequence[Features], briefing: Briefing, glossary: Glossary, now: datetime
    ) -> None:
        self._texts, self._glossary = texts, glossary
        self._language = briefing.languages[0]
        self._scales = Scales(texts, briefing, glossary, now)
        self._excluded = [Phrase(term, words, glossary) for term in briefing.exclude]

    def story(self, members: Sequence[int], past: Recollection | None) -> Story:
        """An update is weighed by the reports that were not told, and holds only those."""
        fresh, news = (past.fresh, past.news) if past else (members, members)
        leading = best_first([self._texts[index] for index in news], self._language)
        texts = [*leading, *(self._texts[index] for index in sorted({*fresh} - {*news}))]
        factors = list(self._scales.factors(fresh))
        if past:
            times = 0.7 if len(news) > 1 else 0.7 / math.sqrt(len(fresh))
            factors.append(Factor(times, f"told on {past.told.date}, and back with new facts"))
        items = distinct([text.item for text in texts])
        return Story(
            id="",
            items=items,
            score=math.prod(factor.times for factor in factors),
            on_topic=self._scales.is_on_topic(members),
            outlets=outlets(items),
            update=past is not None,
            told_as=past.told.items[0].title if past else "",
            brief_only=not any(map(has_text, leading)),
            why="; ".join(factor.reason for factor in factors if factor.reason) + ".",
        )

    def muted_by(self, members: Sequence[int]) -> str | None:
        """The `exclude` term that one of the story's headlines has."""
        for index in members if self._excluded else ():
            title = self._texts[index].title
            parts = words(canonical(title, self._glossary))
            for phrase in self._excluded:
                if phrase.is_in(title, parts):
                    return phrase.text
        return None
