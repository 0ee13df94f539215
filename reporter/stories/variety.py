"""Keeping one company, affair or event from flooding a page."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from reporter.language.names import Glossary
from reporter.records import Story
from reporter.stories.features import features
from reporter.stories.likeness import may_be_twins
from reporter.stories.space import Space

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
