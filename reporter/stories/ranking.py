"""Code's order of a window's stories, and the page that it makes with no model."""

import math
from collections import Counter
from collections.abc import Sequence
from datetime import datetime

import numpy as np

from reporter.language.injection import is_injection
from reporter.language.names import Glossary
from reporter.language.words import words
from reporter.records import Addition, Item, Mark, Ranking, Story, Told, story_id
from reporter.settings.briefing import Briefing
from reporter.stories.features import Features, Phrase, canonical, features
from reporter.stories.grouping import Space, clusters, may_be_twins
from reporter.stories.memory import Memory, Recollection
from reporter.stories.merit import Factor, Feedback, Merit, best_first, distinct, outlets
from reporter.stories.topic import NEAR_TOPIC, ON_TOPIC, Topic

# The settings that keep a story off the page, whatever it is worth.


class Muting:
    def __init__(self, briefing: Briefing, glossary: Glossary) -> None:
        self._glossary = glossary
        self._excluded = [Phrase(term, words, glossary) for term in briefing.exclude]
        known = (*briefing.readers_know, *briefing.languages) if briefing.readers_know else ()
        self._known = set(known)

    def objection(self, texts: Sequence[Features]) -> str:
        """Why the story of these texts may not run. Empty if it may."""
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


# From a window's items to a shortlist of stories, and from that to a front page.

SHORTLIST = 150
# Stories that are only near the topic, of which an editor may know better.
_BORDERLINE = 25
_UPDATE = 0.6
_FAMILIAR = 8
_PLANTED = "Muted: the headline gives orders to a model."


def rank(
    items: Sequence[Item],
    briefing: Briefing,
    told: Sequence[Told],
    glossary: Glossary,
    now: datetime,
    leftovers: Sequence[Item] = (),
    marks: Sequence[Mark] = (),
    added: Sequence[Addition] = (),
) -> Ranking:
    """`leftovers` are from earlier windows. A story of those alone is a brief, after the rest."""
    topic = Topic(briefing.topic, briefing.keywords, glossary, briefing.languages[0])
    items = [*items, *(addition.item for addition in added)]
    current = {item.identity for item in items}
    # Feeds answer in any order, and the ranking must not depend on it.
    items = sorted([*items, *leftovers], key=lambda item: (item.url, item.source, item.title))
    planted = {item.title for item in items if is_injection(item.title)}
    texts = [features(item, glossary) for item in items if item.title not in planted]
    memory = Memory(texts, told, glossary)
    merit = Merit(texts, topic, now)
    muting = Muting(briefing, glossary)
    feedback = Feedback(marks, texts, glossary, now)
    pinned = {addition.item: addition.pinned for addition in added}
    near, far, barred = [], [], []
    for members in clusters(texts, memory.likeness):
        own = [texts[index] for index in members]
        asked = [text.item for text in own if text.item in pinned]
        past = Recollection(None, members, members) if asked else memory.recall(members)
        story = _story(texts, members, past, merit, briefing)
        if current.isdisjoint(item.identity for item in story.items):
            story = story.but(older=True, brief_only=True, why=f"From an earlier day. {story.why}")
        story, unwanted = feedback.weighed(story, members)
        if asked:
            near.append(_as_added(story, any(pinned[item] for item in asked)))
        elif why := muting.objection(own):
            barred.append(story.but(why=why, muted=True))
        elif past.told and not past.news:
            why = f"Told on {past.told.date}, with nothing new since: “{past.told.items[0].title}”."
            barred.append(story.but(why=why, muted=not past.fresh))
        elif unwanted:
            barred.append(story)
        elif not (story.on_topic or merit.topicality(members) >= NEAR_TOPIC) or merit.is_advert(
            members
        ):
            far.append(story)
        else:
            near.append(story)
    orders = ((item,) for item in items if item.title in planted)
    barred += (Story(id=story_id(own), items=own, why=_PLANTED, muted=True) for own in orders)

    listed, passed = _shortlisted(near)
    below = [s.but(why=f"Not shortlisted. {s.why}") for s in sorted(passed + far, key=_order)]
    return Ranking(candidates=tuple(listed), left_out=(*below, *barred))


def front_page(candidates: Sequence[Story], briefing: Briefing, glossary: Glossary) -> list[Story]:
    """Short rather than padded: what is only near the topic is for an editor to choose."""
    return varied([story for story in candidates if story.on_topic], briefing.stories, glossary)


def pinned_first(picks: Sequence[Story], candidates: Sequence[Story], places: int) -> list[Story]:
    """The page with the pinned stories at its top, whether or not they were picked."""
    pinned = (story for story in candidates if story.pinned)
    picked = (next((p for p in picks if story.items[0] in p.items), story) for story in pinned)
    leads = {story.id: story.but(pinned=True) for story in picked}
    told = {item for story in leads.values() for item in story.items}
    rest = [story for story in picks if story.items[0] not in told]
    return [*leads.values(), *rest[: max(places - len(leads), 0)]]


def _shortlisted(stories: Sequence[Story]) -> tuple[list[Story], list[Story]]:
    """And the rest. Filler is listed only for want of news, and nothing is on a quiet day."""
    has_news = any(story.on_topic and not story.filler for story in stories)
    on_topic = sum(story.on_topic and not (story.filler and has_news) for story in stories)
    room = on_topic and min(on_topic + _BORDERLINE, SHORTLIST)
    listed: list[Story] = []
    passed: list[Story] = []
    for story in sorted(stories, key=_order):
        fits = story.added or (len(listed) < room and not (story.filler and has_news))
        (listed if fits else passed).append(story)
    return listed, passed


def _as_added(story: Story, pinned: bool) -> Story:
    """Whoever added it has judged that it belongs, whatever its words say."""
    why = f"{'Pinned' if pinned else 'Added'} by an editor. {story.why}"
    return story.but(added=True, pinned=pinned, on_topic=True, filler=False, why=why)


def _order(story: Story) -> tuple[bool, bool, bool, float]:
    return not story.pinned, not story.on_topic, story.older, -story.score


def _novelty(past: Recollection) -> Factor:
    if past.told and past.news:
        times = _UPDATE * math.sqrt(len(past.news) / len(past.fresh))
        return Factor(times, f"told on {past.told.date}, and back with new facts")
    reason = "much like a story already told" if past.likeness > 0.1 else ""
    return Factor(1 / (1 + _FAMILIAR * past.likeness), reason)


def _story(
    texts: Sequence[Features],
    members: Sequence[int],
    past: Recollection,
    merit: Merit,
    briefing: Briefing,
) -> Story:
    """An update is weighed by the reports that were not told, and holds only those."""
    fresh, news = past.fresh or members, past.news or past.fresh or members
    leading = best_first([texts[index] for index in news], briefing.languages[0])
    others = (texts[index] for index in sorted({*fresh} - {*news}))
    items = distinct([text.item for text in (*leading, *others)])
    factors = [*merit.factors(fresh), _novelty(past)]
    return Story(
        id=story_id(items),
        items=items,
        score=math.prod(factor.times for factor in factors),
        on_topic=not briefing.keywords or merit.topicality(members) >= ON_TOPIC,
        filler=merit.is_filler(fresh),
        outlets=outlets(items),
        update=bool(past.told and past.news),
        continues=past.told,
        why="; ".join(factor.reason for factor in factors if factor.reason) + ".",
    )


# Keeping one company, affair or event from flooding a page.

_ACCOUNTS_COMPARED = 4
_CONTENDERS_A_PLACE = 6
_SAME_NAME = 0.75
# Cosines between two stories: from where they resemble each other, to where they are one.
_ALIKE = 0.15
_TWINS = 0.4


def varied(stories: Sequence[Story], places: int, glossary: Glossary) -> list[Story]:
    """The best stories, each choice marking down those that resemble it or share a name with it."""
    stories = stories[: places * _CONTENDERS_A_PLACE]
    accounts = [[features(i, glossary) for i in s.items[:_ACCOUNTS_COMPARED]] for s in stories]
    names = [{own[0].actor, *own[0].headline_names} - {""} for own in accounts]
    bags: list[dict[str, float]] = [{} for _ in stories]
    for bag, own in zip(bags, accounts, strict=True):
        for root, weight in (entry for account in own for entry in account.bag.items()):
            bag[root] = bag.get(root, 0) + weight / len(own) ** 0.5
    space = Space(bags)
    novelty = np.ones(len(stories))
    featured: Counter[str] = Counter()

    def worth(number: int) -> tuple[bool, float]:
        repeats = max((featured[name] for name in names[number]), default=0)
        story = stories[number]
        return not story.older, story.score * novelty[number] * _SAME_NAME**repeats

    page: list[Story] = []
    waiting = list(range(len(stories)))
    while waiting and len(page) < places:
        best = max(waiting, key=worth)
        page.append(stories[best])
        featured.update(names[best])
        apart = np.interp(space.cosines(best), (_ALIKE, _TWINS), (1, 0))
        novelty = np.minimum(novelty, apart)
        waiting = [
            number
            for number in waiting
            if number != best
            and (apart[number] or not may_be_twins(accounts[best][0], accounts[number][0]))
        ]
    return page
