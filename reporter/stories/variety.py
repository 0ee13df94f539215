"""Keeping one company, theme or event from flooding a page."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from reporter.language.names import Glossary
from reporter.records import Story
from reporter.stories.features import features
from reporter.stories.likeness import Likeness

_ACCOUNTS_COMPARED = 3
_CONTENDERS_A_PLACE = 5
_SAME_SUBJECT = 0.75


def varied(stories: Sequence[Story], places: int, glossary: Glossary) -> list[Story]:
    """The best stories, each choice marking down those that resemble it or share its subject."""
    stories = stories[: places * _CONTENDERS_A_PLACE]
    accounts = [
        (number, features(item, glossary))
        for number, story in enumerate(stories)
        for item in story.items[:_ACCOUNTS_COMPARED]
    ]
    likeness = Likeness([text for _, text in accounts])
    resemblance: dict[frozenset[int], float] = defaultdict(float)
    subjects: dict[int, set[str]] = {}
    for index, (number, text) in enumerate(accounts):
        subjects.setdefault(number, {text.actor, *text.headline_names} - {""})
        for other, chance in likeness.neighbours(index, slice(0, index)):
            pair = frozenset((number, accounts[other][0]))
            resemblance[pair] = max(chance, resemblance[pair])

    chosen: list[int] = []
    featured: Counter[str] = Counter()

    def worth(number: int) -> float:
        repeats = max((featured[name] for name in subjects[number]), default=0)
        twin = max((resemblance[frozenset((number, other))] for other in chosen), default=0)
        return stories[number].score * _SAME_SUBJECT**repeats * (1 - twin) ** 2

    waiting = list(range(len(stories)))
    while waiting and len(chosen) < places:
        best = max(waiting, key=worth)
        waiting.remove(best)
        chosen.append(best)
        featured.update(subjects[best])
    return [stories[number] for number in chosen]
